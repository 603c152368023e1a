package morph_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/segment/morph"
)

func ExampleReadDELAF() {
	d, err := morph.ReadDELAF(strings.NewReader(`rise,.V:W
rose,rise.V:I
risen,rise.V:K
rose,.N+Conc:s`))
	if err != nil {
		log.Fatal(err)
	}
	for _, a := range d.Analyses("Rose") {
		fmt.Println(a.Lemma, a.POS, a.Codes, a.Features)
	}
	for _, e := range d.Forms("rise") {
		fmt.Println(e.Form)
	}
	// Output:
	// rose N [Conc] [s]
	// rise V [] [I]
	// rise
	// rose
	// risen
}

func ExampleLemmatize() {
	pairs := []corpus.Pair{{Src: "one valve", Tgt: "une vanne"}, {Src: "two valves", Tgt: "deux vannes"}}
	b, err := segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields())
	if err != nil {
		log.Fatal(err)
	}
	singular := morph.Stemmer(func(form string) string { return strings.TrimSuffix(form, "s") })
	b = morph.Lemmatize(b, singular, singular)

	id, _ := b.Src().ID("valve")
	fmt.Println(b.Src().Count(id), b.Pair(1).Src)
	// Output: 2 two valves
}

// Align the copies, and take the pairs from the originals.
func ExampleLemmatizeDocument() {
	d, err := morph.ReadDELAF(strings.NewReader("Häuser,Haus.N\nstanden,stehen.V"))
	if err != nil {
		log.Fatal(err)
	}
	doc := corpus.NewDocument(language.German, []string{"Drei Häuser standen dort."})
	lemmas, err := morph.LemmatizeDocument(doc, segment.Words(doc.Lang), d)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(lemmas.Sentence(0))
	// Output: Drei Haus stehen dort.
}

func ExampleBrill_Train() {
	const treebank = "1\tCats\tcat\tNOUN\t_\t_\t_\t_\t_\t_\n" + "2\tpurred\tpurr\tVERB\t_\t_\t_\t_\t_\t_\n"
	tagger, err := morph.Brill{}.Train(context.Background(), morph.ReadCoNLLU(strings.NewReader(treebank)))
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range morph.Tokens("Dogs barked", segment.Fields(), tagger) {
		fmt.Println(t.Form, t.Analyses[0].POS, morph.Lemma(t))
	}
	// Output:
	// Dogs NOUN dog
	// barked VERB bark
}
