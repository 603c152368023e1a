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
	"slices"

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
	return Aligner(m).learner(src, tgt).Map(ctx, src, tgt)
}

// Extract returns the word pairs of the last pass, best first and one to one. An
// entry's Score is its Dice coefficient, and its Count the occurrences paired.
func (a Aligner) Extract(ctx context.Context, src, tgt *corpus.Document) (*extract.Table, error) {
	if err := align.Check(src, tgt); err != nil {
		return nil, err
	}
	return a.learner(src, tgt).Extract(ctx, src, tgt)
}

func (a Aligner) learner(src, tgt *corpus.Document) mapping.Learner {
	return mapping.Learner{
		Name: "kayroscheisen", Needs: "texts of about a hundred sentences or more, in which words recur",
		Run: func(ctx context.Context, p tokens.Pair) (chain.Line, []tokens.Link, error) {
			return a.run(ctx, p, src, tgt)
		},
	}
}

// bands returns those to try in turn until the first pass finds something. One
// that is too narrow misses the translation, and one that is too wide takes in
// too much to tell words apart.
func bands(sentences int) []band {
	if sentences < 400 {
		return []band{{2, 0}, {1, 0}, {0.5, 0}}
	}
	return []band{{2, 0.03}, {2, 0}, {3, 0.07}, {1.3, 0}}
}

func (a Aligner) run(ctx context.Context, p tokens.Pair, src, tgt *corpus.Document) (line chain.Line, links []tokens.Link, err error) {
	if a.Iterations < 0 || a.MinCount < 0 || !(a.MinScore >= 0 && a.MinScore <= 1) {
		return line, nil, errors.New("kayroscheisen: Iterations and MinCount must not be negative, and MinScore must be between 0 and 1")
	}
	passes, first, last := cmp.Or(a.Iterations, 4), 0.9, cmp.Or(a.MinScore, 0.5)
	x, y := newSide(p.Src, src, cmp.Or(a.MinCount, 3)), newSide(p.Tgt, tgt, cmp.Or(a.MinCount, 3))
	space, untried := p.Space(), bands(x.len())
	var anchors []chain.Dot
	for pass := 0; pass < passes; {
		minScore := last
		if passes > 1 {
			minScore += max(first-last, 0) * float64(passes-1-pass) / float64(passes-1)
		}
		t := newTable(x, y, space.Closed(anchors), untried[0])
		if links, err = t.pairWords(ctx, minScore); err != nil {
			return line, nil, err
		}
		links = p.OneToOne(links)
		if line, err = space.Test(ctx, t.dots(links, space)); err != nil {
			return line, nil, err
		}
		if line.Significant {
			anchors, space = dense(line.Dots), space.Along(line.Dots)
		}
		if anchors == nil && len(untried) > 1 {
			untried, first = untried[1:], 0.75
		} else {
			pass++
		}
	}
	return line, links, nil
}

// dense returns the dots of a line that have the support of their neighbours.
// Where the texts have drifted out of the band, the line runs through a few chance dots.
func dense(line []chain.Dot) []chain.Dot {
	const neighbours = 6
	if len(line) < 10*neighbours {
		return line
	}
	spans := make([]int32, len(line)-neighbours)
	for k := range spans {
		spans[k] = line[k+neighbours].X - line[k].X
	}
	limit := 2 * slices.Sorted(slices.Values(spans))[len(spans)/2]
	var kept []chain.Dot
	for k, span := range spans {
		if span <= limit {
			kept = append(kept, line[k+neighbours/2])
		}
	}
	return kept
}
