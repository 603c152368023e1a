package term_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/term"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/segment/morph"
)

// goldCorpus reads a tokenised set of the evaluation data and aligns its words.
func goldCorpus(t testing.TB, set string) (*corpus.Bitext, [][]corpus.Link) {
	t.Helper()
	return aligned(t, gold.Lines(t, "word", set, "text.src"), gold.Lines(t, "word", set, "text.tgt"))
}

func aligned(t testing.TB, src, tgt []string) (*corpus.Bitext, [][]corpus.Link) {
	t.Helper()
	pairs := make([]corpus.Pair, len(src))
	for i := range pairs {
		pairs[i] = corpus.Pair{Src: src[i], Tgt: tgt[i]}
	}
	b := must(segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields()))
	return b, must(word.HMM{}.Align(t.Context(), b))
}

// squash makes a term comparable whatever its case and spacing.
func squash(s string) string { return strings.Join(strings.Fields(strings.ToLower(s)), "") }

// A termList is source terms, each with its right translations, squashed.
type termList struct {
	phrases []term.Phrase
	right   [][]string
}

// accuracy returns the percentage of all terms, and of the multiword ones, whose
// first translation is right.
func (l termList) accuracy(t testing.TB, c *term.Corpus, m term.Translator) (all, multiword float64) {
	var right, total [2]float64
	for i, found := range must(m.Translate(t.Context(), c, l.phrases)) {
		ok := len(found.Translations) > 0 && slices.Contains(l.right[i], squash(found.Translations[0].Text))
		if !ok && *showErrors {
			t.Logf("%s (%d): got %s, want %v", found.Text, found.Count, brief(found), l.right[i])
		}
		for band := range min(2, len(strings.Fields(found.Text))) {
			if total[band]++; ok {
				right[band]++
			}
		}
	}
	return 100 * right[0] / total[0], 100 * right[1] / total[1]
}

func brief(t term.Term) (s string) {
	for _, tr := range t.Translations {
		s += fmt.Sprintf("%s %.2f; ", tr.Text, tr.Score)
	}
	return s
}

func (l *termList) add(p term.Phrase, index map[string]int, translation string) {
	key := squash(p.Text)
	if _, ok := index[key]; !ok {
		index[key], l.phrases, l.right = len(l.phrases), append(l.phrases, p), append(l.right, nil)
	}
	l.right[index[key]] = append(l.right[index[key]], squash(translation))
}

func TestAccuracy(t *testing.T) {
	b, links := goldCorpus(t, "terms-enfr")
	c := must(term.NewCorpus(t.Context(), b, links))
	var list termList
	index := map[string]int{}
	for _, row := range gold.Lines(t, "word", "terms-enfr", "terms.tsv") {
		fields := strings.Split(row, "\t")
		list.add(c.Src().Lookup(fields[0]), index, fields[1])
	}
	for _, test := range []struct {
		name           string
		method         term.Translator
		all, multiword float64
	}{
		{"linked", term.Linked{}, 92, 88},
		{"termight", term.Termight{}, 85, 75},
		{"champollion", term.Champollion{}, 15, 5},
		{"champollion-1", term.Champollion{MinCount: 1}, 38, 17},
		{"vandereijk", term.VanDerEijk{}, 38, 17},
		{"vandereijk-no-position", term.VanDerEijk{NoPosition: true}, 32, 5},
		{"kupiec", term.Kupiec{}, 38, 22},
		{"gaussier", term.GaussierLange{}, 48, 22},
		{"gaussier-words", term.GaussierLange{ByWords: true}, 60, 45},
		{"alister", term.Alister{}, 42, 20},
	} {
		t.Run(test.name, func(t *testing.T) {
			all, multiword := list.accuracy(t, c, test.method)
			t.Logf("all %.1f%%, multiword %.1f%%", all, multiword)
			if all < test.all || multiword < test.multiword {
				t.Errorf("want at least %.0f%% and %.0f%%", test.all, test.multiword)
			}
		})
	}
}

// A phraseSet is phrases whose translations are read off gold word links.
type phraseSet struct {
	name  string
	c     *term.Corpus
	list  termList
	spans []goldSpan
}

