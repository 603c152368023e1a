package lattice

// A Node is a place between beads: the numbers of sentences that lie before it.
type Node struct{ Src, Tgt int }

// A Path is the nodes between the beads of an alignment, both ends included.
type Path []Node

// A Band is the part of the lattice that a search visits. Row k, for source
// position First+k, holds the target positions Lo[k] to Hi[k] inclusive.
type Band struct {
	First  int
	Lo, Hi []int
}

// Around returns the nodes within width(i) columns of a guide at each row i.
// The guide's nodes may be far apart: it runs straight between them. Neither
// edge of the band ever moves back, and it keeps between the guide's ends.
func Around(guide Path, width func(i int) int) Band {
	from, to := guide[0], guide[len(guide)-1]
	rows := to.Src - from.Src + 1
	b := Band{from.Src, make([]int, rows), make([]int, rows)}
	for k := range b.Lo {
		b.Lo[k], b.Hi[k] = to.Tgt, from.Tgt
	}
	cover := func(i, lo, hi int) {
		k, w := i-from.Src, width(i)
		b.Lo[k], b.Hi[k] = min(b.Lo[k], max(lo-w, from.Tgt)), max(b.Hi[k], min(hi+w, to.Tgt))
	}
	for k, q := range guide[1:] {
		p := guide[k]
		if p.Src == q.Src {
			cover(p.Src, p.Tgt, q.Tgt)
			continue
		}
		at := func(i int) int { return p.Tgt + int(int64(q.Tgt-p.Tgt)*int64(i-p.Src)/int64(q.Src-p.Src)) }
		for i := p.Src; i <= q.Src; i++ {
			cover(i, at(max(i-1, p.Src)), at(min(i+1, q.Src)))
		}
	}
	for k := 1; k < rows; k++ {
		b.Hi[k] = max(b.Hi[k], b.Hi[k-1])
		b.Lo[rows-1-k] = min(b.Lo[rows-1-k], b.Lo[rows-k])
	}
	return b
}

// Near is [Around] with one width.
func Near(guide Path, width int) Band { return Around(guide, func(int) int { return width }) }

// Cells returns the number of nodes in b.
func (b Band) Cells() int64 {
	var n int64
	for k, lo := range b.Lo {
		n += int64(b.Hi[k] - lo + 1)
	}
	return n
}

// starts returns where each row begins in a flat array, and then its size.
func (b Band) starts() []int {
	starts := make([]int, len(b.Lo)+1)
	for k, lo := range b.Lo {
		starts[k+1] = starts[k] + b.Hi[k] - lo + 1
	}
	return starts
}

// ends returns the columns of row k that a step can reach from inside the band,
// as a half-open range.
func (b Band) ends(k int, s Step) (lo, hi int) {
	if k < s.Src {
		return 0, 0
	}
	return max(b.Lo[k], b.Lo[k-s.Src]+s.Tgt), min(b.Hi[k], b.Hi[k-s.Src]+s.Tgt) + 1
}
