package morph

import (
	"hash/maphash"
	"strings"
)

// A pool numbers distinct strings from 0. It holds them end to end and has no
// pointers for the garbage collector to follow, which makes it a quarter of the
// size of a map.
type pool struct {
	text  strings.Builder
	ends  []uint32
	slots []uint32 // an open-addressed table of one more than a string's number
	seed  maphash.Seed
}

func (p *pool) len() int { return len(p.ends) }

func (p *pool) at(id int32) string {
	start := uint32(0)
	if id > 0 {
		start = p.ends[id-1]
	}
	return p.text.String()[start:p.ends[id]]
}

// find returns the number of s, or -1.
func (p *pool) find(s string) int32 {
	if len(p.slots) == 0 {
		return -1
	}
	return int32(*p.slot(s)) - 1
}

// slot returns the slot that holds s, or the empty one where it belongs.
func (p *pool) slot(s string) *uint32 {
	mask := uint64(len(p.slots) - 1)
	for i := maphash.String(p.seed, s); ; i++ {
		if slot := &p.slots[i&mask]; *slot == 0 || p.at(int32(*slot-1)) == s {
			return slot
		}
	}
}

// add returns the number of s, which is new if s is.
func (p *pool) add(s string) int32 {
	if 2*len(p.ends) >= len(p.slots) {
		p.grow()
	}
	slot := p.slot(s)
	if *slot == 0 {
		p.text.WriteString(s)
		p.ends = append(p.ends, uint32(p.text.Len()))
		*slot = uint32(len(p.ends))
	}
	return int32(*slot - 1)
}

func (p *pool) grow() {
	p.seed, p.slots = maphash.MakeSeed(), make([]uint32, max(16, 2*len(p.slots)))
	mask := uint64(len(p.slots) - 1)
	for id := range int32(len(p.ends)) {
		i := maphash.String(p.seed, p.at(id))
		for p.slots[i&mask] != 0 {
			i++
		}
		p.slots[i&mask] = uint32(id + 1)
	}
}

// groups lists, for each of many keys, the items that have it.
type groups struct{ starts, items []int32 }

// newGroups groups the items from 0 to n, keeping their order.
func newGroups(numKeys, n int, key func(item int) int32) groups {
	g := groups{make([]int32, numKeys+2), make([]int32, n)}
	for i := range n {
		g.starts[key(i)+2]++
	}
	for k := range numKeys {
		g.starts[k+2] += g.starts[k+1]
	}
	for i := range n {
		next := &g.starts[key(i)+1]
		g.items[*next] = int32(i)
		*next++
	}
	return g
}

// of returns the items of a key, or none for -1.
func (g groups) of(key int32) []int32 {
	if key < 0 {
		return nil
	}
	return g.items[g.starts[key]:g.starts[key+1]]
}
