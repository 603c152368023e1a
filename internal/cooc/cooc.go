// Package cooc counts how many aligned segments two items share. An item is a
// small number that stands for a word, a phrase or anything else.
//
// It counts one source item at a time, through an inverted index and into a
// dense array. That needs no hashing, and no memory for pairs that the caller
// does not keep.
package cooc

import (
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// Sets holds the distinct items of each segment of one side, and the segments
// of each item. It is safe for concurrent use.
type Sets struct{ items, segments lists }

// lists holds many lists end to end.
type lists struct {
	values []int32
	starts []int
}

func (l *lists) at(i int) []int32 { return l.values[l.starts[i]:l.starts[i+1]:l.starts[i+1]] }

// NewSets indexes the items, all below numItems, that at gives for each of
// numSegments segments. It skips negative and repeated items. It calls at once
// for each segment, in order, and does not keep the result.
func NewSets[T ~int32](numSegments, numItems int, at func(segment int) []T) *Sets {
	return newSets(numSegments, numItems, 0, at)
}

// Words indexes the words of a side; an item is a corpus.WordID.
func Words(side *corpus.Side) *Sets {
	return newSets(side.Len(), side.NumWords(), side.NumTokens(), side.Words)
}

func newSets[T ~int32](numSegments, numItems, capacity int, at func(int) []T) *Sets {
	items := lists{values: make([]int32, 0, capacity), starts: make([]int, numSegments+1)}
	state := make([]struct{ after, count int32 }, numItems) // after: one more than the item's last segment
	for i := range numSegments {
		for _, item := range at(i) {
			if item >= 0 && state[item].after != int32(i+1) {
				state[item].after = int32(i + 1)
				state[item].count++
				items.values = append(items.values, int32(item))
			}
		}
		items.starts[i+1] = len(items.values)
	}
	segments := lists{values: make([]int32, len(items.values)), starts: make([]int, numItems+1)}
	for item, s := range state {
		segments.starts[item+1] = segments.starts[item] + int(s.count)
	}
	next := slices.Clone(segments.starts)
	for i := range numSegments {
		for _, item := range items.at(i) {
			segments.values[next[item]] = int32(i)
			next[item]++
		}
	}
	return &Sets{items, segments}
}

// Len returns the number of segments.
func (s *Sets) Len() int { return len(s.items.starts) - 1 }

// NumItems returns the bound on items.
func (s *Sets) NumItems() int { return len(s.segments.starts) - 1 }

// Items returns the distinct items of a segment in order of first appearance.
func (s *Sets) Items(segment int) []int32 { return s.items.at(segment) }

// Segments returns the segments that hold an item, in increasing order.
func (s *Sets) Segments(item int32) []int32 { return s.segments.at(int(item)) }

// Freq returns the number of segments that hold an item.
func (s *Sets) Freq(item int32) int { return s.segments.starts[item+1] - s.segments.starts[item] }

// A Cell is an item and the number of segments in which it was counted.
type Cell struct{ Item, Count int32 }

// A Tally is scratch space for counting on one goroutine. Its zero value works.
type Tally struct {
	counts []int32
	seen   []int32
	cells  []Cell
}

// Count returns the items of s that occur in at least minCount of the given
// segments, in order of first appearance. The next call reuses the result.
func (t *Tally) Count(s *Sets, segments []int32, minCount int) []Cell {
	t.reserve(s.NumItems())
	counts, seen, n := t.counts, t.seen, 0
	for _, segment := range segments {
		for _, item := range s.Items(int(segment)) {
			// Whether an item is new is hard to predict, so this does not branch.
			count := counts[item]
			seen[n] = item
			n += int(uint32(count-1) >> 31)
			counts[item] = count + 1
		}
	}
	return t.collect(seen[:n], minCount)
}

// CountFunc is Count for items, all below numItems, that the caller chooses in
// each segment and appends to a slice. An item counts once in a segment.
func (t *Tally) CountFunc(numItems int, segments []int32, appendItems func(items []int32, segment int32) []int32) []Cell {
	t.reserve(numItems)
	var items []int32
	seen := t.seen[:0]
	for _, segment := range segments {
		// A count is negative from its first item in a segment to the segment's end.
		items = appendItems(items[:0], segment)
		for _, item := range items {
			if t.counts[item] == 0 {
				seen = append(seen, item)
			}
			if t.counts[item] >= 0 {
				t.counts[item] = -t.counts[item] - 1
			}
		}
		for _, item := range items {
			t.counts[item] = max(t.counts[item], -t.counts[item])
		}
	}
	return t.collect(seen, 1)
}

func (t *Tally) reserve(numItems int) {
	if len(t.counts) < numItems {
		t.counts, t.seen = make([]int32, numItems), make([]int32, numItems+1)
	}
}

// collect returns the counts of the seen items, and clears them.
func (t *Tally) collect(seen []int32, minCount int) []Cell {
	t.cells = t.cells[:0]
	for _, item := range seen {
		if int(t.counts[item]) >= minCount {
			t.cells = append(t.cells, Cell{item, t.counts[item]})
		}
		t.counts[item] = 0
	}
	return t.cells
}

// Rows calls f, on every core, with each source item and the target items that
// share at least minCount segments with it. It skips items that have none. f
// may reorder row but not keep it; worker is below par.Workers().
func Rows(ctx context.Context, src, tgt *Sets, minCount int, f func(worker int, item int32, row []Cell)) error {
	tallies := make([]Tally, par.Workers())
	return par.For(ctx, len(tallies), src.NumItems(), 16, func(worker, lo, hi int) {
		for item := int32(lo); item < int32(hi) && ctx.Err() == nil; item++ {
			if src.Freq(item) < minCount {
				continue
			}
			if row := tallies[worker].Count(tgt, src.Segments(item), minCount); len(row) > 0 {
				f(worker, item, row)
			}
		}
	})
}

// A Matrix holds the counts of pairs of items. The cells of source item s are
// Cells[Starts[s]:Starts[s+1]], in order of target item, so callers can keep
// values of their own in a slice that runs beside Cells.
type Matrix struct {
	Cells  []Cell
	Starts []int
}

// Count returns the pairs that share at least minCount segments and that keep
// accepts. keep may be nil, and is called on every core.
func Count(ctx context.Context, src, tgt *Sets, minCount int, keep func(src, tgt int32, both int) bool) (*Matrix, error) {
	rows := make([][]Cell, src.NumItems())
	err := Rows(ctx, src, tgt, minCount, func(_ int, item int32, row []Cell) {
		if keep != nil {
			row = slices.DeleteFunc(row, func(c Cell) bool { return !keep(item, c.Item, int(c.Count)) })
		}
		rows[item] = Sorted(row)
	})
	if err != nil {
		return nil, err
	}
	m := &Matrix{Cells: slices.Concat(rows...), Starts: make([]int, len(rows)+1)}
	for item, row := range rows {
		m.Starts[item+1] = m.Starts[item] + len(row)
	}
	return m, nil
}

// Sorted returns a copy of row in order of item.
func Sorted(row []Cell) []Cell {
	// Sorting integers is about twice as fast as calling a comparison.
	keys := make([]uint64, len(row))
	for i, c := range row {
		keys[i] = uint64(c.Item)<<32 | uint64(c.Count)
	}
	slices.Sort(keys)
	sorted := make([]Cell, len(row))
	for i, key := range keys {
		sorted[i] = Cell{int32(key >> 32), int32(uint32(key))}
	}
	return sorted
}

// Row returns the cells of a source item.
func (m *Matrix) Row(src int32) []Cell { return m.Cells[m.Starts[src]:m.Starts[src+1]] }

// Index returns the place of a pair in m.Cells, or -1.
func (m *Matrix) Index(src, tgt int32) int {
	lo, hi := m.Starts[src], m.Starts[src+1]
	for lo < hi {
		if mid := int(uint(lo+hi) >> 1); m.Cells[mid].Item < tgt {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	if lo == m.Starts[src+1] || m.Cells[lo].Item != tgt {
		return -1
	}
	return lo
}
