package adaptive

// The largest beads: so many sentences on a side, and in all.
const (
	maxSide  = 6
	maxTotal = 7
)

// A point is a place between sentences in both texts.
type point [2]int

// A box is the sentences between two points.
type box struct{ from, to point }

func (b box) size(side int) int { return b.to[side] - b.from[side] }

// A bead is a step of a path. An unpaired one has a single sentence.
type bead struct {
	at      [2]int32
	n       [2]uint8
	gap     bool    // it is part of a long stretch with no translation
	settled bool    // later passes need not look at it
	p       float32 // the chance that it is right
	edge    float32 // the chance that a bead ends where it does
	gain    float32 // how much likelier its text is as a translation than by chance, in nats
	fit     float32 // the part of that which its lengths give
}

func (b bead) paired() bool { return b.n[src] > 0 && b.n[tgt] > 0 }

func (b bead) start() point { return point{int(b.at[src]), int(b.at[tgt])} }

func (b bead) end() point {
	return point{int(b.at[src]) + int(b.n[src]), int(b.at[tgt]) + int(b.n[tgt])}
}

func beadAt(p point, a, b int) bead {
	return bead{at: [2]int32{int32(p[src]), int32(p[tgt])}, n: [2]uint8{uint8(a), uint8(b)}}
}

func boxOf(path []bead) box { return box{path[0].start(), path[len(path)-1].end()} }

func (j *job) lengthOf(b bead, side int) float64 {
	return j.sides[side].length(int(b.at[side]), int(b.at[side])+int(b.n[side]))
}

// A section is a stretch of both texts that is aligned in order: a pair of
// documents, or a part of them that has moved.
type section struct {
	box
	proportion
	path  []bead
	moved bool
}

// appendGap adds unpaired beads for all of a box. The sides take turns at both
// ends, so that a search near the path can extend the alignment into the gap.
func appendGap(path []bead, b box) []bead {
	p, turns := b.from, min(b.size(src), b.size(tgt))
	step := func(side int) {
		next := beadAt(p, 1-side, side)
		next.gap, next.p, next.edge = true, 1, 1
		path = append(path, next)
		p[side]++
	}
	for range turns / 2 {
		step(src)
		step(tgt)
	}
	turns -= turns / 2
	for side := range 2 {
		for p[side] < b.to[side]-turns {
			step(side)
		}
	}
	for range turns {
		step(src)
		step(tgt)
	}
	return path
}

// interleave puts a run of unpaired beads in the order of appendGap.
func interleave(path []bead) {
	in := boxOf(path)
	if in.size(src) == 0 || in.size(tgt) == 0 {
		return
	}
	var bySide [2][]bead
	for _, b := range path {
		bySide[b.n[tgt]] = append(bySide[b.n[tgt]], b)
	}
	edge := path[len(path)-1].edge
	for k, place := range appendGap(path[:0], in) {
		side := place.n[tgt]
		path[k] = bySide[side][int(place.at[side])-in.from[side]]
		path[k].at = place.at
	}
	path[len(path)-1].edge = edge
}

// runs calls f with the ends of each longest run of beads for which in is true.
func runs(n int, in func(k int) bool, f func(from, to int)) {
	for k := 0; k < n; k++ {
		if in(k) {
			from := k
			for k < n && in(k) {
				k++
			}
			f(from, k)
		}
	}
}

// A band is the points that a search visits: in row r, which is r sentences into
// the source of its box, the target places from lo[r] to hi[r], both included.
type band struct {
	box
	lo, hi []int
}

// reset empties the band and gives it a new box.
func (b *band) reset(in box) {
	b.box = in
	b.lo = filled(b.lo, in.size(src)+1, in.to[tgt])
	b.hi = filled(b.hi, in.size(src)+1, in.from[tgt])
}

// coverAll makes the band the whole of a box.
func (b *band) coverAll(in box) {
	b.reset(in)
	b.lo, b.hi = b.hi, b.lo
}

// cover adds the target places from lo to hi at source place i, as far as the box has them.
func (b *band) cover(i, lo, hi int) {
	if r := i - b.from[src]; r >= 0 && r < len(b.lo) {
		b.lo[r] = min(b.lo[r], max(lo, b.from[tgt]))
		b.hi[r] = max(b.hi[r], min(hi, b.to[tgt]))
	}
}

// connect widens the band until it leads from one corner of its box to the
// other, and neither edge turns back.
func (b *band) connect() {
	last := len(b.lo) - 1
	b.lo[0], b.hi[last] = b.from[tgt], b.to[tgt]
	for r := 1; r <= last; r++ {
		b.hi[r] = max(b.hi[r], b.hi[r-1])
	}
	for r := last; r > 0; r-- {
		b.lo[r] = min(b.lo[r], b.hi[r-1])
		b.lo[r-1] = min(b.lo[r-1], b.lo[r])
	}
}
