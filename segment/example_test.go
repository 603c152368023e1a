package segment_test

import (
	"fmt"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
)

func ExampleSplit() {
	doc := &corpus.Document{Lang: language.German, Text: "Am 3. Mai kam er z. B.\nnach Bonn. Dann ging er."}
	segment.Split(doc, segment.Sentences(doc.Lang))
	for i := range doc.Sentences {
		fmt.Println(doc.Sentence(i))
	}
	// Output:
	// Am 3. Mai kam er z. B. nach Bonn.
	// Dann ging er.
}

func ExampleSentenceRules() {
	rules := segment.SentenceRules{Lang: language.English, Abbreviations: []string{"Harbm."}}
	text := "Report to Harbm. Jones. She has the keys."
	for span := range rules.Segment(text) {
		fmt.Println(span.Of(text))
	}
	// Output:
	// Report to Harbm. Jones.
	// She has the keys.
}

func ExampleWords() {
	text := "L'écluse ouvre à 7:30."
	for span := range segment.Words(language.French).Segment(text) {
		fmt.Printf("[%s]", span.Of(text))
	}
	// Output: [L'][écluse][ouvre][à][7:30][.]
}
