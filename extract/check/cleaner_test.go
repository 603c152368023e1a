package check_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/extract/check"
)

func TestEveryPairIsKeptOrCountedWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		in := rapid.SliceOfN(corpustest.Pair(), 0, 40).Draw(t, "pairs")
		in = append(in, in[:len(in)/2]...)
		var seen []corpus.Pair
		kinds := map[string]int{}
		out, tally := check.Cleaner{Dropped: func(n int, p corpus.Pair, f check.Fault) {
			if seen = append(seen, p); n != len(seen) {
				t.Fatalf("pair %d is reported as %d", len(seen), n)
			}
			kinds[f.Kind]++
		}}.Clean(corpus.Stream(in))
		kept := map[[16]byte]bool{}
		for p := range out {
			seen, kept[check.Key(p)] = append(seen, p), true
		}
		if diff := cmp.Diff(in, seen, corpustest.Equate()) + cmp.Diff(&check.Tally{Read: len(in), Kept: len(kept), Dropped: kinds}, tally); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestDuplicates(t *testing.T) {
	in := corpus.Stream([]corpus.Pair{pair("Tea time | Thé"), pair(" Tea\ntime | The\u0301"), pair("tea time | thé"), pair("Tea | time Thé")})
	for keep, want := range map[bool]int{false: 3, true: 4} {
		out, _ := check.Cleaner{KeepDuplicates: keep}.Clean(in)
		for range 2 { // A second reading starts afresh.
			if kept, _ := corpus.Collect(out); len(kept) != want {
				t.Errorf("KeepDuplicates %v: kept %v, want %d pairs", keep, kept, want)
			}
		}
	}
}

func TestCleanerLearnsTheCorpus(t *testing.T) {
	var in []corpus.Pair
	for i := range 1500 {
		in = append(in, corpus.Pair{Src: fmt.Sprint(strings.Repeat("word ", 40), i), Tgt: fmt.Sprint(strings.Repeat("да ", 18), i)})
	}
	in[3].Tgt, in[1200].Tgt = strings.Repeat("да ", 80)+"3", strings.Repeat("ja ", 18)+"1200"
	var got []string
	out, _ := check.Cleaner{Dropped: func(n int, _ corpus.Pair, f check.Fault) { got = append(got, fmt.Sprint(n, " ", f.Kind)) }}.Clean(corpus.Stream(in))
	if kept, err := corpus.Collect(out); err != nil || len(kept) != 1498 || !slices.Equal(got, []string{"4 length", "1201 script"}) {
		t.Errorf("kept %d, dropped %.200v, error %v", len(kept), got, err)
	}
	if (check.Cleaner{}).Check(in[0]) == nil || (check.Cleaner{}).Learn(in).Check(in[0]) != nil {
		t.Error("a usual pair of this corpus should pass only after learning")
	}
}

func TestErrorsKeepTheirPlace(t *testing.T) {
	broken := errors.New("broken")
	out, _ := check.Cleaner{}.Clean(func(yield func(corpus.Pair, error) bool) {
		_ = yield(pair("Yes | Ja"), nil) && yield(corpus.Pair{}, broken) && yield(pair("No | Nein"), nil)
	})
	var got []string
	for p, err := range out {
		got = append(got, fmt.Sprint(p.Src, err))
	}
	if want := []string{"Yes<nil>", "broken", "No<nil>"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for range out {
		break // A stream that went on would panic.
	}
}

func TestVarietiesMayBeEqual(t *testing.T) {
	c := check.Cleaner{Filters: check.Defaults(language.AmericanEnglish, language.BritishEnglish)}
	if f := c.Check(pair("Open the file | Open the file")); f != nil {
		t.Error(f)
	}
}

func TestKeepUnpaired(t *testing.T) {
	c := check.Cleaner{KeepUnpaired: true}
	if f := c.Check(pair("The <b>mill</b> was built in 1842 by the river. | ")); f != nil || c.Check(pair("1842 | 1824")) == nil {
		t.Errorf("an unpaired sentence has the fault %v, or a faulty pair has none", f)
	}
}
