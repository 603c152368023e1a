package word

import (
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/hmm"
)

// HMM is the default aligner.
type HMM struct {
	// Lexicon, if not nil, gives translations that are likely before any is seen.
	Lexicon extract.Lexicon
	// Progress, if not nil, is told of the work done.
	Progress func(done, total int)
}

// Align implements [Aligner].
func (a HMM) Align(ctx context.Context, b *corpus.Bitext) ([][]corpus.Link, error) {
	links := make([][]corpus.Link, b.Len())
	_, err := hmm.Train(ctx, b, func(pair int, r *hmm.Result) { links[pair] = slices.Clone(r.Links) })
	if err != nil {
		return nil, err
	}
	return links, nil
}
