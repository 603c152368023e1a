package word

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
)

func TestPartsKeepEveryPairInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var pairs, got []corpus.Pair
		for k, n := range rapid.SliceOf(rapid.IntRange(0, 20)).Draw(t, "lengths") {
			pairs = append(pairs, corpus.Pair{ID: strconv.Itoa(k), Src: strings.Repeat("a ", n)})
		}
		size := rapid.IntRange(1, 600).Draw(t, "size")
		for b, err := range Parts(corpus.Stream(pairs), segment.Fields(), segment.Fields(), size) {
			bytes := 0
			for i := range must(b, err).Len() {
				got, bytes = append(got, b.Pair(i)), bytes+pairBytes(b.Pair(i))
			}
			if bytes > size*3/2+72 || bytes < size/2 && b.Len() < len(pairs) || b.Len() == 0 {
				t.Fatalf("a part of %d bytes for size %d", bytes, size)
			}
		}
		if diff := cmp.Diff(pairs, got, cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestPartsReadNoFurtherThanTheyNeed(t *testing.T) {
	read, broken := 0, errors.New("broken")
	pairs := func(yield func(corpus.Pair, error) bool) {
		for read++; read <= 3; read++ {
			if !yield(corpus.Pair{Src: "a", Tgt: "b"}, nil) {
				return
			}
		}
		yield(corpus.Pair{}, broken)
	}
	parts := 0
	for _, err := range Parts(pairs, segment.Fields(), segment.Fields(), 1) {
		if parts++; read != parts || errors.Is(err, broken) != (parts == 4) {
			t.Errorf("part %d came after %d pairs, with error %v", parts, read, err)
		}
	}
	if parts != 4 {
		t.Errorf("%d parts, want 3 and an error", parts)
	}
}

func TestSampleIsBoundedAndEven(t *testing.T) {
	s := Sample{MaxBytes: 40_000}
	for k := range 100_000 {
		s.Add(corpus.Pair{Src: strconv.Itoa(100_000 + k), Tgt: "xy"})
	}
	var tenths [10]int
	kept := must(corpus.Collect(s.Pairs()))
	for _, p := range kept {
		tenths[p.Src[1]-'0']++
	}
	ordered := slices.IsSortedFunc(kept, func(a, b corpus.Pair) int { return strings.Compare(a.Src, b.Src) })
	if len(kept) > 1000 || len(kept) < 900 || slices.Min(tenths[:]) < 65 || !ordered {
		t.Errorf("%d pairs, by tenth of the stream %v, in order: %v", len(kept), tenths, ordered)
	}
}

func TestTrainOnASampleAndAlignAStream(t *testing.T) {
	pairs, truth := invented(11, 4000)
	s := Sample{MaxBytes: 100_000}
	for _, p := range pairs {
		s.Add(p)
	}
	model := must(HMM{}.Train(t.Context(), must(segment.Bitext(s.Pairs(), segment.Fields(), segment.Fields()))))
	var links [][]corpus.Link
	for b, err := range Parts(corpus.Stream(pairs), segment.Fields(), segment.Fields(), 20_000) {
		links = append(links, must(model.Align(t.Context(), must(b, err)))...)
	}
	if got := errorRate(truth, links); got > 0.01 {
		t.Errorf("error rate %.3f", got)
	}
}
