package eval_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
)

func ExampleLinks() {
	gold := word.Graded{
		Sure:     []corpus.Link{{Src: 0, Tgt: 0}, {Src: 1, Tgt: 1}},
		Possible: []corpus.Link{{Src: 2, Tgt: 2}},
	}
	fmt.Println(eval.Links(gold, []corpus.Link{{Src: 0, Tgt: 0}, {Src: 1, Tgt: 2}, {Src: 2, Tgt: 2}}))
	// Output: P=0.6667 R=0.5000 AER=0.4000
}

// Linking "tryckfjäder" to just the second word of "compression spring" earns two thirds.
func ExamplePLUG() {
	gold := []word.Unit{{Src: []int{0}, Tgt: []int{0, 1}}}
	fmt.Println(eval.PLUG(gold, word.Units([]corpus.Link{{Src: 0, Tgt: 1}})))
	// Output: P=0.6667 R=0.6667 F1=0.6667
}

func TestLinkScoresPoolTheirCounts(t *testing.T) {
	three := []corpus.Link{{Src: 2, Tgt: 2}, {}, {Src: 1, Tgt: 1}}
	right := eval.Links(word.Graded{Sure: three}, append(three, three...))
	missed := eval.Links(word.Graded{Sure: three[:2]}, nil)
	if right.AER() != 0 || missed.AER() != 1 || right.Add(missed).AER() != 0.25 {
		t.Errorf("%v and %v give %v", right, missed, right.Add(missed))
	}
}

func TestPLUG(t *testing.T) {
	unit := func(src, tgt []int) word.Unit { return word.Unit{Src: src, Tgt: tgt} }
	a, b, ab := []int{0}, []int{1}, []int{0, 1}
	for name, c := range map[string]struct {
		gold, got         []word.Unit
		precision, recall float64
	}{
		"exact":             {[]word.Unit{unit(ab, a)}, []word.Unit{unit(ab, a)}, 1, 1},
		"too wide":          {[]word.Unit{unit(a, a)}, []word.Unit{unit(ab, ab)}, 0.5, 0.5},
		"in two pieces":     {[]word.Unit{unit(ab, ab)}, []word.Unit{unit(a, a), unit(b, b)}, 1, 1},
		"one side only":     {[]word.Unit{unit(a, a)}, []word.Unit{unit(a, b)}, 0, 0},
		"one unanswered":    {[]word.Unit{unit(a, a), unit(b, b)}, []word.Unit{unit(a, a)}, 1, 0.5},
		"null left alone":   {[]word.Unit{unit(a, nil)}, []word.Unit{unit(b, b)}, 1, 1},
		"null given a link": {[]word.Unit{unit(a, nil)}, []word.Unit{unit(a, b)}, 0, 0},
	} {
		if s := eval.PLUG(c.gold, c.got); math.Abs(s.Precision()-c.precision)+math.Abs(s.Recall()-c.recall) > 1e-9 {
			t.Errorf("%s: %v, want P=%v R=%v", name, s, c.precision, c.recall)
		}
	}
}
