package check_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/check"
	"github.com/bitext/bitext/segment"
)

func TestConsistencyAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{"", "a", "A", "b", "é", "e\u0301", "c"})
		var c check.Consistency
		var sides [2][]string
		for range rapid.IntRange(0, 12).Draw(t, "pairs") {
			p := corpus.Pair{Src: text.Draw(t, "src"), Tgt: text.Draw(t, "tgt")}
			c.Add(p)
			sides[0], sides[1] = append(sides[0], cognate.FoldCase(p.Src)), append(sides[1], cognate.FoldCase(p.Tgt))
		}
		for side, found := range [2][]check.Discrepancy{c.Sources(), c.Targets()} {
			own, other := sides[side], sides[1-side]
			var got, want []int
			for i := range own {
				for j := range own {
					if own[i] == own[j] && other[i] != other[j] && own[i] != "" && other[i] != "" && other[j] != "" {
						want = append(want, i+1)
					}
				}
			}
			for _, d := range found {
				for _, v := range d.Variants {
					for _, n := range v.Pairs {
						if got = append(got, n); own[n-1] != cognate.FoldCase(d.Text) || other[n-1] != cognate.FoldCase(v.Text) {
							t.Fatalf("pair %d is listed under %q and %q", n, d.Text, v.Text)
						}
					}
				}
			}
			if slices.Sort(got); !slices.Equal(got, slices.Compact(want)) {
				t.Fatalf("side %d: pairs %v, want %v", side, got, want)
			}
		}
	})
}

func sideOf(t *testing.T, segments ...string) *corpus.Side {
	t.Helper()
	var pairs []corpus.Pair
	for _, s := range segments {
		pairs = append(pairs, corpus.Pair{Src: s})
	}
	b, err := segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields())
	if err != nil {
		t.Fatal(err)
	}
	return b.Src()
}

func TestRepetition(t *testing.T) {
	side := sideOf(t, "a b c d", "A b c d", "", "", "e b c f")
	got, err := check.Repetition{MinPhrase: 2}.Measure(t.Context(), side)
	want := check.Repetitiveness{
		Tokens: 12, Segments: 2.0 / 3, Repeats: 1.0 / 3, Phrases: 10.0 / 12,
		Recurring: []check.Recurrence{{Text: "a b c d", Count: 2, Tokens: 4}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if got, err := (check.Repetition{}).Measure(t.Context(), sideOf(t)); err != nil || !cmp.Equal(got, check.Repetitiveness{}) {
		t.Errorf("no text: %v, %v", got, err)
	}
	if _, err := (check.Repetition{MinPhrase: 17}).Measure(t.Context(), side); err == nil {
		t.Error("phrases of 17 tokens were accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (check.Repetition{}).Measure(ctx, side); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
