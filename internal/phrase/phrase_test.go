package phrase

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/seeded"
	"github.com/bitext/bitext/segment"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func sideOf(lines []string) *corpus.Side {
	pairs := make([]corpus.Pair, len(lines))
	for i, line := range lines {
		pairs[i].Src = line
	}
	b, err := segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields())
	if err != nil {
		panic(err)
	}
	return b.Src()
}

// checkCounts compares Find, Walk and Covered with counting every n-gram.
func checkCounts(t rapid.TB, lines []string) {
	side := sideOf(lines)
	x, err := New(context.Background(), side)
	if err != nil {
		t.Fatal(err)
	}
	each := func(f func(segment, token int, words []corpus.WordID)) {
		for i := range side.Len() {
			words := side.Words(i)
			for lo := range words {
				for hi := lo + 1; hi <= len(words); hi++ {
					f(i, lo, words[lo:hi])
				}
			}
		}
	}
	counts := map[string]int{}
	each(func(_, _ int, words []corpus.WordID) { counts[fmt.Sprint(words)]++ })
	recurrent, covered := map[string]int{}, map[[2]int]bool{}
	each(func(segment, token int, words []corpus.WordID) {
		at, want := x.Find(words), counts[fmt.Sprint(words)]
		here := func(p Pos) bool { s, k := x.Locate(p); return s == segment && k == token }
		if len(at) != want || !slices.ContainsFunc(at, here) {
			t.Fatalf("Find(%v) = %v, want %d places with token %d of segment %d", words, at, want, token, segment)
		}
		if want >= 2 && len(words) <= Depth {
			recurrent[fmt.Sprint(words)] = want
		}
		for k := 0; want >= 2 && len(words) >= 3 && k < len(words); k++ {
			covered[[2]int{segment, token + k}] = true
		}
	})
	walked := map[string]int{}
	for w := range side.NumWords() {
		x.Walk(corpus.WordID(w), 2, func(words []corpus.WordID, at []Pos) bool {
			walked[fmt.Sprint(words)] += len(at)
			return true
		})
	}
	if diff := cmp.Diff(recurrent, walked); diff != "" {
		t.Errorf("Walk (-want +got):\n%s", diff)
	}
	if got, err := x.Covered(context.Background(), 3, 2); err != nil || got != len(covered) {
		t.Errorf("Covered = %d, want %d", got, len(covered))
	}
}

func TestAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkCounts(t, rapid.SliceOfN(rapid.StringMatching(`([ab] ){0,6}(a ){0,18}([a-d] ){0,3}`), 0, 8).Draw(t, "lines"))
	})
}

func TestLargeVocabulary(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	lines := make([]string, 1500)
	for i := range lines {
		lines[i] = fmt.Sprintf("the w%d of w%d", r.IntN(900), r.IntN(3))
	}
	checkCounts(t, lines)
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(ctx, sideOf([]string{strings.Repeat("a ", 10)})); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}
