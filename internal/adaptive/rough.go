package adaptive

import (
	"math"
	"slices"
	"sync"
)

// The rough search is a Viterbi search with few shapes, lengths from a table,
// and only the telling words. It is cheap enough for wide bands.

// roughSide is the most sentences on a side of a rough bead.
const roughSide = 4

var roughShapes = [...][2]uint8{{1, 1}, {1, 2}, {2, 1}, {2, 2}, {1, 3}, {3, 1}, {1, 4}, {4, 1}, {1, 0}, {0, 1}}

// Scores of the rough search.
const (
	roughNull    = -4.5
	roughMark    = 0.7 // final marks that agree, other than full stops
	roughGapOpen = -12
)

// Lengths are rounded to levels on a logarithmic scale.
const lengthLevels = 128

func level(length float64) uint8 { return uint8(clamp(ln(length+2)*14-10, 0, lengthLevels-1)) }

var lengthTable = sync.OnceValue(func() *[lengthLevels][lengthLevels]float32 {
	var lengths [lengthLevels]float64
	for k := range lengths {
		lengths[k] = math.Exp((float64(k)+10.5)/14) - 1.9
	}
	table := new([lengthLevels][lengthLevels]float32)
	for a, x := range lengths {
		for b, y := range lengths[:a+1] {
			fit, _ := lengthFit(3.5, x, y)
			table[a][b], table[b][a] = float32(fit), float32(fit)
		}
	}
	return table
})

// A roughPart describes the parts of each size that end with one sentence.
type roughPart struct {
	level   [roughSide]uint8
	score   [roughSide]float32 // the share of a bead's score that needs no other side
	closing uint8
}

// A roughSearcher has the scratch space of the rough search.
type roughSearcher struct {
	roughBand  band
	roughParts [2][]roughPart
	rows       [roughSide + 1][]roughCell
	steps      []uint8
	rowStart   []int
	similar    similarity
}

type roughCell struct {
	best, gap float32 // of paths to here, and of those that end in a gap
	words     float32 // the similarity of the two sentences before here
}

// A step is an index into roughShapes, or stepGap, with these flags.
const (
	stepGap     = 15   // the best path ends in a gap
	gapByTgt    = 0x10 // the gap's last sentence is the target's
	gapGoesOn   = 0x20 // and it is not the first
	roughMargin = roughSide
	never       = float32(-1e30)
)

func (w *worker) prepareRough(in box, ratio float64) {
	roughWords := float32(tuned.roughWords)
	if !w.settling && w.model.sentences == 0 {
		roughWords *= float32(tuned.seedMiss)
	}
	for side, scale := range (proportion{ratio: ratio}).scales() {
		s, logScale := w.sides[side], ln(scale)
		goOn := w.extraShare(side, ratio)
		extra, stop := ln(goOn), ln((1-goOn)/(1-tuned.slopeBase))
		parts := resize(w.roughParts[side], in.size(side)+1)
		w.roughParts[side], parts[0] = parts, roughPart{}
		for k := 1; k < len(parts); k++ {
			i, p := in.from[side]+k, &parts[k]
			*p = roughPart{closing: s.traits[i-1][closingTrait] &^ closesQuoted}
			var missed float32
			if side == src {
				missed = roughWords * w.missedTelling(i-1)
			}
			for n := 1; n <= min(roughSide, k); n++ {
				length := s.length(i-n, i)
				p.level[n-1] = level(length * scale)
				p.score[n-1] = float32(extra*float64(n-1)+stop-(s.lengths.logDensity(n, length)-logScale)/2) + missed
				if n < k && side == src && n < roughSide {
					missed += roughWords * w.missedTelling(i-n-1)
				}
			}
		}
	}
}

// extraShare returns the chance that a bead has one more sentence on a side,
// which is high if that side has shorter sentences.
func (j *job) extraShare(side int, ratio float64) float64 {
	slope := j.slope(ratio)
	if side == src {
		slope = 1 / slope
	}
	return 1 - (1-tuned.slopeBase)/max(slope, 1)
}

