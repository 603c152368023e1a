package simr

import (
	"math"
	"slices"

	"github.com/bitext/bitext/internal/chain"
)

// A recognizer picks the best chain from the points of a rectangle. It measures
// in units that give translated text a slope of 1.
type recognizer struct {
	size                   int
	maxDispersal, maxAngle float64
	xUnit, yUnit           float64
	slopes                 [2]float64 // those that a chain may follow: the whole text's and the gap's
	order                  []uint64
	candidate, chosen      []chain.Dot
}

// best returns the least dispersed of the acceptable chains, or nil. Only points
// that are neighbours by their displacement from the diagonal form chains. The
// result is valid until the next call.
func (r *recognizer) best(points []chain.Dot) []chain.Dot {
	if len(points) < r.size {
		return nil
	}
	r.order = r.order[:0]
	for k, p := range points {
		displacement := float64(p.Y-points[0].Y)*r.yUnit - float64(p.X-points[0].X)*r.xUnit*r.slopes[1]
		r.order = append(r.order, uint64(int64(4*displacement)+1<<30)<<32|uint64(k))
	}
	slices.Sort(r.order)
	r.candidate = r.candidate[:0]
	least, from := math.Inf(1), 0
	for k, entry := range r.order {
		p := points[uint32(entry)]
		for j := max(from, k-r.size+1); j < k; j++ {
			if q := r.candidate[j]; q.X == p.X || q.Y == p.Y {
				from = j + 1 // no chain may hold both
			}
		}
		if r.candidate = append(r.candidate, p); k+1-from < r.size {
			continue
		}
		run := r.candidate[k+1-r.size:]
		if dispersal, slope := r.fit(run); dispersal <= r.maxDispersal && dispersal < least && r.expects(slope) {
			least, r.chosen = dispersal, append(r.chosen[:0], run...)
		}
	}
	if math.IsInf(least, 1) {
		return nil
	}
	return r.chosen
}

func (r *recognizer) expects(slope float64) bool {
	angle := math.Atan(slope)
	return math.Abs(angle-math.Atan(r.slopes[0])) <= r.maxAngle || math.Abs(angle-math.Atan(r.slopes[1])) <= r.maxAngle
}

// fit returns the root mean square distance of points from their least-squares
// line, and its slope.
func (r *recognizer) fit(points []chain.Dot) (dispersal, slope float64) {
	var sx, sy, sxx, sxy, syy float64
	for _, p := range points {
		x, y := float64(p.X-points[0].X)*r.xUnit, float64(p.Y-points[0].Y)*r.yUnit
		sx, sy, sxx, sxy, syy = sx+x, sy+y, sxx+x*x, sxy+x*y, syy+y*y
	}
	n := float64(len(points))
	sxx, sxy, syy = sxx-sx*sx/n, sxy-sx*sy/n, syy-sy*sy/n
	slope = sxy / sxx
	return math.Sqrt(max(syy-slope*sxy, 0) / n / (1 + slope*slope)), slope
}
