package word

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
)

func TestSymmetrisation(t *testing.T) {
	// 1-2 touches the intersection, 5-6 joins two free tokens, and 0-4 does neither.
	forward, reverse := parse("0-0 1-1 1-2 0-4 3-3"), parse("0-0 1-1 3-3 5-6")
	for want, got := range map[string][]corpus.Link{
		"0-0 1-1 3-3":             Intersection(forward, reverse),
		"0-0 0-4 1-1 1-2 3-3 5-6": Union(forward, reverse),
		"0-0 1-1 1-2 3-3 5-6":     GrowDiagFinalAnd(forward, reverse),
	} {
		if show(got) != want {
			t.Errorf("got %s, want %s", show(got), want)
		}
	}
}

func TestGrowingStopsOnlyWhenNothingCanBeAdded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		forward, reverse := someLinks().Draw(t, "forward"), someLinks().Draw(t, "reverse")
		before := slices.Concat(forward, reverse)
		got, sure, union := GrowDiagFinalAnd(forward, reverse), Intersection(forward, reverse), Union(forward, reverse)
		if !slices.Equal(before, slices.Concat(forward, reverse)) || len(Intersection(got, sure)) != len(sure) || len(Union(got, union)) != len(union) {
			t.Fatalf("%s is not between %s and %s, or the input changed", show(got), show(sure), show(union))
		}
		for _, l := range union {
			src := slices.ContainsFunc(got, func(g corpus.Link) bool { return g.Src == l.Src })
			tgt := slices.ContainsFunc(got, func(g corpus.Link) bool { return g.Tgt == l.Tgt })
			touches := slices.ContainsFunc(sure, func(g corpus.Link) bool { return max(g.Src-l.Src, l.Src-g.Src, g.Tgt-l.Tgt, l.Tgt-g.Tgt) <= 1 })
			if !src && !tgt || touches && (!src || !tgt) {
				t.Fatalf("%v could be added to %s", l, show(got))
			}
		}
	})
}

func TestUnits(t *testing.T) {
	want := []Unit{{[]int{0, 2, 4}, []int{1, 3}}, {[]int{1}, []int{0}}}
	if diff := cmp.Diff(want, Units(parse("4-3 0-1 1-0 2-3 4-1"))); diff != "" {
		t.Error(diff)
	}
	rapid.Check(t, func(t *rapid.T) {
		links := someLinks().Draw(t, "links")
		units := Units(links)
		for _, l := range links {
			touching := slices.DeleteFunc(slices.Clone(units), func(u Unit) bool { return !slices.Contains(u.Src, l.Src) && !slices.Contains(u.Tgt, l.Tgt) })
			if len(touching) != 1 {
				t.Fatalf("%v touches %v", l, touching)
			}
		}
	})
}
