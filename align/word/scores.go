package word

import (
	"context"
	"math"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/cooc"
)

// A scorer scores items by the pairs that they share.
type scorer struct {
	sets    [2]*cooc.Sets
	pairs   int
	measure extract.AssocMeasure
	least   float64
}

// newScorer applies a method's defaults. The default limit goes only with the
// default measure.
func newScorer(sets [2]*cooc.Sets, pairs int, m extract.AssocMeasure, least float64, usual extract.Measure, usualLeast float64) scorer {
	switch {
	case least != 0:
	case m == nil:
		least = usualLeast
	default:
		least = math.Inf(-1)
	}
	if m == nil {
		m = usual
	}
	return scorer{sets, pairs, m, least}
}

// score returns the score of two items that share both pairs, and whether that
// is more than chance gives and meets the limit.
func (s scorer) score(src, tgt int32, both float64) (float64, bool) {
	srcOnly, tgtOnly := float64(s.sets[0].Freq(src))-both, float64(s.sets[1].Freq(tgt))-both
	t := extract.Contingency{Both: both, SrcOnly: srcOnly, TgtOnly: tgtOnly, Neither: max(0, float64(s.pairs)-both-srcOnly-tgtOnly)}
	if !t.Positive() {
		return 0, false
	}
	score := s.measure.Score(t)
	return score, score >= s.least
}

// scores holds a value for some pairs of items.
type scores struct {
	*cooc.Matrix
	values      []float32 // beside Cells
	plus, minus float64   // the link rates of competitive linking, once known
}

// table scores the items that share at least minCount pairs, and that allow
// accepts if it is not nil.
func (s scorer) table(ctx context.Context, minCount int, allow func(src, tgt int32) bool) (*scores, error) {
	m, err := cooc.Count(ctx, s.sets[0], s.sets[1], minCount, func(src, tgt int32, both int) bool {
		if allow != nil && !allow(src, tgt) {
			return false
		}
		_, ok := s.score(src, tgt, float64(both))
		return ok
	})
	if err != nil {
		return nil, err
	}
	t := &scores{Matrix: m, values: make([]float32, 0, len(m.Cells))}
	for src := range int32(s.sets[0].NumItems()) {
		for _, c := range m.Row(src) {
			score, _ := s.score(src, c.Item, float64(c.Count))
			t.values = append(t.values, float32(score))
		}
	}
	return t, ctx.Err()
}

func (t *scores) score(src, tgt piece) (float64, bool) {
	k := t.Index(src.item, tgt.item)
	if k < 0 {
		return 0, false
	}
	return float64(t.values[k]), true
}

// accepted lists the translations of each source item.
type accepted [][]translation

type translation struct {
	item  int32
	score float32
}

// offer offers the free pieces that are accepted translations and, unless near
// is nil, that it allows.
func (a accepted) offer(w *bench, near func(src, tgt piece) bool) {
	for _, src := range w.free[0] {
		for _, t := range a[src.item] {
			for _, tgt := range w.free[1] {
				if tgt.item == t.item && (near == nil || near(src, tgt)) {
					w.offers = append(w.offers, match{src, tgt, t.score})
				}
			}
		}
	}
}