// searchRough fills the steps of w.roughBand and returns the scores of its last
// row, which are all less by offset. With anywhere set, a path may start at any
// place of the first row.
func (w *worker) searchRough(ratio float64, anywhere bool) (last []roughCell, offset float64) {
	b := &w.roughBand
	w.prepareRough(b.box, ratio)
	w.rowStart = resize(w.rowStart, len(b.lo))
	cells := 0
	for r := range b.lo {
		w.rowStart[r] = cells - b.lo[r]
		cells += b.hi[r] - b.lo[r] + 1
	}
	w.steps = resize(w.steps, cells)
	// Each row has a cell for every target place, but only those near the band are kept clean.
	for k := range w.rows {
		w.rows[k] = filled(w.rows[k], b.size(tgt)+1+roughMargin, roughCell{never, never, 0})
	}
	roughWords, gapScore := float32(tuned.roughWords), w.gapScores(ratio)
	table, targets := lengthTable(), w.roughParts[tgt]
	var marks [closesQuoted][closesQuoted]float32
	for a := range marks {
		for b := range marks {
			if a == b && a != closesStop {
				marks[a][b] = roughMark
			} else if a != b {
				marks[a][b] = -roughMark
			}
		}
	}
	for r := range b.lo {
		if r%64 == 0 && w.ctx.Err() != nil {
			return nil, 0
		}
		row := w.rows[roughSide]
		copy(w.rows[1:], w.rows[:roughSide])
		w.rows[0] = row
		shift := roughMargin - b.from[tgt]
		if old := r - roughSide - 1; old >= 0 {
			for k := b.lo[old]; k <= b.hi[old]; k++ {
				row[k+shift] = roughCell{never, never, 0}
			}
		}
		if r > 0 {
			lo := max(b.lo[r]-1, b.from[tgt])
			for k, v := range w.similarRow(b.from[src]+r-1, lo, b.hi[r]) {
				row[lo+k+1+shift].words = roughWords * v
			}
		}
		x := &w.roughParts[src][r]
		fit1, fit2, fit3, fit4 := &table[x.level[0]%lengthLevels], &table[x.level[1]%lengthLevels], &table[x.level[2]%lengthLevels], &table[x.level[3]%lengthLevels]
		mark := &marks[x.closing%closesQuoted]
		row1, row2, row3, row4 := w.rows[1], w.rows[2], w.rows[3], w.rows[4]
		steps := w.steps[w.rowStart[r]+b.lo[r]:]
		top := never
		for k := b.lo[r]; k <= b.hi[r]; k++ {
			c, y := k+shift, &targets[k-b.from[tgt]]
			here, above := (*[5]roughCell)(row[c-4:]), (*[5]roughCell)(row1[c-4:])
			y1, y2 := y.level[0]%lengthLevels, y.level[1]%lengthLevels
			w11 := here[4].words
			w12, w21 := w11+here[3].words, w11+above[4].words
			w13, w31 := w12+here[2].words, w21+row2[c].words
			best, step := above[3].best+fit1[y1]+x.score[0]+y.score[0]+w11, uint8(0)
			try := func(v float32, s uint8) {
				if v > best {
					best, step = v, s
				}
			}
			try(above[2].best+fit1[y2]+x.score[0]+y.score[1]+0.9*w12, 1)
			try(row2[c-1].best+fit2[y1]+x.score[1]+y.score[0]+0.9*w21, 2)
			try(row2[c-2].best+fit2[y2]+x.score[1]+y.score[1]+0.8*(w12+above[4].words+above[3].words)-0.5, 3)
			try(above[1].best+fit1[y.level[2]%lengthLevels]+x.score[0]+y.score[2]+0.8*w13, 4)
			try(row3[c-1].best+fit3[y1]+x.score[2]+y.score[0]+0.8*w31, 5)
			try(above[0].best+fit1[y.level[3]%lengthLevels]+x.score[0]+y.score[3]+0.7*(w13+here[1].words), 6)
			try(row4[c-1].best+fit4[y1]+x.score[3]+y.score[0]+0.7*(w31+row3[c].words), 7)
			best += mark[y.closing%closesQuoted]
			try(above[4].best+roughNull, 8)
			try(here[3].best+roughNull, 9)

			gap, flags := above[4].best+roughGapOpen+gapScore[src], uint8(0)
			if v := here[3].best + roughGapOpen + gapScore[tgt]; v > gap {
				gap, flags = v, gapByTgt
			}
			if v := above[4].gap + gapScore[src]; v > gap {
				gap, flags = v, gapGoesOn
			}
			if v := here[3].gap + gapScore[tgt]; v > gap {
				gap, flags = v, gapByTgt|gapGoesOn
			}
			try(gap, stepGap)
			if r == 0 && (anywhere || k == b.from[tgt]) {
				best = 0
			}
			here[4].best, here[4].gap, steps[k-b.lo[r]] = best, gap, step|flags
			if best > top {
				top = best
			}
		}
		if abs32(top) > 4096 { // Keep the precision of float32.
			offset += float64(top)
			for back, row := range w.rows[:min(r+1, len(w.rows))] {
				for k := b.lo[r-back]; k <= b.hi[r-back]; k++ {
					row[k+shift].best -= top
					row[k+shift].gap -= top
				}
			}
		}
	}
	return w.rows[0][roughMargin:], offset
}

