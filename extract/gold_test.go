package extract_test

import (
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/segment"
)

func tokenized(src, tgt []string, words segment.Segmenter) *corpus.Bitext {
	pairs := make([]corpus.Pair, len(src))
	for i := range pairs {
		pairs[i] = corpus.Pair{Src: src[i], Tgt: tgt[i]}
	}
	return must(segment.Bitext(corpus.Stream(pairs), words, words))
}

func linked(b *corpus.Bitext) *extract.Table {
	return must(extract.Linked{}.Extract(background, b, must(word.HMM{}.Align(background, b))))
}

func checkFirstRight(t *testing.T, name string, table *extract.Table, reference gold.Dictionary, tokens []string, floors [2]float64) {
	t.Helper()
	frequent, rare := reference.FirstRight(tokens, func(word string) string {
		if entries := table.Lookup(word); len(entries) > 0 {
			return entries[0].Tgt
		}
		return ""
	})
	t.Logf("%s: %.1f for frequent words, %.1f for rare ones", name, frequent, rare)
	if frequent < floors[0] || rare < floors[1] {
		t.Errorf("%s: want at least %v", name, floors)
	}
}

func TestFirstTranslations(t *testing.T) {
	for set, floors := range map[string]struct{ linked, association, cascade [2]float64 }{
		"enfr-10k": {[2]float64{83, 88}, [2]float64{79.5, 70}, [2]float64{79, 77}},
		"lex-ende": {[2]float64{73, 82.5}, [2]float64{69, 70}, [2]float64{67.5, 70}},
	} {
		src := gold.Lines(t, "word", set, "text.src")
		b, tokens := tokenized(src, gold.Lines(t, "word", set, "text.tgt"), segment.Fields()), strings.Fields(strings.Join(src, " "))
		reference := must(gold.ReadFile(gold.Path(t, "word", set, "dict.tsv"), gold.ReadDictionary))
		checkFirstRight(t, set+", links", linked(b), reference, tokens, floors.linked)
		checkFirstRight(t, set+", association", must(extract.Association{}.Extract(background, b)), reference, tokens, floors.association)
		checkFirstRight(t, set+", cascade", must(extract.Cascade{}.Extract(background, b)), reference, tokens, floors.cascade)
	}
}

// Single characters are right for 32% and 10%.
func TestChineseWordsFromRawText(t *testing.T) {
	en := gold.Lines(t, "scale", "ntrex.en")
	b := tokenized(en, gold.Lines(t, "scale", "ntrex.zh"), segment.Words(language.Und))
	reference := must(gold.ReadFile(gold.Path(t, "dict", "zh-en.tsv"), gold.ReadDictionary)).Reverse()
	tokens := strings.FieldsFunc(strings.Join(en, " "), func(r rune) bool { return !unicode.IsLetter(r) })
	checkFirstRight(t, "news", linked(b), reference, tokens, [2]float64{48, 14})
}

// The lexicons are learnt from 2,000 pairs, and tested on the rest.
func TestBiBLERanksTheMethods(t *testing.T) {
	src, tgt := gold.Lines(t, "word", "enfr-10k", "text.src"), gold.Lines(t, "word", "enfr-10k", "text.tgt")
	b, heldOut := tokenized(src[:2000], tgt[:2000], segment.Fields()), tokenized(src[2000:], tgt[2000:], segment.Fields())
	precision := func(table *extract.Table) float64 { return eval.BiBLE(heldOut, table, 1).Precision(1) }
	association, cascade := precision(must(extract.Association{}.Extract(background, b))), precision(must(extract.Cascade{}.Extract(background, b)))
	links := precision(linked(b))
	t.Logf("association %.3f, cascade %.3f, links %.3f", association, cascade, links)
	if association >= cascade || cascade >= links {
		t.Error("want each better than the last")
	}
}

func BenchmarkLinked(b *testing.B) {
	for _, c := range [][2]string{{"hansard.en.gz", "hansard.fr.gz"}, {"kyoto.en.gz", "kyoto.ja.gz"}} {
		b.Run(c[1], func(b *testing.B) {
			text := tokenized(gold.Lines(b, "scale", c[0])[:20_000], gold.Lines(b, "scale", c[1])[:20_000], segment.Words(language.Und))
			links := must(word.HMM{}.Align(background, text))
			for b.Loop() {
				must(extract.Linked{}.Extract(background, text, links))
			}
		})
	}
}
