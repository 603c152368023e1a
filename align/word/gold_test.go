package word_test

import (
	"io"
	"slices"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/segment"
)

func pairsOf(src, tgt []string) []corpus.Pair {
	pairs := make([]corpus.Pair, len(src))
	for k := range pairs {
		pairs[k] = corpus.Pair{Src: src[k], Tgt: tgt[k]}
	}
	return pairs
}

func goldPairs(t *testing.T, set string) []corpus.Pair {
	return pairsOf(gold.Lines(t, "word", set, "text.src"), gold.Lines(t, "word", set, "text.tgt"))
}

// checkAER aligns the pairs, which start with the gold pairs of a set.
func checkAER(t *testing.T, a word.Aligner, set string, pairs []corpus.Pair, most float64) {
	t.Helper()
	links := must(a.Align(t.Context(), tokenized(pairs)))
	score := must(gold.ReadFile(gold.Path(t, "word", set, "gold.txt"), func(r io.Reader) (s eval.LinkScore, _ error) {
		for g, err := range word.ReadPharaoh(r) {
			s, links = s.Add(eval.Links(must(g, err), links[0])), links[1:]
		}
		return s, nil
	}))
	t.Logf("%T on %s: %v", a, set, score)
	if 100*score.AER() > most {
		t.Errorf("want an AER of at most %v%%", most)
	}
}

func TestDefaultOnGold(t *testing.T) {
	for set, most := range map[string]float64{
		"enfr-10k": 4.9, "enfr-100k": 4.4, "roen": 26.9, "encs": 13.6, "ensv": 20.6, "xlwa-hu": 26.5, "zhen": 20.9,
	} {
		if set != "enfr-100k" || !testing.Short() {
			checkAER(t, word.HMM{}, set, goldPairs(t, set), most)
		}
	}
}

func TestLexiconOnGold(t *testing.T) {
	dictionary := must(gold.ReadFile(gold.Path(t, "dict", "zh-en.tsv"), func(r io.Reader) (*extract.Table, error) {
		table, _, err := extract.ReadTable(r, language.Und, language.Und)
		return table, err
	}))
	checkAER(t, word.HMM{Lexicon: dictionary}, "zhen", goldPairs(t, "zhen"), 16.5)
}

func TestModelOnUnseenGold(t *testing.T) {
	pairs := goldPairs(t, "enfr-10k")
	checkAER(t, must(word.HMM{}.Train(t.Context(), tokenized(pairs[447:]))), "enfr-10k", pairs[:447], 5.1)
}

func TestPublishedMethodsOnGold(t *testing.T) {
	pairs := goldPairs(t, "encs")
	checkAER(t, word.IBM1{}, "encs", pairs, 40.5)
	checkAER(t, word.IBM2{}, "encs", pairs, 45.5)
	checkAER(t, word.Competitive{}, "encs", pairs, 39)
	checkAER(t, word.Dagan{}, "encs", pairs, 60.5)
	checkAER(t, word.Linkoping{}, "encs", pairs, 41)
	checkAER(t, word.Uppsala{}, "encs", pairs, 37.5)
}

func TestScoresOnNews(t *testing.T) {
	english := gold.Lines(t, "scale", "ntrex.en")
	for _, lang := range []string{"de", "hi", "ja"} {
		pairs := pairsOf(gold.Lines(t, "scale", "ntrex."+lang), english)
		// Every twentieth pair gets the target of another.
		for k, p := range slices.Clone(pairs) {
			if k%20 == 0 {
				pairs[(k+1000)%2000].Tgt = p.Tgt
			}
		}
		b := must(segment.Bitext(corpus.Stream(pairs), segment.Words(language.Make(lang)), segment.Words(language.English)))
		passed, failed := 0, 0
		for k, r := range must(word.HMM{}.Results(t.Context(), b)) {
			switch good := r.Score >= word.MinScore; {
			case k%20 == 0 && good:
				passed++
			case k%20 != 0 && !good:
				failed++
			}
		}
		t.Logf("%s: %d of 100 shuffled pairs pass, and %d of 1897 true ones fail", lang, passed, failed)
		if passed > 4 || failed > 19 {
			t.Error("want at most 4 and 19")
		}
	}
}

func TestScoresOnTwoHundredPairs(t *testing.T) {
	for _, set := range []string{"enfr-10k", "roen", "encs", "ensv", "xlwa-hu", "zhen"} {
		all := goldPairs(t, set)
		pairs := slices.Clone(all[:200])
		for k := 1; k < 200; k += 2 {
			pairs[k].Tgt = all[(k+74)%200].Tgt
		}
		wrong := 0
		for k, r := range must(word.HMM{}.Results(t.Context(), tokenized(pairs))) {
			if (r.Score >= word.MinScore) != (k%2 == 0) {
				wrong++
			}
		}
		t.Logf("%s: %d of 100 true and 100 shuffled pairs are misjudged", set, wrong)
		if wrong > 16 {
			t.Error("want at most 16")
		}
	}
}
