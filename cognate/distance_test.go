package cognate

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bitext/bitext/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

// slowDistances fills the two textbook tables.
func slowDistances(s, t string) (lcs, edits int) {
	a, b := []rune(s), []rune(t)
	common, cost := make([][]int, len(a)+1), make([][]int, len(a)+1)
	for i := range common {
		common[i], cost[i] = make([]int, len(b)+1), make([]int, len(b)+1)
		for j := range common[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				common[i][j], cost[i][j] = common[i-1][j-1]+1, cost[i-1][j-1]
			default:
				common[i][j] = max(common[i-1][j], common[i][j-1])
				cost[i][j] = 1 + min(cost[i-1][j], cost[i][j-1], cost[i-1][j-1])
			}
		}
	}
	return common[len(a)][len(b)], cost[len(a)][len(b)]
}

func TestDistancesMatchTables(t *testing.T) {
	// a, š and ѡ share their lowest byte.
	letter := rapid.SampledFrom([]string{"a", "b", "q", "š", "ѡ", "é", "語", "\xff", "\x00"})
	word := rapid.Custom(func(t *rapid.T) string {
		least := rapid.SampledFrom([]int{0, 60, 125}).Draw(t, "least")
		return strings.Join(rapid.SliceOfN(letter, least, least+12).Draw(t, "letters"), "")
	})
	rapid.Check(t, func(t *rapid.T) {
		a, b := word.Draw(t, "a"), word.Draw(t, "b")
		lcs, edits := slowDistances(a, b)
		if got := LCS(a, b); got != lcs {
			t.Errorf("LCS = %d, want %d", got, lcs)
		}
		if got := Levenshtein(a, b); got != edits {
			t.Errorf("Levenshtein = %d, want %d", got, edits)
		}
	})
}
