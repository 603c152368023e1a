// Package kvec maps two texts by words that occur in the same parts of both, as
// in Fung and Church, "K-vec: A New Approach for Aligning Parallel Texts" (1994).
//
// It needs no sentences, no shared alphabet and no dictionary, and learns a
// small lexicon as it goes. Use it on unrelated languages, with texts of a few
// thousand words or more. It is easily misled by long omissions, which package
// dkvec bears better.
//
// Both texts are cut into K pieces, and each word gets a vector that says which
// pieces hold it. Words whose vectors agree significantly are paired, and their
// occurrences are the dots of a plot. The paper stops there. This package goes
// on to find the line in the plot, starts with a quarter as many pieces since
// texts drift apart, and cuts the pieces again along each line that it finds.
package kvec

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/mapping"
	"github.com/bitext/bitext/internal/tokens"
)

// An Aligner is an [align.Mapper] and an [align.Aligner] that compares where
// words occur. Its errors wrap [align.ErrNoEvidence] if the words that it pairs
// line up no better than by chance.
type Aligner struct {
	// K is the number of pieces. 0 means the square root of the number of
	// tokens, or more if pieces would have over 400.
	K int
	// MinCount and MaxCount bound the frequency of the words that are paired.
	// 0 means 3, and no bound; the paper's is 10, which leaves long texts few dots.
	MinCount, MaxCount int
	// Measure ranks the pairs whose t-score is at least 1.65. nil means [extract.MI].
	Measure extract.AssocMeasure
}

// Align implements [align.Aligner] by [align.GSA] on the result of Map.
func (a Aligner) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	return mapping.Align(ctx, a, src, tgt)
}

// Map implements [align.Mapper].
func (a Aligner) Map(ctx context.Context, src, tgt *corpus.Document) (align.Map, error) {
	return mapping.Find(ctx, src, tgt, func(p tokens.Pair) ([]chain.Dot, error) {
		line, _, err := a.run(ctx, p)
		return line, err
	})
}

// Extract returns the pairs of words behind the map, best first and one to one.
// An entry's Score is that of Measure, and its Count the number of pieces shared.
func (a Aligner) Extract(ctx context.Context, src, tgt *corpus.Document) (*extract.Table, error) {
	p, err := mapping.Read(ctx, src, tgt)
	if err != nil {
		return nil, err
	}
	_, links, err := a.run(ctx, p)
	if err != nil {
		return nil, err
	}
	return p.Table(links), nil
}

func (a Aligner) run(ctx context.Context, p tokens.Pair) (line []chain.Dot, links []tokens.Link, err error) {
	if a.K < 0 || a.MinCount < 0 || a.MaxCount < 0 {
		return nil, nil, errors.New("kvec: K, MinCount and MaxCount must not be negative")
	}
	size := (len(p.Src.IDs) + len(p.Tgt.IDs)) / 2
	k := min(cmp.Or(a.K, max(int(math.Sqrt(float64(size))), size/400)), size)
	a.MinCount, a.MaxCount = cmp.Or(a.MinCount, 3), cmp.Or(a.MaxCount, math.MaxInt)
	if a.Measure == nil {
		a.Measure = extract.MI
	}
	space, found := p.Space(), false
	for _, pieces := range []int{max(min(k/4, int(math.Sqrt(float64(size)))/4), min(k, int(32.0))), k, k} {
		xs, ys := space.Flatten(line, p.Src.Pos, p.Tgt.Pos)
		if links, err = a.pair(ctx, a.vectors(p.Src, xs, pieces), a.vectors(p.Tgt, ys, pieces)); err != nil {
			return nil, nil, err
		}
		links = p.OneToOne(links)
		plot := p.Plot(links)
		if line, err = plot.Trace(ctx); err != nil {
			return nil, nil, err
		}
		space, found = plot.Space, line != nil
	}
	if !found {
		return nil, nil, mapping.NoEvidence("kvec", "texts of a few thousand words with no long omissions")
	}
	return line, links, nil
}
