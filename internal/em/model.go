package em

import (
	"cmp"
	"context"
	"slices"
)

// Prob returns t(tgt | src).
func (m *Model[W]) Prob(src, tgt W) float64 {
	col := &m.columns[tgt]
	k, ok := slices.BinarySearch(col.src, src)
	if !ok {
		return 0
	}
	return m.ratio(float64(col.counts[k]), int(src))
}

// Null returns t(tgt | NULL).
func (m *Model[W]) Null(tgt W) float64 { return m.ratio(m.columns[tgt].null, m.corpus.SrcWords) }

// Position returns a(i | j, srcLen, tgtLen), the chance that target position j
// comes from source position i; i = srcLen is NULL. Some pair must have
// these lengths.
func (m *Model[W]) Position(i, j, srcLen, tgtLen int) float64 {
	if m.distortion == nil {
		return 1 / float64(srcLen+1)
	}
	row := m.distortion.row(j, srcLen, tgtLen)
	return row.prob(m.distortion.probs, i)
}

// An Entry is one translation of a source item.
type Entry[W ~int32] struct {
	Tgt   W
	Prob  float64 // t(Tgt | source)
	Count float64 // the expected number of links
}

// Rows returns the translations of each source item that have at least the
// probability minProb, best first.
func (m *Model[W]) Rows(minProb float64) [][]Entry[W] {
	rows := make([][]Entry[W], m.corpus.SrcWords)
	for tgt, col := range m.columns {
		for k, e := range col.src {
			count := float64(col.counts[k])
			if p := m.ratio(count, int(e)); p >= minProb {
				rows[e] = append(rows[e], Entry[W]{W(tgt), p, count})
			}
		}
	}
	for _, row := range rows {
		slices.SortFunc(row, func(a, b Entry[W]) int { return cmp.Or(cmp.Compare(b.Prob, a.Prob), cmp.Compare(a.Tgt, b.Tgt)) })
	}
	return rows
}

// Best returns, for each pair and target position, the likeliest source
// position, or -1 for NULL. Of equals, the one nearest the diagonal wins.
func (m *Model[W]) Best(ctx context.Context) ([][]int32, error) {
	c := m.corpus
	best := make([][]int32, c.Len)
	for p := range best {
		best[p] = slices.Repeat([]int32{-1}, len(c.Tgt(p)))
	}
	err := m.each(ctx, m.scratches(), func(s *scratch, tgt int, null float64) {
		for _, at := range m.places[tgt] {
			src, out := c.Src(int(at.pair)), best[at.pair]
			weights, _ := m.weigh(s, src, at, null)
			diagonal := (float64(at.pos)+0.5)*float64(len(src))/float64(len(out)) - 0.5
			out[at.pos] = int32(likeliest(weights, diagonal))
		}
	})
	return best, err
}

// likeliest returns the position with the largest weight, or -1 if that is the last.
func likeliest(weights []float64, diagonal float64) int {
	n := len(weights) - 1
	best, most := -1, weights[n]
	for i, w := range weights[:n] {
		if w > most || w == most && w > 0 && (best < 0 || float64(i+best) < 2*diagonal) {
			best, most = i, w
		}
	}
	return best
}
