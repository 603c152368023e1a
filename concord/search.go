package concord

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/bitext/bitext/concord/internal/store"
	"github.com/bitext/bitext/corpus"
)

// Results is the hits of a query, among the pairs that the index had when the
// search began. It keeps no list of them: each method finds as many as it needs,
// so the first page costs little however many follow. It is safe for concurrent use.
type Results struct {
	query                 Query
	view                  *store.View
	side, other           *store.Side
	text, contains, lacks *pattern
	candidates            store.Set // nil for all pairs

	mu      sync.Mutex
	guesses *guesses // made when first needed
}

// Search compiles a query. A fault in one of its patterns is a [*QueryError].
func (ix *Index) Search(ctx context.Context, q Query) (*Results, error) {
	if q.Side > Tgt {
		return nil, fmt.Errorf("concord: no side %d", q.Side)
	}
	v := ix.store().View()
	r := &Results{query: q, view: v, side: &v.Sides[q.Side], other: &v.Sides[q.Side.Other()]}
	r.query.Shapes = append([]corpus.Shape(nil), q.Shapes...)
	var err error
	if r.text, err = compile(ctx, &r.query, v, q.Side, q.Text); err != nil {
		return nil, err
	}
	if r.contains, err = compile(ctx, &r.query, v, q.Side.Other(), q.Contains); err != nil {
		return nil, err
	}
	if r.lacks, err = compile(ctx, &r.query, v, q.Side.Other(), q.Lacks); err != nil {
		return nil, err
	}
	for _, p := range []*pattern{r.text, r.contains} {
		if p != nil {
			r.candidates = intersect(r.candidates, p.root.candidates(ctx, p.side))
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return r, nil
}

// A match is a hit before its text is spelled out.
type match struct {
	pair int
	tokenRange
}

// A scan is one pass over the results.
type scan struct {
	*Results
	ctx                   context.Context
	text, contains, lacks *matcher
	tokens, otherTokens   []int32 // of the current pair
}

func (r *Results) newScan(ctx context.Context) *scan {
	return &scan{Results: r, ctx: ctx, text: r.text.matcher(ctx), contains: r.contains.matcher(ctx), lacks: r.lacks.matcher(ctx)}
}

// each calls yield on each pair that has matches, in order, while it returns true.
// During the call, s.tokens holds the pair's tokens.
func (r *Results) each(ctx context.Context, yield func(s *scan, pair int, found []tokenRange) bool) error {
	s := r.newScan(ctx)
	if r.query.Translation == "" {
		return s.run(yield)
	}
	spotter, want := r.newSpotter(ctx), translationKey(r.query.Translation)
	return s.run(func(s *scan, pair int, found []tokenRange) bool {
		kept := found[:0]
		for _, tokens := range found {
			if spotter.spelling(match{pair, tokens}).key == want {
				kept = append(kept, tokens)
			}
		}
		return len(kept) == 0 || yield(s, pair, kept)
	})
}

// run is each without the condition on the translation.
func (s *scan) run(yield func(s *scan, pair int, found []tokenRange) bool) error {
	filtered := s.query.filtered()
	visit := func(pair int) bool {
		if filtered && !s.query.admits(s.view.Label(pair)) {
			return s.ctx.Err() == nil
		}
		found := s.find(pair)
		return s.ctx.Err() == nil && (len(found) == 0 || yield(s, pair, found))
	}
	if s.candidates != nil {
		s.visitCandidates(visit)
	} else {
		for pair := 0; pair < s.view.Len() && visit(pair); pair++ {
		}
	}
	return s.ctx.Err()
}

func (s *scan) visitCandidates(visit func(pair int) bool) {
	batch := make([]int, 0, 32)
	flush := func() bool {
		s.side.Fetch(batch)
		stopped := slices.ContainsFunc(batch, func(pair int) bool { return !visit(pair) })
		batch = batch[:0]
		return !stopped
	}
	for pair := range s.candidates.All() {
		if batch = append(batch, pair); len(batch) == cap(batch) && !flush() {
			return
		}
	}
	flush()
}

func (s *scan) find(pair int) (found []tokenRange) {
	s.tokens = s.side.Tokens(s.tokens[:0], pair)
	if s.text == nil {
		found = []tokenRange{{}}
	} else if found = s.text.find(s.tokens); len(found) == 0 {
		return nil
	}
	if s.contains == nil && s.lacks == nil {
		return found
	}
	s.otherTokens = s.other.Tokens(s.otherTokens[:0], pair)
	if s.contains != nil && len(s.contains.find(s.otherTokens)) == 0 || s.lacks != nil && len(s.lacks.find(s.otherTokens)) > 0 {
		return nil
	}
	return found
}

// Count returns the number of hits, and of the pairs that hold them.
func (r *Results) Count(ctx context.Context) (hits, pairs int, err error) {
	err = r.each(ctx, func(_ *scan, _ int, found []tokenRange) bool {
		hits, pairs = hits+len(found), pairs+1
		return true
	})
	if err != nil {
		return 0, 0, err
	}
	return hits, pairs, nil
}

// Pairs streams each pair that has a hit, once and in order, as the writers of
// packages corpus and tmx take them.
func (r *Results) Pairs(ctx context.Context) iter.Seq2[corpus.Pair, error] {
	return func(yield func(corpus.Pair, error) bool) {
		more := true
		err := r.each(ctx, func(_ *scan, pair int, _ []tokenRange) bool {
			more = yield(r.view.Pair(pair), nil)
			return more
		})
		if err != nil && more {
			yield(corpus.Pair{}, err)
		}
	}
}

// Hits streams all the hits in the given order.
func (r *Results) Hits(ctx context.Context, order Order) iter.Seq2[Hit, error] {
	return func(yield func(Hit, error) bool) {
		more := true
		err := r.hits(ctx, order, 0, -1, func(h Hit) bool {
			more = yield(h, nil)
			return more
		})
		if err != nil && more {
			yield(Hit{}, err)
		}
	}
}

// Page returns up to limit hits in the given order, after skipping offset of them.
func (r *Results) Page(ctx context.Context, order Order, offset, limit int) ([]Hit, error) {
	if offset < 0 || limit < 0 {
		return nil, errors.New("concord: the offset and limit of a page cannot be negative")
	}
	var page []Hit
	err := r.hits(ctx, order, offset, limit, func(h Hit) bool {
		page = append(page, h)
		return true
	})
	if err != nil {
		return nil, err
	}
	return page, nil
}

// hits yields a page. A negative limit is none.
func (r *Results) hits(ctx context.Context, order Order, offset, limit int, yield func(Hit) bool) error {
	if order > ByRight {
		return fmt.Errorf("concord: no order %d", order)
	}
	if limit == 0 {
		return ctx.Err()
	}
	speller := hitSpeller{Results: r, spotter: r.newSpotter(ctx), number: -1}
	take := func(m match) bool {
		if offset > 0 {
			offset--
			return true
		}
		limit--
		hit := speller.hit(m) // which may be incomplete if ctx has ended
		return ctx.Err() == nil && yield(hit) && limit != 0
	}
	if order == ByPair {
		return r.each(ctx, func(_ *scan, pair int, found []tokenRange) bool {
			for _, tokens := range found {
				if !take(match{pair, tokens}) {
					return false
				}
			}
			return true
		})
	}
	sorted, err := r.sorted(ctx, order, offset, limit)
	if err != nil {
		return err
	}
	for _, m := range sorted {
		if !take(m.match) {
			break
		}
	}
	return ctx.Err()
}
