package lattice

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

// randomModel gives every bead an arbitrary cost from 0 to 4.
func randomModel(seed uint64) Model {
	steps := []Step{NewStep(1, 1, 0.8), NewStep(2, 1, 0.1), NewStep(1, 2, 0.1), NewStep(1, 0, 0.2), NewStep(0, 1, 0.2)}
	return Model{steps, func(s Step, i, j int, out []float64) {
		for k := range out {
			out[k] = 4 * rand.New(rand.NewPCG(seed, uint64(s.Src<<28|s.Tgt<<24|i<<12|(j+k)))).Float64()
		}
	}}
}

// everyPath calls f on each path to a node, with its cost.
func everyPath(m Model, rest Path, cost float64, f func(Path, float64)) {
	at := rest[0]
	if at == (Node{}) {
		f(rest, cost)
	}
	for _, s := range m.Steps {
		if s.Src <= at.Src && s.Tgt <= at.Tgt {
			var c [1]float64
			m.Costs(s, at.Src, at.Tgt, c[:])
			everyPath(m, append(Path{{at.Src - s.Src, at.Tgt - s.Tgt}}, rest...), cost+c[0]+s.Cost, f)
		}
	}
}

func TestPathAndConfidenceMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := randomModel(rapid.Uint64().Draw(t, "seed"))
		end := Node{rapid.IntRange(0, 5).Draw(t, "src"), rapid.IntRange(0, rivalWidth).Draw(t, "tgt")}
		var want Path
		least, total, mass := math.Inf(1), 0.0, map[string]float64{}
		everyPath(m, Path{end}, 0, func(p Path, cost float64) {
			if cost < least {
				want, least = p, cost
			}
			total += math.Exp(-temper * cost)
			for _, b := range p.beads() {
				mass[fmt.Sprint(b.Src, b.Tgt)] += math.Exp(-temper * cost)
			}
		})
		got, err := m.Search(t.Context(), Path{{}, end}, 6)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatalf("Search: %v\n%s", err, diff)
		}
		beads, err := m.Beads(t.Context(), got)
		if err != nil {
			t.Fatal(err)
		}
		for _, b := range beads {
			if want := mass[fmt.Sprint(b.Src, b.Tgt)] / total; math.Abs(b.Confidence-want) > 0.005 {
				t.Fatalf("%v has confidence %v, want %v", b, b.Confidence, want)
			}
		}
	})
}

func TestSearchWidensToReachAFarPath(t *testing.T) {
	const n, shift = 300, 40
	m := Model{randomModel(0).Steps, func(s Step, i, j int, out []float64) {
		for k := range out {
			out[k] = float64(s.Src*s.Tgt) * math.Abs(float64(j+k-i-shift)) / 10
		}
	}}
	got, err := m.Search(t.Context(), Path{{}, {n, n}}, 2)
	if err != nil || !slices.Contains(got, Node{n / 2, n/2 + shift}) {
		t.Errorf("Search = %v, %v; want a path %d above the diagonal", got, err, shift)
	}
}

func TestUnpairedRunsBecomeSingleBeads(t *testing.T) {
	m := Model{[]Step{{1, 0, 5}, {3, 0, 1}, {0, 1, 5}, {0, 3, 1}}, func(_ Step, _, _ int, out []float64) { clear(out) }}
	got, err := m.Beads(t.Context(), Path{{}, {3, 0}, {3, 3}})
	want := corpus.Alignment{{Src: []int{0}}, {Src: []int{1}}, {Src: []int{2}}, {Tgt: []int{0}}, {Tgt: []int{1}}, {Tgt: []int{2}}}
	if diff := cmp.Diff(want, got, corpustest.IgnoreConfidence()); err != nil || diff != "" {
		t.Errorf("Beads: %v\n%s", err, diff)
	}
}
