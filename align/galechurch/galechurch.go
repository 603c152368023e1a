// Package galechurch aligns sentences by their lengths in characters, as in
// Gale and Church, "A Program for Aligning Sentences in Bilingual Corpora"
// (1993).
//
// It is the fastest aligner and needs no shared words or alphabet. Use it on
// complete, close translations. It is easily misled by omissions and by runs of
// sentences of one length.
//
// Costs follow the authors' program, which scales a difference by the mean of
// the two lengths where the paper prints the source's. The search keeps to a
// band, which passes through runs of sentences whose lengths match unmistakably
// and widens where the path needs it, so time is about linear in the length of
// the texts. Beads are 1:1, 1:0, 0:1, 2:1, 1:2 and 2:2.
package galechurch

import (
	"cmp"
	"context"
	"fmt"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/lattice"
	"github.com/bitext/bitext/internal/length"
)

// An Aligner is an [align.Aligner] that compares lengths.
//
// If both documents have blocks, these are hard regions, which no bead crosses.
// Equally many blocks are paired in order, unless their lengths show a shift.
// Otherwise the blocks are aligned first, and regions end where that is sure.
type Aligner struct {
	// Ratio is the expected number of target characters per source character.
	// The default is the published 1, or the texts' own ratio if one is over a
	// quarter longer than the other, as English is than Chinese.
	Ratio float64
	// Variance is the variance of the target's length per source character.
	// The default is the published 6.8, scaled to suit Ratio.
	Variance float64
	// IgnoreBlocks aligns the documents as one region.
	IgnoreBlocks bool
}

// Align implements [align.Aligner].
func (a Aligner) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	if err := align.Check(src, tgt); err != nil {
		return nil, err
	}
	if !plausible(a.Ratio) || !plausible(a.Variance) {
		return nil, fmt.Errorf("galechurch: Ratio is %v and Variance %v, but each must be 0, or from 0.0001 to 10000", a.Ratio, a.Variance)
	}
	lengths := length.Of(src, tgt)
	m := a.model(lengths.Ratio())
	cuts := lattice.Path{{}, lengths.End()}
	if !a.IgnoreBlocks && len(src.Blocks) > 1 && len(tgt.Blocks) > 1 {
		var err error
		if cuts, err = regions(ctx, m, lengths, blockStarts(src), blockStarts(tgt)); err != nil {
			return nil, err
		}
	}
	model := m.Lattice(lengths, length.Steps())
	beads := make(corpus.Alignment, 0, len(src.Sentences))
	for k, to := range cuts[1:] {
		part, err := between(ctx, model, lengths, cuts[k], to)
		if err != nil {
			return nil, err
		}
		beads = append(beads, part...)
	}
	return beads, nil
}

func plausible(v float64) bool { return v == 0 || v >= 1e-4 && v <= 1e4 }

// model returns the parameters for texts with the given ratio of lengths.
func (a Aligner) model(ratio float64) length.Model {
	if ratio >= 0.8 && ratio <= 1.25 {
		ratio = 1
	}
	m := length.NewModel(cmp.Or(a.Ratio, ratio))
	m.Variance = cmp.Or(a.Variance, m.Variance)
	return m
}

func between(ctx context.Context, model lattice.Model, l length.Lengths, from, to lattice.Node) (corpus.Alignment, error) {
	path, err := l.Search(ctx, model, from, to)
	if err != nil {
		return nil, err
	}
	return model.Beads(ctx, path)
}
