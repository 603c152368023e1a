package adaptive

import (
	"math"

	"github.com/bitext/bitext/internal/par"
)

// A unit is a stretch of both texts to learn from: one bead, or several whose
// boundaries are in doubt.
type unit struct {
	box
	weight float32
}

// units returns what to learn from, thinned evenly to about so many tokens.
func (j *job) units(budget int) []unit {
	var units []unit
	total := 0
	size := func(b box) int {
		return j.sides[src].tokens(b.from[src], b.to[src]) + j.sides[tgt].tokens(b.from[tgt], b.to[tgt])
	}
	for _, s := range j.sections {
		before := float32(1)
		weak := make([]bool, len(s.path))
		if j.usualGain > 0 && tuned.forget > 0 {
			j.doubtfulStretches(s.path, func(from, to int) {
				for k := from; k < to; k++ {
					weak[k] = true
				}
			})
		}
		for k := 0; k < len(s.path); k++ {
			b := s.path[k]
			u := unit{box{b.start(), b.end()}, b.p}
			for !b.gap && float64(b.edge) < tuned.joinBelow && k+1 < len(s.path) && !s.path[k+1].gap &&
				size(box{u.from, s.path[k+1].end()}) <= int(tuned.joinTokens) {
				k++
				b = s.path[k]
				u.to, u.weight = b.end(), before*b.edge
			}
			before = b.edge
			u.weight *= u.weight
			if u.size(src) > 0 && u.size(tgt) > 0 && u.weight > 0.02 && !weak[k] {
				units = append(units, u)
				total += size(u.box)
			}
		}
	}
	if total <= budget {
		return units
	}
	kept, credit := units[:0], 0.0
	for _, u := range units {
		if credit += float64(budget) / float64(total); credit >= 1 {
			credit--
			kept = append(kept, u)
		}
	}
	return kept
}

// A lesson is the tokens of the units, laid out for counting.
type lesson struct {
	words  [2][]int32
	places [2][]float32 // in the unit, in multiples of the distance at which links thin out
	seen   [2][]float32
	total  [2]float32
	// The occurrences of source word e are occurrences[start[e]:start[e+1]].
	start       []int32
	occurrences []occurrence
	units       []lessonUnit
}

type lessonUnit struct {
	weight float32
	norm   float32 // makes the kernel's mean 1, over the geometric mean of the numbers of tokens
}

// An occurrence is a source token and the target tokens that are near enough to translate it.
type occurrence struct{ token, unit, from, to int32 }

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

// learnWords estimates links between words from the current paths.
func (j *job) learnWords(budget int) {
	units := j.units(budget)
	l := j.prepareLesson(units)
	words := len(j.sides[src].keys)
	var cuts []int32 // of the source words into shards of like work
	for e := range int32(words) {
		if len(cuts) == 0 || l.start[e]-l.start[cuts[len(cuts)-1]] > 4096 {
			cuts = append(cuts, e)
		}
	}
	cuts = append(cuts, int32(words))
	shards := make([]shard, len(cuts)-1)
	j.each(len(shards), func(w *worker, k int) { shards[k] = w.findCandidates(l, cuts[k], cuts[k+1]) })
	for round := range int(tuned.linkRounds) {
		j.linkRound(l, shards, round == int(tuned.linkRounds)-1)
	}
	if j.ctx.Err() != nil {
		return
	}

	alpha := float32(tuned.seedWeight)
	j.learnt = counts{pairTable{start: make([]int32, words+1), pairs: j.learnt.pairs[:0]}, l.seen}
	for _, s := range shards {
		for _, c := range s.candidates {
			if c.seed > 0 || c.count > 0.1 && c.count*l.total[tgt] > float32(tuned.keepLift)*(l.seen[src][c.e]+alpha)*(l.seen[tgt][c.f]+alpha) {
				j.learnt.pairs = append(j.learnt.pairs, pair{c.f, c.count, c.own})
				j.learnt.start[c.e+1]++
			}
		}
	}
	j.learnt.sumStarts()
	for side, s := range j.sides {
		j.unitOf[side] = filled(j.unitOf[side], s.sentences(), int32(-1-side))
		for k, u := range units {
			for i := u.from[side]; i < u.to[side]; i++ {
				j.unitOf[side][i] = int32(k)
			}
		}
	}
}

