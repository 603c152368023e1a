package adaptive

// A region is the beads of a section, from one index up to another, that a pass
// searches afresh.
type region struct {
	*section
	from, to int
	cut      [2]bool // whether each end is forced on it by its size
	result   []bead
}

// refine searches near every bead that is not settled. It returns how many
// beads it changed.
func (j *job) refine(sections []*section) (changed int) {
	var regions []region
	for _, s := range sections {
		regions = s.appendRegions(regions)
	}
	j.each(len(regions), func(w *worker, k int) {
		r := &regions[k]
		r.result = w.realign(r.path[r.from:r.to], r.proportion)
		r.settle(j.settling)
	})
	if j.ctx.Err() != nil {
		return 0
	}
	for len(regions) > 0 {
		s, next := regions[0].section, 0
		path := make([]bead, 0, len(s.path)+len(s.path)/16)
		for ; len(regions) > 0 && regions[0].section == s; regions = regions[1:] {
			r := &regions[0]
			changed += differences(s.path[r.from:r.to], r.result)
			path = append(append(path, s.path[next:r.from]...), r.result...)
			next = r.to
		}
		s.path = append(path, s.path[next:]...)
	}
	return changed
}

func (s *section) appendRegions(regions []region) []region {

	open := make([]bool, len(s.path))
	for k, b := range s.path {
		if !b.settled && !b.gap {
			for x := max(0, k-1); x <= min(k+1, len(open)-1); x++ {
				open[x] = true
			}
		}
	}
	runs(len(open), func(k int) bool { return s.path[k].gap }, func(from, to int) {
		for k := range min(gapMargin, to-from) {
			open[from+k] = open[from+k] || open[from] && from > 0
			open[to-1-k] = open[to-1-k] || open[to-1] && to < len(open)
		}
	})
	runs(len(open), func(k int) bool { return open[k] }, func(from, to int) {
		for start := from; start < to; {
			end := to
			if end-start > regionBeads {
				end = surestEdge(s.path, start+regionBeads/2, min(start+regionBeads, to-8))
			}
			regions = append(regions, region{section: s, from: start, to: end, cut: [2]bool{start > from, end < to}})
			start = end
		}
	})
	return regions
}

// surestEdge returns the index from lo up to hi before which a path is best cut.
func surestEdge(path []bead, lo, hi int) int {
	best, at := float32(impossible), lo
	for k := lo; k < hi; k++ {
		a, b := path[k-1], path[k]
		if v := 100*min(a.p, b.p) + min(a.gain, b.gain, 20); v > best {
			best, at = v, k
		}
	}
	return at
}

// settle marks the beads of the result that are sure, and whose neighbours are.
// Beads at a forced cut only seem sure, so they keep the doubts that they had.
func (r *region) settle(settling bool) {
	path := r.result
	if r.cut[0] {
		path[0].p = min(path[0].p, r.path[r.from].p, 0.98)
	}
	if last := &path[len(path)-1]; r.cut[1] {
		last.p = min(last.p, r.path[r.to-1].p, 0.98)
	}
	sure := func(k int) bool { return k < 0 || k >= len(path) || path[k].p > settledAbove }
	for k := range path {
		path[k].settled = settling && sure(k-1) && sure(k) && sure(k+1)
	}
}

// differences counts the paired beads of b that a lacks.
func differences(a, b []bead) (n int) {
	for _, x := range b {
		if x.paired() {
			for len(a) > 0 && (a[0].at[src] < x.at[src] || !a[0].paired()) {
				a = a[1:]
			}
			if len(a) == 0 || a[0].at != x.at || a[0].n != x.n {
				n++
			}
		}
	}
	return n
}
