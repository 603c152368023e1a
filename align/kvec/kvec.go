// Package kvec maps two texts by words that occur in the same parts of both, as
// in Fung and Church, "K-vec: A New Approach for Aligning Parallel Texts" (1994).
//
// It needs no sentences, no shared alphabet and no dictionary, and learns a
// small lexicon as it goes. Use it on unrelated languages, with texts of a few
// thousand words or more.
//
// Both texts are cut into K pieces, and each word gets a vector that says which
// pieces hold it. Words whose vectors agree significantly are paired, and their
// occurrences are the dots of a plot. The paper stops there. This package goes
// on to find the line in the plot. Since texts drift apart, it works up to K
// pieces from 24, in at most five rounds, and cuts the pieces of each round along
// the line of the last. If that fails on a long text, it starts again from a bent
// line. It also drops the pairs that so many comparisons would yield by chance.
package kvec

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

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
	// Measure ranks the pairs whose t-score is at least 1.65, in the round with K
	// pieces. nil means [extract.MI]. Earlier rounds use the log-likelihood ratio.
	Measure extract.AssocMeasure
}

// Align implements [align.Aligner] by [align.GSA] on the result of Map.
func (a Aligner) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	return mapping.Align(ctx, a, src, tgt)
}

// Map implements [align.Mapper].
func (a Aligner) Map(ctx context.Context, src, tgt *corpus.Document) (align.Map, error) {
	return a.learner().Map(ctx, src, tgt)
}

// Extract returns the pairs of words behind the map, best first and one to one.
// An entry's Score is that of Measure, and its Count the number of pieces shared.
func (a Aligner) Extract(ctx context.Context, src, tgt *corpus.Document) (*extract.Table, error) {
	return a.learner().Extract(ctx, src, tgt)
}

func (a Aligner) learner() mapping.Learner {
	return mapping.Learner{Name: "kvec", Needs: "texts of a few thousand words, in which many words recur", Run: a.run}
}

func (a Aligner) run(ctx context.Context, p tokens.Pair) (line chain.Line, links []tokens.Link, err error) {
	if a.K < 0 || a.MinCount < 0 || a.MaxCount < 0 {
		return line, nil, errors.New("kvec: K, MinCount and MaxCount must not be negative")
	}
	size := (len(p.Src.IDs) + len(p.Tgt.IDs)) / 2
	k := min(cmp.Or(a.K, max(int(math.Sqrt(float64(size))), size/400)), size)
	a.MinCount, a.MaxCount = cmp.Or(a.MinCount, 3), cmp.Or(a.MaxCount, math.MaxInt)
	if a.Measure == nil {
		a.Measure = extract.MI
	}
	rounds := schedule(k)
	line, links, err = a.search(ctx, p, rounds, nil)
	if err != nil || line.Significant || k < 2*bentPieces {
		return line, links, err
	}
	start, err := a.bend(ctx, p)
	if err != nil {
		return line, nil, err
	}
	rounds = slices.DeleteFunc(rounds, func(pieces int) bool { return pieces < 3*bentPieces/2 })
	return a.search(ctx, p, append([]int{bentPieces}, rounds...), start)
}

// round returns the pairs of words when the texts are cut into pieces along a line.
func (a Aligner) round(ctx context.Context, p tokens.Pair, space chain.Space, line []chain.Dot, pieces int, measure extract.AssocMeasure) ([]tokens.Link, error) {
	xs, ys := space.Flatten(line, p.Src.Pos, p.Tgt.Pos)
	links, err := pair(ctx, measure, a.vectors(p.Src, xs, pieces), a.vectors(p.Tgt, ys, pieces))
	return p.OneToOne(links), err
}

// search runs rounds with the given numbers of pieces, starting from a line.
func (a Aligner) search(ctx context.Context, p tokens.Pair, rounds []int, start []chain.Dot) (line chain.Line, links []tokens.Link, err error) {
	line.Dots = start
	space := p.Space()
	for n, pieces := range rounds {
		last, measure := n == len(rounds)-1, a.Measure
		if !last {
			measure = extract.LogLikelihood
		}
		if links, err = a.round(ctx, p, space, line.Dots, pieces, measure); err != nil {
			return line, nil, err
		}
		plot := p.Plot(links)
		if plot.Space = space; last {
			line, err = plot.Trace(ctx)
		} else { // the line need only be right to a small part of a piece
			line.Dots, err = plot.Guess(ctx, max(chain.Loose, float64(max(space.Width, space.Height))/float64(12*pieces)))
		}
		if space = plot.Space; err != nil {
			return line, nil, err
		}
	}
	return line, links, nil
}

// schedule returns the number of pieces in each round, rising evenly to k.
func schedule(k int) []int {
	const coarsest = 24
	growth := float64(k) / coarsest
	steps := int(min(math.Ceil(math.Log2(max(growth, 1))-0.3), 4))
	rounds := make([]int, steps, steps+1)
	for n := range rounds {
		rounds[n] = int(coarsest * math.Pow(growth, float64(n)/float64(steps)))
	}
	return append(rounds, k)
}
