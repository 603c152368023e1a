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
			if in, ok := freeAround(run, &free); ok {
				j.tryMoved(d, in, &free)
			}
		}
		if len(j.sections) == before {
			break
		}
	}
	if j.meanGain(j.sections) > j.chanceGain() {
		j.tryLongestGaps(d, &free)
	}
	moved, beads := j.sections[1:], 0
	for _, s := range moved {
		beads += len(s.path)
	}
	if beads > len(d.path)/20 && j.worthLearning() { // They have words of their own to teach.
		j.learn(j.lessonSize())
		j.refine(moved)
	}
}

// tryMoved aligns a box of free sentences, and keeps the result if it is a translation.
func (j *job) tryMoved(d *section, in box, free *[2][]bool) bool {
	rough := []piece{{box: in, ratio: d.ratio}}
	if j.locate(rough); j.ctx.Err() != nil {
		return false
	}
	moved := []*section{{box: in, proportion: d.proportion, path: rough[0].path, moved: true}}
	j.refine(moved)
	j.refine(moved)
	j.openGaps(moved)
	least := movedShare * j.usualGain
	if j.usualGain < j.chanceGain() { // The lexicon may have been learnt from this very box, by chance.
		least = j.chanceGain()
	}
	if j.meanGain(moved) <= least {
		return false
	}
	j.sections = append(j.sections, moved[0])
	for _, b := range moved[0].path {
		for side := 0; side < 2 && b.paired(); side++ {
			clear(free[side][b.start()[side]:b.end()[side]])
		}
	}
	return true
}

// tryLongestGaps tries the few longest gaps of each side against each other,
// for texts whose words give too few anchors.
func (j *job) tryLongestGaps(d *section, free *[2][]bool) {
	const gapsTried, shortest, longest = 3, 8, 2000
	var gaps [2][][2]int
	for side, free := range free {
		runs(len(free), func(i int) bool { return free[i] }, func(from, to int) {
			if to-from >= shortest && to-from <= longest {
				gaps[side] = append(gaps[side], [2]int{from, to})
			}
		})
		slices.SortStableFunc(gaps[side], func(a, b [2]int) int { return cmp.Compare(b[1]-b[0], a[1]-a[0]) })
		gaps[side] = gaps[side][:min(len(gaps[side]), gapsTried)]
	}
	for _, x := range gaps[src] {
		for k, y := range gaps[tgt] {
			if j.tryMoved(d, box{point{x[0], y[0]}, point{x[1], y[1]}}, free) {
				gaps[tgt] = slices.Delete(gaps[tgt], k, k+1)
				break
			}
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
