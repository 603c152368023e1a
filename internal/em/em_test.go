package em

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

const words = 5

func corpusOf(src, tgt [][]int32) Corpus[int32] {
	return Corpus[int32]{
		Len: len(src), SrcWords: words, TgtWords: words,
		Src: func(p int) []int32 { return src[p] }, Tgt: func(p int) []int32 { return tgt[p] },
	}
}

// books is das Haus/the house, das Buch/the book, ein Buch/a book.
func books() Corpus[int32] {
	sides := [][]int32{{0, 1}, {0, 2}, {3, 2}}
	return corpusOf(sides, sides)
}

func TestModel1Values(t *testing.T) {
	m, err := Train(t.Context(), books(), Options{Model1: 2})
	if err != nil {
		t.Fatal(err)
	}
	got := []float64{m.Prob(0, 0), m.Prob(1, 1), m.Null(0), m.Prob(1, 2), m.Rows(0.5)[0][0].Prob}
	for k, want := range []float64{0.624266, 0.592593, 0.377069, 0, 0.624266} {
		if math.Abs(got[k]-want) > 1e-6 {
			t.Errorf("value %d = %v, want %v", k, got[k], want)
		}
	}
	best, err := m.Best(t.Context())
	if diff := cmp.Diff([][]int32{{0, 1}, {0, 1}, {0, 1}}, best); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

// textbook is EM as it is usually written. Source word number `words` is NULL.
func textbook(src, tgt [][]int32, o Options) map[[2]int32]float64 {
	var t map[[2]int32]float64
	var a map[[4]int]float64
	for pass := range o.Model1 + o.Model2 {
		counts, totals, moves := map[[2]int32]float64{}, map[int32]float64{}, map[[4]int]float64{}
		for p := range src {
			origins := append(append([]int32{}, src[p]...), words)
			for j, f := range tgt[p] {
				weights, sum := make([]float64, len(origins)), 0.0
				for i, e := range origins {
					if weights[i] = 1; t != nil {
						weights[i] = t[[2]int32{e, f}]
					}
					if pass > o.Model1 {
						weights[i] *= a[[4]int{i, j, len(origins), len(tgt[p])}]
					}
					sum += weights[i]
				}
				for i, e := range origins {
					counts[[2]int32{e, f}] += weights[i] / sum
					totals[e] += weights[i] / sum
					moves[[4]int{i, j, len(origins), len(tgt[p])}] += weights[i] / sum
				}
			}
		}
		for k := range counts {
			counts[k] /= totals[k[0]]
		}
		t, a = counts, moves
	}
	return t
}

func TestAgainstTextbook(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 8).Draw(t, "pairs")
		side := rapid.SliceOfN(rapid.SliceOfN(rapid.Int32Range(0, words-1), 0, 4), n, n)
		src, tgt := side.Draw(t, "src"), side.Draw(t, "tgt")
		o := Options{Model1: rapid.IntRange(1, 3).Draw(t, "model 1"), Model2: rapid.IntRange(0, 3).Draw(t, "model 2")}
		m, err := Train(context.Background(), corpusOf(src, tgt), o)
		if err != nil {
			t.Fatal(err)
		}
		for k, want := range textbook(src, tgt, o) {
			got := m.Null(k[1])
			if k[0] < words {
				got = m.Prob(k[0], k[1])
			}
			if math.Abs(got-want) > 1e-5 {
				t.Fatalf("t(%d|%d) = %v, want %v", k[1], k[0], got, want)
			}
		}
	})
}

func TestLongPairsAndHoles(t *testing.T) {
	long := make([]int32, 3*maxLength)
	for i := range long {
		long[i] = int32(i%(words+1)) - 1
	}
	sides := [][]int32{long, {0}, {1}, {2}, {3}, {4}}
	m, err := Train(t.Context(), corpusOf(sides, sides), Options{Model1: 5, Model2: 3, NoNull: true})
	if err != nil {
		t.Fatal(err)
	}
	best, _ := m.Best(t.Context())
	for j, i := range best[0] {
		if (i < 0) != (long[j] < 0) || i >= 0 && long[i] != long[j] {
			t.Fatalf("position %d comes from %d", j, i)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, books(), Options{Model1: 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
