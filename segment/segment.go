// Package segment cuts text into paragraphs, lines, sentences and words, in any
// script and in linear time. Use [Split] with [Sentences] to make a document ready
// for an aligner, and [Bitext] with [Words] to make aligned pairs ready for word
// alignment, lexicons and search. Pieces are spans of the caller's own text.
//
// Sentences are found by rules, by lists of abbreviations for some seventy languages,
// and by what the text itself shows, after Kiss and Strunk, "Unsupervised
// Multilingual Sentence Boundary Detection" (2006). Thai is cut into the clusters
// of Theeramunkong and others, "Character Cluster Based Thai Information
// Retrieval" (2000).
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
