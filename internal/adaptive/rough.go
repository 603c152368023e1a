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

// Lengths are rounded to levels on a logarithmic scale.
const lengthLevels = 128

func level(length float64) uint8 { return uint8(clamp(ln(length+2)*14-10, 0, lengthLevels-1)) }

var lengthTable = sync.OnceValue(func() *[lengthLevels][lengthLevels]roughScore {
	var lengths [lengthLevels]float64
	for k := range lengths {
		lengths[k] = math.Exp((float64(k)+10.5)/14) - 1.9
	}
	table := new([lengthLevels][lengthLevels]roughScore)
	for a, x := range lengths {
		for b, y := range lengths[:a+1] {
			fit, _ := lengthFit(3.5, x, y)
			table[a][b], table[b][a] = rough(fit), rough(fit)
		}
	}
	return table
})

// A roughScore is in fixed point, with its lowest bits free for a step, so that
// max finds the best score and its step at once.
type roughScore int32

const (
	stepBits = 6
	nat      = 256 << stepBits
	never    = roughScore(-1 << 30)
)

func rough(score float64) roughScore { return roughScore(clamp(score, -500, 500)*256) << stepBits }

// A step is an index into roughShapes, or stepGap, with these flags.
const (
	stepGap   = 15   // the best path ends in a gap
	gapByTgt  = 0x10 // the gap's last sentence is the target's
	gapGoesOn = 0x20 // and it is not the first
	stepMask  = 1<<stepBits - 1
)

// A roughPart describes the parts of each size that end with one sentence.
type roughPart struct {
	score   [roughSide]roughScore // the share of a bead's score that needs no other side
	level   [roughSide]uint8
	closing uint8
}

// A roughSearcher has the scratch space of the rough search.
type roughSearcher struct {
	roughBand  band
	roughParts [2][]roughPart
	rows       [roughSide + 1][]roughCell // the latest first; each starts with a margin of roughSide
	steps      []uint8
	rowStart   []int
	similar    similarity
}

type roughCell struct {
	best, gap roughScore // of paths to here, and of those that end in a gap
	words     roughScore // the similarity of the two sentences before here
}

