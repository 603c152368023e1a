package cognate

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func TestPairsMatchesAllComparisons(t *testing.T) {
	letters := rapid.RuneFrom([]rune("abcdÉж語"))
	words := rapid.SliceOfN(rapid.OneOf(rapid.StringOfN(letters, 0, 12, -1), rapid.StringOfN(letters, 18, 70, -1)), 0, 40)
	rapid.Check(t, func(t *rapid.T) {
		src, tgt := words.Draw(t, "src"), words.Draw(t, "tgt")
		m := Matcher{
			MinScore:  rapid.SampledFrom([]float64{0, 0.2, 0.5, 0.71, 1, 2}).Draw(t, "score"),
			MinLength: rapid.IntRange(0, 3).Draw(t, "length"),
		}
		var want []Pair
		for i, a := range src {
			for j, b := range tgt {
				if m.Match(a, b) {
					want = append(want, Pair{i, j, LCSR(Latin(a), Latin(b))})
				}
			}
		}
		got, err := m.Pairs(context.Background(), src, tgt)
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Errorf("error %v, pairs (-want +got):\n%s", err, diff)
		}
	})
}

func TestMatch(t *testing.T) {
	m := Matcher{Stop: NewStopList([2]string{"Actual", "actuel"}, [2]string{"", "pain"})}
	for pair, want := range map[[2]string]bool{
		{"bank", "Банка"}: true, {"prime", "premier"}: false, {"the", "thé"}: false,
		{"actual", "ACTUEL"}: false, {"actual", "actuels"}: true, {"paint", "pain"}: false,
	} {
		pairs, _ := m.Pairs(t.Context(), pair[:1], pair[1:])
		if got := m.Match(pair[0], pair[1]); got != want || (len(pairs) == 1) != want {
			t.Errorf("%q: Match = %v and Pairs = %v, want %v", pair, got, pairs, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Pairs(ctx, []string{"bank"}, []string{"bank"}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancellation, error = %v", err)
	}
}

func TestWeights(t *testing.T) {
	w := NewWeights(map[[2]string]float64{{"k", "c"}: 0.8, {"f", "ph"}: 0.5})
	if got := w.Similarity("kontakt", "contact"); math.Abs(got-6.6/7) > 1e-12 {
		t.Errorf("kontakt, contact: %v, want 6.6/7", got)
	}
	if got := w.Similarity("foto", "photo"); got != 4./5 {
		t.Errorf("foto, photo: %v, want 4/5", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringOfN(rapid.RuneFrom([]rune("kcfphé")), 0, 70, -1)
		a, b := word.Draw(t, "a"), word.Draw(t, "b")
		if plain, got := new(Weights).Similarity(a, b), w.Similarity(a, b); plain != LCSR(a, b) || got < plain || got > 1 {
			t.Errorf("LCSR %v, no weights %v, weights %v", LCSR(a, b), plain, got)
		}
	})
}

func TestLearn(t *testing.T) {
	known := [][2]string{{"kopia", "copy"}, {"kultur", "culture"}, {"kanal", "canal"}, {"kamera", "camera"}, {"", "x"}}
	for _, units := range []Units{Mismatches, Letters, Runs} {
		w := Learner{Units: units}.Learn(known)
		if got := w.Map()[[2]string{"k", "c"}]; got < 0.8 {
			t.Errorf("units %d: k, c weighs %v in %v", units, got, w.Map())
		}
		if got := w.Similarity("kontakt", "contact"); got < 0.9 {
			t.Errorf("units %d: kontakt, contact scores %v", units, got)
		}
	}
}
