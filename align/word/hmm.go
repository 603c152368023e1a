package word

import (
	"context"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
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
	return IBM1{Symmetrize: Intersection, Progress: a.Progress}.Align(ctx, b)
}
