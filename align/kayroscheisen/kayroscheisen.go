// Package kayroscheisen aligns sentences and words by turns, as in Kay and
// Röscheisen, "Text-Translation Alignment" (1993).
//
// It needs no dictionary and no shared alphabet, and learns a small lexicon. Use
// it on texts of a hundred sentences or more whose omissions are short.
//
// Each pass lists the sentence pairs that could align, in a band between the
// anchors so far, and pairs the words that occur mostly in those. The sentence
// pairs that such words support become the anchors of the next pass, whose
// thresholds are lower. Unlike in the paper, words are not stemmed; conflicts
// are settled by the heaviest rising line through the word pairs, and not by
// their rank alone; and [align.GSA] fills in the sentences that have no support.
package kayroscheisen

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

// An Aligner is an [align.Aligner] that learns word pairs from the texts. Its
// errors wrap [align.ErrNoEvidence] if they line up no better than by chance.
type Aligner struct {
	// Iterations is the number of passes. 0 means 4.
	Iterations int
	// MinCount is the least frequency of the words that are paired. 0 means 3.
	MinCount int
	// MinScore is the least Dice coefficient of a pair in the last pass. It
	// falls to that from 0.9 in the first. 0 means 0.5.
	MinScore float64
}

// Align implements [align.Aligner].
func (a Aligner) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	return mapping.Align(ctx, mapper(a), src, tgt)
}

// mapper is not exported because it needs sentences, as no [align.Mapper] may.
type mapper Aligner

func (m mapper) Map(ctx context.Context, src, tgt *corpus.Document) (align.Map, error) {
	return mapping.Find(ctx, src, tgt, func(p tokens.Pair) ([]chain.Dot, error) {
		line, _, err := Aligner(m).run(ctx, p, src, tgt)
		return line, err
	})
}

// Extract returns the word pairs of the last pass, best first and one to one. An
// entry's Score is its Dice coefficient, and its Count the occurrences paired.
func (a Aligner) Extract(ctx context.Context, src, tgt *corpus.Document) (*extract.Table, error) {
	if err := align.Check(src, tgt); err != nil {
		return nil, err
	}
	p, err := tokens.Read(ctx, src, tgt)
	if err != nil {
		return nil, err
	}
	_, links, err := a.run(ctx, p, src, tgt)
	if err != nil {
		return nil, err
	}
	return p.Table(links), nil
}

func (a Aligner) run(ctx context.Context, p tokens.Pair, src, tgt *corpus.Document) (line []chain.Dot, links []tokens.Link, err error) {
	if a.Iterations < 0 || a.MinCount < 0 || !(a.MinScore >= 0 && a.MinScore <= 1) {
		return nil, nil, errors.New("kayroscheisen: Iterations and MinCount must not be negative, and MinScore must be between 0 and 1")
	}
	noEvidence := mapping.NoEvidence("kayroscheisen", "texts of about a hundred sentences or more, in which words recur")
	if mapping.Blank(src, tgt) {
		return nil, nil, noEvidence
	}
	passes, last := cmp.Or(a.Iterations, 4), cmp.Or(a.MinScore, 0.5)
	x, y := newSide(p.Src, src, cmp.Or(a.MinCount, 3)), newSide(p.Tgt, tgt, cmp.Or(a.MinCount, 3))
	space := p.Space()
	for pass := range passes {
		share := 1.0
		if passes > 1 {
			share = float64(pass) / float64(passes-1)
		}
		t := newTable(x, y, space.Closed(line))
		if links, err = t.pairWords(ctx, math.Max(last, 0.9*(1-share)+last*share)); err != nil {
			return nil, nil, err
		}
		links = p.OneToOne(links)
		dots := t.dots(links, space)
		if line, err = space.Significant(ctx, dots); err != nil {
			return nil, nil, err
		}
		space = space.Along(line)
	}
	if line == nil {
		return nil, nil, noEvidence
	}
	return line, links, nil
}
