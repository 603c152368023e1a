package morph_test

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/segment/morph"
)

func stream(sentences []morph.Sentence) iter.Seq2[morph.Sentence, error] {
	return func(yield func(morph.Sentence, error) bool) {
		for i := 0; i < len(sentences) && yield(sentences[i], nil); {
			i++
		}
	}
}

func readGold(t testing.TB, path string) []morph.Sentence {
	t.Helper()
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	var all []morph.Sentence
	for s, err := range morph.ReadCoNLLU(f) {
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		all = append(all, s)
	}
	return all
}

// mostFrequentTag gives a known word its commonest tag, and others the commonest of all.
func mostFrequentTag(train []morph.Sentence) morph.Analyzer {
	counts, best := map[[2]string]int{}, map[string]string{}
	for _, s := range train {
		for _, t := range s.Tokens {
			for _, form := range []string{t.Form, ""} {
				pos := t.Analyses[0].POS
				if counts[[2]string{form, pos}]++; counts[[2]string{form, pos}] > counts[[2]string{form, best[form]}] {
					best[form] = pos
				}
			}
		}
	}
	return morph.AnalyzerFunc(func(tokens []corpus.Token) {
		for i, t := range tokens {
			pos, ok := best[t.Form]
			if !ok {
				pos = best[""]
			}
			tokens[i].Analyses = []corpus.Analysis{{Lemma: t.Form, POS: pos}}
		}
	})
}

type accuracy struct{ tags, lemmas, total float64 }

func (a *accuracy) add(analyzer morph.Analyzer, test []morph.Sentence) {
	for _, s := range test {
		tokens := slices.Clone(s.Tokens)
		for i := range tokens {
			tokens[i].Analyses = nil
		}
		analyzer.Analyze(tokens)
		for i, t := range tokens {
			if a.total++; t.Analyses[0].POS == s.Tokens[i].Analyses[0].POS {
				a.tags++
			}
			if strings.EqualFold(morph.Lemma(t), morph.Lemma(s.Tokens[i])) {
				a.lemmas++
			}
		}
	}
}

// Each fifth of a treebank is held out in turn.
func TestTaggerAccuracy(t *testing.T) {
	for _, set := range []struct {
		file  string
		floor float64
	}{{"pud/en.conllu", 90}, {"pud/sv.conllu", 90}, {"it_pud-first100.conllu", 80}, {"ar_pud-first100.conllu", 70}} {
		all := readGold(t, gold.Path(t, "formats", "conllu", set.file))
		var baseline, start, brill accuracy
		for fold := range 5 {
			lo, hi := fold*len(all)/5, (fold+1)*len(all)/5
			train, test := slices.Concat(all[:lo], all[hi:]), all[lo:hi]
			baseline.add(mostFrequentTag(train), test)
			for method, score := range map[int]*accuracy{-1: &start, 0: &brill} {
				tagger, err := morph.Brill{MaxRules: method}.Train(t.Context(), stream(train))
				if err != nil {
					t.Fatal(err)
				}
				score.add(tagger, test)
			}
		}
		percent := func(n float64) float64 { return 100 * n / brill.total }
		t.Logf("%s, %.0f words: most frequent tag %.1f, no rules %.1f, Brill %.1f; form as lemma %.1f, lemmas %.1f", set.file, brill.total,
			percent(baseline.tags), percent(start.tags), percent(brill.tags), percent(baseline.lemmas), percent(brill.lemmas))
		if percent(brill.tags) < set.floor || brill.tags <= start.tags || start.tags <= baseline.tags || brill.lemmas <= baseline.lemmas {
			t.Errorf("%s: want at least %v, and each step better than the last", set.file, set.floor)
		}
	}
}

func TestTreebankSpans(t *testing.T) {
	files, _ := filepath.Glob(gold.Path(t, "formats", "conllu", "*.conllu"))
	if len(files) == 0 {
		t.Fatal("no treebanks")
	}
	for _, file := range files {
		data, _ := os.ReadFile(file)
		sentences := readGold(t, file)
		if len(sentences) != 100 {
			t.Errorf("%s has %d sentences, want 100", file, len(sentences))
		}
		for _, s := range sentences {
			if !strings.Contains(string(data), "# text = "+s.Text+"\n") {
				t.Errorf("%s: sentence %s is not its text comment: %q", file, s.ID, s.Text)
			}
		}
	}
}

func TestUnitexDictionaries(t *testing.T) {
	for file, want := range map[string]int{
		"delacf_en_sample-dlcf.dic": 33, "delacf_fr_sample-dlcf.dic": 108, "delaf_fr_motsGramf-.dic": 609,
		"delaf_mg_DEMA-INVflx.dic": 56, "mg-free-DEMA-VSflx.dic": 11314, "pl-sample-dlcf.dic": 486,
		// These list lemmas for inflection, and are no DELAF files.
		"delac_en_sample-dlc.dic": 0, "delas_fr_Adj.dic": 0, "delas_fr_Noms.dic": 0, "delas_fr_Verbes.dic": 0, "delas_mg_free-DEMA-VS.dic": 0,
	} {
		d, err := gold.ReadFile(gold.Path(t, "formats", "dela", file), morph.ReadDELAF)
		switch {
		case want == 0:
			if err == nil || !strings.Contains(err.Error(), "line 1,") || !strings.Contains(err.Error(), "DELAS") {
				t.Errorf("%s: error %v, want one that names line 1 and DELAS", file, err)
			}
		case err != nil:
			t.Errorf("%s: %v", file, err)
		case d.Len() != want:
			t.Errorf("%s has %d entries, want %d", file, d.Len(), want)
		}
	}
}

func BenchmarkTagger(b *testing.B) {
	sentences := readGold(b, gold.Path(b, "formats", "conllu", "pud", "en.conllu"))
	var tagger *morph.Tagger
	b.Run("train", func(b *testing.B) {
		for b.Loop() {
			tagger, _ = morph.Brill{}.Train(b.Context(), stream(sentences))
		}
	})
	b.Run("tag", func(b *testing.B) {
		words := 0
		for b.Loop() {
			for _, s := range sentences {
				tagger.Analyze(s.Tokens)
				words += len(s.Tokens)
			}
		}
		b.ReportMetric(float64(words)/b.Elapsed().Seconds(), "words/s")
	})
}
