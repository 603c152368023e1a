package extract_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

// ownMeasure hides that a measure is built in, which turns off all shortcuts.
type ownMeasure struct{ extract.AssocMeasure }

func TestAssociationAgainstScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, m := bitext(rows().Draw(t, "rows")...), rapid.SampledFrom(extract.Measures()).Draw(t, "measure")
		a := extract.Association{
			Measure: m, Top: rapid.IntRange(1, 8).Draw(t, "top"), MinCount: rapid.IntRange(0, 2).Draw(t, "minCount"),
			MinScore: rapid.SampledFrom([]float64{0, 0.3}).Draw(t, "minScore"),
		}
		got := must(a.Extract(background, b))
		counts := countPairs(b)
		for s := range corpus.WordID(b.Src().NumWords()) {
			var want, scores []float64
			for w := range corpus.WordID(b.Tgt().NumWords()) {
				table := counts.Contingency(b.Src().Word(s), b.Tgt().Word(w))
				if table.Positive() && int(table.Both) >= a.MinCount && b.Tgt().Word(w) != "." && (a.MinScore == 0 || m.Score(table) >= a.MinScore) {
					want = append(want, m.Score(table))
				}
			}
			slices.Sort(want)
			slices.Reverse(want)
			for _, e := range got.Lookup(b.Src().Word(s)) {
				scores = append(scores, e.Score)
			}
			if !slices.Equal(scores, want[:min(len(want), a.Top)]) {
				t.Fatalf("%s has scores %v, want the first of %v", b.Src().Word(s), scores, want)
			}
		}
		unfiltered := extract.Cascade{NoCognates: true, Measure: ownMeasure{m}, Top: a.Top, MinCount: a.MinCount, MinScore: a.MinScore}
		for _, other := range []*extract.Table{must(a.Rank(background, counts)), must(unfiltered.Extract(background, b))} {
			if diff := cmp.Diff(slices.Collect(got.All()), slices.Collect(other.All())); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}

func TestLinked(t *testing.T) {
	// "of" is linked to "de" as often as to "von", but "de" also serves another word.
	b := bitext("of=de", "of=von", "from=de", "from=de", "nation=pays", "nation=nation", "dog .=der Hund", ".=.", "dog=Hund")
	if got, want := list(must(extract.Linked{}.Extract(background, b, diagonal(b)))),
		"dog=der|dog=Hund|from=de|nation=nation|nation=pays|of=von|of=de"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, l := range []extract.Linked{{MinCount: 2}, {MinProb: 0.6}} {
		want := []extract.Entry{{Src: "from", Tgt: "de", Score: 2 * math.Sqrt(math.Sqrt(2.0/3)), Prob: 1, Count: 2}}
		if diff := cmp.Diff(want, slices.Collect(must(l.Extract(background, b, diagonal(b))).All())); diff != "" {
			t.Errorf("%+v (-want +got):\n%s", l, diff)
		}
	}
	stray := bitext(append(slices.Repeat([]string{"a=x"}, 50), "a=y")...)
	for minProb, want := range map[float64]string{0: "a=x", -1: "a=x|a=y"} {
		if got := list(must(extract.Linked{MinProb: minProb}.Extract(background, stray, diagonal(stray)))); got != want {
			t.Errorf("MinProb %v: got %s, want %s", minProb, got, want)
		}
	}
	for _, links := range [][][]corpus.Link{nil, {{{Src: 0, Tgt: 1}}}, {{{Src: -1}}}} {
		if _, err := (extract.Linked{}).Extract(background, bitext("a=b"), links); err == nil {
			t.Errorf("no error for links %v", links)
		}
	}
}

func TestWuXia(t *testing.T) {
	b := bitext("das Haus=the house", "das Buch=the book", "ein Buch=a book")
	table := must(extract.WuXia{Iterations: 2, MinCount: 1, Mass: 0.6}.Extract(background, b))
	if das := table.Lookup("das"); len(das) != 1 || das[0].Tgt != "the" || math.Abs(das[0].Prob-0.624266) > 1e-6 {
		t.Errorf("das: %+v, want only the at 0.624266", das)
	}
	if haus := table.Lookup("haus"); len(haus) != 2 || math.Abs(haus[0].Prob-0.592593) > 1e-6 {
		t.Errorf("Haus: %+v, want house at 0.592593 and one more", haus)
	}
	// Of the words seen 25 times, "a" has 0.5, 0.4 and 0.1, and "b" 0.7 and three times 0.1.
	var rows []string
	for row, n := range map[string]int{"a=x": 25, "a=y": 20, "a=z": 5, "b=p": 35, "b=q": 5, "b=r": 5, "b=s": 5, "c=w": 24} {
		rows = append(rows, slices.Repeat([]string{row}, n)...)
	}
	if got := list(must(extract.WuXia{}.Extract(background, bitext(rows...)))); got != "a=x|a=y|b=p" {
		t.Errorf("got %s", got)
	}
}

