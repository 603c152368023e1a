package store

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"sync"
)

// A List names the pair of each occurrence of a term, in order, as varint
// differences. A pair that holds the term twice is there twice.
type List struct {
	data  []byte
	last  int32 // the last pair
	count int32
}

func (l *List) add(pair int32) {
	n := len(l.data)
	if cap(l.data)-n < 8 {
		l.data = grown(l.data, 8)
	}
	code, size := small(pair - l.last)
	binary.LittleEndian.PutUint64(l.data[n:n+8], code)
	l.data = l.data[:n+size]
	l.last = pair
	l.count++
}

// A cursor is a place in a List.
type cursor struct {
	at   int // in the data
	pair uint64
	run  int // how many times the pair has been seen
}

// advance calls f on each further occurrence in the first n pairs, with the
// number of earlier ones in the same pair.
func (c *cursor) advance(data []byte, n int, f func(pair, earlier int)) {
	at, pair, run := c.at, c.pair, c.run
	for at < len(data) {
		delta, size := uint64(data[at]), 1
		if delta >= 0x80 {
			delta, size = binary.Uvarint(data[at:])
		}
		if size <= 0 || delta >= uint64(n)-pair {
			break
		}
		if at, pair = at+size, pair+delta; delta > 0 {
			run = 0
		}
		f(int(pair), run)
		run++
	}
	*c = cursor{at, pair, run}
}

// mark adds to set the further pairs, among the first n, that have more than
// the given number of occurrences.
func (c *cursor) mark(data []byte, n, times int, set Set) {
	if times > 0 {
		c.advance(data, n, func(pair, earlier int) {
			if earlier == times {
				set.Add(pair)
			}
		})
		return
	}
	// Opening a file is mostly this case, which needs no count and no call.
	at, pair := c.at, c.pair
	for at < len(data) {
		delta, size := uint64(data[at]), 1
		if delta >= 0x80 {
			delta, size = binary.Uvarint(data[at:])
		}
		if size <= 0 || delta >= uint64(n)-pair {
			break
		}
		at, pair = at+size, pair+delta
		set.Add(int(pair))
	}
	c.at, c.pair = at, pair
}

func (s *Side) list(term int32) List {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if int(term) >= len(s.live.lists) {
		return List{}
	}
	return s.live.lists[term]
}

// Count returns how often a term occurs. It may count pairs that were added
// after the view was taken.
func (s *Side) Count(term int32) int { return int(s.list(term).count) }

// Each calls f on each occurrence of a term in order, with the number of
// earlier ones in the same pair.
func (s *Side) Each(term int32, f func(pair, earlier int)) {
	new(cursor).advance(s.list(term).data, s.Len(), f)
}

// A Set has one bit for each pair.
type Set []uint64

// NewSet returns an empty set with room for n members.
func NewSet(n int) Set { return make(Set, (n+63)/64) }

// FullSet returns the set of the numbers below n.
func FullSet(n int) Set {
	s := slices.Repeat(Set{^uint64(0)}, (n+63)/64)
	if n%64 != 0 {
		s[n/64] = 1<<(n%64) - 1
	}
	return s
}

// Add adds i.
func (s Set) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Has reports whether i is a member.
func (s Set) Has(i int) bool { return s[i>>6]&(1<<(i&63)) != 0 }

// And keeps the members that t has too.
func (s Set) And(t Set) {
	for i, w := range t[:len(s)] {
		s[i] &= w
	}
}

// Or adds the members of t.
func (s Set) Or(t Set) {
	for i, w := range t[:len(s)] {
		s[i] |= w
	}
}

// Len returns the number of members.
func (s Set) Len() (n int) {
	for _, w := range s {
		n += bits.OnesCount64(w)
	}
	return n
}

// All returns the members in order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, w := range s {
			for ; w != 0; w &= w - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(w)) {
					return
				}
			}
		}
	}
}

// A term that occurs at least once for this many pairs keeps its list as a set
// too, once it has been asked for. The set is at most 16 times the list's size.
const densePairs = 128

// Dense reports whether [Side.Holders] is quick for a term of this count.
func (s *Side) Dense(count int) bool { return count > s.Len()/densePairs }

// A denseSet is the members of a list among the first n pairs.
type denseSet struct {
	mu     sync.Mutex
	n      int
	set    Set
	cursor cursor
}

type denseKey struct {
	term    int32
	earlier int
}

// Holders returns the pairs that hold a term more than the given number of
// times. The caller must not change the set.
func (s *Side) Holders(term int32, times int) Set {
	list, n := s.list(term), s.Len()
	d := new(denseSet)
	if s.Dense(int(list.count) >> min(max(times-2, 0), 30)) {
		kept, _ := s.live.dense.LoadOrStore(denseKey{term, times}, d)
		d = kept.(*denseSet)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.n < n {
		// Readers hold the old set, so it is copied and not extended.
		set := NewSet(n)
		copy(set, d.set)
		d.cursor.mark(list.data, n, times, set)
		d.n, d.set = n, set
	}
	if d.n == n {
		return d.set
	}
	set := FullSet(n) // for a view that is out of date
	set.And(d.set)
	return set
}

// KeepHolders removes from set the pairs that [Side.Holders] does not have.
func (s *Side) KeepHolders(set Set, term int32, times int) {
	if s.Dense(s.Count(term)) {
		set.And(s.Holders(term, times))
		return
	}
	next, old := 0, uint64(0) // the first word not yet reached, and what the one before it was
	s.Each(term, func(pair, earlier int) {
		if i := pair >> 6; i >= next {
			old = set[i]
			clear(set[next : i+1])
			next = i + 1
		}
		if earlier == times {
			set[next-1] |= old & (1 << (pair & 63))
		}
	})
	clear(set[next:])
}

// AddHolders adds the pairs that hold a term to set.
func (s *Side) AddHolders(set Set, term int32) {
	if s.Dense(s.Count(term)) {
		set.Or(s.Holders(term, 0))
		return
	}
	s.Each(term, func(pair, _ int) { set.Add(pair) })
}
