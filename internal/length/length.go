// Package length is the sentence length model of Gale and Church (1993), which
// several aligners use alone or beside other evidence.
package length

import (
	"math"
	"sync"

	"github.com/bitext/bitext/internal/lattice"
)

// Variance is the published variance of a translation's length, per character.
const Variance = 6.8

// Steps returns the published shapes of bead and their priors.
func Steps() []lattice.Step {
	return []lattice.Step{
		lattice.NewStep(1, 1, 0.89), lattice.NewStep(2, 1, 0.089), lattice.NewStep(1, 2, 0.089),
		lattice.NewStep(2, 2, 0.011), lattice.NewStep(1, 0, 0.0099), lattice.NewStep(0, 1, 0.0099),
	}
}

// WideSteps adds the rarer shapes that other evidence can tell apart.
func WideSteps() []lattice.Step {
	p3, p4, p2, p0, p22 := 0.005, 0.0005, 0.05, 0.0099, 0.005
	return []lattice.Step{
		lattice.NewStep(1, 1, 0.89), lattice.NewStep(2, 1, p2), lattice.NewStep(1, 2, p2), lattice.NewStep(2, 2, p22),
		lattice.NewStep(3, 1, p3), lattice.NewStep(1, 3, p3), lattice.NewStep(4, 1, p4), lattice.NewStep(1, 4, p4),
		lattice.NewStep(1, 0, p0), lattice.NewStep(0, 1, p0),
	}
}

var nullCap, nullSlope, tailAt, tailSlope = 1.5, 0.1, 4.0, 0.5

// Tolerant is like [Model.Costs], but allows for free translation and omission:
// past a bend, costs grow more slowly, most of all those of unpaired sentences.
func (m *Model) Tolerant(s lattice.Step, i, j int, out []float64) {
	m.Costs(s, i, j, out)
	bend, slope := tailAt, tailSlope
	if s.Src == 0 || s.Tgt == 0 {
		bend, slope = nullCap, nullSlope
	}
	for k, c := range out {
		if c > bend {
			out[k] = bend + (c-bend)*slope
		}
	}
}

// A Model compares the lengths of the sentences of two texts.
type Model struct {
	Src, Tgt []float64 // the length of the text before each sentence, and then of all
	Ratio    float64   // target characters per source character
	Variance float64   // of the target's length, per source character
}

// New returns the model for sentences of the given lengths. A ratio of 0 stands
// for the texts' own.
func New(src, tgt []int, ratio float64) *Model {
	m := &Model{Src: sums(src), Tgt: sums(tgt)}
	if ratio == 0 {
		ratio = (m.Tgt[len(tgt)] + 1) / (m.Src[len(src)] + 1)
	}
	m.SetRatio(ratio)
	return m
}

// SetRatio sets the ratio, and the variance to the published one in characters
// of the wordier language.
func (m *Model) SetRatio(ratio float64) {
	m.Ratio, m.Variance = ratio, Variance*ratio*min(ratio, 1)
}

func sums(lengths []int) []float64 {
	out := make([]float64, len(lengths)+1)
	for i, n := range lengths {
		out[i+1] = out[i] + float64(n)
	}
	return out
}

// End returns the node after the last sentences.
func (m *Model) End() lattice.Node { return lattice.Node{Src: len(m.Src) - 1, Tgt: len(m.Tgt) - 1} }

// Lattice returns the published model, ready to search.
func (m *Model) Lattice() lattice.Model { return lattice.Model{Steps: Steps(), Costs: m.Costs} }

// Costs is a [lattice.Model]'s Costs: the negative logarithm of the chance that
// lengths differ as much as those of the bead.
func (m *Model) Costs(s lattice.Step, i, j int, out []float64) {
	table := tailTable()
	want := (m.Src[i] - m.Src[i-s.Src]) * m.Ratio
	scale := 2 * m.Ratio / m.Variance
	ends, starts := m.Tgt[j:][:len(out)], m.Tgt[j-s.Tgt:][:len(out)]
	for k := range out {
		got := ends[k] - starts[k]
		square := (got - want) * (got - want) * scale / (got + want + 1e-9)
		x := math.Sqrt(square) * tailSteps
		if x >= tailSize-1 {
			out[k] = square/2 + table[tailSize-1]
			continue
		}
		n := int(x) & (tailSize - 1)
		out[k] = square/2 + table[n] + (x-float64(n))*(table[(n+1)&(tailSize-1)]-table[n])
	}
}

const (
	tailSteps = 64 // entries per standard deviation
	tailSize  = 2048
)

// tailTable holds −ln erfc(δ/√2) − δ²/2, which is smooth and all but level
// beyond the table's end.
var tailTable = sync.OnceValue(func() *[tailSize]float64 {
	var t [tailSize]float64
	for n := range t {
		delta := float64(n) / tailSteps
		t[n] = -math.Log(math.Erfc(delta/math.Sqrt2)) - delta*delta/2
	}
	return &t
})

// Diagonal returns a guide through the given nodes that, between each two,
// consumes both texts at an even rate.
func (m *Model) Diagonal(through ...lattice.Node) lattice.Path {
	path := lattice.Path{through[0]}
	for k, to := range through[1:] {
		from := through[k]
		rate := (m.Tgt[to.Tgt] - m.Tgt[from.Tgt]) / (m.Src[to.Src] - m.Src[from.Src] + 1e-9)
		for i, j := from.Src+1, from.Tgt; i < to.Src; i++ {
			at := m.Tgt[from.Tgt] + (m.Src[i]-m.Src[from.Src])*rate
			for j < to.Tgt && m.Tgt[j]+m.Tgt[j+1] < 2*at {
				j++
			}
			path = append(path, lattice.Node{Src: i, Tgt: j})
		}
		path = append(path, to)
	}
	return path
}
