// Package brown aligns sentences by their lengths in words, as in Brown, Lai
// and Mercer, "Aligning Sentences in Parallel Corpora" (1991).
//
// Use it, like package galechurch, on complete and close translations. It learns
// its parameters from the texts, and takes paragraph breaks as evidence without
// requiring them to agree. Beads are 1:1, 1:0, 0:1, 2:1 and 1:2.
//
// The logarithm of the ratio of a bead's lengths is normal, and other lengths
// follow each text's own distribution. Unlike in the paper, parameters are
// estimated from the best alignment and not from all, and the texts are not
// first cut at markup.
package brown

import (
	"cmp"
	"context"
	"errors"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/lattice"
	"github.com/bitext/bitext/internal/length"
	"github.com/bitext/bitext/internal/par"
)

// An Aligner is an [align.Aligner] that compares numbers of words.
type Aligner struct {
	// Iterations is the number of times that the texts are aligned, with the
	// parameters estimated anew between. 0 means 3. The first time uses the
	// published ones, but the texts' own ratio of lengths.
	Iterations int
}

// width is how far from the last alignment a search starts, in sentences.
const width = 8

// Align implements [align.Aligner].
func (a Aligner) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	if err := align.Check(src, tgt); err != nil {
		return nil, err
	}
	if a.Iterations < 0 {
		return nil, errors.New("brown: Iterations must not be negative")
	}
	var x, y side
	par.Both(func() { x = newSide(ctx, src) }, func() { y = newSide(ctx, tgt) })
	m := newModel(x, y)
	lengths := length.Of(src, tgt)
	path, err := lengths.Search(ctx, m.lattice(), lattice.Node{}, lengths.End())
	for n := 1; n < cmp.Or(a.Iterations, 3) && err == nil; n++ {
		m.estimate(path)
		path, err = m.lattice().Search(ctx, path, width)
	}
	if err != nil {
		return nil, err
	}
	return m.lattice().Beads(ctx, path)
}
