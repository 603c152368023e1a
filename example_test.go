package bitext_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/capture"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/segment"
)

// Two documents become aligned pairs. With files, call capture.File; to save the
// pairs as a translation memory, pass them to tmx.WritePairs.
func Example() {
	read := func(name, text string, lang language.Tag) *corpus.Document {
		doc, err := capture.Reader{}.Read(strings.NewReader(text), name, lang)
		if err != nil {
			log.Fatal(err)
		}
		segment.Split(doc, segment.Sentences(lang))
		return doc
	}
	src := read("mill.html", `<h1>The mill</h1>
		<p>Dr. Weber opens at 9. She checks the wheel. She oils it. Visitors come at 11.`, language.English)
	tgt := read("muehle.md", "# Die Mühle\n\n"+
		"Dr. Weber öffnet um 9 Uhr. Sie prüft das Rad und ölt es. Besucher kommen um 11 Uhr.", language.German)

	beads, err := align.Adaptive{}.Align(context.Background(), src, tgt)
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range beads {
		fmt.Printf("%s | %s\n", src.Join(b.Src), tgt.Join(b.Tgt))
	}
	// Output:
	// The mill | Die Mühle
	// Dr. Weber opens at 9. | Dr. Weber öffnet um 9 Uhr.
	// She checks the wheel. She oils it. | Sie prüft das Rad und ölt es.
	// Visitors come at 11. | Besucher kommen um 11 Uhr.
}

// Pairs become word links, and the links a dictionary. The pairs may as well come
// from tmx.ReadPairs, corpus.ReadLines or an alignment.
func Example_dictionary() {
	ctx := context.Background()
	pairs := corpus.Stream([]corpus.Pair{
		{Src: "The wheel turns.", Tgt: "Das Rad dreht."},
		{Src: "The wheel stands.", Tgt: "Das Rad steht."},
		{Src: "The water stands.", Tgt: "Das Wasser steht."},
		{Src: "The water flows.", Tgt: "Das Wasser fließt."},
	})
	b, err := segment.Bitext(pairs, segment.Words(language.English), segment.Words(language.German))
	if err != nil {
		log.Fatal(err)
	}
	links, err := word.HMM{}.Align(ctx, b)
	if err != nil {
		log.Fatal(err)
	}
	dictionary, err := extract.Linked{}.Extract(ctx, b, links)
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range dictionary.Lookup("wheel") {
		fmt.Println(entry.Src, entry.Tgt, entry.Count)
	}
	// Output: wheel Rad 2
}
