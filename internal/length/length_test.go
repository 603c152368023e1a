package length

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/chars"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/internal/lattice"
)

func lengthsOf(src, tgt []int) Lengths { return Lengths{sums(src), sums(tgt)} }

// The values are those of NLTK 3.8.
func TestPublishedCosts(t *testing.T) {
	for _, c := range []struct {
		src, tgt []int
		want     float64
	}{
		{[]int{100}, []int{110}, 0.461527},
		{[]int{20}, nil, 8.795556},
		{[]int{10, 30, 15, 12}, []int{12, 14, 15, 12, 11, 2}, 5.703644},
	} {
		l := lengthsOf(c.src, c.tgt)
		_, got, err := NewModel(1).Lattice(l, Steps()).Best(t.Context(), lattice.Near(lattice.Path{{}, l.End()}, 9))
		if err != nil || math.Abs(got-c.want) > 1e-4 {
			t.Errorf("%v against %v costs %v, %v; want %v", c.src, c.tgt, got, err, c.want)
		}
	}
}

func TestCostsRiseAndStayFinite(t *testing.T) {
	last := -1.0
	for n := 10; n < 1e8; n *= 2 {
		var cost [1]float64
		NewModel(1).Lattice(lengthsOf([]int{10}, []int{n}), nil).Costs(lattice.Step{Src: 1, Tgt: 1}, 1, 1, cost[:])
		if !(cost[0] > last) || math.IsInf(cost[0], 0) {
			t.Fatalf("10 against %d costs %v, after %v", n, cost[0], last)
		}
		last = cost[0]
	}
}

func TestSearchFindsTheBestPathOfTheWholeLattice(t *testing.T) {
	check := func(t *testing.T, src, tgt *corpus.Document) {
		l := Of(src, tgt)
		m := NewModel(l.Ratio()).Lattice(l, Steps())
		want, _, _ := m.Best(t.Context(), lattice.Near(lattice.Path{{}, l.End()}, len(l.Tgt)))
		got, err := l.Search(t.Context(), m, lattice.Node{}, l.End())
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("Search: %v\n%s", err, diff)
		}
	}
	for seed := range uint64(4) {
		p := corpustest.Translation{Beads: 700, Merge: 0.1, Omit: 0.02 * float64(seed)}.Make(seed)
		check(t, p.Src, p.Tgt)
	}
	t.Run("gold", func(t *testing.T) {
		for _, text := range slices.Concat(gold.Sentences(t, "baf-science"), gold.Sentences(t, "textberg-dev")) {
			check(t, text.Src, text.Tgt)
		}
	})
}

func TestLandmarksLieOnTheTruePath(t *testing.T) {
	p := corpustest.Translation{Beads: 2000}.Make(1)
	tgt := chars.Sentences(p.Tgt)
	l := lengthsOf(chars.Sentences(p.Src), slices.Delete(tgt, 1000, 1300))
	marks := l.landmarks(t.Context(), lattice.Node{}, l.End())
	if len(marks) < 30 {
		t.Errorf("%d landmarks, want at least 30", len(marks))
	}
	for _, n := range marks {
		if (n.Src > 1000 || n.Tgt != n.Src) && n.Tgt != n.Src-300 {
			t.Errorf("%v is off the path", n)
		}
	}
}
