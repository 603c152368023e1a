package extract_test

import (
	"math"
	"testing"

	"github.com/bitext/bitext/extract"
)

func cells(a, b, c, d float64) extract.Contingency {
	return extract.Contingency{Both: a, SrcOnly: b, TgtOnly: c, Neither: d}
}

func TestMeasures(t *testing.T) {
	tables := [3]extract.Contingency{cells(5, 0, 1, 94), cells(10, 20, 30, 940), cells(0, 2, 4, 4)}
	low := math.Inf(-1)
	want := map[extract.Measure][3]float64{
		extract.Dice:          {0.909091, 0.285714, 0},
		extract.WeightedDice:  {2.110844, 0.949122, 0},
		extract.Jaccard:       {0.833333, 0.166667, 0},
		extract.Cosine:        {0.912871, 0.288675, 0},
		extract.MI:            {4.058894, 3.058894, low},
		extract.WeightedMI:    {0.202945, 0.030589, 0},
		extract.MI3:           {2.058894, -0.263034, low},
		extract.IM:            {-2.584963, -6.906891, low},
		extract.TScore:        {2.101904, 2.782804, low},
		extract.ZScore:        {8.850612, 8.198916, -1.154701},
		extract.PhiSquared:    {0.824561, 0.069301, 0.166667},
		extract.LogLikelihood: {34.29631, 30.06908, 2.369878},
		extract.VanDerEijk:    {0.833333, 0.25, 0},
	}
	if len(extract.Measures()) != len(want) {
		t.Errorf("the measures are %v", extract.Measures())
	}
	for m, scores := range want {
		for i, table := range tables {
			if got := m.Score(table); got != scores[i] && !(math.Abs(got-scores[i]) < 5e-6) {
				t.Errorf("%v of %v = %v, want %v", m, table, got, scores[i])
			}
		}
	}
	if !tables[0].Positive() || tables[2].Positive() {
		t.Error("Positive does not tell attraction from avoidance")
	}
}

// Gale and Church (1991) give 0.62 for "house" and "chambre".
func TestPhiSquaredOfLargeCounts(t *testing.T) {
	if got := extract.PhiSquared.Score(cells(31950, 12004, 4793, 848330)); math.Abs(got-0.617126) > 1e-6 {
		t.Errorf("got %v", got)
	}
}

// Association skips targets by the second of these properties.
func TestMeasuresOnEverySmallTable(t *testing.T) {
	const most = 14
	for _, m := range extract.Measures() {
		for n := range most * most * most * most {
			a, b, c, d := float64(n%most), float64(n/most%most), float64(n/most/most%most), float64(n/most/most/most)
			score := m.Score(cells(a, b, c, d))
			if math.IsNaN(score) || math.IsInf(score, 1) || (a+b == 0 || a+c == 0) && score != 0 {
				t.Fatalf("%v of %v = %v", m, cells(a, b, c, d), score)
			}
			if commoner := cells(a, b, c+1, d-1); d > 0 && commoner.Positive() && m.Score(commoner) > score {
				t.Fatalf("%v rises from %v to %v", m, cells(a, b, c, d), commoner)
			}
		}
	}
}
