package dkvec

import (
	"iter"
	"math"
	"slices"
)

// A warper compares vectors by dynamic time warping or by edit distance, in a
// band around the diagonal of their table. It is one worker's scratch space.
type warper struct {
	edits      bool
	table      []float32
	n, m, half int // the lengths of the vectors, and half the width of the band
}

const far = math.MaxFloat32 / 4

// columns returns the first and last column of row i that lie in the band.
func (w *warper) columns(i int) (lo, hi int) {
	middle := int(int64(i) * int64(w.m) / int64(w.n))
	return max(middle-w.half, 0), min(middle+w.half, w.m)
}

// row returns the band's cells of row i.
func (w *warper) row(i int) (cells []float32, lo int) {
	lo, hi := w.columns(i)
	return w.table[i*(2*w.half+1):][:hi-lo+1], lo
}

func (w *warper) at(i, j int) float32 {
	if cells, lo := w.row(i); j >= lo && j < lo+len(cells) {
		return cells[j-lo]
	}
	return far
}

// distance returns that of two vectors, or any value over limit if it is greater.
func (w *warper) distance(u, v []float32, limit float32) float32 {
	w.n, w.m = len(u), len(v)
	w.half = 6 + int(math.Sqrt(float64(w.n+w.m)))
	size := (w.n + 1) * (2*w.half + 1)
	w.table = slices.Grow(w.table[:0], size)[:size]
	above, aboveLo := w.row(0)
	for j := range above {
		if above[j] = float32(j); !w.edits && j > 0 {
			above[j] = far
		}
	}
	for i, gap := range u {
		cells, lo := w.row(i + 1)
		left, corner, least := float32(far), w.at(i, lo-1), float32(far)
		for k := range cells {
			up := float32(far)
			if at := lo + k - aboveLo; at < len(above) {
				up = above[at]
			}
			switch j := lo + k; {
			case !w.edits && j == 0:
				left = far
			case !w.edits:
				left = abs(gap-v[j-1]) + lesser(lesser(corner, up), left)
			case j > 0 && alike(gap, v[j-1]):
				left = lesser(corner, 1+lesser(up, left))
			default:
				left = 1 + lesser(lesser(corner, up), left)
			}
			cells[k], corner, least = left, up, lesser(least, left)
		}
		if least > limit {
			return least
		}
		above, aboveLo = cells, lo
	}
	return w.at(w.n, w.m)
}

// lesser is min for numbers that are not negative, and faster.
func lesser(a, b float32) float32 {
	return math.Float32frombits(min(math.Float32bits(a), math.Float32bits(b)))
}

// alike reports whether two gaps are within a tenth of each other.
func alike(a, b float32) bool { return abs(a-b) <= (a+b)/20 }

// path returns the indices of the gaps that the cheapest path pairs and that are alike.
func (w *warper) path(u, v []float32) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		w.distance(u, v, far)
		for i, j := w.n, w.m; i > 0 && j > 0; {
			if alike(u[i-1], v[j-1]) && !yield(i-1, j-1) {
				return
			}
			switch corner, up, left := w.at(i-1, j-1), w.at(i-1, j), w.at(i, j-1); {
			case corner <= min(up, left) || w.edits && alike(u[i-1], v[j-1]):
				i, j = i-1, j-1
			case up <= left:
				i--
			default:
				j--
			}
		}
	}
}
