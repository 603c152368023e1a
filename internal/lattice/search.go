// Package lattice is the banded dynamic programming that the classic sentence
// aligners share. They differ in their [Model] and in the band that they search.
package lattice

import (
	"context"
	"math"
	"slices"
)

// A Step is a shape of bead with the negative logarithm of its prior.
type Step struct {
	Src, Tgt int
	Cost     float64
}

// NewStep returns the step for a bead of the given shape and prior probability.
func NewStep(src, tgt int, prior float64) Step { return Step{src, tgt, -math.Log(prior)} }

// A Model gives beads their costs, as negative log probabilities.
type Model struct {
	// Steps must include 1:0 and 0:1, and have those with no source sentence,
	// which stay within a row, last. Earlier steps win ties.
	Steps []Step
	Costs Costs
}

// Costs sets out[k] to the finite cost, without its prior, of the bead of shape
// s that ends at node (i, j+k).
type Costs func(s Step, i, j int, out []float64)

// Best returns the cheapest path through a band, and its cost.
func (m Model) Best(ctx context.Context, b Band) (Path, float64, error) {
	starts := b.starts()
	back := make([]uint8, starts[len(b.Lo)])
	depth, widest := 1, 0
	for _, s := range m.Steps {
		depth = max(depth, s.Src+1)
	}
	for k := range b.Lo {
		widest = max(widest, starts[k+1]-starts[k])
	}
	rows := make([]float64, (depth+1)*widest)
	row := func(k int) []float64 { return rows[k%depth*widest:][:starts[k+1]-starts[k]] }
	scratch := rows[depth*widest:]
	for k := range b.Lo {
		if k%16 == 0 && ctx.Err() != nil {
			return nil, 0, ctx.Err()
		}
		total := row(k)
		for j := range total {
			total[j] = math.Inf(1)
		}
		if k == 0 {
			total[0] = 0
		}
		for n, s := range m.Steps {
			if lo, hi := b.ends(k, s); lo < hi {
				costs, at := scratch[:hi-lo], lo-b.Lo[k]
				m.Costs(s, b.First+k, lo, costs)
				relax(total[at:], back[starts[k]+at:], row(k - s.Src)[lo-s.Tgt-b.Lo[k-s.Src]:], costs, s.Cost, uint8(n))
			}
		}
	}
	last := row(len(b.Lo) - 1)
	return m.trace(b, starts, back), last[len(last)-1], nil
}

func relax(total []float64, back []uint8, from, costs []float64, prior float64, step uint8) {
	total, back, from = total[:len(costs)], back[:len(costs)], from[:len(costs)]
	for j, c := range costs {
		if c += from[j] + prior; c < total[j] {
			total[j], back[j] = c, step
		}
	}
}

func (m Model) trace(b Band, starts []int, back []uint8) Path {
	k := len(b.Lo) - 1
	j := b.Hi[k]
	path := append(make(Path, 0, len(b.Lo)+1), Node{b.First + k, j})
	for k > 0 || j > b.Lo[0] {
		s := m.Steps[back[starts[k]+j-b.Lo[k]]]
		k, j = k-s.Src, j-s.Tgt
		path = append(path, Node{b.First + k, j})
	}
	slices.Reverse(path)
	return path
}

// Search returns the cheapest path between the ends of a guide. It starts
// within width sentences of the guide. Wherever the best path strays over half
// way to the edge of the band, it doubles the width there and searches again
// around that path. The work is linear in the length of texts that keep near
// the guide, and at most a fixed multiple of that for texts that do not.
func (m Model) Search(ctx context.Context, guide Path, width int) (Path, error) {
	return m.SearchWithin(ctx, guide, slices.Repeat([]int{width}, guide[len(guide)-1].Src-guide[0].Src+1))
}

// SearchWithin is [Model.Search] with a width for each row. It changes widths.
func (m Model) SearchWithin(ctx context.Context, guide Path, widths []int) (Path, error) {
	from, to := guide[0], guide[len(guide)-1]
	least := min(slices.Min(widths), settled)
	budget := 1<<24 + 16*int64(slices.Max(widths))*int64(to.Src-from.Src+to.Tgt-from.Tgt)
	for {
		b := Around(guide, func(i int) int { return widths[i-from.Src] })
		if budget -= b.Cells(); budget < 0 {
			return guide, nil // the first band always fits, so this is a full path
		}
		path, _, err := m.Best(ctx, b)
		if err != nil || !widen(widths, least, b, path) {
			return path, err
		}
		guide = path
	}
}

// settled is the width around the parts of a path that did not stray.
const settled = 4

// widen sets the widths for the next search, and reports whether one is needed.
func widen(widths []int, least int, b Band, path Path) bool {
	first, last := path[0].Tgt, path[len(path)-1].Tgt
	next := slices.Repeat([]int{least}, len(widths))
	strayed, done, doneWidth := false, 0, 0
	for _, p := range path {
		k := p.Src - b.First
		margin := (widths[k] + 1) / 2
		if (b.Lo[k] == first || p.Tgt-b.Lo[k] >= margin) && (b.Hi[k] == last || b.Hi[k]-p.Tgt >= margin) {
			continue
		}
		w := 2 * widths[k]
		start := max(k-4*w, 0)
		if w == doneWidth {
			start = max(start, done)
		}
		strayed, done, doneWidth = true, min(k+4*w, len(next)), w
		for r := start; r < done; r++ {
			next[r] = max(next[r], w)
		}
	}
	copy(widths, next)
	return strayed
}
