package phrase

import "github.com/bitext/bitext/corpus"

// Hash adds a run of words to the hash h, which starts at 0.
func Hash(h uint64, words []corpus.WordID) uint64 {
	mix := func(n uint64) {
		h = (h ^ n) * 0x9E3779B97F4A7C15
		h ^= h >> 29
	}
	mix(uint64(len(words)+1) << 32)
	for _, w := range words {
		mix(uint64(w) + 1)
	}
	return h
}
