// Package simr maps two texts by chains of matching words, as in Melamed,
// "Bitext Maps and Alignment via Pattern Recognition" (1999), where it is called
// the Smooth Injective Map Recognizer.
//
// It needs no sentences and copes with long omissions and free translation. Use
// it for languages that share cognates, names and numbers, or for any two with
// a lexicon, which package kvec can learn from the texts themselves.
//
// A search rectangle grows from the last chain until its unambiguous points
// hold a new one: a few points near a straight line of about the expected
// slope. The gaps are then searched again with their own slopes and shorter
// chains. There are two additions to the paper. A rectangle that grows large,
// where chains arise by chance, moves on to the next point of a rough line
// through the rarest matches; and conflicts are settled by keeping the heaviest
// rising line through the points of the chains and those rare matches.
package simr

import (
	"cmp"
	"context"
	"errors"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/mapping"
	"github.com/bitext/bitext/internal/tokens"
)

// An Aligner is an [align.Mapper] and an [align.Aligner] that finds chains of
// matching tokens. The defaults are Melamed's for French and English.
type Aligner struct {
	// Cognates says which words match by their spelling. Here a MinScore of 0
	// means 0.71. Equal numbers and punctuation marks match too.
	Cognates cognate.Matcher
	// Lexicon, if not nil, says which other words and phrases match.
	Lexicon extract.Lexicon
	// LexiconOnly turns off matching by spelling.
	LexiconOnly bool

	ChainSize    int     // the points in a chain, at least 3; 0 means 8
	MaxAmbiguity int     // the most other points in a point's row and column; 0 means 8
	MaxDispersal float64 // a chain's root mean square distance from its line, in characters; 0 means 21
	MaxAngle     float64 // between a chain and the expected slope, in radians; 0 means 0.17
}

// Align implements [align.Aligner] by [align.GSA] on the result of Map.
func (a Aligner) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	return mapping.Align(ctx, a, src, tgt)
}

// Map implements [align.Mapper]. Its error wraps [align.ErrNoEvidence] if the
// matches line up no better than by chance.
func (a Aligner) Map(ctx context.Context, src, tgt *corpus.Document) (align.Map, error) {
	a.ChainSize, a.MaxAmbiguity = cmp.Or(a.ChainSize, 8), cmp.Or(a.MaxAmbiguity, 8)
	a.MaxDispersal, a.MaxAngle = cmp.Or(a.MaxDispersal, 21), cmp.Or(a.MaxAngle, 0.17)
	a.Cognates.MinScore = cmp.Or(a.Cognates.MinScore, 0.71)
	if a.ChainSize < minChain || a.MaxAmbiguity < 0 || !(a.MaxDispersal > 0 && a.MaxAngle > 0) {
		return nil, errors.New("simr: ChainSize must be at least 3, and no limit may be negative")
	}
	return mapping.Find(ctx, src, tgt, func(p tokens.Pair) ([]chain.Dot, error) { return a.line(ctx, p) })
}

func (a Aligner) line(ctx context.Context, p tokens.Pair) ([]chain.Dot, error) {
	m := tokens.NewMatching(p)
	if !a.LexiconOnly {
		if err := m.AddCognates(ctx, a.Cognates); err != nil {
			return nil, err
		}
	}
	if err := m.AddLexicon(ctx, a.Lexicon); err != nil {
		return nil, err
	}
	src, tgt := m.Marks()
	plot := chain.NewPlot(p.Space(), src, tgt)
	rough, err := plot.Rough(ctx)
	if err != nil {
		return nil, err
	}
	if !rough.Significant {
		return nil, mapping.NoEvidence("simr", "texts with more cognates, names or numbers in common, or a dictionary")
	}
	return newSearch(a, plot, src, tgt).run(ctx, rough.Dots)
}
