// Package uax29 times package segment beside github.com/clipperhouse/uax29. It
// is a module of its own, so that the library does not depend on its peer.
//
//	cd internal/bench/uax29 && go test -bench .
package uax29

import (
	"testing"
	"time"

	"github.com/clipperhouse/uax29/v2/sentences"
	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/segment"
)

func BenchmarkSentences(b *testing.B) {
	compare(b, segment.Sentences, func(text string) (n int) {
		for it := sentences.FromString(text); it.Next(); {
			n++
		}
		return n
	})
}

func BenchmarkWords(b *testing.B) {
	compare(b, segment.Words, func(text string) (n int) {
		for it := words.FromString(text); it.Next(); {
			n++
		}
		return n
	})
}

// compare times both libraries in turn on running text in each language. It
// reports their best runs, which other work on the machine disturbs least.
func compare(b *testing.B, segmenter func(language.Tag) segment.Segmenter, peer func(string) int) {
	texts, err := gold.ReadSplitTexts(gold.Path(b, "split"))
	if err != nil {
		b.Fatal(err)
	}
	for _, t := range texts {
		s := segmenter(language.MustParse(t.Lang))
		own := func(text string) (n int) {
			for range s.Segment(text) {
				n++
			}
			return n
		}
		b.Run(t.Lang, func(b *testing.B) {
			var speeds [2]float64
			for b.Loop() {
				for i, count := range []func(string) int{own, peer} {
					start := time.Now()
					if count(t.Text) == 0 {
						b.Fatal("no pieces")
					}
					speeds[i] = max(speeds[i], float64(len(t.Text))/1e6/time.Since(start).Seconds())
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(speeds[0], "bitext-MB/s")
			b.ReportMetric(speeds[1], "uax29-MB/s")
			b.ReportMetric(speeds[0]/speeds[1], "times")
		})
	}
}
