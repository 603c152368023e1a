package align

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/lattice"
)

// The example is from Melamed (1999): sentences G and H against e and f.
func TestCellsCloseIntoBlocks(t *testing.T) {
	got := blockCorners([]lattice.Node{{Src: 6, Tgt: 4}, {Src: 7, Tgt: 4}, {Src: 7, Tgt: 5}}, lattice.Node{Src: 9, Tgt: 8})
	if diff := cmp.Diff(lattice.Path{{}, {Src: 6, Tgt: 4}, {Src: 8, Tgt: 6}, {Src: 9, Tgt: 8}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestGSAFollowsTheMapWhereLengthsCannotTell(t *testing.T) {
	sentences := slices.Repeat([]string{strings.Repeat("x", 49)}, 12)
	src, tgt := corpus.NewDocument(language.Und, sentences), corpus.NewDocument(language.Und, sentences[:8])
	var want corpus.Alignment
	for i := range 12 {
		b := corpus.Bead{Src: []int{i}}
		if i < 3 || i > 6 {
			b.Tgt = []int{i - 4*min(i/7, 1)}
		}
		want = append(want, b)
	}
	got, err := GSA{}.Beads(t.Context(), src, tgt, MapOf(src, tgt, want))
	if diff := cmp.Diff(want, got, corpustest.IgnoreConfidence()); err != nil || diff != "" {
		t.Errorf("Beads: %v\n%s", err, diff)
	}
}

func TestGainfulRunsMatchTheirDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var gains []float64
		for _, n := range rapid.SliceOfN(rapid.IntRange(-5, 5), 0, 14).Draw(t, "gains") {
			gains = append(gains, float64(n))
		}
		gainful := func(run []float64) bool {
			var head, tail float64
			for k := range run {
				if head, tail = head+run[k], tail+run[len(run)-1-k]; head <= 0 || tail <= 0 {
					return false
				}
			}
			return true
		}
		var want, got [][2]int
		for lo := 0; lo < len(gains); lo++ {
			for hi := len(gains); hi > lo; hi-- {
				if gainful(gains[lo:hi]) {
					want, lo = append(want, [2]int{lo, hi}), hi-1
					break
				}
			}
		}
		for _, r := range gainfulRuns(gains) {
			got = append(got, [2]int{r.lo, r.hi})
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	})
}
