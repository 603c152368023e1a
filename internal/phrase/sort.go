package phrase

import (
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
)

// A sorter holds scratch space. Its keys are a word, plus one, above a place.
type sorter struct{ keys, spare []uint64 }

// sort orders places that agree in their first n words by the words after those.
func (s *sorter) sort(ctx context.Context, words []corpus.WordID, at []Pos, n int) {
	if len(at) < 2 || n == Depth {
		return
	}
	if len(s.keys) < len(at) {
		s.keys, s.spare = make([]uint64, len(at)), make([]uint64, len(at))
	}
	next, keys := words[n:], s.keys[:len(at)]
	var bits uint64
	for i, p := range at {
		keys[i] = uint64(next[p]+1)<<32 | uint64(p)
		bits |= keys[i]
	}
	if len(keys) < 128 {
		slices.Sort(keys)
	} else if keys = radixSort(keys, s.spare[:len(at)], bits); ctx.Err() != nil {
		return
	}
	for i, k := range keys {
		at[i] = Pos(uint32(k))
	}
	for len(at) > 1 {
		w := next[at[0]]
		k := leading(next, at, w)
		if k > 1 && w != End {
			s.sort(ctx, words, at[:k], n+1)
		}
		at = at[k:]
	}
}

// radixSort stably sorts keys by their upper halves and returns the one of its
// two slices that holds the result. No key has a bit that is not in bits.
func radixSort(keys, spare []uint64, bits uint64) []uint64 {
	const width = 9
	for shift := 32; shift < 64 && bits>>shift != 0; shift += width {
		var starts [1 << width]int32
		for _, k := range keys {
			starts[k>>shift%(1<<width)]++
		}
		sum := int32(0)
		for d, n := range starts {
			starts[d], sum = sum, sum+n
		}
		for _, k := range keys {
			d := k >> shift % (1 << width)
			spare[starts[d]] = k
			starts[d]++
		}
		keys, spare = spare, keys
	}
	return keys
}
