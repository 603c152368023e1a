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
	var batch []int
	for shared := len(q.terms); shared >= least && r.admits(candidate{0, shared, n}); shared-- {
		words := q.counts.with(shared)
		for i, w := range words {
			for set := w.set; set != 0; set &= set - 1 {
				if pair := w.index<<6 + bits.TrailingZeros64(set); pair < pairs && r.admits(q.bound(pair, shared)) {
					batch = append(batch, pair)
				}
			}
			if len(batch) >= 16 || i == len(words)-1 {
				if err := q.measure(ctx, &r, batch, shared); err != nil {
					return nil, err
				}
				batch = batch[:0]
			}
		}
	}
	return r.finish(), ctx.Err()
}

// bound returns the best that a pair with so many shared words can be.
func (q *query) bound(pair, shared int) candidate {
	length := int(q.side.Lengths[pair])
	if length < 255 { // A length of 255 may be more.
		shared = min(shared, length)
	}
	return candidate{pair, shared, max(len(q.spans), length)}
}

// measure ranks the pairs that can still be among the best.
func (q *query) measure(ctx context.Context, r *ranking, pairs []int, shared int) error {
	q.side.Fetch(pairs)
	for _, pair := range pairs {
		if ctx.Err() != nil || !r.admits(q.bound(pair, shared)) {
			continue
		}
		stored := q.stored(pair)
		if longer := max(len(q.spans), len(stored)); r.admits(candidate{pair, shared, longer}) {
			r.add(candidate{pair, longer - q.distance(stored), longer})
		}
	}
	return ctx.Err()
}
