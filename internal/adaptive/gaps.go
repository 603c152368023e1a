package adaptive

import "slices"

// weakStretches calls f for each longest stretch of a path that looks more like
// unrelated text than like a translation: one whose beads gain less than a share
// of what is usual in the job, by more than the cost of its two ends.
func (j *job) weakStretches(path []bead, expected, endCost float64, f func(from, to int)) {
	const mostGain = 8 // so that no one bead decides

	// A two-state Viterbi search, in which lead is how far ahead the weak state is.
	leads := make([]float64, len(path))
	lead := -endCost / 2
	for k, b := range path {
		switch {
		case b.gap:
			lead += 2 * endCost
		case b.paired():
			lead -= clamp(float64(b.gain)-expected*j.tokensOf(b), -mostGain, mostGain)
		default:
			lead += 0.5
		}
		leads[k] = lead
		lead = clamp(lead, -endCost, endCost)
	}
	weak := make([]bool, len(path))
	state := lead > endCost/2
	for k := len(path) - 1; k >= 0; k-- {
		if k < len(path)-1 && (leads[k] > endCost || leads[k] < -endCost) {
			state = leads[k] > 0
		}
		weak[k] = state
	}
	runs(len(path), func(k int) bool { return weak[k] }, f)
}

// doubtfulStretches calls f for each gap, and each stretch that may be misaligned.
func (j *job) doubtfulStretches(path []bead, f func(from, to int)) {
	j.weakStretches(path, max(doubtShare*j.usualGain, doubtChance*j.chanceGain()), doubtEnd, f)
}

func (j *job) tokensOf(b bead) float64 {
	from, to := b.start(), b.end()
	return float64(j.sides[src].tokens(from[src], to[src])+j.sides[tgt].tokens(from[tgt], to[tgt])) / 2
}

// meanGain returns the gain for each token of the paired beads of some sections.
func (j *job) meanGain(sections []*section) float64 {
	gain, tokens := 0.0, 1.0
	for _, s := range sections {
		for _, b := range s.path {
			if b.paired() {
				gain += float64(b.gain)
				tokens += j.tokensOf(b)
			}
		}
	}
	return gain / tokens
}

// relocate makes a new rough search of each gap and weak stretch, with all that
// has been learnt. That frees a path which has locked on to the wrong sentences.
// A stretch with only one side is searched only the first time.
func (j *job) relocate(first bool) {
	type place struct {
		*section
		from, to int
	}
	var (
		places []place
		pieces []piece
	)
	for _, s := range j.sections {
		add := func(from, to int) {
			if in := boxOf(s.path[from:to]); !first && min(in.size(src), in.size(tgt)) == 0 {
				return
			}

			from, to = max(0, from-relocateMargin), min(to+relocateMargin, len(s.path))
			if n := len(places) - 1; n >= 0 && places[n].section == s && places[n].to >= from {
				places[n].to = to
			} else {
				places = append(places, place{s, from, to})
			}
		}
		j.doubtfulStretches(s.path, add)
	}
	if len(places) == 0 {
		return
	}
	for _, p := range places {
		next := piece{box: boxOf(p.path[p.from:p.to]), ratio: p.ratio}
		if p.to-p.from == len(p.path) && (len(j.documents) > 1 || !j.worthLearning()) {
			next.ratio = 0
		}
		pieces = append(pieces, next)
	}
	j.findTelling()
	j.locate(pieces)
	if j.ctx.Err() != nil {
		return
	}
	for k := 0; k < len(places); {
		s, next := places[k].section, 0
		var parts [][]bead
		for ; k < len(places) && places[k].section == s; k++ {
			parts = append(parts, s.path[next:places[k].from], pieces[k].path)
			next, s.ratio = places[k].to, pieces[k].ratio
		}
		s.path = slices.Concat(append(parts, s.path[next:])...)
	}
}

// openGaps unpairs the stretches that are no translation. It returns how many
// beads they had, or 0 if nothing is left paired.
func (j *job) openGaps(sections []*section) (opened int) {
	if j.ctx.Err() != nil {
		return 0
	}
	j.usualGain = j.meanGain(j.sections)
	paired := false
	for _, s := range sections {
		var path []bead
		next := 0
		open := func(from, to int) {
			if slices.ContainsFunc(s.path[from:to], bead.paired) {
				path = appendGap(append(path, s.path[next:from]...), boxOf(s.path[from:to]))
				for _, b := range s.path[from:to] {
					opened += int(one(b.paired()))
				}
				next = to
			}
		}
		if j.seemsRelated(s) {
			j.weakStretches(s.path, gapShare*j.usualGain, gapEnd, open)
		} else if j.surplus(s, 1.5*j.chanceGain()) > partSurplus {
			j.weakStretches(s.path, j.chanceGain(), gapEnd, open)
		} else { // Keep only what stands out.
			from := 0
			j.strongStretches(s.path, func(start, end int) {
				open(from, start)
				from = end
			})
			open(from, len(s.path))
		}
		if next > 0 {
			s.path = append(path, s.path[next:]...)
		}
		paired = paired || slices.ContainsFunc(s.path, bead.paired)
	}
	return opened * int(one(paired))
}

// strongStretches calls f for each stretch of a path that gains far more than chance can.
func (j *job) strongStretches(path []bead, f func(from, to int)) {
	const enough, mostGain = 40, 12
	expected := 0.2 + j.chanceGain()
	from, to, sum, best := 0, 0, 0.0, 0.0
	for k, b := range path {
		if sum--; b.paired() {
			sum += min(float64(b.gain)-expected*j.tokensOf(b), mostGain)
		}
		if sum > best {
			to, best = k+1, sum
		}
		if sum <= 0 || sum < best-enough || k == len(path)-1 {
			if best > enough {
				f(from, to)
			}
			from, sum, best = k+1, 0, 0
		}
	}
}