// A goldSpan says that an occurrence of a phrase is translated by tokens first to last.
type goldSpan struct {
	words       []corpus.WordID
	at          term.Occurrence
	first, last int
}

// phraseSets returns a phraseSet for each direction of the gold word alignments.
// In "zhen-chars" the Chinese is cut into characters, as segment.Words does.
func phraseSets(t *testing.T) []phraseSet {
	var sets []phraseSet
	for _, name := range []string{"encs", "ensv", "roen", "xlwa-hu", "zhen", "zhen-chars", "enfr-10k"} {
		set, chars := strings.CutSuffix(name, "-chars")
		src, tgt := gold.Lines(t, "word", set, "text.src"), gold.Lines(t, "word", set, "text.tgt")
		var truth [][]corpus.Link
		for g, err := range word.ReadPharaoh(strings.NewReader(strings.Join(gold.Lines(t, "word", set, "gold.txt"), "\n"))) {
			truth = append(truth, must(g, err).All())
		}
		for i := 0; chars && i < len(truth); i++ {
			src[i], truth[i] = intoCharacters(src[i], truth[i])
		}
		b, links := aligned(t, src, tgt)
		sets = append(sets, newPhraseSet(t, name, b, links, truth), newPhraseSet(t, name+" reversed", b.Swap(), swapped(links), swapped(truth)))
	}
	return sets
}

func intoCharacters(line string, links []corpus.Link) (string, []corpus.Link) {
	var tokens []string
	var cut []corpus.Link
	for k, token := range strings.Fields(line) {
		pieces := []string{token}
		if token >= "一" {
			pieces = strings.Split(token, "")
		}
		for _, piece := range pieces {
			for _, l := range links {
				if l.Src == k {
					cut = append(cut, corpus.Link{Src: len(tokens), Tgt: l.Tgt})
				}
			}
			tokens = append(tokens, piece)
		}
	}
	return strings.Join(tokens, " "), cut
}

func swapped(links [][]corpus.Link) [][]corpus.Link {
	out := make([][]corpus.Link, len(links))
	for i, pair := range links {
		for _, l := range pair {
			out[i] = append(out[i], corpus.Link{Src: l.Tgt, Tgt: l.Src})
		}
	}
	return out
}

func newPhraseSet(t *testing.T, name string, b *corpus.Bitext, links, truth [][]corpus.Link) phraseSet {
	s := phraseSet{name: name, c: must(term.NewCorpus(t.Context(), b, links))}
	index := map[string]int{}
	for pair := range truth {
		src, tgt := b.Src().Words(pair), strings.Fields(b.Tgt().Text(pair))
		tokens := strings.Fields(b.Src().Text(pair))
		for k := range src {
			for n := 1; n <= 4 && k+n <= len(src); n++ {
				span := goldSpan{words: src[k : k+n], at: term.Occurrence{Segment: pair, Token: k}}
				// Some listed terms start with a function word, as "after exposure" does.
				led := n > 1 && pair%4 == 0 && s.c.Src().Weight(src[k]) > 0 && s.c.Src().Shaped(term.Occurrence{Segment: pair, Token: k + 1}, n-1)
				if (led || s.c.Src().Shaped(span.at, n)) && span.read(s.c, truth[pair]) {
					s.spans = append(s.spans, span)
					p := term.Phrase{Text: strings.Join(tokens[k:k+n], " "), Words: span.words}
					s.list.add(p, index, strings.Join(tgt[span.first:span.last+1], " "))
				}
			}
		}
	}
	return s
}

