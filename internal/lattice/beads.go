package lattice

import (
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/corpus"
)

// Beads returns the beads between the nodes of p, with no confidence.
func (p Path) Beads() corpus.Alignment {
	from, to := p[0], p[len(p)-1]
	src, tgt := indices(from.Src, to.Src), indices(from.Tgt, to.Tgt)
	beads := make(corpus.Alignment, 0, len(p)-1)
	for k, q := range p[1:] {
		if q != p[k] {
			beads = append(beads, corpus.Bead{Src: src(p[k].Src, q.Src), Tgt: tgt(p[k].Tgt, q.Tgt)})
		}
	}
	return beads
}

// indices returns a function that cuts runs out of one array of the numbers
// from first to last.
func indices(first, last int) func(lo, hi int) []int {
	all := make([]int, last-first)
	for k := range all {
		all[k] = first + k
	}
	return func(lo, hi int) []int {
		if lo == hi {
			return nil
		}
		return all[lo-first : hi-first : hi-first]
	}
}

const (
	// rivalWidth is how far from a path its rivals are sought.
	rivalWidth = 3
	// temper flattens the probabilities of models that take their evidence
	// for independent.
	temper = 0.7
)

// Beads returns the beads of a path made of m's steps. The confidence of each
// is its share of the probability of all the paths nearby.
func (m Model) Beads(ctx context.Context, path Path) (corpus.Alignment, error) {
	beads := path.Beads()
	if len(beads) == 0 {
		return beads, nil
	}
	b := Near(path, rivalWidth)
	starts := b.starts()
	cell := func(p Node) int { return starts[p.Src-b.First] + p.Tgt - b.Lo[p.Src-b.First] }
	forward, backward, err := m.sums(ctx, b, starts)
	if err != nil {
		return nil, err
	}
	var cost [1]float64
	for k := range beads {
		p, q := path[k], path[k+1]
		s := m.Steps[slices.IndexFunc(m.Steps, func(s Step) bool { return s.Src == q.Src-p.Src && s.Tgt == q.Tgt-p.Tgt })]
		m.Costs(s, q.Src, q.Tgt, cost[:])
		through := forward[cell(p)] + temper*(cost[0]+s.Cost) + backward[cell(q)]
		beads[k].Confidence = min(max(math.Exp(backward[0]-through), 0.001), 1) // 0 would mean unknown
	}
	return beads, nil
}

// sums returns, for each node of b, the negative logarithm of the probability
// of all paths that reach it, and of all that leave it.
func (m Model) sums(ctx context.Context, b Band, starts []int) (forward, backward []float64, err error) {
	forward = slices.Repeat([]float64{math.Inf(1)}, starts[len(b.Lo)])
	backward = slices.Clone(forward)
	forward[0], backward[len(backward)-1] = 0, 0
	var costs []float64
	edges := func(k int, s Step) (from, to int) {
		lo, hi := b.ends(k, s)
		if costs = costs[:0]; lo >= hi {
			return 0, 0
		}
		costs = slices.Grow(costs, hi-lo)[:hi-lo]
		m.Costs(s, b.First+k, lo, costs)
		return starts[k-s.Src] + lo - s.Tgt - b.Lo[k-s.Src], starts[k] + lo - b.Lo[k]
	}
	for k := 0; k < len(b.Lo) && (k%64 != 0 || ctx.Err() == nil); k++ {
		for _, s := range m.Steps {
			from, to := edges(k, s)
			for j, c := range costs {
				forward[to+j] = either(forward[to+j], forward[from+j]+temper*(c+s.Cost))
			}
		}
	}
	for k := len(b.Lo) - 1; k >= 0 && (k%64 != 0 || ctx.Err() == nil); k-- {
		for _, s := range slices.Backward(m.Steps) {
			from, to := edges(k, s)
			for j, c := range slices.Backward(costs) {
				backward[from+j] = either(backward[from+j], backward[to+j]+temper*(c+s.Cost))
			}
		}
	}
	return forward, backward, ctx.Err()
}

// either returns the cost of one of two exclusive events, given the cost of each.
func either(a, b float64) float64 {
	if a > b {
		a, b = b, a
	}
	if b-a < 9 {
		return a - math.Log1p(math.Exp(a-b))
	}
	return a
}
