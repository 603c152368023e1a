// Package length is the sentence length model of Gale and Church (1993), which
// several aligners use alone or beside other evidence.
package length

import (
	"math"
	"sync"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chars"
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

// WideSteps has the rarer shapes too, which other evidence can tell apart. The
// steps of three unpaired sentences keep a long omission in one piece.
func WideSteps() []lattice.Step {
	return []lattice.Step{
		lattice.NewStep(1, 1, 0.89), lattice.NewStep(2, 1, 0.05), lattice.NewStep(1, 2, 0.05), lattice.NewStep(2, 2, 0.0035),
		lattice.NewStep(3, 1, 0.005), lattice.NewStep(1, 3, 0.005), lattice.NewStep(4, 1, 0.0005), lattice.NewStep(1, 4, 0.0005),
		lattice.NewStep(1, 0, 0.015), lattice.NewStep(3, 0, 0.005), lattice.NewStep(0, 1, 0.015), lattice.NewStep(0, 3, 0.005),
	}
}

// Lengths are those of the sentences of two texts.
type Lengths struct {
	Src, Tgt []int // the length of the text before each sentence, and then of all
}

// Of returns the lengths of two documents' sentences, in characters.
func Of(src, tgt *corpus.Document) Lengths {
	return Lengths{sums(chars.Sentences(src)), sums(chars.Sentences(tgt))}
}

func sums(lengths []int) []int {
	out := make([]int, len(lengths)+1)
	for i, n := range lengths {
		out[i+1] = out[i] + n
	}
	return out
}

// End returns the node after the last sentences.
func (l Lengths) End() lattice.Node { return lattice.Node{Src: len(l.Src) - 1, Tgt: len(l.Tgt) - 1} }

// Ratio returns the number of target characters per source character.
func (l Lengths) Ratio() float64 {
	return float64(l.Tgt[len(l.Tgt)-1]+1) / float64(l.Src[len(l.Src)-1]+1)
}

// A Model says how long a translation is.
type Model struct {
	Ratio    float64 // target characters per source character
	Variance float64 // of the target's length, per source character
	// Tolerant allows for free translation and omission: past a bend, costs
	// grow more slowly, most of all those of unpaired sentences.
	Tolerant bool
}

// NewModel returns the model for a ratio. At 1 its variance is the published one.
// It is scaled to characters of the wordier language, and grows as the ratio
// moves from 1, since scripts that differ in density also agree less in length.
func NewModel(ratio float64) Model {
	return Model{Ratio: ratio, Variance: Variance * ratio * min(ratio, 1) * math.Pow(max(ratio, 1/ratio), 0.7)}
}

// Lattice returns the model for texts of the given lengths, ready to search. A
// bead costs the negative logarithm of the chance that lengths differ as much.
func (m Model) Lattice(l Lengths, steps []lattice.Step) lattice.Model {
	table, scale := tailTable(), 2*m.Ratio/m.Variance
	return lattice.Model{Steps: steps, Costs: func(s lattice.Step, i, j int, out []float64) {
		want := float64(l.Src[i]-l.Src[i-s.Src]) * m.Ratio
		ends, starts := l.Tgt[j:][:len(out)], l.Tgt[j-s.Tgt:][:len(out)]
		for k := range out {
			got := float64(ends[k] - starts[k])
			square := (got - want) * (got - want) * scale / (got + want + 1e-9)
			x := math.Sqrt(square) * tailSteps
			if !(x < tailSize-1) {
				out[k] = square/2 + table[tailSize-1]
				continue
			}
			n := int(x) & (tailSize - 1)
			out[k] = square/2 + table[n] + (x-float64(n))*(table[(n+1)&(tailSize-1)]-table[n])
		}
		if m.Tolerant {
			bend(s, out)
		}
	}}
}

// bend makes costs rise more slowly past a point.
func bend(s lattice.Step, costs []float64) {
	at, slope := 4.0, 0.5
	if s.Src == 0 || s.Tgt == 0 {
		at, slope = 1, 0.07
	}
	for k, c := range costs {
		costs[k] = min(c, at+(c-at)*slope)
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