// read sets the span from the links, and reports whether it is a clean
// translation: all content words are linked, and none to the rest of the pair.
// Articles and the like that the links attach to a word are left off its ends.
func (g *goldSpan) read(c *term.Corpus, links []corpus.Link) bool {
	src, tgt := c.Bitext().Src().Words(g.at.Segment), c.Bitext().Tgt().Words(g.at.Segment)
	inside := func(l corpus.Link) bool { return l.Src >= g.at.Token && l.Src < g.at.Token+len(g.words) }
	within := func(l corpus.Link) bool { return l.Tgt >= g.first && l.Tgt <= g.last }
	covered := func() bool {
		for k, w := range g.words {
			if (k == 0 || c.Src().Weight(w) >= 0.5) && !slices.ContainsFunc(links, func(l corpus.Link) bool { return l.Src == g.at.Token+k && within(l) }) {
				return false
			}
		}
		return true
	}
	g.first, g.last = len(tgt), -1
	for _, l := range links {
		if inside(l) {
			g.first, g.last = min(g.first, l.Tgt), max(g.last, l.Tgt)
		}
	}
	if !covered() {
		return false
	}
	trim := func(edge *int, step int) {
		for c.Tgt().Weight(tgt[*edge]) < 0.5 {
			if *edge += step; !covered() {
				*edge -= step
				return
			}
		}
	}
	trim(&g.first, +1)
	trim(&g.last, -1)
	return g.last-g.first < 2*len(g.words)+3 && !slices.ContainsFunc(links, func(l corpus.Link) bool {
		return within(l) && !inside(l) && c.Src().Weight(src[l.Src]) >= 0.5
	})
}

// TestOtherLanguages checks that Linked beats the plain linked span everywhere.
func TestOtherLanguages(t *testing.T) {
	for _, s := range phraseSets(t) {
		all, multiword := s.list.accuracy(t, s.c, term.Linked{})
		plain, plainMultiword := s.list.accuracy(t, s.c, term.Termight{})
		t.Logf("%-20s %6d phrases: linked %.1f%% (multiword %.1f%%), termight %.1f%% (%.1f%%)", s.name, len(s.list.phrases), all, multiword, plain, plainMultiword)
		if all < plain+1.5 {
			t.Errorf("%s: Linked should lead by 1.5 points", s.name)
		}
	}
}

// TestFunctionWordsInTreebanks compares the guess, made from bare text, with the
// closed classes that the text's tags give.
func TestFunctionWordsInTreebanks(t *testing.T) {
	for _, name := range []string{"pud/en", "pud/sv", "it_pud-first100", "ar_pud-first100"} {
		text := string(must(os.ReadFile(gold.Path(t, "formats", "conllu", name+".conllu"))))
		b := must(morph.Bitext(morph.ReadCoNLLU(strings.NewReader(text)), morph.ReadCoNLLU(strings.NewReader(text))))
		bare := b.Analyze(func(tokens []corpus.Token) {
			for i := range tokens {
				tokens[i].Analyses = nil
			}
		}, nil)
		want, got := must(term.NewIndex(t.Context(), b.Src())).StopWords(), must(term.NewIndex(t.Context(), bare.Src())).StopWords()
		tokens := func(words, among []string) (n float64) {
			for _, word := range words {
				if w, _ := b.Src().ID(word); slices.Contains(among, word) {
					n += float64(b.Src().Count(w))
				}
			}
			return n
		}
		precision, recall := tokens(got, want)/tokens(got, got), tokens(got, want)/tokens(want, want)
		t.Logf("%s: precision %.0f%%, recall %.0f%% of tokens", name, 100*precision, 100*recall)
		if precision < 0.85 || recall < 0.6 {
			t.Errorf("%s: want 85%% and 60%%", name)
		}
	}
}

func TestGlossaryOfDebates(t *testing.T) {
	b, links := goldCorpus(t, "enfr-10k")
	terms := must(term.Glossary{Limit: 100}.Extract(t.Context(), must(term.NewCorpus(t.Context(), b, links))))
	function := strings.Fields("the a an of to in on for and or is are be that this we i it le la les de des du à et un une l' d' , .")
	for _, found := range terms {
		for _, text := range []string{found.Text, found.Translations[0].Text} {
			if words := strings.Fields(strings.ToLower(text)); slices.Contains(function, words[0]) || slices.Contains(function, words[len(words)-1]) {
				t.Errorf("%s = %s has a function word at an end", found.Text, found.Translations[0].Text)
			}
		}
	}
	entries := term.Table(terms).Lookup("prime minister")
	if len(terms) != 100 || len(entries) == 0 || squash(entries[0].Tgt) != "premierministre" {
		t.Errorf("%d terms, and %v for the prime minister", len(terms), entries)
	}
}
