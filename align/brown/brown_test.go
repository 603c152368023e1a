package brown_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/align/brown"
	"github.com/bitext/bitext/corpus"
)

func Example() {
	src := corpus.NewDocument(language.English, []string{
		"The house met at two.", "The member for the islands asked when the ferry would run again, and who would pay for it.", "Nobody knew.",
	})
	tgt := corpus.NewDocument(language.French, []string{
		"La séance ouvre à deux heures.", "Le député des îles demande quand le bac repartira.", "Il demande aussi qui en paiera les frais.", "On ne sait.",
	})
	beads, err := brown.Aligner{}.Align(context.Background(), src, tgt)
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range beads {
		fmt.Println(b.Src, b.Tgt)
	}
	// Output:
	// [0] [0]
	// [1] [1 2]
	// [2] [3]
}

func TestConformance(t *testing.T) { aligntest.Check(t, brown.Aligner{}) }

func TestParagraphBreaksDecideWhereLengthsCannot(t *testing.T) {
	document := func(sentences, cut int) *corpus.Document {
		d := corpus.NewDocument(language.Und, slices.Repeat([]string{"a b c d e f"}, sentences))
		d.Blocks = []corpus.Block{
			{Span: corpus.Span{End: d.Sentences[cut-1].End}}, {Span: corpus.Span{Start: d.Sentences[cut].Start, End: d.Sentences[sentences-1].End}},
		}
		return d
	}
	for _, cut := range []int{5, 6} {
		beads, err := brown.Aligner{}.Align(t.Context(), document(11, cut), document(10, 5))
		opens := func(b corpus.Bead) bool { return b.Shape().Paired() && b.Src[0] == cut && b.Tgt[0] == 5 }
		if err != nil || !slices.ContainsFunc(beads, opens) {
			t.Errorf("got %v, %v; want a bead that starts at %d and 5", beads, err, cut)
		}
	}
}
