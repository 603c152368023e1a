// Package wordmap is a map for the loops that look up every token of a corpus.
// A short key is two integers, so it is hashed and compared without a call, and
// entries lie in the order of their arrival, so the common words share a few pages.
package wordmap

import (
	"math/bits"
	"math/rand/v2"
)

// maxShort is the length of the longest key that fits in two integers.
const maxShort = 15

// A Map maps strings to values. The zero value is empty.
type Map[V any] struct {
	entries []entry[V]
	slots   []uint32 // 1 + an index of entries, or 0; a power of two of them, mostly free
	seed    key      // random, so that no text is slow every time
	long    map[string]V
}

// A key is the bytes of a short string and, in the top byte, its length.
type key struct{ lo, hi uint64 }

type entry[V any] struct {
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
	k := key{hi: uint64(n) << 56}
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
func (m *Map[V]) find(k key) *uint32 {
	hi, lo := bits.Mul64(k.lo^m.seed.lo, k.hi^m.seed.hi)
	for i := (hi ^ lo) * 0x9E3779B97F4A7C15 >> 32; ; i++ {
		if s := &m.slots[i&uint64(len(m.slots)-1)]; *s == 0 || m.entries[*s-1].key == k {
			return s
		}
	}
}

// Get returns the value of s, and whether it has one.
func (m *Map[V]) Get(s string) (value V, ok bool) {
	if len(s) > maxShort || m.slots == nil {
		value, ok = m.long[s]
	} else if i := *m.find(pack(s)); i > 0 {
		return m.entries[i-1].value, true
	}
	return value, ok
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
	if len(m.entries) == cap(m.entries) {
		m.Grow(len(m.entries) + 1)
	}
	k := pack(s)
	slot := m.find(k)
	if *slot == 0 {
		m.entries = append(m.entries, entry[V]{key: k})
		*slot = uint32(len(m.entries))
	}
	m.entries[*slot-1].value = value
}

// Grow makes room for n more keys.
func (m *Map[V]) Grow(n int) {
	n += len(m.entries)
	m.seed = key{rand.Uint64(), rand.Uint64()}
	m.entries = append(make([]entry[V], 0, n), m.entries...)
	m.slots = make([]uint32, 2<<bits.Len(uint(n)))
	for i, e := range m.entries {
		*m.find(e.key) = uint32(i + 1)
	}
}
