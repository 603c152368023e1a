package term_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/term"
)

func translators() []term.Translator {
	return []term.Translator{
		term.Linked{}, term.Termight{}, term.Champollion{}, term.VanDerEijk{}, term.Kupiec{},
		term.GaussierLange{}, term.GaussierLange{ByWords: true}, term.Alister{},
	}
}

func finders() []term.Finder {
	return []term.Finder{term.Whole{}, term.Recurrent{Measure: extract.TScore}, term.Xtract{MinSpread: 0.01, MinStrength: -1}, term.Pattern{Expr: `"x" "of"? "y"`}}
}

func TestEveryMethodFindsPlantedTerms(t *testing.T) {
	c := newCorpus(t, madeUp(400)...)
	for _, m := range translators() {
		for src, want := range planted() {
			got := translate(t, c, m, src)
			if best(got) != want || got[0].Pairs != 50 || got[0].Count != 50 || len(got[0].Examples) != 3 {
				t.Fatalf("%T: %s: got %+v", m, src, got)
			}
			e := got[0].Examples[0]
			equal(t, [2]string{src, want}, [2]string{e.Src.Of(c.Bitext().Pair(e.Pair).Src), e.Tgt.Of(c.Bitext().Pair(e.Pair).Tgt)})
		}
		equal(t, nil, translate(t, c, m, "absent term"))
	}
}

// others returns n rows that have nothing to do with a test's term.
func others(n int) (rows []string) {
	for i := range n {
		rows = append(rows, fmt.Sprintf("the other%d is here%d | le autre%d et ici%d | 0-0 1-1 2-2 3-3", i, i, i, i))
	}
	return rows
}

func TestChampollionWorkedExample(t *testing.T) {
	c := newCorpus(t, slices.Concat(
		slices.Repeat([]string{"official languages | langues officielles"}, 9), []string{"official languages | langues"},
		slices.Repeat([]string{"tongues | langues"}, 4), slices.Repeat([]string{"formal | officielles"}, 3), others(20))...)
	got := translate(t, c, term.Champollion{}, "official languages")
	equal(t, []string{"langues officielles", "langues"}, []string{got[0].Text, got[1].Text})
	equal(t, []float64{18.0 / 19, 20.0 / 24}, []float64{got[0].Score, got[1].Score})
}

func TestChampollionFlexible(t *testing.T) {
	rows := others(20)
	for i := range 9 {
		between := ""
		for k := range i % 3 {
			between += fmt.Sprintf(" m%d%d", i, k)
		}
		rows = append(rows, "take steps | prendre"+between+" mesures")
	}
	equal(t, "prendre … mesures", best(translate(t, newCorpus(t, rows...), term.Champollion{}, "take steps")))
}

func TestVanDerEijkPosition(t *testing.T) {
	c := newCorpus(t, append(others(5), "north , south | nord , midi", "north , south | nord , midi")...)
	equal(t, "midi", best(translate(t, c, term.VanDerEijk{}, "south")))
	tied := translate(t, c, term.VanDerEijk{NoPosition: true}, "south")
	equal(t, []float64{1, 1}, []float64{tied[0].Score, tied[1].Score})
}

func TestTermight(t *testing.T) {
	c := newCorpus(t, "Optional Parameters box | la zone Paramètres optionnels | 0-3 2-1", "dialog box , text box , page size , box", "size")
	equal(t, "zone Paramètres optionnels", best(translate(t, c, term.Termight{}, "Optional Parameters box")))

	var terms []term.Term
	for _, text := range []string{"page size", "absent", "text box", "Optional Parameters box", "dialog box", "Parameters box"} {
		terms = append(terms, term.Term{Phrase: c.Src().Lookup(text)})
	}
	var got []string
	for _, group := range term.GroupByHead(c.Src(), terms) {
		for _, member := range group {
			got = append(got, member.Text)
		}
		got = append(got, "")
	}
	equal(t, []string{"dialog box", "Parameters box", "Optional Parameters box", "text box", "", "page size", "", "absent", ""}, got)
}