func (w *worker) prepareRough(in box, ratio float64) {
	for side, scale := range (proportion{ratio: ratio}).scales() {
		s, logScale := w.sides[side], ln(scale)
		goOn := w.extraShare(side, ratio)
		extra, stop := ln(goOn), ln((1-goOn)/(1-usualExtra))
		parts := resize(w.roughParts[side], in.size(side)+1)
		w.roughParts[side], parts[0] = parts, roughPart{}
		var missed [roughSide]float64 // by the latest sentences, summed
		for k := 1; k < len(parts); k++ {
			i, p := in.from[side]+k, &parts[k]
			*p = roughPart{closing: s.traits[i-1][closingTrait] &^ closesQuoted}
			if side == src {
				v := roughWords * float64(w.missedTelling(i-1))
				if !w.settling && w.model.sentences == 0 {
					v *= seedMiss
				}
				missed = [roughSide]float64{v, v + missed[0], v + missed[1], v + missed[2]}
			}
			for n := 1; n <= min(roughSide, k); n++ {
				length := s.length(i-n, i)
				p.level[n-1] = level(length * scale)
				p.score[n-1] = rough(extra*float64(n-1) + stop - (s.lengths.logDensity(n, length)-logScale)/2 + missed[n-1])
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
	return 1 - (1-usualExtra)/max(slope, 1)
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
	// Each row has a cell for every target place, but only those of the band are ever set.
	empty := roughCell{never, never, 0}
	for k := range w.rows {
		w.rows[k] = filled(w.rows[k], b.size(tgt)+1+roughSide, empty)
	}
	shift, gapScore, wordWeight := roughSide-b.from[tgt], w.gapScores(ratio), float32(roughWords*256)
	for r := range b.lo {
		if r%16 == 0 && w.ctx.Err() != nil {
			return nil, 0
		}
		row := w.rows[roughSide]
		copy(w.rows[1:], w.rows[:roughSide])
		w.rows[0] = row
		if old := r - roughSide - 1; old >= 0 {
			for k := b.lo[old]; k <= b.hi[old]; k++ {
				row[k+shift] = empty
			}
		}
		from, to := b.lo[r], b.hi[r]+1
		if r > 0 {
			lo := max(from-1, b.from[tgt])
			for k, v := range w.similarRow(b.from[src]+r-1, lo, to-1) {
				row[lo+k+1+shift].words = min(roughScore(wordWeight*v), 500*256) << stepBits
			}
		} else {
			for row[from+shift].best = 0; anywhere && from+1 < to; from++ {
				row[from+1+shift].best = 0
			}
			from++
		}
		top := fillRow(&w.rows, from+shift, &w.roughParts[src][r], w.roughParts[tgt][from-b.from[tgt]:to-b.from[tgt]],
			w.steps[w.rowStart[r]+from:], gapScore)
		if from < to && (top > 2048*nat || top < -2048*nat) { // Keep the scores in range.
			offset += float64(top) / nat
			for back, row := range w.rows[:min(r+1, len(w.rows))] {
				for k := b.lo[r-back]; k <= b.hi[r-back]; k++ {
					c := &row[k+shift]
					c.best, c.gap = max(c.best-top, never), max(c.gap-top, never)
				}
			}
		}
	}
	return w.rows[0][roughSide:], offset
}

// less discounts the words of a bead for each further pair of sentences in it.
func less(words roughScore) roughScore { return (words - words>>3) &^ stepMask }

// fillRow fills rows[0] from the given cell on, and returns the highest score.
func fillRow(rows *[roughSide + 1][]roughCell, first int, x *roughPart, targets []roughPart, steps []uint8, gapScore [2]roughScore) roughScore {
	const levels, null, open = lengthLevels - 1, roughNull * nat, roughGapOpen * nat
	var marks [closesQuoted]roughScore
	for k := range marks {
		marks[k] = -roughMark * nat
	}
	if marks[x.closing%closesQuoted] = roughMark * nat; x.closing == closesStop {
		marks[closesStop] = 0
	}
	table, top := lengthTable(), never
	fit1, fit2, fit3, fit4 := &table[x.level[0]&levels], &table[x.level[1]&levels], &table[x.level[2]&levels], &table[x.level[3]&levels]
	for k := range targets {
		c, y := first+k, &targets[k]
		row, row1 := (*[5]roughCell)(rows[0][c-4:]), (*[5]roughCell)(rows[1][c-4:])
		row2, row3 := (*[3]roughCell)(rows[2][c-2:]), (*[2]roughCell)(rows[3][c-1:])
		y1, y2 := y.level[0]&levels, y.level[1]&levels

		w11 := row[4].words
		w12, w21 := less(w11+row[3].words), less(w11+row1[4].words)
		w13, w31 := less(w12+row[2].words), less(w21+row2[2].words)
		best := x.score[0] + max(
			row1[3].best+fit1[y1]+y.score[0]+w11,
			row1[2].best+fit1[y2]+y.score[1]+w12+1,
			row1[1].best+fit1[y.level[2]&levels]+y.score[2]+w13+4,
			row1[0].best+fit1[y.level[3]&levels]+y.score[3]+less(w13+row[1].words)+6)
		best = max(best, row2[0].best+fit2[y2]+x.score[1]+y.score[1]+less(w12+less(row1[4].words+row1[3].words))-nat/2+3,
			y.score[0]+max(
				row2[1].best+fit2[y1]+x.score[1]+w21+2,
				row3[0].best+fit3[y1]+x.score[2]+w31+5,
				rows[4][c-1].best+fit4[y1]+x.score[3]+less(w31+row3[1].words)+7))
		best = max(best+marks[y.closing%closesQuoted], row1[4].best+null+8, row[3].best+null+9)
		gap := max(max(row1[4].best+open, row1[4].gap+gapGoesOn)+gapScore[src],
			max(row[3].best+open, row[3].gap+gapGoesOn)+gapScore[tgt]+gapByTgt)
		best = max(best, gap&^stepMask+stepGap)
		steps[k] = uint8((best | gap) & stepMask)
		row[4].best, row[4].gap = max(best&^stepMask, never), max(gap&^stepMask, never)
		top = max(top, best)
	}
	return top &^ stepMask
}

// gapScores returns the score of a sentence of each side in a gap. Until a
// lexicon is learnt, the evidence is too weak to skip both sides at once, so only
// the side that has too much text is skipped cheaply.
func (w *worker) gapScores(ratio float64) [2]roughScore {
	if w.settling {
		return [2]roughScore{rough(lateGap), rough(lateGap)}
	}
	b, scores := &w.roughBand, [2]roughScore{rough(seedGap), rough(seedGap)}
	longer := src
	if w.sides[tgt].length(b.from[tgt], b.to[tgt]) > ratio*w.sides[src].length(b.from[src], b.to[src]) {
		longer = tgt
	}
	scores[longer] = rough(surplusGap)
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
	return w.traceRough(b.to[tgt], false), offset + float64(last[b.size(tgt)].best)/nat
}
