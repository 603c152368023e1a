// Package chain finds the line of true correspondences in a noisy dotplot. All
// the methods that make bitext maps share it. Positions are in characters, x in
// the source and y in the target.
package chain

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/internal/lis"
)

// A Dot is a possible correspondence. Its weight is the logarithm of how much
// likelier it is on the true line than by chance.
type Dot struct {
	X, Y   int32
	Weight float32
}

// Sort orders dots by x and then by y.
func Sort(dots []Dot) {
	slices.SortFunc(dots, func(a, b Dot) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
}

// A Space is the rectangle between the starts and the ends of two texts.
type Space struct {
	Width, Height int32
	Slope         float64 // that of translated text, which omissions set apart from the diagonal's
}

// NewSpace returns the space of two texts, with the slope of its diagonal.
func NewSpace(width, height int) Space {
	return Space{int32(width), int32(height), float64(height+1) / float64(width+1)}
}

// Units returns what a source and a target character are worth in characters of
// the wordier language, in which all distances are given.
func (s Space) Units() (x, y float64) { return max(s.Slope, 1), max(1/s.Slope, 1) }

// jumpCost is the price of leaving the line for any later place, as an omission does.
const jumpCost = 14

// Best returns the chain of dots, rising in both texts, whose weight less its
// cost is greatest, and that score. A step that drifts from the slope costs 1
// for each tolerance characters, but never more than a jump. The dots must be
// ordered by x. It takes O(n log n) time.
func (s Space) Best(ctx context.Context, dots []Dot, tolerance float64) ([]Dot, float64, error) {
	f := newFinder(s, dots, tolerance)
	previous := make([]int32, len(dots))
	var column []link // dots with one x, which must not follow each other
	f.add(Dot{}, link{0, -1})
	for k, d := range dots {
		if k%4096 == 0 && ctx.Err() != nil {
			return nil, 0, ctx.Err()
		}
		from := f.best(d)
		previous[k], column = from.dot, append(column, link{from.score + float64(d.Weight), int32(k)})
		if k+1 == len(dots) || dots[k+1].X != d.X {
			for _, l := range column {
				f.add(dots[l.dot], l)
			}
			column = column[:0]
		}
	}
	end := f.best(Dot{X: s.Width, Y: s.Height})
	var line []Dot
	for k := end.dot; k >= 0; k = previous[k] {
		line = append(line, dots[k])
	}
	slices.Reverse(line)
	return rising(line), end.score, nil
}

// rising drops the few dots that drift has let fall below their neighbours.
func rising(line []Dot) []Dot {
	ys := make([]int32, len(line))
	for k, d := range line {
		ys[k] = d.Y
	}
	kept := lis.Find(ys)
	for k, from := range kept {
		line[k] = line[from]
	}
	return line[:len(kept)]
}

// A link is the score of the best chain that ends at a dot.
type link struct {
	score float64
	dot   int32
}

// A finder holds the chains so far, by their distance from the diagonal and by
// their height.
type finder struct {
	xUnit, yUnit, least float64 // give a dot's lane
	laneCost            float64
	rowShift            int
	below, above, rows  maxTree
}

func newFinder(s Space, dots []Dot, tolerance float64) *finder {
	const maxBins = 1 << 17
	f := new(finder)
	f.xUnit, f.yUnit = s.Units()
	end := f.offset(Dot{X: s.Width, Y: s.Height})
	least, most := min(0, end), max(0, end)
	for _, d := range dots {
		if v := f.offset(d); v < least {
			least = v
		} else if v > most {
			most = v
		}
	}
	size := max(tolerance/8, (most-least)/maxBins)
	f.xUnit, f.yUnit, f.least, f.laneCost = f.xUnit/size, f.yUnit/size, least/size-0.5, size/tolerance
	for f.rowShift = 4; s.Height>>f.rowShift > int32(min(maxBins, 4*len(dots)+1)); {
		f.rowShift++
	}
	lanes := int((most-least)/size) + 2
	f.below, f.above, f.rows = newMaxTree(lanes), newMaxTree(lanes), newMaxTree(int(s.Height>>f.rowShift)+2)
	return f
}

func (f *finder) offset(d Dot) float64 { return float64(d.Y)*f.yUnit - float64(d.X)*f.xUnit }

func (f *finder) add(d Dot, l link) {
	lane := int(f.offset(d) - f.least)
	drift := float64(lane) * f.laneCost
	f.below.raise(lane, link{l.score + drift, l.dot})
	f.above.raise(len(f.above)-1-lane, link{l.score - drift, l.dot})
	if l.dot < 0 {
		f.rows.raise(0, l)
	}
	f.rows.raise(int(d.Y>>f.rowShift)+1, l)
}

// best returns the best chain to continue to d, with the cost of the step taken off.
func (f *finder) best(d Dot) link {
	lane := int(f.offset(d) - f.least)
	drift := float64(lane) * f.laneCost
	best := f.rows.upTo(int(d.Y >> f.rowShift))
	best.score -= jumpCost
	if l := f.below.upTo(lane); l.score-drift > best.score {
		best = link{l.score - drift, l.dot}
	}
	if l := f.above.upTo(len(f.above) - 1 - lane); l.score+drift > best.score {
		best = link{l.score + drift, l.dot}
	}
	return best
}

// A maxTree is a Fenwick tree that gives the best link of any prefix.
type maxTree []link

func newMaxTree(n int) maxTree { return slices.Repeat(maxTree{{math.Inf(-1), -1}}, n) }

func (t maxTree) raise(i int, l link) {
	for ; i < len(t) && t[i].score < l.score; i |= i + 1 {
		t[i] = l
	}
}

func (t maxTree) upTo(i int) link {
	best := t[i]
	for i = i&(i+1) - 1; i >= 0; i = i&(i+1) - 1 {
		if t[i].score > best.score {
			best = t[i]
		}
	}
	return best
}
