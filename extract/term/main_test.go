package term_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/term"
	"github.com/bitext/bitext/internal/seeded"
	"github.com/bitext/bitext/segment"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func equal[T any](t interface {
	Helper()
	Errorf(string, ...any)
}, want, got T,
) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// bitext makes a corpus and its links of rows such as "source | target | 0-0 1-1".
func bitext(rows ...string) (*corpus.Bitext, [][]corpus.Link) {
	pairs, links := make([]corpus.Pair, len(rows)), make([][]corpus.Link, len(rows))
	for i, row := range rows {
		cells := append(strings.Split(row, " | "), "", "")
		pairs[i] = corpus.Pair{Src: cells[0], Tgt: cells[1]}
		for link := range strings.FieldsSeq(cells[2]) {
			var l corpus.Link
			must(fmt.Sscanf(link, "%d-%d", &l.Src, &l.Tgt))
			links[i] = append(links[i], l)
		}
	}
	return must(segment.Bitext(corpus.Stream(pairs), segment.Words(language.Und), segment.Words(language.Und))), links
}

// stopWords are the function words of the tests, in all their languages.
const stopWords = "the a of and in is le la les de des du et"

func newCorpus(t testing.TB, rows ...string) *term.Corpus {
	b, links := bitext(rows...)
	return must(must(term.NewCorpus(t.Context(), b, links)).WithStopWords(t.Context(), strings.Fields(stopWords), strings.Fields(stopWords)))
}

func newIndex(t testing.TB, segments ...string) *term.Index { return newCorpus(t, segments...).Src() }

// tagged returns a side of segments of form/tag or form/tag/lemma tokens. "+"
// parts the tags of an ambiguous word.
func tagged(segments ...string) *corpus.Bitext {
	var b corpus.Builder
	for _, s := range segments {
		var text string
		var tokens []corpus.Token
		for field := range strings.FieldsSeq(s) {
			parts := strings.Split(field, "/")
			token := corpus.Token{Span: corpus.Span{Start: len(text), End: len(text) + len(parts[0])}}
			for tag := range strings.SplitSeq(parts[1], "+") {
				token.Analyses = append(token.Analyses, corpus.Analysis{POS: tag, Lemma: parts[2*(len(parts)-2)]})
			}
			text, tokens = text+parts[0]+" ", append(tokens, token)
		}
		must(0, b.Add(corpus.Pair{Src: text, Tgt: text}, tokens, tokens))
	}
	return b.Bitext()
}

func texts(phrases []term.Phrase) []string {
	var all []string
	for _, p := range phrases {
		all = append(all, p.Text)
	}
	return all
}

// translate returns the translations of one term.
func translate(t testing.TB, c *term.Corpus, m term.Translator, text string) []term.Translation {
	return must(m.Translate(t.Context(), c, []term.Phrase{c.Src().Lookup(text)}))[0].Translations
}

func best(translations []term.Translation) string {
	if len(translations) == 0 {
		return ""
	}
	return translations[0].Text
}

// planted is the terms of a made-up corpus.
func planted() map[string]string {
	return map[string]string{
		"pressure valve": "soupape de pression", "safety belt": "ceinture de sécurité",
		"rate of flow": "débit volumique", "spare wheel": "roue de secours",
	}
}

// madeUp returns n linked rows of nonsense words. Every other one holds the
// planted term of its quarter.
func madeUp(n int) []string {
	terms := [][3]string{
		{"pressure valve", "soupape de pression", "0-2 1-0"}, {"safety belt", "ceinture de sécurité", "0-2 1-0"},
		{"rate of flow", "débit volumique", "0-0 2-1"}, {"spare wheel", "roue de secours", "0-2 1-0"},
	}
	r := rand.New(rand.NewPCG(3, 4))
	rows := make([]string, n)
	for i := range rows {
		var src, tgt, links []string
		add := func(s, t, linked string) {
			for link := range strings.FieldsSeq(linked) {
				links = append(links, fmt.Sprintf("%d-%d", len(src)+int(link[0]-'0'), len(tgt)+int(link[2]-'0')))
			}
			src, tgt = append(src, strings.Fields(s)...), append(tgt, strings.Fields(t)...)
		}
		for k := range 4 {
			function := [][2]string{{"the", "le"}, {"in", "de"}, {"and", "et"}, {"a", "la"}, {"of", "du"}}[r.IntN(5)]
			add(function[0], function[1], "0-0")
			if word := strings.Map(func(r rune) rune { return r - '0' + 'k' }, fmt.Sprint(100+r.IntN(10*n))); i%2 == 0 && k == i/8%4 {
				add(terms[4*i/n][0], terms[4*i/n][1], terms[4*i/n][2])
			} else {
				add("sa"+word, "to"+word+"e", "0-0")
			}
		}
		rows[i] = strings.Join(src, " ") + " . | " + strings.Join(tgt, " ") + " . | " + strings.Join(links, " ")
	}
	return rows
}
