package template

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// Similar pairs are found as neighbours in several sorted orders: by the words
// at the start of the source, at its end, at both ends, and by samples of the
// words of both sides that similar pairs tend to share (min-hashing).
const (
	byStart = iota
	byEnd
	byBothEnds
	orders = byBothEnds + 4

	defaultNeighbors = 4
	keyWords         = 8
)

// A sortKey holds 16 bits for each of keyWords words.
type sortKey struct {
	hi, lo uint64
	pair   int32
}

func (e *exampleSet) sortKey(order int, pair int32) sortKey {
	var fields [keyWords]uint16
	words := e.sides[source].Words(int(pair))
	last := len(words) - 1
	for k := range min(keyWords, len(words)) {
		switch order {
		case byStart:
			fields[k] = scramble(words[k], 0)
		case byEnd:
			fields[k] = scramble(words[last-k], 0)
		case byBothEnds:
			fields[k] = scramble(words[[2]int{k / 2, last - k/2}[k%2]], 0)
		}
	}
	for s := 0; order > byBothEnds && s < len(e.sides); s++ {
		for _, w := range e.sides[s].Words(int(pair)) {
			if h := scramble(w, 2*order+s); h > fields[keyWords-1] && !slices.Contains(fields[:], h) {
				k := keyWords - 1
				for ; k > 0 && fields[k-1] < h; k-- {
					fields[k] = fields[k-1]
				}
				fields[k] = h
			}
		}
	}
	key := sortKey{pair: pair}
	for k := range keyWords / 2 {
		key.hi, key.lo = key.hi<<16|uint64(fields[k]), key.lo<<16|uint64(fields[keyWords/2+k])
	}
	return key
}

func scramble(w corpus.WordID, seed int) uint16 {
	h := (uint64(w) + 1 + uint64(seed)<<32) * 0x9E3779B97F4A7C15
	return uint16((h ^ h>>32) * 0xD6E8FEB86659FD93 >> 48)
}

// An ordering is the examples in one order, and each one's place in it.
type ordering struct{ pairs, places []int32 }

func (e *exampleSet) orderings(ctx context.Context) (all [orders]ordering, err error) {
	err = par.For(ctx, par.Workers(), orders, 1, func(_, order, _ int) {
		keys := make([]sortKey, len(e.pairs))
		for i, pair := range e.pairs {
			if keys[i] = e.sortKey(order, pair); i%4096 == 0 && ctx.Err() != nil {
				return
			}
		}
		slices.SortFunc(keys, func(a, b sortKey) int {
			if a.hi != b.hi {
				return cmp.Compare(a.hi, b.hi)
			}
			return cmp.Or(cmp.Compare(a.lo, b.lo), int(a.pair-b.pair))
		})
		o := ordering{make([]int32, len(keys)), make([]int32, len(e.copies))}
		for i, key := range keys {
			o.pairs[i], o.places[key.pair] = key.pair, int32(i)
		}
		all[order] = o
	})
	return all, err
}

// compareNeighbors compares each example with the given number of its neighbours
// on either side in each order, and returns the matches that keep accepts.
func (e *exampleSet) compareNeighbors(ctx context.Context, neighbors, longestGap int, progress func(done, total int),
	keep func(worker int, m *match) bool,
) ([]match, error) {
	all, err := e.orderings(ctx)
	if err != nil {
		return nil, err
	}
	const chunk = 64
	neighbors = min(cmp.Or(max(neighbors, 0), defaultNeighbors), len(e.pairs))
	chunks, report := make([][]match, (len(e.pairs)+chunk-1)/chunk), counter(progress, len(e.pairs))
	differs := make([]differ, par.Workers())
	err = par.For(ctx, len(differs), len(e.pairs), chunk, func(worker, lo, hi int) {
		var others []int32
		var m match
		for _, pair := range e.pairs[lo:hi] {
			others = others[:0]
			for _, o := range all {
				place := int(o.places[pair])
				others = append(others, o.pairs[max(0, place-neighbors):min(len(o.pairs), place+neighbors+1)]...)
			}
			others = slices.DeleteFunc(others, func(other int32) bool { return other <= pair })
			slices.Sort(others)
			for _, other := range slices.Compact(others) {
				m = match{pairs: [2]int32{pair, other}}
				if e.compare(&differs[worker], &m, longestGap) && keep(worker, &m) {
					chunks[lo/chunk] = append(chunks[lo/chunk], m)
				}
			}
			if ctx.Err() != nil {
				return
			}
		}
		report(hi - lo)
	})
	return slices.Concat(chunks...), err
}

// counter returns a function that adds to the work done and reports it, from any goroutine.
func counter(progress func(done, total int), total int) func(n int) {
	var mu sync.Mutex
	done := 0
	return func(n int) {
		if progress != nil {
			mu.Lock()
			defer mu.Unlock()
			done += n
			progress(done, total)
		}
	}
}