// The links of the term miss a word each time, as the plain linked span shows.
func TestLinkedRepairsPartialTranslations(t *testing.T) {
	c := newCorpus(t, append(others(30),
		"the compression spring is here1 | le tryckfjäder et ici1 | 0-0 2-1 3-2 4-3",
		"the safety valve is here2 | la soupape de sécurité et ici2 | 0-0 2-1 3-4 4-5",
		"the safety | la sécurité | 0-0 1-1", "the compression | le tryck | 0-0 1-1", "the spring | le fjäder | 0-0 1-1",
	)...)
	equal(t, "soupape", best(translate(t, c, term.Termight{}, "safety valve")))
	equal(t, "soupape de sécurité", best(translate(t, c, term.Linked{}, "safety valve")))
	equal(t, "tryckfjäder", best(translate(t, c, term.Linked{}, "compression spring")))

	swappedCorpus := must(term.NewCorpus(t.Context(), c.Bitext().Swap(), swapped(c.Links())))
	equal(t, "spring", best(translate(t, swappedCorpus, term.Termight{}, "tryckfjäder")))
	equal(t, "compression spring", best(translate(t, swappedCorpus, term.Linked{}, "tryckfjäder")))
}

func TestLinkedGivesAlternativesButNotParts(t *testing.T) {
	c := newCorpus(t, slices.Concat(others(30),
		slices.Repeat([]string{"the hard disk | le disque dur | 0-0 1-2 2-1"}, 5),
		slices.Repeat([]string{"the hard disk | le support fixe | 0-0 1-2 2-1"}, 3),
		slices.Repeat([]string{"the hard disk | le disque | 0-0 2-1"}, 6))...)
	got := translate(t, c, term.Linked{}, "hard disk")
	equal(t, 2, len(got))
	equal(t, []string{"disque dur", "support fixe"}, []string{got[0].Text, got[1].Text})
	equal(t, 1, len(got[0].Examples)) // The others are the same text.
}

func TestGlossary(t *testing.T) {
	rows := madeUp(400)
	for i := range 60 {
		rows = append(rows, fmt.Sprintf("p%d and Ada Berg is q%d | r%d et Ada Berg du s%d | 0-0 1-1 2-2 3-3 4-4 5-5", i, i, i, i))
	}
	b, links := bitext(rows...)
	c := must(term.NewCorpus(t.Context(), b, links))
	terms := must(term.Glossary{Limit: 4}.Extract(t.Context(), c))
	got := map[string]string{}
	for e := range term.Table(terms).All() {
		if got[e.Src] = e.Tgt; e.Count != 50 || e.Prob != 1 {
			t.Errorf("got %+v", e)
		}
	}
	equal(t, planted(), got)
	headword := term.Headwords(c, append([]term.Term{{}}, terms...), 2)[0]
	equal(t, [2]int{50, 2}, [2]int{headword.Count, len(headword.Translations[0].Examples)})
	equal(t, fmt.Sprint(terms[0].Translations[0].Examples[0].Pair+1), headword.Translations[0].Examples[0].ID)
	equal(t, []string{"Ada Berg"}, texts([]term.Phrase{must(term.Glossary{MinCount: 51}.Extract(t.Context(), c))[0].Phrase}))
}

func TestLinksAreChecked(t *testing.T) {
	b, _ := bitext("a b | c")
	for _, links := range [][][]corpus.Link{{}, {{{Src: 2}}}, {{{Tgt: -1}}}} {
		if _, err := term.NewCorpus(t.Context(), b, links); err == nil {
			t.Errorf("links %v are accepted", links)
		}
	}
	c := must(term.NewCorpus(t.Context(), b, nil))
	for _, m := range []term.Translator{nil, term.Linked{}, term.Termight{}} {
		if _, err := (term.Glossary{Translator: m}).Extract(t.Context(), c); !errors.Is(err, term.ErrNoLinks) {
			t.Errorf("%T: got %v", m, err)
		}
	}
}

