package anchor_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/align/anchor"
	"github.com/bitext/bitext/corpus"
)

func Example() {
	list, err := anchor.ReadList(strings.NewReader("boat* / båt*\nfish* / fisk*\nsell, sold / selge*, solgte\nharbour / havn*\n"))
	if err != nil {
		log.Fatal(err)
	}
	src := corpus.NewDocument(language.English, []string{
		"The boats were back in the harbour.",
		"Nobody had slept much that night, as the wind kept rising.",
		"They sold all the fish before noon.",
		"Then the fishermen washed the boats and left the harbour again.",
	})
	tgt := corpus.NewDocument(language.Norwegian, []string{
		"Båtene var kommet tilbake til havna.",
		"De solgte all fisken før klokka tolv.",
		"Så vasket fiskerne båtene sine og dro ut av havna på nytt.",
	})
	beads, err := anchor.Aligner{Lexicon: list}.Align(context.Background(), src, tgt)
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range beads {
		fmt.Println(b.Src, b.Tgt)
	}
	// Output:
	// [0] [0]
	// [1] []
	// [2] [1]
	// [3] [2]
}

func TestConformance(t *testing.T) { aligntest.Check(t, anchor.Aligner{}) }
