package adaptive

import "math"

// learnWords estimates links between words from the current paths.
func (j *job) learnWords(budget int) {
	if j.ctx.Err() != nil {
		return
	}
	units := j.units(budget)
	l := j.prepareLesson(units)
	if j.ctx.Err() != nil {
		return
	}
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
	for round := range linkRounds {
		j.linkRound(l, shards, round == linkRounds-1)
	}
	if j.ctx.Err() != nil {
		return
	}

	j.learnt = counts{pairTable{start: make([]int32, words+1), pairs: j.learnt.pairs[:0]}, l.seen}
	for _, s := range shards {
		for _, c := range s.candidates {
			if c.seed > 0 || c.count > 0.1 && c.count*l.total[tgt] > keepLift*(l.seen[src][c.e]+seedWeight)*(l.seen[tgt][c.f]+seedWeight) {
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

// linkRound is a round of EM in which the cells compete for their tokens. A
// link counts as far as both directions agree on it, and no cell supports itself.
func (j *job) linkRound(l *lesson, shards []shard, last bool) {

	total := float32(math.Sqrt(float64(l.total[src]) * float64(l.total[tgt])))
	strength := func(c *candidate) float32 {
		return total / ((l.seen[src][c.e] + seedWeight) * (l.seen[tgt][c.f] + seedWeight))
	}
	sums := &j.linkSums
	j.both(len(l.units), func(side int) {
		sum := filled(sums[side], len(l.words[side]), nullLink)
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
