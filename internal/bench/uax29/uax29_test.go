// Package uax29 times package segment beside github.com/clipperhouse/uax29. It
// is a module of its own, so that the library does not depend on its peer.
//
//	cd internal/bench/uax29 && go test -bench .
package uax29

import (
	"os"
	"strings"
	"testing"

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

// compare times both libraries on the running text of several scripts.
func compare(b *testing.B, segmenter func(language.Tag) segment.Segmenter, peer func(string) int) {
	for _, code := range []string{"en", "de", "fr", "pl", "ru", "ar", "hi", "zh", "ja", "ko"} {
		text, s := runningText(b, code), segmenter(language.MustParse(code))
		run := func(name string, count func(string) int) {
			b.Run(code+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if count(text) == 0 {
						b.Fatal("no pieces")
					}
				}
			})
		}
		run("bitext", func(text string) (n int) {
			for range s.Segment(text) {
				n++
			}
			return n
		})
		run("uax29", peer)
	}
}

// runningText joins the sentences of each paragraph of a gold file.
func runningText(b *testing.B, code string) string {
	data, err := os.ReadFile(gold.Path(b, "split", code+".txt"))
	if err != nil {
		b.Fatal(err)
	}
	glue := " "
	if code == "zh" || code == "ja" {
		glue = ""
	}
	return strings.NewReplacer("\n\n", "\n\n", "\n", glue).Replace(string(data))
}
