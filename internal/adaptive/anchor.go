package adaptive

import (
	"slices"

	"github.com/bitext/bitext/internal/lis"
)

// An anchor is a source sentence and the target sentence that its rare words point to.
type anchor struct {
	point
	gain float32
}

// rareWord is the most target sentences that a word may have and suggest an anchor.
const rareWord = 12

// suggestAnchors returns the likeliest partner, in a box, of each source
// sentence that has one. If free is not nil, it tells which sentences may take part.
func (w *worker) suggestAnchors(in box, free *[2][]bool) []anchor {
	var anchors []anchor
	s := &w.similar
	row := filled(s.row, in.size(tgt), 0)
	s.row = row
	for i := in.from[src]; i < in.to[src]; i++ {
		if i%1024 == 0 && w.ctx.Err() != nil {
			return nil
		}
		if free != nil && !free[src][i] {
			continue
		}
		touched := s.touched[:0]
		w.eachTelling(i, in.from[tgt], in.to[tgt], func(gain float32, sentences []int32) {
			if len(sentences) > rareWord && (free == nil || len(sentences) > 8*rareWord) {
				return
			}
			for x, k := range sentences {
				if (x == 0 || sentences[x-1] != k) && (free == nil || free[tgt][k]) {
					row[int(k)-in.from[tgt]] += gain
					touched = append(touched, k)
				}
			}
		})
		s.touched = touched
		best, second := anchor{}, float32(0)
		for _, k := range touched {
			gain := &row[int(k)-in.from[tgt]]
			if *gain > best.gain {
				best, second = anchor{point{i, int(k)}, *gain}, best.gain
			} else {
				second = max(second, *gain)
			}
			*gain = 0
		}
		if best.gain > second {
			anchors = append(anchors, best)
		}
	}
	return anchors
}

// inStep reports whether b can follow a in a translation that has slope target
// sentences for each source sentence, and how many target sentences could.
func inStep(a, b point, slope float64) (bool, float64) {
	dx, dy := float64(b[src]-a[src])*slope, float64(b[tgt]-a[tgt])
	lo, hi := max(0.6*dx-2, 1), 1.6*dx+3
	return dy >= lo && dy <= hi, hi - lo + 1
}

// supported keeps the anchors that lie in runs too straight for chance among so
// many target sentences.
func supported(anchors []anchor, slope float64, targets int) []anchor {
	const lookBack, stepCost, enough = 24, 1, 9
	var score [2][]float64 // of the best run that ends, and starts, at each anchor
	for direction := range score {
		score[direction] = make([]float64, len(anchors))
		for x := range anchors {
			k, step := x, -1
			if direction == 1 {
				k, step = len(anchors)-1-x, 1
			}
			for rank, tried := 1, 0; rank <= min(lookBack, x) && tried < 3; rank++ {
				other := k + rank*step
				if ok, places := inStep(anchors[min(k, other)].point, anchors[max(k, other)].point, slope); ok {
					tried++
					v := score[direction][other] + ln(float64(targets)/(places*float64(rank))) - stepCost
					score[direction][k] = max(score[direction][k], v)
				}
			}
		}
	}
	var kept []anchor
	for k, a := range anchors {
		if score[0][k]+score[1][k] > enough+ln(float64(len(anchors))) {
			kept = append(kept, a)
		}
	}
	return kept
}

// inOrder returns the longest chain of anchors that rises on both sides.
func inOrder(anchors []anchor) []point {
	targets := make([]int, len(anchors))
	for k, a := range anchors {
		targets[k] = a.point[tgt]
	}
	var chain []point
	for _, k := range lis.Find(targets) {
		chain = append(chain, anchors[k].point)
	}
	return chain
}

// slope returns how many target sentences hold the translation of a mean source sentence.
func (j *job) slope(ratio float64) float64 {
	return clamp(ratio*j.sides[src].lengths.mean/j.sides[tgt].lengths.mean, 0.1, 10)
}

// chainRatio returns the median ratio of the lengths between anchors, if there are enough.
func (j *job) chainRatio(chain []point) (float64, bool) {
	var ratios []float64
	for from, to := 0, 1; to < len(chain); to++ {
		if a, b := chain[from], chain[to]; b[src]-a[src] >= 12 {
			ratios = append(ratios, j.sides[tgt].length(a[tgt], b[tgt])/j.sides[src].length(a[src], b[src]))
			from = to
		}
	}
	if len(ratios) < 5 {
		return 0, false
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2], true
}
