// Package wordmap is a map for the loops that look up every token of a corpus.
// A short key is two integers, so it is hashed and compared without a call, and
// entries lie in the order of their arrival, so the common words share a few pages.
package wordmap

import (
	"encoding/binary"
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

// pack returns the key of the first n bytes of b. It has no branch, as one on
// the length of a word cannot be predicted.
func pack(b *[maxShort + 1]byte, n uint) key {
	lo, hi := binary.LittleEndian.Uint64(b[:]), binary.LittleEndian.Uint64(b[8:])
	return key{lo & (1<<(8*n) - 1), hi&(1<<(8*(max(n, 8)-8))-1) | uint64(n)<<56}
}

func keyOf(s string) key {
	var b [maxShort + 1]byte
	return pack(&b, uint(copy(b[:], s)))
}

// A Text is a copy of a string with room after it, so that any part of it can be
// read as a whole key. The zero value is ready for Set.
type Text struct{ padded []byte }

// Set makes t a copy of s.
func (t *Text) Set(s string) {
	t.padded = append(append(t.padded[:0], s...), make([]byte, maxShort+1)...)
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
	} else if i := *m.find(keyOf(s)); i > 0 {
		return m.entries[i-1].value, true
	}
	return value, ok
}

// GetIn is a faster Get for the bytes of t from start up to end.
func (m *Map[V]) GetIn(t *Text, start, end int) (value V, ok bool) {
	if end-start > maxShort || m.slots == nil {
		value, ok = m.long[string(t.padded[start:end])]
	} else if i := *m.find(pack((*[maxShort + 1]byte)(t.padded[start:]), uint(end-start))); i > 0 {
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
	k := keyOf(s)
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