func (j *job) prepareLesson(units []unit) *lesson {
	l := &j.lesson
	l.units = resize(l.units, len(units))
	sharpness := func(u unit) float64 {
		n := j.sides[src].tokens(u.from[src], u.to[src]) + j.sides[tgt].tokens(u.from[tgt], u.to[tgt])
		return tuned.learnSharpness * math.Sqrt(float64(n+1)/40)
	}
	j.both(len(units), func(side int) {
		s, n := j.sides[side], 0
		for _, u := range units {
			n += s.tokens(u.from[side], u.to[side])
		}
		words, places := resize(l.words[side], n)[:0], resize(l.places[side], n)[:0]
		seen, total := make([]float32, len(s.keys)), 0.0
		for _, u := range units {
			scale := sharpness(u) / s.length(u.from[side], u.to[side])
			for i := u.from[side]; i < u.to[side]; i++ {
				base, step := float32(scale*s.length(u.from[side], i)), float32(scale*s.length(i, i+1)/256)
				for t := s.first[i]; t < s.first[i+1]; t++ {
					words, places = append(words, s.words[t]), append(places, base+step*float32(s.places[t]))
					seen[s.words[t]] += u.weight
				}
			}
			total += float64(u.weight) * float64(s.tokens(u.from[side], u.to[side]))
		}
		l.words[side], l.places[side], l.seen[side], l.total[side] = words, places, seen, float32(total)
	})

	l.start = filled(l.start, len(j.sides[src].keys)+2, 0)
	for _, e := range l.words[src] {
		l.start[e+2]++
	}
	for e := 2; e < len(l.start); e++ {
		l.start[e] += l.start[e-1]
	}
	l.occurrences = resize(l.occurrences, len(l.words[src]))
	var at [2]int32
	reach := float32(tuned.learnReach)
	for k, u := range units {
		var n [2]int32
		for side, s := range j.sides {
			n[side] = int32(s.tokens(u.from[side], u.to[side]))
		}
		l.units[k] = lessonUnit{u.weight, float32(1 / (meanDecay(sharpness(u)) * math.Sqrt(float64(max(1, n[src]*n[tgt])))))}
		from, to, end := at[tgt], at[tgt], at[tgt]+n[tgt]
		for t := at[src]; t < at[src]+n[src]; t++ {
			for from < end && l.places[tgt][from] < l.places[src][t]-reach {
				from++
			}
			for to < end && l.places[tgt][to] <= l.places[src][t]+reach {
				to++
			}
			next := &l.start[l.words[src][t]+1]
			l.occurrences[*next] = occurrence{t, int32(k), from, to}
			*next++
		}
		at = [2]int32{at[src] + n[src], end}
	}
	return l
}

// meanDecay returns the mean of exp(-k·|x-y|) for x and y between 0 and 1.
func meanDecay(k float64) float64 { return 2 * (k - 1 + math.Exp(-k)) / (k * k) }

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
		floor := u.weight * u.norm * float32(tuned.learnFloor)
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
	floor := float32(tuned.learnFloor)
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
			choose(p.f, p.count/float32(max(w.sides[src].count[e], w.sides[tgt].count[p.f]))*float32(tuned.seedWeight))
		}
		for _, p := range w.known.of(e) {
			choose(p.f, p.count/max(w.known.seen[src][e], w.known.seen[tgt][p.f], 1)*float32(tuned.seedWeight))
		}
		expected := l.seen[src][e] / float32(math.Sqrt(float64(l.total[src])*float64(l.total[tgt])))
		for _, f := range met {
			if t := &tallies[f]; t.units >= 2 {
				lift := float64(t.count / (expected * l.seen[tgt][f]))
				if lift > tuned.leastLift && float64(t.units)*(ln(lift)-1+1/lift) > tuned.leastSurprise {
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
						near := u.norm * (floor + (1-floor)*decay(abs32(places[token]-place)))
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

// linkRound is a round of EM in which the cells compete for their tokens. A
// link counts as far as both directions agree on it, and no cell supports itself.
func (j *job) linkRound(l *lesson, shards []shard, last bool) {
	alpha := float32(tuned.seedWeight)
	total := float32(math.Sqrt(float64(l.total[src]) * float64(l.total[tgt])))
	strength := func(c *candidate) float32 { return total / ((l.seen[src][c.e] + alpha) * (l.seen[tgt][c.f] + alpha)) }
	sums := &j.linkSums
	j.both(len(l.units), func(side int) {
		sum := filled(sums[side], len(l.words[side]), float32(tuned.nullLink))
		sums[side] = sum
		for _, s := range shards {
			if j.ctx.Err() != nil {
				return
			}
			cells := s.cells
			for k := range s.candidates {
				c := &s.candidates[k]
				scale, count := strength(c), c.count+c.seed+1e-4
				for x := range cells[:c.cells] {
					cell := &cells[x]
					sum[cell.tokens[side]] += scale * (count - cell.linked) * cell.near
				}
				cells = cells[c.cells:]
			}
		}
	})
	j.each(len(shards), func(_ *worker, k int) {
		cells := shards[k].cells
		for x := range shards[k].candidates {
			c := &shards[k].candidates[x]
			scale, count := strength(c), c.count+c.seed+1e-4
			var sum, squares float32
			for y := range cells[:c.cells] {
				cell := &cells[y]
				v := scale * (count - cell.linked) * cell.near
				p := v * v / (sums[src][cell.tokens[src]] * sums[tgt][cell.tokens[tgt]])
				if !last {
					p = float32(math.Sqrt(float64(p)))
				}
				cell.linked = p * cell.weight
				sum += cell.linked
				squares += cell.linked * cell.linked
			}
			c.count, c.own = sum, squares/(sum+1e-9)
			cells = cells[c.cells:]
		}
	})
}

// both calls f for each side, at the same time if the work, in sentences, is worth it.
func (j *job) both(work int, f func(side int)) {
	if work < 200 {
		f(src)
		f(tgt)
		return
	}
	par.Both(func() { f(src) }, func() { f(tgt) })
}
