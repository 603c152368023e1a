package chain

import (
	"context"
	"math"
	"slices"
)

// A Mark is a place in one text. A source mark and a target mark with the same
// key make a dot. Keys are small numbers, from 0.
type Mark struct{ Pos, Key int32 }

// A Plot is a dotplot, whose dots are made on demand from the marks of two texts.
type Plot struct {
	Space
	// Smooth, if not nil, filters dots, in order of x, before they are chained.
	Smooth func([]Dot) []Dot

	src       []Mark
	starts    []int32   // of each key in positions
	positions []int32   // of the target's marks, by key
	spacing   []float32 // the mean distance between a key's marks, on the side that has more
}

// NewPlot returns the plot of marks that are ordered by position.
func NewPlot(s Space, src, tgt []Mark) *Plot {
	keys := int32(0)
	for _, m := range tgt {
		keys = max(keys, m.Key+1)
	}
	p := &Plot{Space: s, starts: make([]int32, keys+1), positions: make([]int32, len(tgt)), spacing: make([]float32, keys)}
	for _, m := range tgt {
		p.starts[m.Key]++
	}
	p.src = make([]Mark, 0, len(src))
	for _, m := range src {
		if m.Key < keys && p.starts[m.Key] > 0 {
			p.src = append(p.src, m)
			p.spacing[m.Key]++
		}
	}
	size := float32(max(s.Width, s.Height, shortText))
	for key := range keys {
		p.spacing[key] = size / max(p.spacing[key], float32(p.starts[key]), 1)
	}
	for key := range keys {
		p.starts[key+1] += p.starts[key]
	}
	for _, m := range slices.Backward(tgt) {
		p.starts[m.Key]--
		p.positions[p.starts[m.Key]] = m.Pos
	}
	return p
}

// shortText is the length under which counts say too little about how common a key is.
const shortText = 1000

// The tolerances of the first search, among sparse dots, and of later ones.
const (
	Loose = 60
	Tight = 25
)

// window is the width, in tolerances, within which a chance dot passes for a true one.
const window = 4

// Weight returns that of a dot whose like occur once in spacing characters.
func Weight(spacing, tolerance float64) float32 {
	return float32(min(math.Log(spacing/(window*tolerance)), 7))
}

// Guess returns the line through the rarest dots of the whole plot, and adopts its slope.
func (p *Plot) Guess(ctx context.Context, tolerance float64) ([]Dot, error) {
	line, _, err := p.Best(ctx, p.dots(ctx, nil, 0, tolerance), tolerance)
	p.Space = p.Along(line)
	return line, err
}

// Rough is like [Plot.Guess], and tests the line against chance.
func (p *Plot) Rough(ctx context.Context) (Line, error) {
	line, err := p.Test(ctx, p.dots(ctx, nil, 0, Loose))
	if line.Significant {
		p.Space = p.Along(line.Dots)
	}
	return line, err
}

// Refine searches twice in ever narrower bands around a line, where commoner
// dots become telling.
func (p *Plot) Refine(ctx context.Context, line []Dot) ([]Dot, error) {
	for _, margin := range []float64{2000, 300} {
		var err error
		if line, _, err = p.Best(ctx, p.dots(ctx, line, margin, Tight), Tight); err != nil {
			return nil, err
		}
		p.Space = p.Along(line)
	}
	return line, ctx.Err()
}

// Trace is [Plot.Rough] and then, if the line is significant, [Plot.Refine].
func (p *Plot) Trace(ctx context.Context) (Line, error) {
	line, err := p.Rough(ctx)
	if line.Significant {
		line.Dots, err = p.Refine(ctx, line.Dots)
	}
	return line, err
}

// A match is a source mark and its partners in the band.
type match struct {
	x, first, count int32
	weight          float32
}

// dots returns the dots between the points of a line that lie margin characters
// before and after each. If there are too many, it keeps the heaviest.
func (p *Plot) dots(ctx context.Context, line []Dot, margin, tolerance float64) []Dot {
	matches := p.matches(ctx, p.Closed(line), margin, tolerance)
	const grades = 64
	grade := func(m match) int { return min(int(m.weight*8), grades-1) }
	var counts [grades]int64
	for _, m := range matches {
		counts[grade(m)] += int64(m.count)
	}
	budget := int64(20_000 + max(p.Width, p.Height)/20)
	room, lowest := budget, grades-1
	for ; lowest > 0 && counts[lowest] < room; lowest-- {
		room -= counts[lowest]
	}
	dots := make([]Dot, 0, budget-room+min(room, counts[lowest]))
	share, credit := float64(room)/float64(counts[lowest]+1), 0.0 // the lowest grade is thinned evenly
	for _, m := range matches {
		if g := grade(m); g < lowest {
			continue
		} else if g == lowest && share < 1 {
			if credit += share * float64(m.count); credit < float64(m.count) {
				continue
			}
			credit -= float64(m.count)
		}
		for _, y := range p.positions[m.first:][:m.count] {
			dots = append(dots, Dot{m.x, y, m.weight})
		}
	}
	if p.Smooth != nil {
		return p.Smooth(dots)
	}
	return dots
}

func (p *Plot) matches(ctx context.Context, line []Dot, margin, tolerance float64) []match {
	xUnit, yUnit := p.Units()
	reach, least := int32(margin/xUnit), 1.5*window*tolerance
	los, his := slices.Clone(p.starts), slices.Clone(p.starts)
	var matches []match
	before, after := 0, 1
	for k, m := range p.src {
		if k%65536 == 0 && ctx.Err() != nil {
			return nil
		}
		spacing := float64(p.spacing[m.Key])
		if spacing < least {
			continue
		}
		for line[before+1].X < m.Pos-reach {
			before++
		}
		for after+1 < len(line) && line[after].X <= m.Pos+reach {
			after++
		}
		lo, hi, end := los[m.Key], his[m.Key], p.starts[m.Key+1]
		for lo < end && p.positions[lo] < line[before].Y {
			lo++
		}
		for hi < end && p.positions[hi] <= line[after].Y {
			hi++
		}
		los[m.Key], his[m.Key] = lo, hi
		if hi-lo > 1 {
			spacing = min(spacing, max(float64(line[after].Y-line[before].Y)*yUnit, shortText)/float64(hi-lo-1))
		}
		if hi > lo && spacing >= least {
			matches = append(matches, match{m.Pos, lo, hi - lo, Weight(spacing, tolerance)})
		}
	}
	return matches
}

// Spacing returns the mean distance between the marks of a key.
func (p *Plot) Spacing(key int32) float64 { return float64(p.spacing[key]) }