func TestCancel(t *testing.T) {
	c := newCorpus(t, madeUp(40)...)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	canceled := func(_ any, err error) {
		t.Helper()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
	canceled(term.NewCorpus(ctx, c.Bitext(), c.Links()))
	for _, f := range finders() {
		canceled(f.Find(ctx, c.Src()))
	}
	for _, m := range translators() {
		canceled(m.Translate(ctx, c, []term.Phrase{c.Src().Lookup("spare wheel")}))
	}
}

func TestSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	b, links := bitext(madeUp(300)...)
	run := func(cores int) (all [][]term.Term) {
		runtime.GOMAXPROCS(cores)
		c := must(term.NewCorpus(t.Context(), b, links))
		for _, m := range translators() {
			all = append(all, must(term.Glossary{Translator: m, SingleWords: true}.Extract(t.Context(), c)))
		}
		return all
	}
	equal(t, run(1), run(5))
}

// On any corpus, with any links, the counts and examples of a result are true.
func TestResultsAreInTheCorpus(t *testing.T) {
	side := rapid.SliceOfN(rapid.SampledFrom([]string{"x", "y", "longerword", "of", "of", "-", ",", "7", "漢", "の"}), 0, 8)
	rapid.Check(t, func(t *rapid.T) {
		var rows []string
		for range rapid.IntRange(0, 10).Draw(t, "pairs") {
			src, tgt, links := side.Draw(t, "src"), side.Draw(t, "tgt"), ""
			for k := 0; k < len(src) && len(tgt) > 0; k += rapid.IntRange(1, 2).Draw(t, "step") {
				links += fmt.Sprintf(" %d-%d", k, rapid.IntRange(0, len(tgt)-1).Draw(t, "link"))
			}
			rows = append(rows, slices.Repeat([]string{strings.Join(src, " ") + " | " + strings.Join(tgt, " ") + " | " + links}, rapid.IntRange(1, 5).Draw(t, "copies"))...)
		}
		b, links := bitext(rows...)
		c := must(term.NewCorpus(t.Context(), b, links))
		phrases := []term.Phrase{c.Src().Lookup("of"), c.Src().Lookup(","), c.Src().Lookup("of x"), {}}
		for _, f := range finders() {
			found := must(f.Find(t.Context(), c.Src()))
			phrases = append(phrases, found[:min(len(found), 4)]...)
			must(term.Glossary{Finder: f}.Extract(t.Context(), c))
		}
		for _, m := range translators() {
			must(term.Glossary{Translator: m}.Extract(t.Context(), c))
			for i, found := range must(m.Translate(t.Context(), c, phrases)) {
				equal(t, phrases[i], found.Phrase)
				checkTerm(t, c, found)
			}
		}
	})
}

func checkTerm(t *rapid.T, c *term.Corpus, found term.Term) {
	pairs := map[int]bool{}
	for _, o := range c.Src().Occurrences(found.Words) {
		pairs[o.Segment] = true
	}
	equal(t, len(c.Src().Occurrences(found.Words)), found.Count)
	for k, tr := range found.Translations {
		if math.IsNaN(tr.Score) || k > 0 && tr.Score > found.Translations[k-1].Score || tr.Pairs < 1 || tr.Pairs > min(len(pairs), tr.Count) || len(tr.Examples) == 0 {
			t.Fatalf("%s, in pairs %v: got %+v", found.Text, slices.Sorted(maps.Keys(pairs)), tr)
		}
		for _, e := range tr.Examples {
			if text := e.Tgt.Of(c.Bitext().Pair(e.Pair).Tgt); !pairs[e.Pair] || !strings.Contains(tr.Text, "…") && text != tr.Text {
				t.Fatalf("%s: %q is no example of %q", found.Text, text, tr.Text)
			}
		}
	}
}

func BenchmarkGlossary(b *testing.B) {
	for _, n := range []int{1000, 10000, 100000} {
		pairs, links := bitext(madeUp(n)...)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				must(term.Glossary{}.Extract(b.Context(), must(term.NewCorpus(b.Context(), pairs, links))))
			}
		})
	}
}
