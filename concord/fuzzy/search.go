package fuzzy

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
)

// A candidate is a pair whose similarity is same/longer.
type candidate struct{ pair, same, longer int }

func (c candidate) percent() int { return int(100 * int64(c.same) / int64(c.longer)) }

// compareCandidates puts the better one first.
func compareCandidates(a, b candidate) int {
	return cmp.Or(cmp.Compare(int64(b.same)*int64(a.longer), int64(a.same)*int64(b.longer)), a.pair-b.pair)
}

// A ranking keeps the best candidates.
type ranking struct {
	top   int // negative for all
	best  []candidate
	bound candidate // what a candidate has to beat
}

func (r *ranking) admits(c candidate) bool {
	a, b := int64(c.same)*int64(r.bound.longer), int64(r.bound.same)*int64(c.longer)
	return a > b || a == b && c.pair < r.bound.pair
}

func (r *ranking) add(c candidate) {
	if !r.admits(c) {
		return
	}
	// A long list is cut only when it has grown by a part of its length.
	if r.best = append(r.best, c); r.top > 0 && len(r.best)-r.top >= r.top/8 {
		r.bound = r.finish()[r.top-1]
	}
}

func (r *ranking) finish() []candidate {
	slices.SortFunc(r.best, compareCandidates)
	if r.top > 0 && len(r.best) > r.top {
		r.best = r.best[:r.top]
	}
	return r.best
}

// search returns the best pairs. One that shares k words with the text has a
// similarity of at most k over the longer length. So the pairs are tried by
// falling k, until that bound is too low.
func (q *query) search(ctx context.Context, minPercent, top int) ([]candidate, error) {
	n, pairs := len(q.spans), q.side.Len()
	r := ranking{top: top, bound: candidate{pair: pairs, same: minPercent, longer: 100}}
	least := (n*minPercent + 99) / 100
	if len(q.terms) < least || pairs == 0 {
		return nil, ctx.Err()
	}
	if err := q.counts.count(ctx, q.side, q.terms, least); err != nil {
		return nil, err
	}
	for shared := len(q.terms); shared >= least && r.admits(candidate{0, shared, n}); shared-- {
		for _, w := range q.counts.with(shared) {
			for set := w.set; set != 0; set &= set - 1 {
				pair := w.index<<6 + bits.TrailingZeros64(set)
				if pair >= pairs {
					break
				}
				// A length of 255 may be more, so it cannot bound the shared words.
				length, most := int(q.side.Lengths[pair]), shared
				if length < 255 {
					most = min(shared, length)
				}
				if !r.admits(candidate{pair, most, max(n, length)}) {
					continue
				}
				stored := q.stored(pair)
				if longer := max(n, len(stored)); r.admits(candidate{pair, most, longer}) {
					r.add(candidate{pair, longer - q.distance(stored), longer})
				}
				if length == 255 && ctx.Err() != nil {
					break
				}
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
	}
	return r.finish(), ctx.Err()
}
