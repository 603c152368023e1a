// Package wordmap is a map for the loops that look up every token of a corpus.
// A short key lies in its slot as two integers, so finding it follows no pointer
// and calls no function. That takes about half the time of a built-in map.
package wordmap

import (
	"math/bits"
	"math/rand/v2"
)

// maxShort is the length of the longest key that fits in a slot.
const maxShort = 15

// A Map maps strings to values. The zero value is empty.
type Map[V any] struct {
	slots []slot[V] // a power of two of them, at most half of them used
	used  int
	seed  key // random, so that no text is slow every time
	long  map[string]V
}

// A key is the bytes of a short string and, in the top byte, its length plus
// one. So the zero key marks a free slot.
type key struct{ lo, hi uint64 }

type slot[V any] struct {
	key   key
	value V
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

// pack returns the key of a short string. From four bytes on, its four reads
// overlap as the length needs, which saves a branch that is hard to predict.
func pack(s string) key {
	n := len(s)
	k := key{hi: uint64(n+1) << 56}
	switch {
	case n >= 4:
		last := n - 4
		k.lo = load32(s) | load32(s[min(4, last):])<<32
		k.hi |= load32(s[min(8, last):]) | load32(s[last:])>>8<<32
	case n > 0:
		k.lo = uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16
	}
	return k
}

// find returns the slot that has k, or the free one where it belongs.
func (m *Map[V]) find(k key) *slot[V] {
	hi, lo := bits.Mul64(k.lo^m.seed.lo, k.hi^m.seed.hi)
	for i := (hi ^ lo) * 0x9E3779B97F4A7C15 >> 32; ; i++ {
		if s := &m.slots[i&uint64(len(m.slots)-1)]; s.key == k || s.key.hi == 0 {
			return s
		}
	}
}

// Get returns the value of s, and whether it has one.
func (m *Map[V]) Get(s string) (value V, ok bool) {
	if len(s) > maxShort || m.slots == nil {
		value, ok = m.long[s]
		return value, ok
	}
	found := m.find(pack(s))
	return found.value, found.key.hi != 0
}

// Put sets the value of s.
func (m *Map[V]) Put(s string, value V) {
	if len(s) > maxShort {
		if m.long == nil {
			m.long = map[string]V{}
		}
		m.long[s] = value
		return
	}
	if 2*m.used >= len(m.slots) {
		m.grow()
	}
	k := pack(s)
	found := m.find(k)
	if found.key != k {
		m.used++
	}
	*found = slot[V]{k, value}
}

func (m *Map[V]) grow() {
	old := m.slots
	if old == nil {
		m.seed = key{rand.Uint64(), rand.Uint64()}
	}
	m.slots = make([]slot[V], max(16, 2*len(old)))
	for _, s := range old {
		if s.key.hi != 0 {
			*m.find(s.key) = s
		}
	}
}
