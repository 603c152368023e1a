package segment

import (
	"iter"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
)

// Fields returns a Segmenter that cuts at white space only, for text that is
// tokenised already.
func Fields() Segmenter { return fields{} }

type fields struct{}

func (fields) Segment(text string) iter.Seq[corpus.Span] {
	return func(yield func(corpus.Span) bool) {
		start := 0
		for i := 0; i < len(text); {
			r, size := rune(text[i]), 1
			if r > ' ' && r < utf8.RuneSelf {
				i++
				continue
			}
			if r >= utf8.RuneSelf {
				r, size = utf8.DecodeRuneInString(text[i:])
			}
			if r == ' ' || unicode.IsSpace(r) {
				if start < i && !yield(corpus.Span{Start: start, End: i}) {
					return
				}
				start = i + size
			}
			i += size
		}
		if start < len(text) {
			yield(corpus.Span{Start: start, End: len(text)})
		}
	}
}
