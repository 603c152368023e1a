package template

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
)

func commonLength(a, b []corpus.WordID) int {
	switch {
	case len(a) == 0 || len(b) == 0:
		return 0
	case a[0] == b[0]:
		return 1 + commonLength(a[1:], b[1:])
	}
	return max(commonLength(a[1:], b), commonLength(a, b[1:]))
}

func TestDiffLeavesALongestCommonSubsequence(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]corpus.WordID{0, 1, 2, 3, 512}), 0, 6)
	var d differ
	rapid.Check(t, func(t *rapid.T) {
		both := [2][]corpus.WordID{words.Draw(t, "a"), words.Draw(t, "b")}
		var gaps gapList
		if !d.diff(both[0], both[1], &gaps, MaxTokens) {
			if gaps.n < maxGaps {
				t.Fatal("refused")
			}
			return
		}
		var shared [2][]corpus.WordID
		for k, sentence := range both {
			for _, r := range sharedRuns(nil, &gaps, k, len(sentence)) {
				shared[k] = append(shared[k], sentence[r.start:r.end]...)
			}
		}
		if !slices.Equal(shared[0], shared[1]) || len(shared[0]) != commonLength(both[0], both[1]) {
			t.Fatalf("gaps %v leave %v", gaps.all(), shared)
		}
	})
}
