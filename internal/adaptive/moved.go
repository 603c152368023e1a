package adaptive

import (
	"cmp"
	"slices"
)

// alignMoved pairs stretches of a document's gaps that translate each other, as
// sections of their own. Their sentences stay in the gaps of the document's path.
func (j *job) alignMoved(d *section) {
	const rounds = 3
	var free [2][]bool
	for side := range free {
		free[side] = make([]bool, d.to[side])
	}
	var count [2]int
	for _, b := range d.path {
		if side := int(b.n[tgt]); !b.paired() {
			free[side][b.at[side]] = true
			count[side]++
		}
	}
	if min(count[src], count[tgt]) < 4 {
		return
	}
	j.findTelling()
	w, slope := j.worker(0), j.slope(d.ratio)
	for range rounds {
		before := len(j.sections)
		for _, run := range straightRuns(supported(w.suggestAnchors(d.box, &free), slope, count[tgt]), slope) {
			in, ok := freeAround(run, &free)
			if !ok {
				continue
			}
			rough := []piece{{box: in, ratio: d.ratio}}
			if j.locate(rough); j.ctx.Err() != nil {
				return
			}
			moved := []*section{{box: in, proportion: d.proportion, path: rough[0].path}}
			j.refine(moved)
			j.refine(moved)
			j.openGaps(moved)
			if j.meanGain(moved) < max(j.chanceGain(), j.usualGain/2) {
				continue
			}
			j.sections = append(j.sections, moved[0])
			for _, b := range moved[0].path {
				for side := 0; side < 2 && b.paired(); side++ {
					clear(free[side][b.start()[side]:b.end()[side]])
				}
			}
		}
		if len(j.sections) == before {
			break
		}
	}
}

// straightRuns groups anchors into runs that keep in step, the longest first.
func straightRuns(anchors []anchor, slope float64) [][]point {
	const lookBack, longestStep, shortest = 4, 60, 3
	var all [][]point
	for _, a := range anchors {
		k := len(all) - 1
		for ; k >= max(0, len(all)-lookBack); k-- {
			last := all[k][len(all[k])-1]
			if ok, _ := inStep(last, a.point, slope); ok && a.point[src]-last[src] < longestStep {
				break
			}
		}
		if k < max(0, len(all)-lookBack) {
			k, all = len(all), append(all, nil)
		}
		all[k] = append(all[k], a.point)
	}
	all = slices.DeleteFunc(all, func(run []point) bool { return len(run) < shortest })
	slices.SortStableFunc(all, func(a, b []point) int { return cmp.Compare(len(b), len(a)) })
	return all
}

// freeAround returns the box of free sentences that holds the middle of a run
// and reaches some way beyond its ends.
func freeAround(run []point, free *[2][]bool) (in box, ok bool) {
	const reach = 200
	first, middle, last := run[0], run[len(run)/2], run[len(run)-1]
	for side, free := range free {
		from, to := middle[side], middle[side]
		if !free[from] {
			return in, false
		}
		for from > max(0, first[side]-reach) && free[from-1] {
			from--
		}
		for to < min(len(free), last[side]+reach) && free[to] {
			to++
		}
		in.from[side], in.to[side] = from, to
	}
	return in, min(in.size(src), in.size(tgt)) >= 3
}
