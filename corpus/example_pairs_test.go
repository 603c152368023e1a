package corpus_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

// Any reader's stream goes straight into any writer.
func ExampleReadCSV() {
	sheet := strings.NewReader("German;English;French\nDas Rad;The wheel;La roue\n")
	pairs := corpus.ReadCSV(sheet, language.English, language.German)
	if err := corpus.WriteJSONL(os.Stdout, pairs); err != nil {
		log.Fatal(err)
	}
	// Output: {"src":"The wheel","tgt":"Das Rad"}
}

func ExampleReadLines() {
	for p, err := range corpus.ReadLines(strings.NewReader("Yes.\nNo.\n"), strings.NewReader("Ja.\n")) {
		if err != nil {
			fmt.Println(err)
			break
		}
		fmt.Println(p.Src, p.Tgt)
	}
	// Output:
	// Yes. Ja.
	// line-aligned files must have the same number of lines, but the source has 2 and the target has 1
}

func ExampleDocument_Replace() {
	doc := corpus.NewDocument(language.English, []string{"We met Ada in Bath."})
	doc.Annotations = []corpus.Annotation{{Span: corpus.Span{Start: 14, End: 18}, Kind: "place"}}
	if err := doc.Replace(corpus.Edit{Span: corpus.Span{Start: 7, End: 10}, Text: "the miller"}); err != nil {
		log.Fatal(err)
	}
	for a := range doc.AnnotationsIn(doc.Sentences[0]) {
		fmt.Println(doc.Sentence(0), a.Kind, a.Of(doc.Text))
	}
	// Output: We met the miller in Bath. place Bath
}
