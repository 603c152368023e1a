// Package dkvec maps two texts by words that recur in the same rhythm, as in
// Fung and McKeown, "Aligning Noisy Parallel Corpora Across Language Groups"
// (1994), and Somers, "Further Experiments in Bilingual Text Alignment" (1998).
//
// Like package kvec it needs no sentences, no shared alphabet and no dictionary,
// and learns a small lexicon. An omission spoils only one gap of each word, so
// it bears noisy texts better. It needs a few thousand words or more.
//
// A word's recency vector holds the gaps between its occurrences. Words with
// similar statistics are compared by dynamic time warping or by edit distance,
// and the occurrences that the best pairs match up are the dots of a plot. Unlike
// in the papers, gaps are shares of the text, the first and last run to its ends,
// and words are paired again with the gaps measured along the line found.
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
	// MinCount is the least frequency of the words that are paired. 0 means 10,
	// or 5 in texts of under 20,000 tokens.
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
	return mapping.Find(ctx, src, tgt, func(p tokens.Pair) ([]chain.Dot, error) {
		line, _, err := a.run(ctx, p)
		return line, err
	})
}

// Extract returns the pairs of words behind the map, best first and one to one.
// An entry's Score is 1 less the distance of its vectors, which is at most 1.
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
	if a.MinCount < 0 {
		return nil, nil, errors.New("dkvec: MinCount must not be negative")
	}
	if len(p.Src.IDs)+len(p.Tgt.IDs) < 2*20_000 {
		a.MinCount = cmp.Or(a.MinCount, 5)
	}
	a.MinCount = cmp.Or(a.MinCount, 10)
	space := p.Space()
	for range 2 {
		xs, ys := space.Flatten(line, p.Src.Pos, p.Tgt.Pos)
		src, tgt := a.vectors(p.Src, xs), a.vectors(p.Tgt, ys)
		if links, err = a.pair(ctx, src, tgt); err != nil {
			return nil, nil, err
		}
		links = p.OneToOne(links)
		if line, err = space.Significant(ctx, a.anchors(ctx, p, links, src, tgt)); line == nil {
			return nil, nil, cmp.Or(err, mapping.NoEvidence("dkvec", "texts of a few thousand words, in which many words recur"))
		}
		plot := p.Plot(links)
		plot.Space = space.Along(line)
		if line, err = plot.Refine(ctx, line); err != nil {
			return nil, nil, err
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
