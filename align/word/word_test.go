package word

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/hmm"
)

// eachAligner runs a test on every aligner. most is its highest error rate on invented text.
func eachAligner(t *testing.T, progress func(done, total int), test func(t *testing.T, a Aligner, most float64)) {
	training, _ := invented(99, 600)
	dictionary := extract.NewTable([]extract.Entry{{Src: "a", Tgt: "b"}, {Src: "a b", Tgt: "c a"}, {Src: "c", Tgt: "unseen"}})
	resources := Resources{Phrases: []string{"a b", "b c a", ""}, FunctionWords: map[string]string{"c": "x"}, Suffixes: [][]string{{"", "s"}}}
	for _, c := range []struct {
		name string
		Aligner
		most float64
	}{
		{"hmm", HMM{Progress: progress}, 0.01},
		{"hmm with a lexicon", HMM{Lexicon: dictionary, Progress: progress}, 0.01},
		{"model", must(HMM{}.Train(t.Context(), bitextOf(training))), 0.02},
		{"zero model", new(Model), 1},
		{"ibm1", IBM1{Progress: progress}, 0.06},
		{"ibm2", IBM2{Progress: progress}, 0.06},
		{"competitive", Competitive{Progress: progress}, 0.05},
		{"dagan", Dagan{Progress: progress}, 0.35},
		{"linkoping", Linkoping{Progress: progress}, 0.06},
		{"linkoping with resources", Linkoping{Src: resources, Tgt: resources, MinPhraseCount: 2, Progress: progress}, 0.1},
		{"uppsala", Uppsala{Progress: progress}, 0.06},
		{"uppsala with resources", Uppsala{Src: resources, Tgt: resources, Lexicon: dictionary, MinPhraseCount: 5, Progress: progress}, 0.1},
	} {
		t.Run(c.name, func(t *testing.T) { test(t, c.Aligner, c.most) })
	}
}

func checkLinks(t rapid.TB, b *corpus.Bitext, links [][]corpus.Link) {
	t.Helper()
	if len(links) != b.Len() {
		t.Fatalf("%d lists of links for %d pairs", len(links), b.Len())
	}
	for p, list := range links {
		src, tgt := words(b, p)
		outside := func(l corpus.Link) bool { return l.Src < 0 || l.Tgt < 0 || l.Src >= len(src) || l.Tgt >= len(tgt) }
		if slices.ContainsFunc(list, outside) || !slices.Equal(list, tidy(slices.Clone(list))) {
			t.Fatalf("pair %d of %d and %d tokens has links %s", p, len(src), len(tgt), show(list))
		}
	}
}

func TestAnyCorpusGivesOneSortedListAPair(t *testing.T) {
	tokens := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("a b c A . 12 houses house housesitter sitter 語 \u0301 \xff")), 0, 7)
	pair := rapid.Custom(func(t *rapid.T) corpus.Pair {
		return corpus.Pair{Src: strings.Join(tokens.Draw(t, "src"), " "), Tgt: strings.Join(tokens.Draw(t, "tgt"), " ")}
	})
	eachAligner(t, nil, func(t *testing.T, a Aligner, _ float64) {
		rapid.Check(t, func(rt *rapid.T) {
			b := bitextOf(rapid.SliceOfN(pair, 0, 12).Draw(rt, "pairs"))
			checkLinks(rt, b, must(a.Align(t.Context(), b)))
		})
	})
}

func TestInventedTextOnAnyNumberOfCores(t *testing.T) {
	pairs, truth := invented(1, 600)
	b := bitextOf(pairs)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	eachAligner(t, nil, func(t *testing.T, a Aligner, most float64) {
		runtime.GOMAXPROCS(1)
		one := must(a.Align(t.Context(), b))
		if got := errorRate(truth, one); got > most {
			t.Errorf("error rate %.3f, want at most %v", got, most)
		}
		runtime.GOMAXPROCS(5)
		if diff := cmp.Diff(one, must(a.Align(t.Context(), b))); diff != "" {
			t.Errorf("one core and five differ:\n%s", diff)
		}
	})
}

func TestLongPairs(t *testing.T) {
	pairs, truth := invented(2, 500)
	var long corpus.Pair
	var want []corpus.Link
	var end corpus.Link
	for p := 0; end.Src < 1500; p++ {
		for _, l := range truth[p] {
			want = append(want, corpus.Link{Src: end.Src + l.Src, Tgt: end.Tgt + l.Tgt})
		}
		long.Src, long.Tgt = long.Src+" "+pairs[p].Src, long.Tgt+" "+pairs[p].Tgt
		end = corpus.Link{Src: len(strings.Fields(long.Src)), Tgt: len(strings.Fields(long.Tgt))}
	}
	b := bitextOf(append([]corpus.Pair{long, {Src: strings.Repeat("a ", MaxTokens+1), Tgt: "a"}}, pairs...))
	eachAligner(t, nil, func(t *testing.T, a Aligner, most float64) {
		links := must(a.Align(t.Context(), b))
		checkLinks(t, b, links)
		// Only the default is built to follow the order of so many words.
		if got := errorRate([][]corpus.Link{want}, links); most <= 0.02 && got > 0.05 {
			t.Errorf("error rate %.3f in a pair of %v tokens", got, end)
		}
	})
}

func TestProgressAndCancelling(t *testing.T) {
	pairs, _ := invented(3, 50)
	var reports [][2]int
	eachAligner(t, func(done, total int) { reports = append(reports, [2]int{done, total}) }, func(t *testing.T, a Aligner, _ float64) {
		reports = nil
		must(a.Align(t.Context(), bitextOf(pairs)))
		if _, silent := a.(*Model); !silent {
			last := reports[len(reports)-1]
			if last[0] != last[1] || !slices.IsSortedFunc(reports, func(a, b [2]int) int { return a[0] - b[0] }) {
				t.Errorf("progress %v", reports)
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if links, err := a.Align(ctx, bitextOf(pairs)); links != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled: %d lists, %v", len(links), err)
		}
	})
}

func TestTheLimitIsExact(t *testing.T) {
	if !hmm.Fits(MaxTokens, MaxTokens) || hmm.Fits(1, MaxTokens+1) {
		t.Errorf("MaxTokens is %d, but the engine takes %d", MaxTokens, hmm.MaxTokens)
	}
}
