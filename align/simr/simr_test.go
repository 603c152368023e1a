package simr

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/mapping"
	"github.com/bitext/bitext/internal/tokens"
)

func TestConformance(t *testing.T) { aligntest.Check(t, Aligner{}) }

func TestRecognizer(t *testing.T) {
	dots := func(xy ...int32) (out []chain.Dot) {
		for p := range slices.Chunk(xy, 2) {
			out = append(out, chain.Dot{X: p[0], Y: p[1]})
		}
		return out
	}
	straight := dots(10, 12, 50, 49, 90, 93, 130, 130)
	for name, c := range map[string]struct{ points, want []chain.Dot }{
		"a chain among noise": {slices.Concat(dots(5, 140, 120, 8, 70, 20), straight), straight},
		"too few points":      {straight[:3], nil},
		"too dispersed":       {dots(10, 60, 50, 0, 210, 160, 250, 300), nil},
		"too steep":           {dots(10, 10, 20, 30, 30, 50, 40, 70), nil},
		"a repeated x":        {dots(10, 12, 50, 49, 50, 53, 130, 130), nil},
	} {
		r := recognizer{size: 4, maxDispersal: 21, maxAngle: 0.17, xUnit: 1, yUnit: 1, slopes: [2]float64{1, 1}}
		got := r.best(c.points)
		chain.Sort(got)
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestSearchFindsChainsWithNoRoughLine(t *testing.T) {
	text := corpustest.Translation{Beads: 300}.Make(1)
	p, err := tokens.Read(t.Context(), text.Src, text.Tgt)
	m := tokens.NewMatching(p)
	if err = errors.Join(err, m.AddCognates(t.Context(), cognate.Matcher{MinScore: 0.71})); err != nil {
		t.Fatal(err)
	}
	src, tgt := m.Marks()
	a := Aligner{ChainSize: 8, MaxAmbiguity: 8, MaxDispersal: 21, MaxAngle: 0.17}
	line, err := newSearch(a, chain.NewPlot(p.Space(), src, tgt), src, tgt).run(t.Context(), nil)
	errs := eval.Map(text.Src, text.Tgt, align.MapOf(text.Src, text.Tgt, text.Truth), mapping.Points(line, p.Src.Axis, p.Tgt.Axis))
	if err != nil || errs.RMS() > 10 {
		t.Errorf("the RMS error is %.1f, want at most 10; error %v", errs.RMS(), err)
	}
}
