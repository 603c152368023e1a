package term_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/term"
)

func TestWholeLeavesOutFragments(t *testing.T) {
	rows := madeUp(200)
	for i := range 12 {
		rows = append(rows, fmt.Sprintf("first%d and the Minister of Human Resources is last%d", i, i), "always the same footer line")
	}
	got := texts(must(term.Whole{MinCount: 3}.Find(t.Context(), newIndex(t, rows...))))
	equal(t, append([]string{"Minister of Human Resources"}, slices.Sorted(maps.Keys(planted()))...), slices.Sorted(slices.Values(got)))
}

func TestWholeSinksWhatIsFramedLikeAVerb(t *testing.T) {
	var rows []string
	for i := range 300 {
		rows = append(rows, fmt.Sprintf("w%d , the left%d right%d of v%d", i, i%30, i%30, i), fmt.Sprintf("u%d , in verb%d a x%d", i, i%100, i))
	}
	for i := range 12 {
		rows = append(rows, fmt.Sprintf("y%d , in press enter a z%d", i, i))
	}
	got := texts(must(term.Whole{MinCount: 10}.Find(t.Context(), newIndex(t, rows...))))
	equal(t, 30, slices.Index(got, "press enter"))
}

func TestWholeTakesNounPhrasesOfTaggedText(t *testing.T) {
	x := must(term.NewIndex(t.Context(), tagged(
		"we/PRON press/VERB hard/ADV the/DET red/ADJ button/NOUN", "a/DET red/ADJ button/NOUN they/PRON press/VERB hard/ADV",
	).Src()))
	equal(t, []string{"red button"}, texts(must(term.Whole{}.Find(t.Context(), x))))
}

func TestRecurrent(t *testing.T) {
	x := newIndex(t, "the rate of flow is high", "a rate of flow meter", "Rate of flow meter, old", "flow meter, old", "old, red car", "red car", "red hat", "old car")
	found := must(term.Recurrent{}.Find(t.Context(), x))
	equal(t, []string{"rate of flow", "flow meter", "rate of flow meter", "red car"}, texts(found))
	equal(t, 3, found[0].Count)
	equal(t, []string{"rate of flow"}, texts(must(term.Recurrent{MinWords: 3, MinCount: 3}.Find(t.Context(), x))))
	byDice := must(term.Recurrent{Measure: extract.Dice, MaxWords: 2}.Find(t.Context(), x))
	equal(t, []float64{2.0 * 3 / (4 + 3), 2.0 * 2 / (3 + 3)}, []float64{byDice[0].Score, byDice[1].Score})
}

func TestRecurrentAsBruteForceFinds(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"x", "y", "z", "of", ","}), 0, 9)
	outer := t
	rapid.Check(t, func(t *rapid.T) {
		var segments []string
		counts := map[string]int{}
		for _, s := range rapid.SliceOfN(words, 1, 10).Draw(t, "text") {
			segments = append(segments, strings.Join(s, " "))
			for i := range s {
				for j := i + 1; j < len(s); j++ {
					if s[i] != "of" && s[j] != "of" && !slices.Contains(s[i:j+1], ",") {
						counts[strings.Join(s[i:j+1], " ")]++
					}
				}
			}
		}
		want, got := map[string]int{}, map[string]int{}
		for p, n := range counts {
			subsumed := false
			for longer, m := range counts {
				subsumed = subsumed || m == n && longer != p && strings.Contains(longer, p)
			}
			if n >= 2 && !subsumed {
				want[p] = n
			}
		}
		for _, p := range must(term.Recurrent{}.Find(t.Context(), newIndex(outer, segments...))) {
			got[p.Text] = p.Count
		}
		equal(t, want, got)
	})
}

func TestXtractPeaks(t *testing.T) {
	spread, offsets := term.Peaks([10]int32{0, 0, 0, 0, 1, 17, 2, 0, 0, 0})
	if math.Abs(spread-25.4) > 1e-9 || math.Abs(2+math.Sqrt(spread)-7.0398) > 1e-4 {
		t.Errorf("the spread is %v", spread)
	}
	equal(t, []int{1}, offsets)
}