// survivors returns the word pairs of one sentence pair that pass a cascade.
func survivors(c extract.Cascade, row string) (string, error) {
	tag := func(tokens []corpus.Token) {
		for i, t := range tokens {
			if form, pos, ok := strings.Cut(t.Form, "/"); ok {
				tokens[i].Form, tokens[i].Analyses = form, []corpus.Analysis{{POS: pos}}
			}
		}
	}
	table, err := c.Extract(background, bitext(row, "=").Analyze(tag, tag))
	rows := strings.Split(list(table), "|")
	slices.Sort(rows)
	return strings.Join(rows, " "), err
}

func TestCascadeFilters(t *testing.T) {
	for _, c := range []struct {
		cascade   extract.Cascade
		row, want string
	}{
		{extract.Cascade{}, "le premier ministre=the prime minister", "le=prime le=the ministre=minister premier=prime premier=the"},
		{extract.Cascade{Lexicon: dictionary("b=y"), NoAlignment: true}, "a b c=x y z", "a=x a=z b=y c=x c=z"},
		{extract.Cascade{Lexicon: dictionary("b=y")}, "a b c=x y z", "a=x b=y c=z"},
		{extract.Cascade{Lexicon: dictionary("actual=réel"), NoAlignment: true}, "actual current=actuel réel", "actual=réel current=actuel"},
		// The match that crosses two others stays, but cuts nothing.
		{extract.Cascade{}, "1 a 2 b 3 c=x 2 y 3 z 1", "1=1 2=2 3=3 a=x b=y c=z"},
		{extract.Cascade{}, "банка a=banka x", "a=x банка=banka"},
		{extract.Cascade{}, "a/N b/V c=x/V y/N", "a=y b=x c=x c=y"},
		{extract.Cascade{NoPOS: true}, "a/N=x/V", "a=x"},
		{extract.Cascade{Coarse: func(pos string) string { return pos[:1] }}, "a/N b/V=x/VERB y/NOUN", "a=y b=x"},
	} {
		if got, err := survivors(c.cascade, c.row); got != c.want || err != nil {
			t.Errorf("%s: got %s, error %v; want %s", c.row, got, err, c.want)
		}
	}
	if _, err := survivors(extract.Cascade{}, "a/N=x/NOUN"); err == nil {
		t.Error("no error for tag sets with nothing in common")
	}
}

func TestLimitsAndCancelling(t *testing.T) {
	cancelled, cancel := context.WithCancel(background)
	cancel()
	long := bitext(strings.Repeat("a ", extract.MaxTokens+1) + "=x")
	for _, m := range []interface {
		Extract(context.Context, *corpus.Bitext) (*extract.Table, error)
	}{extract.Association{}, extract.Cascade{}, extract.WuXia{}} {
		if _, err := m.Extract(cancelled, bitext("a=x")); !errors.Is(err, context.Canceled) {
			t.Errorf("%T, cancelled: %v", m, err)
		}
		if _, err := m.Extract(background, long); !errors.Is(err, corpus.ErrTooLarge) {
			t.Errorf("%T, too long: %v", m, err)
		}
		if table, err := m.Extract(background, bitext()); err != nil || table.Len() != 0 {
			t.Errorf("%T, empty: %v", m, err)
		}
	}
}

func TestSeparate(t *testing.T) {
	specific, general := extract.Separate(
		dictionary("Spring=ressort", "Spring=Printemps", "valve=vanne", "door=porte"),
		dictionary("spring=printemps"), dictionary("door=porte"))
	if list(specific) != "Spring=ressort|valve=vanne" || list(general) != "Spring=Printemps|door=porte" {
		t.Errorf("specific %s, general %s", list(specific), list(general))
	}
}
