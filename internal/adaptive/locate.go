package adaptive

import (
	"math"
	"slices"
	"sort"
)

const (
	// smallBox is the shorter side of a box that is searched whole.
	smallBox = 48
	// wideGap is the distance between anchors past which lengths must give more.
	wideGap = 400
	// probeRows is the number of source sentences that are placed by their lengths to make an anchor.
	probeRows = 80
	// pieceRows is about the most source sentences that one rough search takes.
	pieceRows = 600
)

// affordable reports whether a search of so many target places in each row of a
// box takes time in proportion to the box's sentences.
func affordable(in box, places int) bool {
	const perSentence, always = 100, 5e6
	return float64(in.size(src))*float64(places) <= always+perSentence*float64(in.size(src)+in.size(tgt))
}

// A piece is a box, the anchors in it and, once it is searched, its path.
type piece struct {
	box
	ratio   float64
	guessed bool // no anchors gave the ratio
	chain   []point
	path    []bead
}

// locate returns a rough path through each box. A ratio of 0 is unknown, and is estimated.
func (j *job) locate(whole []piece) {
	split := make([][]piece, len(whole))
	j.each(len(whole), func(w *worker, k int) { split[k] = w.plan(&whole[k]) })
	var todo []*piece
	for _, pieces := range split {
		for k := range pieces {
			todo = append(todo, &pieces[k])
		}
	}
	j.each(len(todo), func(w *worker, k int) {
		p := todo[k]
		w.bandAround(p.box, p.chain, p.ratio)
		p.path, _ = w.roughPath(p.ratio)
	})
	for k, pieces := range split {
		paths := make([][]bead, len(pieces))
		for x, p := range pieces {
			paths[x] = p.path
		}
		whole[k].path = slices.Concat(paths...)
	}
}

// plan finds the anchors and ratio of p, and cuts it at the safest anchors.
func (w *worker) plan(p *piece) []piece {
	if min(p.size(src), p.size(tgt)) > smallBox {
		p.chain = w.wordChain(p.box, p.ratio)
	}
	if p.ratio == 0 {
		var ok bool
		if p.ratio, ok = w.chainRatio(p.chain); !ok {
			p.ratio, p.guessed = w.totalRatio(p.box), true
			// A short text that seems whole is taken to be, until it aligns badly.
			if w.settling || p.size(src) > mostRestarted || math.Abs(math.Log(p.ratio/w.usual.ratio)) > lazyRatio {
				p.ratio = w.tryRatios(p.box)[0]
			}
		}
	}
	chain := w.fillChain(p.box, p.chain, p.ratio, 0)
	var pieces []piece
	from, first := p.from, 0
	inLine := func(a, b point) bool {
		drift := b[src] - a[src] - (b[tgt] - a[tgt])
		return b[src]-a[src] < 30 && drift >= -1 && drift <= 1
	}
	for k := 1; k+1 < len(chain); k++ {
		if chain[k][src]-from[src] > pieceRows && inLine(chain[k-1], chain[k]) && inLine(chain[k], chain[k+1]) {
			pieces = append(pieces, piece{box: box{from, chain[k]}, ratio: p.ratio, chain: chain[first:k]})
			from, first = chain[k], k+1
		}
	}
	return append(pieces, piece{box: box{from, p.to}, ratio: p.ratio, chain: chain[first:]})
}

func (w *worker) wordChain(in box, ratio float64) []point {
	if ratio == 0 {
		ratio = w.usual.ratio
	}
	return inOrder(supported(w.suggestAnchors(in, nil), w.slope(ratio), in.size(tgt)))
}

// fillChain adds anchors where those of a chain are far apart: by the words that
// are rare there, or else by lengths.
func (w *worker) fillChain(in box, chain []point, ratio float64, depth int) []point {
	const deepest = 24
	var full []point
	from := in.from
	for k := 0; k <= len(chain); k++ {
		gap := box{from, in.to}
		if k < len(chain) {
			gap.to = chain[k]
		}
		if short := min(gap.size(src), gap.size(tgt)); short > smallBox && depth < deepest && w.ctx.Err() == nil {
			var more []point
			if gap != in {
				more = w.wordChain(gap, ratio)
			}
			more = slices.DeleteFunc(more, func(p point) bool { return p[src] == gap.from[src] })
			if len(more) == 0 && (short > wideGap || short >= probeRows && !affordable(gap, gap.size(tgt))) {
				more = w.probeChain(gap, ratio)
			}
			if len(more) > 0 {
				full = append(full, w.fillChain(gap, more, ratio, depth+1)...)
			}
		}
		if k < len(chain) {
			full = append(full, chain[k])
		}
		from = gap.to
	}
	return full
}

// between returns the target places that source place i has if all that is
// missing from a box is missing after it, or before it; the lower one first.
func (j *job) between(in box, i int, ratio float64) (lo, hi int) {
	s, t := j.sides[src], j.sides[tgt]
	place := func(offset float64) int {
		return in.from[tgt] + sort.SearchFloat64s(t.offset[in.from[tgt]:in.to[tgt]], offset)
	}
	a := place(t.offset[in.from[tgt]] + ratio*s.length(in.from[src], i))
	b := place(t.offset[in.to[tgt]] - ratio*s.length(i, in.to[src]))
	return min(a, b), max(a, b)
}

// bandAround sets w.roughBand to the places that a path can have if it meets at
// least every second anchor.
func (w *worker) bandAround(in box, chain []point, ratio float64) {
	b := &w.roughBand
	b.reset(in)
	points := slices.Concat([]point{in.from}, chain, []point{in.to})
	for k := range max(1, len(points)-2) {
		gap := box{points[k], points[min(k+2, len(points)-1)]}
		short := min(gap.size(src), gap.size(tgt))
		slack := min(6+2*int(math.Sqrt(float64(short))), 200)
		for i := gap.from[src] - 2; i <= gap.to[src]+2; i++ {
			lo, hi := gap.from[tgt], gap.to[tgt]
			if short > smallBox && i >= gap.from[src] && i <= gap.to[src] {
				a, z := w.between(gap, i, ratio)
				if z-a > wideGap && !affordable(gap, z-a) { // There is nothing to go by but the diagonal.
					mid := lo + int(float64(hi-lo)*float64(i-gap.from[src])/float64(gap.size(src)))
					a, z = mid, mid
				}
				lo, hi = max(lo, a-slack), min(hi, z+slack)
			} else if short > smallBox {
				continue
			}
			b.cover(i, lo-2, hi+2)
		}
	}
	for r := range b.lo {
		b.lo[r] = min(b.lo[r], b.hi[r])
	}
	b.connect()
}
