package word

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

func TestIBM1OnTheTextbookCorpus(t *testing.T) {
	b := lines("das Haus | the house", "das Buch | the book", "ein Buch | a book")
	for p, links := range must(IBM1{Symmetrize: Intersection}.Align(t.Context(), b)) {
		if show(links) != "0-0 1-1" {
			t.Errorf("pair %d: %s", p, show(links))
		}
	}
}

func TestCompetitiveLinking(t *testing.T) {
	l := newLinker(lines("a b | x y"))
	score := [2][2]float64{{9, 8}, {7, 1}}
	must(l.link(t.Context(), func(w *bench) {
		w.offerAll(func(src, tgt piece) (float64, bool) { return score[src.item][tgt.item], true })
	}))
	if got := show(l.links()[0]); got != "0-0 1-1" {
		t.Errorf("links %s, want ax and by", got)
	}
	if got := (trial{linked: 8, met: 10}).logRatio(0.9, 0.01); math.Abs(got-31.413408) > 1e-6 {
		t.Errorf("log ratio %v", got)
	}
	plus, minus := fitRates(slices.Concat(slices.Repeat([]trial{{80, 100}}, 20), slices.Repeat([]trial{{2, 100}}, 200)))
	if math.Abs(plus-0.8) > 0.01 || math.Abs(minus-0.02) > 0.001 {
		t.Errorf("rates %v and %v, want 0.8 and 0.02", plus, minus)
	}
}

func TestDaganNeedsNoSentences(t *testing.T) {
	pairs, truth := invented(12, 600)
	src, tgt := &corpus.Document{Lang: language.Und}, &corpus.Document{Lang: language.Und}
	// The source starts with a long passage that the target lacks, so the diagonal is no help.
	src.Text = strings.Repeat("preface ", 1000)
	right := map[SpanLink]bool{}
	var m align.Map
	b := bitextOf(pairs)
	for p, pair := range pairs {
		shift := func(s corpus.Span, by int) corpus.Span { return corpus.Span{Start: s.Start + by, End: s.End + by} }
		for _, l := range truth[p] {
			right[SpanLink{shift(b.Src().Spans(p)[l.Src], len(src.Text)), shift(b.Tgt().Spans(p)[l.Tgt], len(tgt.Text))}] = true
		}
		if p%10 == 0 {
			m = append(m, align.Point{Src: len(src.Text), Tgt: len(tgt.Text)})
		}
		src.Text, tgt.Text = src.Text+pair.Src+" ", tgt.Text+pair.Tgt+" "
	}
	links := must(Dagan{}.AlignDocuments(t.Context(), src, tgt, m))
	found := len(slices.DeleteFunc(slices.Clone(links), func(l SpanLink) bool { return !right[l] }))
	if found < len(links)*9/10 || found < len(right)/2 {
		t.Errorf("%d of %d links are right, of %d true ones", found, len(links), len(right))
	}
	if links := must(Dagan{}.AlignDocuments(t.Context(), src, &corpus.Document{}, nil)); len(links) > 0 {
		t.Errorf("an empty target has %d links", len(links))
	}
}

// among returns the given pairs followed by unrelated ones. Each "#" becomes a
// word that occurs nowhere else.
func among(texts ...string) *corpus.Bitext {
	texts = slices.Concat(texts, slices.Repeat([]string{"# # | # #"}, 60))
	next := 0
	for k := range texts {
		for ; strings.Contains(texts[k], "#"); next++ {
			texts[k] = strings.Replace(texts[k], "#", string([]rune{0x4E00 + rune(next)}), 1)
		}
	}
	return lines(texts...)
}

func times(n int, text string) []string { return slices.Repeat([]string{text}, n) }

