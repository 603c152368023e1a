package concord_test

import (
	"iter"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/concord/fuzzy"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
)

func dataPairs(t testing.TB, folder, srcName, tgtName string) iter.Seq2[corpus.Pair, error] {
	src, tgt := gold.Lines(t, folder, srcName), gold.Lines(t, folder, tgtName)
	pairs := make([]corpus.Pair, len(src))
	for i := range pairs {
		pairs[i] = corpus.Pair{Src: src[i], Tgt: tgt[i]}
	}
	return corpus.Stream(pairs)
}

func BenchmarkHansard(b *testing.B) {
	ctx, pairs := b.Context(), dataPairs(b, "scale", "hansard.en.gz", "hansard.fr.gz")
	phrases, sentences := gold.Lines(b, "scale", "hansard.phrases"), gold.Lines(b, "scale", "hansard.queries")
	ix, err := concord.Indexer{Tokenized: true}.IndexPairs(ctx, pairs)
	check(b, err)
	name := filepath.Join(b.TempDir(), "hansard.idx")
	check(b, ix.Save(name))

	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			_, err := concord.Indexer{Tokenized: true}.IndexPairs(ctx, pairs)
			check(b, err)
		}
	})
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			_, err := concord.LoadIndex(name)
			check(b, err)
		}
	})
	// Each phrase is asked once of a newly loaded index, so nothing is cached for it.
	b.Run("first-page", func(b *testing.B) {
		best := slices.Repeat([]time.Duration{time.Hour}, len(phrases))
		for b.Loop() {
			b.StopTimer()
			ix, err := concord.LoadIndex(name)
			check(b, err)
			b.StartTimer()
			for i, phrase := range phrases {
				start := time.Now()
				_, err := search(b, ix, concord.Query{Text: phrase}).Page(ctx, concord.ByPair, 0, 20)
				best[i] = min(best[i], time.Since(start))
				check(b, err)
			}
		}
		slices.Sort(best)
		b.ReportMetric(float64(best[len(best)/2].Microseconds()), "median-µs")
		b.ReportMetric(float64(best[len(best)-1].Microseconds()), "slowest-µs")
	})
	b.Run("all-hits", func(b *testing.B) {
		for b.Loop() {
			for _, phrase := range phrases {
				for _, err := range search(b, ix, concord.Query{Text: phrase}).Hits(ctx, concord.ByPair) {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
		}
	})
	b.Run("fuzzy-50", func(b *testing.B) {
		for b.Loop() {
			for _, text := range sentences {
				_, err := fuzzy.Matcher{MinPercent: 50}.Match(ctx, ix, text)
				check(b, err)
			}
		}
	})
}
