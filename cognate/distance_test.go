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

func TestDiceMatchesCounting(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("abšѡ")), 2, 80, -1)
	rapid.Check(t, func(t *rapid.T) {
		a, b := word.Draw(t, "a"), word.Draw(t, "b")
		x, y := bigrams(a), bigrams(b)
		if got, want := Dice(a, b), 2*float64(intersection(x, y))/float64(len(x)+len(y)); got != want {
			t.Errorf("Dice = %v, want %v", got, want)
		}
	})
}

func TestReferenceValues(t *testing.T) {
	for _, c := range []struct {
		a, b       string
		lcsr, dice float64
		edits      int
	}{
		{"government", "gouvernement", 10. / 12, 14. / 20, 2},
		{"conseil", "conservative", 6. / 12, 8. / 17, 6},
		{"bank", "banci", 3. / 5, 4. / 7, 2},
		{"a", "a", 1, 1, 0},
		{"", "", 0, 0, 0},
	} {
		if l, d, e := LCSR(c.a, c.b), Dice(c.a, c.b), Levenshtein(c.a, c.b); l != c.lcsr || d != c.dice || e != c.edits {
			t.Errorf("%q, %q: LCSR %v, Dice %v, Levenshtein %d; want %v, %v, %d", c.a, c.b, l, d, e, c.lcsr, c.dice, c.edits)
		}
	}
	got := Cognateness(strings.Fields("Statute of the International Court of Justice"),
		strings.Fields("Statut de la Cour internationale de Justice"))
	if got != 4./7 {
		t.Errorf("Cognateness = %v, want 4/7", got)
	}
	if Prefix("government") == Prefix("gouvernement") || Prefix("12345") == Prefix("12346") {
		t.Error("the prefix rule matches too much")
	}
}

func TestWordsNeedNoAllocation(t *testing.T) {
	w := NewWeights(map[[2]string]float64{{"к", "г"}: 0.5})
	a, b := strings.Repeat("правительство", 3), strings.Repeat("представительство", 3)
	if n := testing.AllocsPerRun(10, func() { _, _, _, _ = LCSR(a, b), Dice(a, b), Levenshtein(a, b), w.Similarity(a, b) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkMeasures(b *testing.B) {
	for name, f := range map[string]func(a, b string) float64{
		"LCSR": LCSR, "Dice": Dice, "Levenshtein": func(a, b string) float64 { return float64(Levenshtein(a, b)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f("government", "gouvernement")
			}
		})
	}
}