// gapScores returns the score of a sentence of each side in a gap. Until a
// lexicon is learnt, the evidence is too weak to skip both sides at once, so only
// the side that has too much text is skipped cheaply.
func (w *worker) gapScores(ratio float64) [2]float32 {
	if w.settling {
		return [2]float32{float32(tuned.lateGap), float32(tuned.lateGap)}
	}
	b, scores := &w.roughBand, [2]float32{float32(tuned.seedGap), float32(tuned.seedGap)}
	longer := src
	if w.sides[tgt].length(b.from[tgt], b.to[tgt]) > ratio*w.sides[src].length(b.from[src], b.to[src]) {
		longer = tgt
	}
	scores[longer] = float32(tuned.surplusGap)
	return scores
}

// traceRough returns the best path that ends at a target place of the last row.
// With anywhere set, it starts in the first row.
func (w *worker) traceRough(end int, anywhere bool) []bead {
	b := &w.roughBand
	p := point{b.to[src], end}
	path := make([]bead, 0, max(b.size(src), 16))
	stepAt := func() uint8 { return w.steps[w.rowStart[p[src]-b.from[src]]+p[tgt]] }
	for p != b.from && (!anywhere || p[src] > b.from[src]) {
		if step := stepAt() & stepGap; step != stepGap {
			n := roughShapes[step]
			p = point{p[src] - int(n[src]), p[tgt] - int(n[tgt])}
			next := beadAt(p, int(n[src]), int(n[tgt]))
			next.p, next.edge = 0.8, 0.8
			if step == 0 {
				next.p, next.edge = 0.96, 0.96
			}
			path = append(path, next)
			continue
		}
		to := p
		for goOn := true; goOn; {
			step := stepAt()
			goOn = step&gapGoesOn != 0
			p[step&gapByTgt/gapByTgt]--
		}
		start := len(path)
		path = appendGap(path, box{p, to})
		slices.Reverse(path[start:])
	}
	slices.Reverse(path)
	return path
}

// roughPath returns the best path through w.roughBand and its score.
func (w *worker) roughPath(ratio float64) ([]bead, float64) {
	b := &w.roughBand
	last, offset := w.searchRough(ratio, false)
	if last == nil {
		return appendGap(nil, b.box), 0
	}
	return w.traceRough(b.to[tgt], false), offset + float64(last[b.size(tgt)].best)
}
