package adaptive

import (
	"cmp"
	"math"
	"slices"
)

// Where words give no anchors, lengths must: this file finds places and ratios by them.

// probeChain returns anchors from the first of several probes that finds its place.
func (w *worker) probeChain(in box, ratio float64) []point {
	if in.size(src) > 8*in.size(tgt) && !affordable(in, in.size(tgt)) {
		return w.probeSource(in, ratio)
	}
	for _, eighth := range [...]int{4, 2, 6, 3, 5, 1, 7} {
		if chain, _ := w.probe(in, in.from[src]+(in.size(src)-probeRows)*eighth/8, ratio); chain != nil {
			return chain
		}
	}
	return nil
}

// probeSource returns anchors for a box whose target is an excerpt, from where
// the middle of that fits the source best.
func (w *worker) probeSource(in box, ratio float64) (chain []point) {
	in.from[tgt] += (in.size(tgt) - probeRows) / 2
	in.to[tgt] = in.from[tgt] + probeRows
	w.roughBand.coverAll(in)
	path, _ := w.roughPath(ratio)
	runs(len(path), func(k int) bool { return !path[k].gap }, func(from, to int) {
		if to-from > probeRows/2 {
			chain = middleOf(path[from:to])
		}
	})
	return chain
}

// middleOf returns three anchors from the middle of a path.
func middleOf(path []bead) []point {
	mid, step := len(path)/2, len(path)/8
	return []point{path[mid-step].start(), path[mid].start(), path[mid+step].start()}
}

// probe looks for the translation of probeRows source sentences, from i on,
// anywhere that the box allows. It returns the best score and, if no other
// place comes near it, anchors there.
func (w *worker) probe(in box, i int, ratio float64) ([]point, float64) {
	const lead = 10 // over any other place
	slack := probeRows + min(in.size(src)/8, 2000)
	lo, _ := w.between(in, i, ratio)
	_, hi := w.between(in, i+probeRows, ratio)
	b := &w.roughBand
	b.coverAll(box{point{i, max(lo-slack, in.from[tgt])}, point{i + probeRows, min(hi+slack, in.to[tgt])}})

	last, offset := w.searchRough(ratio, true)
	if last == nil {
		return nil, 0
	}
	end := 0
	for k, c := range last {
		if c.best > last[end].best {
			end = k
		}
	}
	score := float64(last[end].best)/nat + offset
	for k, c := range last {
		// Later places are reached from the best one through a gap, so they do not compete.
		if (k < end-probeRows/2 || k > end+probeRows/2) && c.best > last[end].best-lead*nat {
			return nil, score
		}
	}
	path := w.traceRough(b.from[tgt]+end, true)
	if score < lead || slices.ContainsFunc(path, func(b bead) bool { return b.gap }) {
		return nil, score
	}
	return middleOf(path), score
}

// totalRatio returns the ratio of the lengths in a box, drawn to the usual one if it is small.
func (j *job) totalRatio(in box) float64 {
	const prior = 300
	return (j.sides[tgt].length(in.from[tgt], in.to[tgt]) + prior*j.usual.ratio) / (j.sides[src].length(in.from[src], in.to[src]) + prior)
}

// tryRatios returns ratios of lengths, those first under which a box aligns
// best. That of the whole texts is wrong if much of one is missing.
func (w *worker) tryRatios(in box) []float64 {
	const step, spread = 1.22, 0.3
	usual := w.usual.ratio
	total := w.totalRatio(in)
	if !affordable(in, in.size(tgt)) && max(in.size(src), in.size(tgt)) > 8*min(in.size(src), in.size(tgt)) { // Each try would read all of the longer text.
		return []float64{usual}
	}
	ratios := []float64{total}
	for _, r := range []float64{usual, usual * step, usual / step, usual * step * step, usual / step / step} {
		if math.Abs(math.Log(r/total)) > 0.09 && (r == usual || in.size(src) > 3*fewSentences) {
			ratios = append(ratios, r)
		}
	}
	if len(ratios) == 1 || min(in.size(src), in.size(tgt)) == 0 {
		return ratios[:1]
	}
	scores := map[float64]float64{}
	for _, r := range ratios {
		d := math.Log(r/usual) / spread
		scores[r] = -d * d / 2
		if in.size(src) > wideGap {
			for _, quarter := range [...]int{1, 2, 3} {
				_, score := w.probe(in, in.from[src]+(in.size(src)-probeRows)*quarter/4, r)
				scores[r] += score
			}
		} else {
			w.bandAround(in, nil, r)
			_, score := w.roughPath(r)
			scores[r] += score
		}
	}
	slices.SortStableFunc(ratios, func(a, b float64) int { return cmp.Compare(scores[b], scores[a]) })
	return ratios
}
