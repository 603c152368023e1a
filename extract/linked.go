package extract

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// Linked builds a lexicon from word links, such as those of package align/word.
// It is the most accurate method, above all for rare words, and the only one that
// finds the words of scripts without spaces (see [CountLinks]).
//
// An entry's Count is the links between its words, and its Prob their share of
// the source word's links. Its Score is n·p^¼·(1+l²). In n, a link counts 1/k if
// one of its tokens has k links; p is the entry's share of the target word's
// links; and l is the cognate.LCSR of the two words. So of two targets that are
// linked about as often, the one that is more particular to the source wins.
type Linked struct {
	// MinCount is the least Count of an entry; 0 means 1.
	MinCount int
	// MinProb is the least Prob of an entry; 0 means 0.02, below which nearly
	// all are stray links, and a negative number no limit.
	MinProb float64
	// Top is the most translations of a word; 0 means 7, and a negative number all.
	Top int
}

// Extract returns the lexicon of b, given a list of links for each pair.
func (l Linked) Extract(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link) (*Table, error) {
	c, err := CountLinks(ctx, b, links)
	if err != nil {
		return nil, err
	}
	return l.Rank(ctx, c)
}

// Rank returns the lexicon of counts that come from [CountLinks].
func (l Linked) Rank(ctx context.Context, c *Counts) (*Table, error) {
	if c.kind == cooccurrenceCounts {
		return nil, errors.New("extract: Linked needs counts of links; rank co-occurrences with Association")
	}
	l.MinProb = cmp.Or(l.MinProb, 0.02)
	r := newRanking(&c.src, &c.tgt, l.Top)
	err := par.For(ctx, par.Workers(), len(c.rows), 256, func(_, lo, hi int) {
		var candidates []candidate
		for s := int32(lo); s < int32(hi); s++ {
			candidates = candidates[:0]
			for _, cell := range c.rows[s] {
				prob := ratio(float64(cell.count), float64(c.src.words[s].freq))
				if r.srcOK[s] && r.tgtOK[cell.tgt] && cell.count >= int64(l.MinCount) && prob >= l.MinProb {
					candidates = append(candidates, candidate{cell.tgt, cell.count, r.linkScore(s, cell), prob})
				}
			}
			r.set(s, r.prune(s, candidates))
		}
	})
	if err != nil {
		return nil, err
	}
	return r.table(), nil
}

func (r *ranking) linkScore(s int32, c cell) float64 {
	loyalty, likeness := ratio(float64(c.count), float64(r.tgt.words[c.tgt].freq)), r.likeness(s, c.tgt)
	return float64(c.share) / wholeShare * math.Sqrt(math.Sqrt(loyalty)) * (1 + likeness*likeness)
}
