package eval_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/segment"
)

func TestBiBLE(t *testing.T) {
	lexicon := extract.NewTable([]extract.Entry{
		{Src: "bank", Tgt: "banque"}, {Src: "bank", Tgt: "rive"}, {Src: "potato", Tgt: "pomme de terre"}, {Src: "unseen", Tgt: "x"},
	})
	for name, c := range map[string]struct {
		pairs [][2]string
		want  eval.LexiconScore
	}{
		"two hold the best entry, and one the second": {
			[][2]string{{"bank", "banque"}, {"Bank bank", "Banque rive"}, {"bank", "rive"}, {"bank", "berge"}},
			eval.LexiconScore{Words: 1, Known: 1, Hits: []float64{0.5, 0.75, 0.75}},
		},
		"a phrase counts only whole": {
			[][2]string{{"potato", "pomme de terre"}, {"potato", "terre de pomme"}},
			eval.LexiconScore{Words: 1, Known: 1, Hits: []float64{0.5, 0.5, 0.5}},
		},
		"punctuation and unpaired text do not count": {
			[][2]string{{"a bank .", "rive ."}, {"bank alone", ""}},
			eval.LexiconScore{Words: 2, Known: 1, Hits: []float64{0, 1, 1}},
		},
		"no text": {nil, eval.LexiconScore{Hits: make([]float64, 3)}},
	} {
		var pairs []corpus.Pair
		for _, p := range c.pairs {
			pairs = append(pairs, corpus.Pair{Src: p[0], Tgt: p[1]})
		}
		b, err := segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields())
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(c.want, eval.BiBLE(b, lexicon, 3)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func ExampleBiBLE() {
	lexicon := extract.NewTable([]extract.Entry{{Src: "bank", Tgt: "banque"}, {Src: "bank", Tgt: "rive"}})
	heldOut, err := segment.Bitext(corpus.Stream([]corpus.Pair{
		{Src: "central bank", Tgt: "banque centrale"},
		{Src: "left bank", Tgt: "rive gauche"},
	}), segment.Fields(), segment.Fields())
	if err != nil {
		log.Fatal(err)
	}
	score := eval.BiBLE(heldOut, lexicon, 2)
	fmt.Printf("first %.2f, of two %.2f; over all %d words %.2f\n", score.Precision(1), score.Precision(2), score.Words, score.Correct(2))
	// Output: first 0.50, of two 1.00; over all 3 words 0.33
}
