package extract

import (
	"fmt"
	"math"
)

// A Contingency counts aligned segments by whether they hold a source item, a
// target item, both or neither.
type Contingency struct{ Both, SrcOnly, TgtOnly, Neither float64 }

// NewContingency returns the table of two items that share both of total
// segments, where src segments hold the one and tgt segments the other.
func NewContingency(both, src, tgt, total int) Contingency {
	return Contingency{float64(both), float64(src - both), float64(tgt - both), float64(total - src - tgt + both)}
}

// Positive reports whether the items occur together more often than chance
// predicts. [PhiSquared] and [LogLikelihood] also score items highly that avoid
// each other, so rank only the pairs that are positive.
func (t Contingency) Positive() bool { return t.Both*t.Neither > t.SrcOnly*t.TgtOnly }

// An AssocMeasure scores how strongly two items are associated. Higher is
// stronger; scores of different measures are not comparable.
type AssocMeasure interface {
	Score(t Contingency) float64
}

// A Measure is one of the classic association measures.
//
// In their formulas a, b, c and d are the four fields of a [Contingency] in
// order, N is their sum, S = a+b, T = a+c, and E = ST/N is the value of a that
// chance predicts. Every measure is 0 if S or T is. Otherwise MI, MI3, IM and
// TScore are −Inf when a is 0. No measure gives NaN for counts.
type Measure uint8

// The measures. The zero value is LogLikelihood, the best all-round choice.
const (
	LogLikelihood Measure = iota // G² = 2 Σ observed·ln(observed/expected) (Dunning 1993)
	Dice                         // 2a/(S+T)
	WeightedDice                 // log₂(a)·Dice, and 0 if a is (Kitamura and Matsumoto 1996)
	Jaccard                      // a/(a+b+c)
	Cosine                       // a/√(ST)
	MI                           // mutual information, log₂(a/E); favours rare items
	WeightedMI                   // (a/N)·MI (Fung and McKeown 1997)
	MI3                          // log₂(a³/(ST)) (Daille 1995)
	IM                           // log₂(a/(ST)) (Daille 1995)
	TScore                       // (a−E)/√a
	ZScore                       // (a−E)/√(E(1−T/N)); not symmetric
	PhiSquared                   // (ad−bc)²/(ST(b+d)(c+d)) (Gale and Church 1991)
	VanDerEijk                   // a/T (van der Eijk 1993); not symmetric
)

var measureNames = [...]string{
	"loglikelihood", "dice", "weighteddice", "jaccard", "cosine", "mi", "weightedmi",
	"mi3", "im", "tscore", "zscore", "phisquared", "vandereijk",
}

// Measures returns every Measure.
func Measures() []Measure {
	all := make([]Measure, len(measureNames))
	for i := range all {
		all[i] = Measure(i)
	}
	return all
}

// String returns the name of m's constant in lower case.
func (m Measure) String() string {
	if int(m) < len(measureNames) {
		return measureNames[m]
	}
	return fmt.Sprintf("Measure(%d)", uint8(m))
}

// Score implements [AssocMeasure].
func (m Measure) Score(table Contingency) float64 {
	a, b, c, d := table.Both, table.SrcOnly, table.TgtOnly, table.Neither
	s, t, n := a+b, a+c, a+b+c+d
	if s == 0 || t == 0 || a == 0 && (m == WeightedDice || m == WeightedMI) {
		return 0
	}
	switch m {
	case LogLikelihood:
		return max(0, 2*(logRatio(a, s, t, n)+logRatio(b, s, b+d, n)+logRatio(c, c+d, t, n)+logRatio(d, c+d, b+d, n)))
	case Dice:
		return 2 * a / (s + t)
	case WeightedDice:
		return math.Log2(a) * 2 * a / (s + t)
	case Jaccard:
		return a / (a + b + c)
	case Cosine:
		return a / math.Sqrt(s*t)
	case MI:
		return math.Log2(a * n / (s * t))
	case WeightedMI:
		return a / n * math.Log2(a*n/(s*t))
	case MI3:
		return math.Log2(a * a * a / (s * t))
	case IM:
		return math.Log2(a / (s * t))
	case TScore:
		return (a - s*t/n) / math.Sqrt(a)
	case ZScore:
		return ratio(a-s*t/n, math.Sqrt(s*t/n*(b+d)/n))
	case PhiSquared:
		return ratio((a*d-b*c)*(a*d-b*c), s*t*(b+d)*(c+d))
	case VanDerEijk:
		return a / t
	}
	return 0
}

// logRatio returns one cell's term of G². Summing these, instead of x·ln x over
// cells and margins, avoids cancellation in large corpora.
func logRatio(observed, row, column, n float64) float64 {
	if observed <= 0 {
		return 0
	}
	return observed * math.Log(observed*n/(row*column))
}

// ratio returns x/y, or 0 if y is.
func ratio(x, y float64) float64 {
	if y == 0 {
		return 0
	}
	return x / y
}
