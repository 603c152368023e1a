package extract

import (
	"cmp"
	"context"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/cooc"
	"github.com/bitext/bitext/internal/par"
)

// Cascade is [Association] after four filters have thinned out the word pairs of
// each sentence pair (Melamed 1995, "Automatic Evaluation and Uniform Filter
// Cascades for Inducing N-Best Translation Lexicons"). It helps most on small
// corpora. In order:
//
//   - Part of speech: words go together only if they share a coarse tag. A word
//     with no analysis goes with any, so an untagged corpus passes whole.
//   - Dictionary: words that Lexicon pairs go with no others.
//   - Cognates: likewise for remaining words that are spelled alike.
//   - Alignment: the most such matches that do not cross cut the sentence pair
//     into parts, and other words go together only within a part.
//
// An entry's Count is the pairs in which it passed all filters.
type Cascade struct {
	// Coarse maps the tags of both sides to at most 64 common classes; nil leaves
	// them as they are. An empty class goes with any other.
	Coarse func(pos string) string
	// Lexicon is the dictionary; nil skips its filter. Only single words count.
	Lexicon Lexicon
	// MinLCSR is the least cognate.LCSR of cognates, after cognate.Latin; 0 means 0.58.
	MinLCSR float64
	// These skip a filter.
	NoPOS, NoCognates, NoAlignment bool

	// The rest is as in [Association].
	Measure  AssocMeasure
	MinCount int
	MinScore float64
	Top      int
}

// Extract returns the lexicon of b. It is an error if both sides are tagged but
// have no class in common.
func (c Cascade) Extract(ctx context.Context, b *corpus.Bitext) (*Table, error) {
	src, tgt, err := wordSets(b)
	if err != nil {
		return nil, err
	}
	c.MinLCSR = cmp.Or(c.MinLCSR, 0.58)
	f, err := newFilters(ctx, c, b)
	if err != nil {
		return nil, err
	}
	scorers := Association{c.Measure, c.MinCount, c.MinScore, c.Top}.scorers(margins(b, src, tgt))
	tallies := make([]cooc.Tally, len(scorers))
	err = par.For(ctx, len(scorers), src.NumItems(), 16, func(worker, lo, hi int) {
		for s := int32(lo); s < int32(hi) && ctx.Err() == nil; s++ {
			if !scorers[worker].srcOK[s] {
				continue
			}
			row := tallies[worker].CountFunc(tgt.NumItems(), src.Segments(s), func(items []int32, pair int32) []int32 {
				return f.appendPartners(items, int(pair), corpus.WordID(s))
			})
			scorers[worker].rank(s, len(row), func(i int) (int32, int64) { return row[i].Item, int64(row[i].Count) })
		}
	})
	if err != nil {
		return nil, err
	}
	return scorers[0].table(), nil
}
