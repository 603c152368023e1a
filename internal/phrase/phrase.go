// Package phrase counts the word sequences of one side of a corpus.
//
// An [Index] is a suffix array over words, sorted to a fixed depth. All the
// occurrences of a phrase are adjacent in it, so a phrase is a range, its count
// is a subtraction, and the recurrent phrases are a tree that can be walked
// without a hash table. It takes 12 bytes a token.
package phrase

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// Depth is the length in tokens of the longest phrase that [Index.Walk] visits.
// [Index.Find] has no such limit.
const Depth = 16

// End is the word before and after every segment.
const End corpus.WordID = -1

// A Pos is the place of a token among all the tokens of a side.
type Pos int32

// An Index finds and counts phrases. It is safe for concurrent use.
type Index struct {
	words    []corpus.WordID // all segments, each between two Ends
	segments []int32         // for each Pos, its segment
	starts   []Pos           // for each segment, its first token
	order    []Pos           // all tokens, sorted by the Depth words from there on
	buckets  []int32         // for each word, where it starts in order
}

// New indexes a side.
func New(ctx context.Context, side *corpus.Side) (*Index, error) {
	size := int64(side.NumTokens()) + int64(side.Len()) + 1
	if size > math.MaxInt32 {
		return nil, fmt.Errorf("%w: phrases are counted in at most 2 billion tokens a side; split the corpus", corpus.ErrTooLarge)
	}
	x := &Index{
		words:    append(make([]corpus.WordID, 0, size), End),
		segments: make([]int32, size),
		starts:   make([]Pos, side.Len()),
		order:    make([]Pos, side.NumTokens()),
		buckets:  make([]int32, side.NumWords()+1),
	}
	for w := range side.NumWords() {
		x.buckets[w+1] = x.buckets[w] + int32(side.Count(corpus.WordID(w)))
	}
	next := slices.Clone(x.buckets)
	for i := range side.Len() {
		if i%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		start, words := len(x.words), side.Words(i)
		x.starts[i] = Pos(start)
		for k, w := range words {
			x.order[next[w]], x.segments[start+k] = Pos(start+k), int32(i)
			next[w]++
		}
		x.words = append(append(x.words, words...), End)
	}
	sorters := make([]sorter, par.Workers())
	err := par.For(ctx, len(sorters), side.NumWords(), 16, func(worker, lo, hi int) {
		for w := lo; w < hi; w++ {
			sorters[worker].sort(ctx, x.words, x.order[x.buckets[w]:x.buckets[w+1]], 1)
		}
	})
	if err != nil {
		return nil, err
	}
	return x, nil
}

// At returns the word at p, which may be one step outside a segment.
func (x *Index) At(p Pos) corpus.WordID { return x.words[p] }

// Words returns the n words from p on. The caller must not change them.
func (x *Index) Words(p Pos, n int) []corpus.WordID { return x.words[p:][:n:n] }

// Segment returns the segment that holds the token at p.
func (x *Index) Segment(p Pos) int { return int(x.segments[p]) }

// Locate returns the segment of p and the position of p in it.
func (x *Index) Locate(p Pos) (segment, token int) {
	s := x.segments[p]
	return int(s), int(p - x.starts[s])
}

// Start returns the place of a segment's first token.
func (x *Index) Start(segment int) Pos { return x.starts[segment] }

// Word returns the places of a word, in no useful order. The caller must not
// change them.
func (x *Index) Word(w corpus.WordID) []Pos {
	return x.order[x.buckets[w]:x.buckets[w+1]:x.buckets[w+1]]
}

// Find returns the places where a phrase starts, in no useful order. The caller
// must not change them.
func (x *Index) Find(words []corpus.WordID) []Pos {
	if len(words) == 0 || slices.Min(words) < 0 || int(words[0]) >= len(x.buckets)-1 {
		return nil
	}
	at := x.Word(words[0])
	for n := 1; n < len(words) && len(at) > 0; n++ {
		at = x.Extend(at, n, words[n])
	}
	return at
}

// Extend narrows the places of a phrase of n words, as given by this Index, to
// those where w follows it.
func (x *Index) Extend(at []Pos, n int, w corpus.WordID) []Pos {
	next := x.words[n:]
	if n >= Depth {
		return slices.DeleteFunc(slices.Clone(at), func(p Pos) bool { return next[p] != w })
	}
	at = at[sort.Search(len(at), func(i int) bool { return next[at[i]] >= w }):]
	return at[:leading(next, at, w)]
}

// leading returns how many of the first places hold w. It gallops, as most runs
// are short.
func leading(words []corpus.WordID, at []Pos, w corpus.WordID) int {
	lo, hi := 0, 1
	for hi <= len(at) && words[at[hi-1]] == w {
		lo, hi = hi, 2*hi
	}
	hi = min(hi-1, len(at))
	return lo + sort.Search(hi-lo, func(i int) bool { return words[at[lo+i]] != w })
}

// Followers divides the places of a phrase of n words, as given by this Index,
// by the word that follows, which may be End. n must be below Depth.
func (x *Index) Followers(at []Pos, n int) iter.Seq2[corpus.WordID, []Pos] {
	return func(yield func(corpus.WordID, []Pos) bool) {
		next := x.words[n:]
		for rest := at; len(rest) > 0; {
			w := next[rest[0]]
			k := leading(next, rest, w)
			if !yield(w, rest[:k:k]) {
				return
			}
			rest = rest[k:]
		}
	}
}

// Walk visits each phrase of up to Depth words that starts with first and
// occurs at least minCount times, with its places. It visits the longer phrases
// that start with a phrase only if visit returns true for it. Walks from
// different words can run in parallel.
func (x *Index) Walk(first corpus.WordID, minCount int, visit func(words []corpus.WordID, at []Pos) bool) {
	x.walk(x.Word(first), 1, max(minCount, 1), visit)
}

func (x *Index) walk(at []Pos, n, minCount int, visit func([]corpus.WordID, []Pos) bool) {
	if len(at) < minCount || !visit(x.Words(at[0], n), at) || n == Depth {
		return
	}
	for w, longer := range x.Followers(at, n) {
		if w != End {
			x.walk(longer, n+1, minCount, visit)
		}
	}
}

// Covered returns the number of tokens that lie in a phrase of at least n
// words, up to Depth, that occurs at least minCount times.
func (x *Index) Covered(ctx context.Context, n, minCount int) (int, error) {
	covered := make([]atomic.Uint32, len(x.words)/32+1) // a bit for each Pos
	err := par.For(ctx, par.Workers(), len(x.buckets)-1, 16, func(_, lo, hi int) {
		for w := lo; w < hi; w++ {
			x.Walk(corpus.WordID(w), minCount, func(words []corpus.WordID, at []Pos) bool {
				if len(words) < n {
					return ctx.Err() == nil
				}
				for _, p := range at {
					mask := (uint64(1)<<len(words) - 1) << (p % 32)
					if covered[p/32].Or(uint32(mask)); mask>>32 != 0 {
						covered[p/32+1].Or(uint32(mask >> 32))
					}
				}
				return false
			})
		}
	})
	total := 0
	for i := range covered {
		total += bits.OnesCount32(covered[i].Load())
	}
	return total, err
}
