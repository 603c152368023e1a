package simr

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/bitext/bitext/internal/chain"
)

const (
	minChain = 3
	// The side of a search rectangle, in characters, at first and at most.
	firstSide, lastSide = 100, 3000
	growth              = 1.3
	// tolerance is that of the line through the chains; see [chain.Space.Best].
	tolerance = 40
)

// A search finds the chains of one bitext.
type search struct {
	Aligner
	plot     *chain.Plot
	src, tgt []chain.Mark
	recognizer
	// For each key, its marks in the rectangle: how many, and the last in the target.
	srcCount, tgtCount, last []int32
	previous                 []int32   // for each target mark, the one before with its key
	weights                  []float32 // of each key
	dots                     []chain.Dot
}

func newSearch(a Aligner, plot *chain.Plot, src, tgt []chain.Mark) *search {
	s := &search{Aligner: a, plot: plot, src: src, tgt: tgt, previous: make([]int32, len(tgt))}
	keys := int32(0)
	for _, m := range tgt {
		keys = max(keys, m.Key+1)
	}
	s.srcCount, s.tgtCount, s.last = make([]int32, keys), make([]int32, keys), make([]int32, keys)
	for k, m := range tgt {
		s.previous[k], s.last[m.Key] = s.last[m.Key], int32(k)
	}
	s.weights = make([]float32, keys)
	for key := range keys {
		s.weights[key] = chain.Weight(plot.Spacing(key), tolerance)
	}
	s.recognizer = recognizer{size: a.ChainSize, maxDispersal: a.MaxDispersal, maxAngle: a.MaxAngle}
	s.xUnit, s.yUnit = plot.Units()
	return s
}

// run sweeps the whole space, and then the gaps with ever shorter chains.
func (s *search) run(ctx context.Context, rough []chain.Dot) ([]chain.Dot, error) {
	var line []chain.Dot
	for {
		found := slices.Clone(line)
		corners := s.plot.Closed(line)
		for k := 1; k < len(corners) && ctx.Err() == nil; k++ {
			found = s.sweep(ctx, found, corners[k-1], corners[k], rough)
		}
		if s.size == minChain {
			found = append(found, rough...)
		}
		// Punctuation and the like help to make a chain, but are too often off by a
		// sentence to be kept in it.
		found = slices.DeleteFunc(found, func(d chain.Dot) bool { return d.Weight <= 0 })
		chain.Sort(found)
		var err error
		if line, _, err = s.plot.Best(ctx, found, tolerance); err != nil || s.size == minChain {
			return line, err
		}
		s.size = max(s.size*2/3, minChain)
	}
}

// sweep appends the chains that lie between two corners.
func (s *search) sweep(ctx context.Context, found []chain.Dot, from, to chain.Dot, rough []chain.Dot) []chain.Dot {
	s.slopes = [2]float64{1, float64(to.Y-from.Y+1) * s.yUnit / (float64(to.X-from.X+1) * s.xUnit)}
	if s.slopes[1] < 0.5 || s.slopes[1] > 2 {
		s.slopes[1] = 1
	}
	if from.X > 0 {
		from.X, from.Y = from.X+1, from.Y+1
	}
	for from.X < to.X && from.Y < to.Y && ctx.Err() == nil {
		if points := s.grow(from, to); points != nil {
			found = append(found, points...)
			for _, p := range points {
				from.X, from.Y = max(from.X, p.X+1), max(from.Y, p.Y+1)
			}
			continue
		}
		// Lost: go on from the first rough point beyond the start of the rectangle.
		x, y := from.X+int32(lastSide/4/s.xUnit), from.Y+int32(lastSide/4/s.yUnit)
		k := sort.Search(len(rough), func(k int) bool {
			p := rough[k]
			return p.X >= from.X && p.Y >= from.Y && (p.X >= x || p.Y >= y)
		})
		if k == len(rough) {
			break
		}
		from = rough[k]
	}
	return found
}

// grow widens a rectangle from a corner, up to a limit, until it holds a chain.
func (s *search) grow(from, limit chain.Dot) []chain.Dot {
	src, tgt := s.src[firstAt(s.src, from.X):], firstAt(s.tgt, from.Y)
	ns, nt := 0, tgt
	defer func() {
		for _, m := range src[:ns] {
			s.srcCount[m.Key] = 0
		}
		for _, m := range s.tgt[tgt:nt] {
			s.tgtCount[m.Key] = 0
		}
	}()
	for side := float64(firstSide); side < lastSide; side *= growth {
		x := min(from.X+int32(math.Ceil(side/s.xUnit)), limit.X)
		y := min(from.Y+int32(math.Ceil(side/s.yUnit)), limit.Y)
		for ; ns < len(src) && src[ns].Pos < x; ns++ {
			s.srcCount[src[ns].Key]++
		}
		for ; nt < len(s.tgt) && s.tgt[nt].Pos < y; nt++ {
			s.tgtCount[s.tgt[nt].Key]++
			s.last[s.tgt[nt].Key] = int32(nt)
		}
		if best := s.best(s.points(src[:ns])); best != nil || x == limit.X && y == limit.Y {
			return best
		}
	}
	return nil
}

func firstAt(marks []chain.Mark, pos int32) int {
	return sort.Search(len(marks), func(k int) bool { return marks[k].Pos >= pos })
}

// points returns the points of the rectangle that are not too ambiguous.
func (s *search) points(src []chain.Mark) []chain.Dot {
	s.dots = s.dots[:0]
	for len(src) > 0 {
		n, column := 0, int32(0)
		for ; n < len(src) && src[n].Pos == src[0].Pos; n++ {
			column += s.tgtCount[src[n].Key]
		}
		for _, m := range src[:n] {
			if int(column+s.srcCount[m.Key]-2) > s.MaxAmbiguity {
				continue
			}
			k := s.last[m.Key]
			for range s.tgtCount[m.Key] {
				s.dots = append(s.dots, chain.Dot{X: m.Pos, Y: s.tgt[k].Pos, Weight: s.weights[m.Key]})
				k = s.previous[k]
			}
		}
		src = src[n:]
	}
	return s.dots
}
