// Package dkvec maps two texts by words that recur in the same rhythm, as in
// Fung and McKeown, "Aligning Noisy Parallel Corpora Across Language Groups"
// (1994), and Somers, "Further Experiments in Bilingual Text Alignment" (1998).
//
// Like package kvec it needs no sentences, no shared alphabet and no dictionary,
// and learns a small lexicon. An omission spoils only one gap of each word, so
// it bears noisy texts. It needs a few thousand words or more.
//
// A word's recency vector holds the gaps between its occurrences. Words with
// similar statistics are compared by dynamic time warping or by edit distance,
// and the occurrences that the best pairs match up are the dots of a plot. Unlike
// in the papers, gaps are shares of the text, the first and last run to its ends,
// and words are paired twice more, with the gaps measured along the last line found.
package dkvec

import (
	"cmp"
	"context"
	"errors"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/mapping"
	"github.com/bitext/bitext/internal/tokens"
)

// An Aligner is an [align.Mapper] and an [align.Aligner] that compares the gaps
// between the occurrences of words. Its errors wrap [align.ErrNoEvidence] if
// the words that it pairs line up no better than by chance.
type Aligner struct {
	// MinCount is the least frequency of the words that are paired. 0 means 10
	// in the first round, or 5 in texts of under 20,000 tokens, and 4 in later ones.
	MinCount int
	// EditDistance compares vectors by Levenshtein distance, with gaps within a
	// tenth of each other taken as equal, instead of by time warping.
	EditDistance bool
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
// An entry's Score is 1 less the distance of its vectors, which is at most 1.
func (a Aligner) Extract(ctx context.Context, src, tgt *corpus.Document) (*extract.Table, error) {
	return a.learner().Extract(ctx, src, tgt)
}

func (a Aligner) learner() mapping.Learner {
	return mapping.Learner{Name: "dkvec", Needs: "texts of a few thousand words, in which many words recur", Run: a.run}
}

func (a Aligner) run(ctx context.Context, p tokens.Pair) (line chain.Line, links []tokens.Link, err error) {
	if a.MinCount < 0 {
		return line, nil, errors.New("dkvec: MinCount must not be negative")
	}
	first := 10 // the least frequency in the first round
	if len(p.Src.IDs)+len(p.Tgt.IDs) < 2*20_000 {
		first = 5
	}
	space := p.Space()
	for _, least := range []int{first, 4, 4} {
		xs, ys := space.Flatten(line.Dots, p.Src.Pos, p.Tgt.Pos)
		least = cmp.Or(a.MinCount, least)
		src, tgt := vectors(p.Src, xs, least), vectors(p.Tgt, ys, least)
		if links, err = a.pair(ctx, src, tgt); err != nil {
			return line, nil, err
		}
		links = p.OneToOne(links)
		if line, err = space.Test(ctx, a.anchors(ctx, p, links, src, tgt)); err != nil {
			return line, nil, err
		}
		plot := p.Plot(links)
		plot.Space = space.Along(line.Dots)
		if line.Dots, err = plot.Refine(ctx, line.Dots); err != nil {
			return line, nil, err
		}
		space = plot.Space
	}
	return line, links, nil
}

// anchors returns the occurrences that the paths between paired vectors join.
func (a Aligner) anchors(ctx context.Context, p tokens.Pair, links []tokens.Link, src, tgt []vector) []chain.Dot {
	var dots []chain.Dot
	w := warper{edits: a.EditDistance}
	s := p.Space()
	for k := 0; k < len(links) && ctx.Err() == nil; k++ {
		u, v := src[links[k].Src], tgt[links[k].Tgt]
		weight := chain.Weight(float64(max(s.Width, s.Height))/float64(len(u.tokens)), chain.Loose)
		for i, j := range w.path(u.gaps, v.gaps) {
			if weight > 0 && i < len(u.tokens) && j < len(v.tokens) {
				dots = append(dots, chain.Dot{X: p.Src.Pos[u.tokens[i]], Y: p.Tgt.Pos[v.tokens[j]], Weight: weight})
			}
		}
	}
	chain.Sort(dots)
	return dots
}
