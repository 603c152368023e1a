package hmm

import (
	"context"
	"slices"

	"github.com/bitext/bitext/internal/par"
)

// unit is one whole link in fixed point. Counts are multiples of 1/unit, so
// that taking a pair's own links out of a small count leaves no rounding error.
const unit = 1 << 12

// A slot is the count of links to one target key. Key 0 marks an empty slot.
type slot struct {
	key   int32
	count float32
}

// A row is a hash table of the links of one source key. It is never full.
type row []slot

func (r row) home(key int32) int { return int(uint64(uint32(key)*0x9E3779B1) * uint64(len(r)) >> 32) }

func (r row) get(key int32) float32 {
	for i := r.home(key); i < len(r); i++ {
		if s := r[i]; s.key == key || s.key == 0 {
			return s.count
		}
		if i == len(r)-1 {
			i = -1
		}
	}
	return 0
}

// A tally adds up the counts of one row.
type tally struct {
	counts []float64 // by target key
	keys   []int32   // those with a count
}

func (t *tally) add(key int32, count float32) {
	if t.counts[key] == 0 {
		t.keys = append(t.keys, key)
	}
	t.counts[key] += float64(count)
}

// flush empties t into a row, which reuses the memory of old.
func (t *tally) flush(old row) (r row, total float32) {
	if len(t.keys) == 0 {
		return nil, 0
	}
	size := 2*len(t.keys) + 1
	r = slices.Grow(old[:0], size)[:size]
	clear(r)
	sum := 0.0
	for _, key := range t.keys {
		i := r.home(key)
		for r[i].key != 0 {
			if i++; i == size {
				i = 0
			}
		}
		r[i] = slot{key, float32(t.counts[key])}
		sum += t.counts[key]
		t.counts[key] = 0
	}
	t.keys = t.keys[:0]
	return r, float32(sum)
}

// A table counts the links between the keys of each view.
type table struct {
	rows   [views][]row        // by source key
	totals [2][views][]float32 // by side and key: all its links
}

// A counter fills a table.
type counter struct {
	*Model
	members [views]groups[int32] // by source key: the keys of its whole words
	tallies []tally              // by worker
}

func newCounter(m *Model) *counter {
	c := &counter{Model: m, tallies: make([]tally, par.Workers())}
	for view := range views {
		keys := len(m.vocabs[0].seen[view])
		m.table.rows[view] = make([]row, keys)
		for side, v := range m.vocabs {
			m.table.totals[side][view] = make([]float32, len(v.seen[view]))
		}
		c.members[view] = groupBy(keys, func(add func(_, _ int32)) {
			for i := range m.vocabs[0].words {
				add(m.vocabs[0].words[i].keys[view], int32(i+1))
			}
		})
	}
	for w := range c.tallies {
		c.tallies[w].counts = make([]float64, len(m.vocabs[1].words)+1)
	}
	return c
}

// count replaces the table's counts. links adds those of one source word to a
// tally, by the whole-word keys of their targets; it is called concurrently.
func (c *counter) count(ctx context.Context, links func(src int, t *tally)) error {
	err := c.fill(ctx, wholeWord, func(key int, t *tally) { links(key-1, t) })
	whole, targets := c.table.rows[wholeWord], c.vocabs[1].words
	for view := wholeWord + 1; view < views && err == nil; view++ {
		err = c.fill(ctx, view, func(key int, t *tally) {
			for _, member := range c.members[view].of(key) {
				for _, s := range whole[member] {
					if s.key != 0 {
						t.add(targets[s.key-1].keys[view], s.count)
					}
				}
			}
		})
	}
	par.Both(c.sumColumns, func() { c.affinity.estimate(whole, c.vocabs) })
	return err
}

func (c *counter) fill(ctx context.Context, view int, add func(key int, t *tally)) error {
	rows, totals := c.table.rows[view], c.table.totals[0][view]
	return par.For(ctx, len(c.tallies), len(rows)-1, 8, func(worker, lo, hi int) {
		t := c.tallies[worker] // A copy, as neighbours would share a cache line.
		for key := lo + 1; key <= hi; key++ {
			add(key, &t)
			rows[key], totals[key] = t.flush(rows[key])
		}
		c.tallies[worker] = t
	})
}

func (c *counter) sumColumns() {
	sums := c.tallies[0].counts
	for _, r := range c.table.rows[wholeWord] {
		for _, s := range r {
			sums[s.key] += float64(s.count)
		}
	}
	for view, totals := range c.table.totals[1] {
		clear(totals)
		for i := range c.vocabs[1].words {
			totals[c.vocabs[1].words[i].keys[view]] += float32(sums[i+1])
		}
	}
	clear(sums)
}
