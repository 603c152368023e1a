package lattice

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/bitext/bitext/corpus"
)

const (
	// rivalWidth is how far from a path its rivals are sought.
	rivalWidth = 3
	// temper flattens the probabilities of models that take their evidence
	// for independent.
	temper = 0.7
)

// Beads returns the beads of a path made of m's steps, with one for each
// unpaired sentence. The confidence of a bead is the share of the paths nearby,
// by probability, that have it.
func (m Model) Beads(ctx context.Context, path Path) (corpus.Alignment, error) {
	steps := path.beads()
	if len(steps) == 0 {
		return steps, nil
	}
	r := newRivals(m, path)
	if r.sumForward(ctx); ctx.Err() == nil {
		r.sumBackward(ctx)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	beads := make(corpus.Alignment, 0, len(steps))
	add := func(src, tgt []int, confidence float64) {
		beads = append(beads, corpus.Bead{Src: src, Tgt: tgt, Confidence: min(max(confidence, 0.001), 1)}) // 0 would mean unknown
	}
	for k, b := range steps {
		if b.Shape().Paired() {
			add(b.Src, b.Tgt, r.share(path[k], path[k+1]))
			continue
		}
		for one := range slices.Chunk(b.Src, 1) {
			add(one, nil, r.srcUnpaired[one[0]-path[0].Src])
		}
		for one := range slices.Chunk(b.Tgt, 1) {
			add(nil, one, r.tgtUnpaired[one[0]-path[0].Tgt])
		}
	}
	return beads, nil
}

// rivals are all the paths through a band.
type rivals struct {
	Model
	band   Band
	starts []int
	// For each node, the negative logarithm of the probability of all paths that
	// reach it, and of all that leave it.
	forward, backward []float64
	// For each sentence, the share of the paths that leave it unpaired.
	srcUnpaired, tgtUnpaired []float64
	costs                    []float64
}

func newRivals(m Model, path Path) *rivals {
	r := &rivals{Model: m, band: Near(path, rivalWidth), costs: make([]float64, 1)}
	r.starts = r.band.starts()
	r.forward = slices.Repeat([]float64{math.Inf(1)}, r.starts[len(r.band.Lo)])
	r.backward = slices.Clone(r.forward)
	r.forward[0], r.backward[len(r.backward)-1] = 0, 0
	r.srcUnpaired, r.tgtUnpaired = make([]float64, len(r.band.Lo)), make([]float64, path[len(path)-1].Tgt-path[0].Tgt)
	return r
}

// cell returns the index of the node in row k and column j.
func (r *rivals) cell(k, j int) int { return r.starts[k] + j - r.band.Lo[k] }

// edges returns the costs of the beads of one shape that end in row k, from
// column lo on, and the cells that the first leaves and reaches.
func (r *rivals) edges(k int, s Step) (costs []float64, lo, from, to int) {
	lo, hi := r.band.ends(k, s)
	if lo >= hi {
		return nil, 0, 0, 0
	}
	r.costs = slices.Grow(r.costs[:0], hi-lo)[:hi-lo]
	r.Costs(s, r.band.First+k, lo, r.costs)
	return r.costs, lo, r.cell(k-s.Src, lo-s.Tgt), r.cell(k, lo)
}

func (r *rivals) sumForward(ctx context.Context) {
	table := sumsOfCosts()
	for k := 0; k < len(r.band.Lo) && (k%64 != 0 || ctx.Err() == nil); k++ {
		for _, s := range r.Steps {
			costs, _, from, to := r.edges(k, s)
			for j, c := range costs {
				r.forward[to+j] = table.either(r.forward[to+j], r.forward[from+j]+temper*(c+s.Cost))
			}
		}
	}
}

func (r *rivals) sumBackward(ctx context.Context) {
	table, total := sumsOfCosts(), r.forward[len(r.forward)-1]
	for k := len(r.band.Lo) - 1; k >= 0 && (k%64 != 0 || ctx.Err() == nil); k-- {
		for n := len(r.Steps) - 1; n >= 0; n-- {
			s := r.Steps[n]
			costs, lo, from, to := r.edges(k, s)
			for j := len(costs) - 1; j >= 0; j-- {
				rest := r.backward[to+j] + temper*(costs[j]+s.Cost)
				r.backward[from+j] = table.either(r.backward[from+j], rest)
				if excess := r.forward[from+j] + rest - total; s.Src*s.Tgt == 0 && excess < 8 {
					r.noteUnpaired(s, k, lo+j-r.band.Lo[0], math.Exp(-excess))
				}
			}
		}
	}
}

func (r *rivals) noteUnpaired(s Step, srcEnd, tgtEnd int, share float64) {
	for i := srcEnd - s.Src; i < srcEnd; i++ {
		r.srcUnpaired[i] += share
	}
	for j := tgtEnd - s.Tgt; j < tgtEnd; j++ {
		r.tgtUnpaired[j] += share
	}
}

// share returns that of the paths which step from p to q.
func (r *rivals) share(p, q Node) float64 {
	s := r.Steps[slices.IndexFunc(r.Steps, func(s Step) bool { return s.Src == q.Src-p.Src && s.Tgt == q.Tgt-p.Tgt })]
	r.Costs(s, q.Src, q.Tgt, r.costs[:1])
	before, after := r.forward[r.cell(p.Src-r.band.First, p.Tgt)], r.backward[r.cell(q.Src-r.band.First, q.Tgt)]
	return math.Exp(r.backward[0] - before - temper*(r.costs[0]+s.Cost) - after)
}

// A sumTable holds ln(1 + exp(−d)) at small steps of d, as far as it matters.
type sumTable [sumSteps*16 + 1]float64

const sumSteps = 64

var sumsOfCosts = sync.OnceValue(func() *sumTable {
	var t sumTable
	for n := range t {
		t[n] = math.Log1p(math.Exp(-float64(n) / sumSteps))
	}
	return &t
})

// either returns the cost of one of two exclusive events, given the cost of each.
func (t *sumTable) either(a, b float64) float64 {
	if a > b {
		a, b = b, a
	}
	if d := (b - a) * sumSteps; d < float64(len(t)-1) {
		n := int(d)
		return a - t[n] - (d-float64(n))*(t[n+1]-t[n])
	}
	return a
}