func TestLinkopingOptions(t *testing.T) {
	articles := func(word, category string) Resources {
		return Resources{FunctionWords: map[string]string{word: category}}
	}
	far := times(4, "cat # # # # # # # | # # # # # # # katt")
	for _, c := range []struct {
		name          string
		pairs         []string
		without, with Linkoping
		before, after string // the links of the first pair
	}{
		{
			"function words", times(4, "the # | på #"),
			Linkoping{Src: articles("the", "article"), Tgt: articles("på", "article")},
			Linkoping{Src: articles("The", "article"), Tgt: articles("på", "preposition")}, "0-0", "",
		},
		{
			"listed phrases", times(4, "compression spring # | tryckfjäder #"),
			Linkoping{}, Linkoping{Src: Resources{Phrases: []string{"Compression spring"}}}, "0-0", "0-0 1-0",
		},
		{
			"recurrent phrases", slices.Concat(times(5, "hard disk # | hårddisk #"), times(5, "hard # | svår #"), times(5, "disk # | skiva #")),
			Linkoping{Iterations: 1}, Linkoping{Iterations: 1, MinPhraseCount: 3}, "", "0-0 1-0",
		},
		{
			"suffixes", append([]string{"cats # | katter #"}, times(4, "cat # | katt #")...),
			Linkoping{}, Linkoping{Src: Resources{Suffixes: [][]string{{"", "s"}}}, Tgt: Resources{Suffixes: [][]string{{"", "er"}}}}, "", "0-0",
		},
		{"window", far, Linkoping{Window: -1}, Linkoping{Window: 5, Unweighted: true}, "0-7", ""},
		{"weights", far, Linkoping{Window: 7, Unweighted: true}, Linkoping{Window: 7}, "0-7", ""},
		{
			"iterations", slices.Concat(times(4, "bank # | strand #"), times(8, "bank # | banken #")),
			Linkoping{Iterations: 1}, Linkoping{}, "", "0-0",
		},
		{"repeats", times(4, "cat | katt"), Linkoping{}, Linkoping{CountRepeats: true}, "", "0-0"},
	} {
		b := among(c.pairs...)
		before, after := show(must(c.without.Align(t.Context(), b))[0]), show(must(c.with.Align(t.Context(), b))[0])
		if before != c.before || after != c.after {
			t.Errorf("%s: links %q and then %q, want %q and %q", c.name, before, after, c.before, c.after)
		}
	}
}

func TestUppsalaPrinciples(t *testing.T) {
	const all = SizeReduction | Similarity | Cooccurrence | LowFrequency | Compounds | PartOfSpeech
	tag := func(tokens []corpus.Token) {
		for i, token := range tokens {
			if pos := map[string]string{"dog": "NOUN", "barks": "VERB", "hunden": "NN", "skäller": "VB"}[token.Form]; pos != "" {
				tokens[i].Analyses = []corpus.Analysis{{POS: pos}}
			}
		}
	}
	for _, c := range []struct {
		principle Principle
		pairs     []string
		want      string
	}{
		{SizeReduction, []string{"Cancel . | Avbryt allt ."}, "0-0 0-1"},
		{SizeReduction, []string{"green apple | äpple grön"}, "0-1 1-0"}, // by the lexicon, and what is left
		{Similarity, []string{"# motor | motorn #"}, "1-0"},
		{Cooccurrence, times(3, "# cat | katt #"), "1-0"},
		{LowFrequency, append([]string{"is zebra | randig är"}, times(4, "is # # | är # #")...), "1-0"},
		{Compounds, []string{"the oil filter # | # oljefilter oilfilter"}, "1-2 2-2"},
		{PartOfSpeech, []string{"dog barks | skäller hunden"}, "0-1 1-0"},
	} {
		b := among(c.pairs...).Analyze(tag, tag)
		a := Uppsala{
			Lexicon: extract.NewTable([]extract.Entry{{Src: "apple", Tgt: "äpple"}}),
			Tgt:     Resources{Classes: map[string]string{"NN": "NOUN", "VB": "VERB"}},
		}
		for without, want := range map[Principle]string{all: "", all &^ c.principle: c.want} {
			a.Without = without
			if got := show(must(a.Align(t.Context(), b))[0]); got != want {
				t.Errorf("%q without principles %06b: links %q, want %q", c.pairs[0], without, got, want)
			}
		}
	}
}

func entriesOf(t *extract.Table) (all []string) {
	for e := range t.All() {
		all = append(all, fmt.Sprint(e.Src, " = ", e.Tgt, " ", e.Count))
	}
	slices.Sort(all)
	return all
}

func TestExtractListsWhatIsLinked(t *testing.T) {
	b := among(times(4, "compression spring # # | tryckfjäder # #")...)
	phrases := Resources{Phrases: []string{"compression spring"}}
	for _, table := range []*extract.Table{must(Linkoping{Src: phrases}.Extract(t.Context(), b)), must(Uppsala{Src: phrases}.Extract(t.Context(), b))} {
		if diff := cmp.Diff([]string{"compression spring = tryckfjäder 4"}, entriesOf(table)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestDropSubsumed(t *testing.T) {
	got := DropSubsumed(extract.NewTable([]extract.Entry{
		{Src: "tryckfjäder", Tgt: "compression spring"}, {Src: "tryckfjäder", Tgt: "spring"},
		{Src: "trycka", Tgt: "press"}, {Src: "trycka", Tgt: "pressing"},
	}))
	want := []string{"trycka = press 0", "trycka = pressing 0", "tryckfjäder = compression spring 0"}
	if diff := cmp.Diff(want, entriesOf(got)); diff != "" {
		t.Error(diff)
	}
}
