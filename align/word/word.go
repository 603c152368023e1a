package word

import (
	"context"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/hmm"
)

// An Aligner links the tokens of each pair of a corpus.
type Aligner interface {
	// Align returns one list of links for each pair of b, sorted by source
	// position and then by target position. The list is empty for a pair with an
	// empty side or with more than [MaxTokens] tokens on a side.
	Align(ctx context.Context, b *corpus.Bitext) ([][]corpus.Link, error)
}

// MaxTokens is the most tokens that a side of a pair may have and be aligned.
// The work on a pair grows with the product of its lengths, so split longer
// text into sentences first.
const MaxTokens = 2000

// words returns the sides of a pair, or nothing if it cannot be aligned.
func words(b *corpus.Bitext, pair int) (src, tgt []corpus.WordID) {
	src, tgt = b.Src().Words(pair), b.Tgt().Words(pair)
	if !hmm.Fits(len(src), len(tgt)) {
		return nil, nil
	}
	return src, tgt
}
