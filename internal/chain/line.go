package chain

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A Line is the best chain of some dots.
type Line struct {
	Dots        []Dot
	Score       float64
	Chance      float64 // the score of the control; see [Space.Test]
	Significant bool    // whether chance cannot account for the score
}

// Test returns the best chain of dots. It is significant if it scores well above
// the best chain that remains once each short stretch of the target is shuffled.
// That control keeps what texts on one subject share, and destroys the order
// that only a translation keeps.
func (s Space) Test(ctx context.Context, dots []Dot) (Line, error) {
	line, score, err := s.Best(ctx, dots, Loose)
	if err != nil || len(line) == 0 {
		return Line{}, err
	}
	_, yUnit := s.Units()
	const pieces, step = 64, 27 // in a stretch, and between neighbours once shuffled
	size := int32(32/yUnit) + 1
	control := slices.Clone(dots)
	for k, d := range control {
		piece := d.Y / size % pieces
		start := d.Y - d.Y%size - piece*size
		moved := d.Y%size + (piece*step+pieces/2+1)%pieces*size
		control[k].Y = start + moved%min(pieces*size, s.Height+1-start)
	}
	_, chance, err := s.Best(ctx, control, Loose)
	margin := min(float64(min(s.Width, s.Height))/200, 15) + 0.3*max(chance, 0)
	return Line{line, score, chance, err == nil && score >= chance+margin}, err
}

// Along returns s with the slope of a line of dots: the median over stretches
// of it, which leaves out the omissions. A line too short to tell changes nothing.
func (s Space) Along(line []Dot) Space {
	type stretch struct{ slope, weight float64 }
	var stretches []stretch
	xUnit, yUnit := s.Units()
	size := min(1000, float64(s.Width)*xUnit/8)
	total, from := 0.0, 0
	for k, d := range line {
		dx, dy := float64(d.X-line[from].X), float64(d.Y-line[from].Y)
		if min(dx*xUnit, dy*yUnit) > size {
			weight := math.Sqrt(float64(k - from))
			stretches, total, from = append(stretches, stretch{dy / dx, weight}), total+weight, k
		}
	}
	if len(stretches) < 3 {
		return s
	}
	slices.SortStableFunc(stretches, func(a, b stretch) int { return cmp.Compare(a.slope, b.slope) })
	total /= 2
	for _, st := range stretches {
		if total -= st.weight; total <= 0 {
			s.Slope = st.slope
			break
		}
	}
	return s
}

// Closed returns a line with the two corners of s at its ends.
func (s Space) Closed(line []Dot) []Dot {
	return slices.Concat([]Dot{{}}, line, []Dot{{X: s.Width, Y: s.Height}})
}

// Flatten returns where rising positions of the source and of the target lie on
// one scale, from 0 to 1, on which the dots of a line coincide. Text that only
// one side has takes up little of the scale.
func (s Space) Flatten(line []Dot, xs, ys []int32) (src, tgt []float32) {
	line = s.Closed(line)
	along := make([]float64, len(line))
	for k, d := range line[1:] {
		dx, dy := float64(d.X-line[k].X)*s.Slope, float64(d.Y-line[k].Y)
		along[k+1] = along[k] + min(dx, dy) + (dx+dy)/64
	}
	place := func(positions []int32, at func(Dot) int32) []float32 {
		out, k := make([]float32, len(positions)), 1
		for i, p := range positions {
			for k+1 < len(line) && at(line[k]) <= p {
				k++
			}
			share := float64(p-at(line[k-1])) / float64(max(at(line[k])-at(line[k-1]), 1))
			out[i] = float32((along[k-1] + share*(along[k]-along[k-1])) / (along[len(line)-1] + 1))
		}
		return out
	}
	return place(xs, func(d Dot) int32 { return d.X }), place(ys, func(d Dot) int32 { return d.Y })
}
