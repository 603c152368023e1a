package fuzzy

import (
	"context"
	"math/bits"
	"slices"

	"github.com/bitext/bitext/concord/internal/store"
)

// A counter counts, for every pair, the words that it shares with a text. The
// counts are sliced: plane p holds bit p of each, so one operation adds to 64.
type counter struct {
	planes []store.Set
	memory []uint64
	carry  []uint64
	live   []word // the pairs that reach the least count
	found  []word
}

// A word is 64 pairs of a set, from pair 64·index on.
type word struct {
	index int
	set   uint64
}

// count counts terms, which it sorts. A term that the text has k times counts up
// to k times.
func (c *counter) count(ctx context.Context, side *store.Side, terms []int32, least int) error {
	size, depth := (side.Len()+63)/64, max(2, bits.Len(uint(len(terms))))
	c.memory = slices.Grow(c.memory[:0], size*depth)[:size*depth]
	c.carry = slices.Grow(c.carry[:0], size)[:size]
	clear(c.memory)
	c.planes = c.planes[:0]
	for p := range depth {
		c.planes = append(c.planes, c.memory[p*size:][:size])
	}
	slices.Sort(terms)
	var dense []store.Set
	var sparse [][2]int
	for i := 0; i < len(terms) && ctx.Err() == nil; {
		term, times := terms[i], 0
		for ; i < len(terms) && terms[i] == term; i++ {
			times++
		}
		if !side.Dense(side.Count(term)) {
			sparse = append(sparse, [2]int{int(term), times})
			continue
		}
		// Past the third, taking a word to be there again costs less than finding out.
		for k := range times {
			dense = append(dense, side.Holders(term, min(k, 2)))
		}
	}
	for added := 0; added < len(dense) && ctx.Err() == nil; added += 2 {
		if added+1 < len(dense) {
			c.addTwo(dense[added], dense[added+1], bits.Len(uint(added+2)))
		} else {
			c.ripple(dense[added], 0, bits.Len(uint(added+1)))
		}
	}
	for i := 0; i < len(sparse) && ctx.Err() == nil; i++ {
		times := sparse[i][1]
		side.Each(int32(sparse[i][0]), func(pair, earlier int) {
			if earlier < times {
				c.addOne(pair)
			}
		})
	}
	c.keep(least)
	return ctx.Err()
}

func (c *counter) addOne(pair int) {
	bit := uint64(1) << (pair & 63)
	for _, plane := range c.planes {
		w := &plane[pair>>6]
		if *w ^= bit; *w&bit != 0 {
			return
		}
	}
}

// addTwo adds two sets to counts that will then fit in depth planes.
func (c *counter) addTwo(a, b store.Set, depth int) {
	ones := c.planes[0]
	a, b = a[:len(ones)], b[:len(ones)]
	twos, carry := c.planes[1][:len(ones)], c.carry[:len(ones)]
	for i, one := range ones {
		half := one ^ a[i]
		two := one&a[i] | half&b[i]
		ones[i], carry[i], twos[i] = half^b[i], twos[i]&two, twos[i]^two
	}
	c.ripple(carry, 2, depth)
}

// ripple adds a set to plane p, and carries into the planes up to depth.
func (c *counter) ripple(set []uint64, p, depth int) {
	for ; p < depth; p++ {
		plane := c.planes[p]
		from, carry := set[:len(plane)], c.carry[:len(plane)]
		for i, w := range plane {
			plane[i], carry[i] = w^from[i], w&from[i]
		}
		set = carry
	}
}

// keep notes the pairs whose count is at least least.
func (c *counter) keep(least int) {
	enough := c.carry
	for i := range enough {
		enough[i] = ^uint64(0)
	}
	for p, plane := range c.planes {
		switch {
		case least>>p&1 == 1:
			store.Set(enough).And(plane)
		case least&(1<<p-1) != 0:
			store.Set(enough).Or(plane)
		}
	}
	c.live = c.live[:0]
	for i, set := range enough {
		if set != 0 {
			c.live = append(c.live, word{i, set})
		}
	}
}

// with returns the kept pairs that have a given count, until the next call.
func (c *counter) with(count int) []word {
	c.found = c.found[:0]
	for _, w := range c.live {
		for p := len(c.planes) - 1; p >= 0 && w.set != 0; p-- {
			w.set &= c.planes[p][w.index] ^ (uint64(count>>p&1) - 1)
		}
		if w.set != 0 {
			c.found = append(c.found, w)
		}
	}
	return c.found
}