func TestXtract(t *testing.T) {
	var rows []string
	for i := range 20 {
		rows = append(rows,
			fmt.Sprintf("p%d q%d Dow Jones industrial average r%d", i, i, i),
			fmt.Sprintf("s%d make a decision t%d", i, i), fmt.Sprintf("u%d make v%d w%d decision", i, i, i))
	}
	x := newIndex(t, rows...)
	all := must(term.Xtract{}.Collocations(t.Context(), x))
	flexible := all[slices.IndexFunc(all, func(c term.Collocation) bool { return c.Word == "make" })]
	equal(t, "decision", flexible.Collocate)
	equal(t, []int{2, 3}, flexible.Offsets)
	equal(t, []string{"make a decision", "make … … decision"}, texts(flexible.Phrases))
	equal(t, []string{"Dow Jones industrial average", "make … … decision", "make a decision"}, texts(must(term.Xtract{Measure: extract.Dice}.Find(t.Context(), x))))
	equal(t, nil, must(term.Xtract{MinSpread: 100}.Find(t.Context(), x)))
}

func TestPatterns(t *testing.T) {
	const english, french = "the/DT linear/JJ degrees/NNS of/IN freedom/NN rise/VB+NN", "la/DET station/N terrienne/A de/PREP la/DET base/N"
	for _, test := range []struct {
		pattern    term.Pattern
		text, want string
	}{
		{term.JustesonKatz(), english, "degrees of freedom;degrees of freedom rise;freedom rise;linear degrees;linear degrees of freedom;linear degrees of freedom rise"},
		{term.Pattern{MaxWords: 2}, english, "freedom rise;linear degrees"},
		{term.NounSequences(), english, "freedom rise"},
		{term.Daille(), french + " de/PREP données/N", "base de données;station terrienne"},
		{term.Pattern{Expr: `a+ nns "OF"`}, english, ""},
		{term.Pattern{Expr: `A+ nns "OF"`}, english, "linear degrees of"},
		{term.Pattern{Expr: `"be" V`}, "is/AUX/be rising/VERB", "is rising"},
	} {
		x := must(term.NewIndex(t.Context(), tagged(test.text, test.text).Src()))
		equal(t, test.want, strings.Join(slices.Sorted(slices.Values(texts(must(test.pattern.Find(t.Context(), x))))), ";"))
	}
	if _, err := term.JustesonKatz().Find(t.Context(), newIndex(t, "no tags")); !errors.Is(err, term.ErrNoTags) {
		t.Errorf("got %v", err)
	}
	for expr, want := range map[string]string{"(N": "missing closing )", `"of`: "closing quote", "N{2}": "unexpected '{'", "*N": "repetition", "()": "no part of speech"} {
		if err := (term.Pattern{Expr: expr}).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", expr, err, want)
		}
	}
}

// FuzzPattern checks any expression for crashes, and those in N, A and P against package regexp.
func FuzzPattern(f *testing.F) {
	for _, expr := range []string{term.JustesonKatz().Expr, "N (A | N | P? N)", "(N | A *) + P ?", `N "of" D? NNS`, "(N |) A"} {
		f.Add(expr)
	}
	const tags = "ANNPNAANPPN"
	var text string
	for i, tag := range tags {
		text += fmt.Sprintf(" %c/%c", 'a'+i, tag)
	}
	x := must(term.NewIndex(f.Context(), tagged(text).Src()))
	plain, twoNames := regexp.MustCompile(`^[NAP ()|*+?]+$`), regexp.MustCompile(`[NAP]{2}`)
	f.Fuzz(func(t *testing.T, expr string) {
		p := term.Pattern{Expr: expr, MinWords: 1, MinCount: 1}
		found, err := p.Find(t.Context(), x)
		if (err == nil) != (p.Validate() == nil) {
			t.Fatalf("Find gives %v, unlike Validate", err)
		}
		if err != nil || !plain.MatchString(expr) || twoNames.MatchString(expr) {
			return
		}
		re, want := regexp.MustCompilePOSIX("^("+strings.ReplaceAll(expr, " ", "")+")$"), 0
		for i := range tags {
			for j := i + 1; j <= len(tags); j++ {
				if re.MatchString(tags[i:j]) {
					want++
				}
			}
		}
		equal(t, want, len(found))
	})
}
