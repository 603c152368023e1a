// Package segment cuts text into paragraphs, lines, sentences and words.
package segment

import (
	"iter"

	"github.com/bitext/bitext/corpus"
)

// A Segmenter cuts text into pieces. The pieces are in order, disjoint and not
// empty, neither start nor end with white space, and together hold every
// character of the text that is not white space. A Segmenter is safe for
// concurrent use.
type Segmenter interface {
	Segment(text string) iter.Seq[corpus.Span]
}

// Bitext tokenises a stream of pairs. It stops at the stream's first error.
func Bitext(pairs iter.Seq2[corpus.Pair, error], src, tgt Segmenter) (*corpus.Bitext, error) {
	var b corpus.Builder
	if err := b.AddAll(pairs, src.Segment, tgt.Segment); err != nil {
		return nil, err
	}
	return b.Bitext(), nil
}
