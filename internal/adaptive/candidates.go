package adaptive

import "math"

// A cell is a source and a target token that may be linked.
type cell struct {
	tokens [2]int32
	near   float32
	linked float32 // the chance of it, times the unit's weight
	weight float32
}

// A candidate is a pair of words that meet more often than by chance.
type candidate struct {
	e, f        int32
	cells       int32
	count, seed float32
	own         float32
}

// A shard holds the candidates of a range of source words, and their cells in the same order.
type shard struct {
	candidates []candidate
	cells      []cell
}

// A tally is the meetings of one source word with a target word.
type tally struct {
	count    float32
	lastUnit int32 // plus one
	units    int32
	cells    int32
}

// tallyNeighbours adds the target words near some occurrences to w.tallies, and returns them.
func (w *worker) tallyNeighbours(l *lesson, occurrences []occurrence) []int32 {
	w.met = resize(w.met, len(w.tallies)+1)
	tallies, met, n := w.tallies, w.met, 0
	for _, o := range occurrences {
		u, place := l.units[o.unit], l.places[src][o.token]
		floor := u.weight * u.norm * learnFloor
		peak := u.weight*u.norm - floor
		words := l.words[tgt][o.from:o.to]
		for k, at := range l.places[tgt][o.from:o.to] {
			t := &tallies[words[k]]
			met[n] = words[k]
			n += int(one(t.cells == 0))
			t.count += floor + peak*decay(abs32(at-place))
			t.cells++
			t.units += one(t.lastUnit != o.unit+1)
			t.lastUnit = o.unit + 1
		}
	}
	return met[:n]
}

// findCandidates counts which target words stand near the source words from lo to hi.
func (w *worker) findCandidates(l *lesson, lo, hi int32) (s shard) {
	w.tallies = resize(w.tallies, len(w.sides[tgt].keys))
	tallies, words, places := w.tallies, l.words[tgt], l.places[tgt]

	for e := lo; e < hi && w.ctx.Err() == nil; e++ {
		occurrences := l.occurrences[l.start[e]:l.start[e+1]]
		if len(occurrences) == 0 || len(occurrences) == 1 && len(w.seeds.of(e)) == 0 && len(w.known.of(e)) == 0 {
			continue
		}
		met := w.tallyNeighbours(l, occurrences)

		// From here on, lastUnit is -1 for a candidate, and cells is where its next cell goes.
		first := len(s.cells)
		next := first
		choose := func(f int32, seed float32) {
			t := &tallies[f]
			if t.lastUnit > 0 {
				s.candidates = append(s.candidates, candidate{e: e, f: f, cells: t.cells, count: t.count, seed: seed})
				t.lastUnit, t.cells, next = -1, int32(next), next+int(t.cells)
			}
		}
		for _, p := range w.seeds.of(e) {
			choose(p.f, p.count/float32(max(w.sides[src].count[e], w.sides[tgt].count[p.f]))*seedWeight)
		}
		for _, p := range w.known.of(e) {
			choose(p.f, p.count/max(w.known.seen[src][e], w.known.seen[tgt][p.f], 1)*seedWeight)
		}
		expected := l.seen[src][e] / float32(math.Sqrt(float64(l.total[src])*float64(l.total[tgt])))
		for _, f := range met {
			if t := &tallies[f]; t.units >= 2 {
				lift := float64(t.count / (expected * l.seen[tgt][f]))
				if lift > leastLift && float64(t.units)*(ln(lift)-1+1/lift) > leastSurprise {
					choose(f, 0)
				}
			}
		}
		if next > first {
			s.cells = reserve(s.cells, next-first)[:next]
			for _, o := range occurrences {
				u, place := l.units[o.unit], l.places[src][o.token]
				for k, f := range words[o.from:o.to] {
					if t := &tallies[f]; t.lastUnit < 0 {
						token := o.from + int32(k)
						near := u.norm * (learnFloor + (1-learnFloor)*decay(abs32(places[token]-place)))
						s.cells[t.cells] = cell{[2]int32{o.token, token}, near, near * u.weight, u.weight}
						t.cells++
					}
				}
			}
		}
		for _, f := range met {
			tallies[f] = tally{}
		}
	}
	return s
}
