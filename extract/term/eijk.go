package term

import (
	"cmp"
	"context"
	"math"

	"github.com/bitext/bitext/corpus"
)

// VanDerEijk is the [Translator] of van der Eijk (1993). It needs no word links.
//
// A target term's Score is its local frequency, in the pairs that hold the source
// term, over its frequency in the whole corpus. Each local occurrence counts for
// less in proportion to its distance from the source term's relative position.
type VanDerEijk struct {
	// Targets lists the target terms. If it is nil they are the noun phrases of a
	// tagged side, or else the stretches that hold together between function words.
	Targets Finder
	// MinShare is the least share of the source term's pairs that a target term
	// must be in. The default is 0.5.
	MinShare float64
	// NoPosition turns off the weighting by position.
	NoPosition bool
	// Progress, if not nil, is told how many terms are done.
	Progress func(done, total int)
}

// Translate implements [Translator].
func (m VanDerEijk) Translate(ctx context.Context, c *Corpus, phrases []Phrase) ([]Term, error) {
	targets, err := c.tgt.chunker(ctx, m.Targets)
	if err != nil {
		return nil, err
	}
	return c.translateEach(ctx, phrases, m.Progress, func() func(query) []candidate {
		var b ballot
		return func(q query) []candidate {
			least := cmp.Or(max(m.MinShare, 0), 0.5) * float64(c.poll(ctx, &b, targets, q, !m.NoPosition))
			var all []candidate
			for _, e := range b.entries {
				if float64(e.groups) >= least {
					all = append(all, candidate{words: e.words, score: e.score / float64(len(c.tgt.find(e.words)))})
				}
			}
			return all
		}
	})
}

// poll fills b with the target terms in the pairs of a source term, and returns
// the number of those pairs. Each occurrence scores 1, less its distance from the
// term's relative position if byPosition is set.
func (c *Corpus) poll(ctx context.Context, b *ballot, targets chunker, q query, byPosition bool) (pairs int) {
	b.reset()
	for rest := q.at; len(rest) > 0 && ctx.Err() == nil; pairs++ {
		pair := c.src.phrases.Segment(rest[0])
		var middles []float64
		for ; len(rest) > 0 && c.src.phrases.Segment(rest[0]) == pair; rest = rest[1:] {
			middles = append(middles, middle(int(rest[0]-c.src.phrases.Start(pair)), len(q.words), len(c.src.side.Words(pair))))
		}
		size := len(c.tgt.side.Words(pair))
		targets.each(pair, func(token int, words []corpus.WordID) {
			if !c.fits(targets, q.words, words) {
				return
			}
			distance := 0.0
			if byPosition {
				distance = 1
				for _, m := range middles {
					distance = min(distance, math.Abs(m-middle(token, len(words), size)))
				}
			}
			b.add(words, int32(pair), 1-distance)
		})
	}
	return pairs
}

// middle returns the relative position of n tokens in a segment of the given size.
func middle(first, n, size int) float64 { return (float64(first) + float64(n)/2) / float64(size) }
