package kvec

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/extract"
)

func TestConformance(t *testing.T) { aligntest.Check(t, Aligner{}) }

// The tables are the paper's, for fisheries against pêches and against lections.
func TestJudge(t *testing.T) {
	for _, c := range []struct {
		table       extract.Contingency
		mi, t       float64
		significant bool
	}{
		{extract.Contingency{Both: 2, Neither: 8}, 2.321928, 1.131371, false},
		{extract.Contingency{Both: 5, TgtOnly: 1, Neither: 94}, 4.058894, 2.101904, true},
		{extract.Contingency{SrcOnly: 2, TgtOnly: 4, Neither: 4}, math.Inf(-1), math.Inf(-1), false},
	} {
		mi, ok := judge(extract.MI, c.table)
		got := []float64{mi, extract.TScore.Score(c.table)}
		if !cmp.Equal(got, []float64{c.mi, c.t}, cmpopts.EquateApprox(0, 1e-6)) || ok != c.significant {
			t.Errorf("%+v has MI and t %v, significant: %v; want %v, %v, %v", c.table, got, ok, c.mi, c.t, c.significant)
		}
	}
}

func TestEveryMeasureFindsTheAlignment(t *testing.T) {
	p := corpustest.Translation{Beads: 400, Merge: 0.1}.Make(1)
	for _, measure := range extract.Measures() {
		beads, err := Aligner{Measure: measure}.Align(t.Context(), p.Src, p.Tgt)
		if f1 := eval.Beads(p.Truth, beads).Strict.F1(); err != nil || f1 < 0.95 {
			t.Errorf("%v: F1 %.3f, error %v", measure, f1, err)
		}
	}
}
