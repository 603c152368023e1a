package eval

import (
	"cmp"
	"slices"

	"github.com/bitext/bitext/corpus"
)

// An Effort is the work of correcting an alignment by hand.
type Effort struct {
	Edits int // merges and splits: the bead boundaries that only one alignment has
	Runs  int // stretches between shared boundaries that need an edit
}

// Add returns the effort for two sets taken as one.
func (e Effort) Add(f Effort) Effort { return Effort{e.Edits + f.Edits, e.Runs + f.Runs} }

// Correction returns the effort of turning got into gold. One slip can spoil
// many beads and yet be put right at one place, which Runs shows. The order of
// neighbouring unpaired sentences makes no difference. The measure is meant for
// monotone alignments: after a bead that crosses others, the boundary is the
// number of sentences used on each side.
func Correction(gold, got corpus.Alignment) Effort {
	all := slices.Concat(boundaries(gold), boundaries(got))
	slices.SortFunc(all, func(a, b corpus.Shape) int {
		return cmp.Or(cmp.Compare(a.Src+a.Tgt, b.Src+b.Tgt), cmp.Compare(a.Src, b.Src))
	})
	var e Effort
	wrong := false
	for k := 0; k < len(all); k++ {
		if k+1 < len(all) && all[k] == all[k+1] {
			k++
			wrong = false
			continue
		}
		e.Edits++
		if !wrong {
			e.Runs++
		}
		wrong = true
	}
	return e
}

// boundaries returns the sentence counts after each bead. In a run of unpaired
// beads, those of the source count first.
func boundaries(a corpus.Alignment) []corpus.Shape {
	var (
		all     []corpus.Shape
		at      corpus.Shape
		waiting []corpus.Shape
	)
	step := func(shapes ...corpus.Shape) {
		for _, s := range shapes {
			at = corpus.Shape{Src: at.Src + s.Src, Tgt: at.Tgt + s.Tgt}
			all = append(all, at)
		}
	}
	for _, b := range a {
		switch s := b.Shape(); {
		case s.Paired():
			step(append(waiting, s)...)
			waiting = waiting[:0]
		case s.Src > 0:
			step(s)
		case s.Tgt > 0:
			waiting = append(waiting, s)
		}
	}
	step(waiting...)
	return all
}
