package adaptive

import "math"

// A searcher has the scratch space for finding the best beads in a band.
type searcher struct {
	lattice
	band  band
	table hitTable
	parts [2][][maxSide]part // by first sentence and size
	nulls [2][]nullScore
	// found[pair][side][n-1] is what the hits add to the log-likelihood ratio of
	// the pair's sentence on that side, given n sentences that start with the
	// other one. It is negative until it is needed.
	found   [][2][maxSide]float32
	nodeRow []int32 // the number of each row's first node, less its target place
	alone   [2][]float64
}

type nullScore struct {
	score float64
	run   float32
	gap   bool
}

// realign returns the best path near an old one, with the same ends.
func (w *worker) realign(old []bead, p proportion) []bead {
	in := boxOf(old)
	w.surround(old)
	w.table.fill(w.job, &w.band)
	w.prepareParts(old, p)
	w.buildLattice(p)
	beam := tuned.beam
	w.prune(beam)
	for k := range w.arcs {
		if a := &w.arcs[k]; a.state == afterPair {
			w.rescore(a, p)
		}
	}
	if hook != nil {
		hook(w, p)
	}
	w.weigh(tuned.temper)
	path := w.decode(in, &w.alone)
	for k := range path {
		if b := &path[k]; !b.paired() {
			side := int(b.n[tgt])
			b.gap = w.nulls[side][int(b.at[side])-in.from[side]].gap
		}
	}
	return path
}

var hook func(*worker, proportion)

// surround sets the band to the points near a path, more of them where it is in doubt.
func (w *worker) surround(path []bead) {
	w.band.reset(boxOf(path))
	for _, b := range path {
		width := 1
		if float64(b.p) < tuned.doubtfulBelow || !b.paired() || w.consulting {
			width = 3
		}
		from, to := b.start(), b.end()
		for i := from[src] + 1; i < to[src]; i++ {
			w.band.cover(i, from[tgt], to[tgt])
		}
		for _, p := range [2]point{from, to} {
			w.band.cover(p[src], p[tgt]-width, p[tgt]+width)
			w.band.cover(max(p[src]-width, w.band.from[src]), p[tgt], p[tgt])
			w.band.cover(min(p[src]+width, w.band.to[src]), p[tgt], p[tgt])
		}
	}
	w.band.connect()
}

func (w *worker) prepareParts(old []bead, p proportion) {
	in := w.band.box
	for side, scale := range p.scales() {
		parts, nulls := resize(w.parts[side], in.size(side)), resize(w.nulls[side], in.size(side))
		w.parts[side], w.nulls[side] = parts, nulls
		var c clues
		for k := range parts {
			i := in.from[side] + k
			parts[k][0] = w.single(side, i, scale)
			for n := 1; n < maxSide; n++ {
				parts[k][n].n = 0
			}
			nulls[k] = nullScore{score: w.nullClues(&c, side, i), run: float32(w.habits.run[side])}
		}
	}
	for _, b := range old {
		if side := int(b.n[tgt]); b.gap {
			w.nulls[side][int(b.at[side])-in.from[side]] = nullScore{score: tuned.gapSentence, gap: true}
		}
	}
	w.found = filled(w.found, len(w.table.ends)-1, [2][maxSide]float32{{-1, -1, -1, -1, -1, -1}, {-1, -1, -1, -1, -1, -1}})
}

// part returns the n sentences of a side that start with i.
func (w *worker) part(side, i, n int, p proportion) *part {
	k := i - w.band.from[side]
	made := &w.parts[side][k][n-1]
	if made.n == 0 {
		*made = *w.part(side, i, n-1, p)
		w.extend(side, made, &w.parts[side][k+n-1][0], p.scales()[side])
	}
	return made
}

// buildLattice scores the beads of the band, without regard to the places of words.
func (w *worker) buildLattice(p proportion) {
	b := &w.band
	w.nodeRow = resize(w.nodeRow, len(b.lo))
	nodes := 0
	for r := range b.lo {
		w.nodeRow[r] = int32(nodes - b.lo[r])
		nodes += b.hi[r] - b.lo[r] + 1
	}
	w.start(nodes)
	scale, wordWeight := p.scales(), weights[wordClue]+weights[placeClue]
	var c clues
	for r := range b.lo {
		i := b.from[src] + r
		for k := b.lo[r]; k <= b.hi[r]; k++ {
			node := w.nodeRow[r] + int32(k)
			if r > 0 && k <= b.hi[r-1] {
				null := w.nulls[src][r-1]
				w.add(arc{from: w.nodeRow[r-1] + int32(k), to: node, at: [2]int32{int32(i - 1), int32(k)},
					n: [2]uint8{1, 0}, state: afterSrc, score: null.score, run: null.run})
			}
			if k > b.lo[r] {
				null := w.nulls[tgt][k-1-b.from[tgt]]
				w.add(arc{from: node - 1, to: node, at: [2]int32{int32(i), int32(k - 1)},
					n: [2]uint8{0, 1}, state: afterTgt, score: null.score, run: null.run})
			}
			for m := 1; m <= min(r, w.most[src]); m++ {
				lengthX := scale[src] * w.sides[src].length(i-m, i)
				// The table must have the pairs at both far corners of the bead.
				if k > w.table.rows[r-m].hi {
					break
				}
				lowest := max(b.lo[r-m], w.table.rows[r-1].lo)
				for n := max(1, k-b.hi[r-m]); n <= min(k-lowest, w.most[tgt], maxTotal-m); n++ {
					lengthY := scale[tgt] * w.sides[tgt].length(k-n, k)
					if d := lengthX - lengthY; m+n > 2 && d*d > farLengths*spread(p.variance, lengthX, lengthY) && !w.consulting {
						continue
					}
					x, y := w.part(src, i-m, m, p), w.part(tgt, k-n, n, p)
					a := arc{from: w.nodeRow[r-m] + int32(k-n), to: node, at: [2]int32{int32(i - m), int32(k - n)},
						n: [2]uint8{uint8(m), uint8(n)}, state: afterPair}
					if w.consulting {
						if a.outside = w.consult(x, y); math.IsInf(float64(a.outside), -1) {
							continue
						}
					}
					words := w.wordRatio(x, y)
					a.words = float32(words)
					a.score = w.formClues(&c, x, y, p.variance) + wordWeight*words + float64(a.outside)
					if w.reach(&a) > w.forward[node].best()-tuned.beam-6 {
						w.add(a)
					}
				}
			}
		}
	}
}

// farLengths is the squared number of standard deviations past which lengths rule out a merge.
const farLengths = 60

// wordRatio returns the wordClue of a bead of the band.
func (w *worker) wordRatio(x, y *part) float64 {
	i, k := int(x.sentences[0]), int(y.sentences[0])
	var found float32
	for a := range x.n {
		memo := &w.found[w.table.pair(i+a, k)][src][y.n-1]
		if *memo < 0 {
			p := w.table.pair(i+a, k)
			hits := w.table.hits[w.table.ends[p]:w.table.ends[p+y.n]]
			w.addHits(src, hits)
			*memo = w.takeHits(src, w.sides[src].tokens(i+a, i+a+1), y)
		}
		found += *memo
	}
	for b := range y.n {
		memo := &w.found[w.table.pair(i, k+b)][tgt][x.n-1]
		if *memo < 0 {
			for a := range x.n {
				w.addHits(tgt, w.table.of(i+a, k+b))
			}
			*memo = w.takeHits(tgt, w.sides[tgt].tokens(k+b, k+b+1), x)
		}
		found += *memo
	}
	return (float64(found) + missed(x, y) + missed(y, x)) / 2
}

func (w *worker) addHits(side int, hits []hit) {
	sums := &w.sums[side&1]
	for k := range hits {
		h := &hits[k]
		sums[h.token[side&1]] += h.ratio[side&1]
	}
}

// takeHits returns what the added hits are worth to a sentence of so many tokens.
func (w *worker) takeHits(side, tokens int, given *part) float32 {
	all, scale := product{value: 1}, float32(1/given.dilution)
	sums := w.sums[side][:tokens]
	for _, sum := range sums {
		all.times(1 + scale*sum)
	}
	clear(sums)
	return float32(max(0, all.ln()))
}

// rescore gives an arc the score of all its clues.
func (w *worker) rescore(a *arc, p proportion) {
	var c clues
	w.arcClues(&c, a, p)
	a.score = c.score(0, nullClue) + float64(a.outside)
	a.gain = float32(c.gain()) + a.outside
}

func (w *worker) arcClues(c *clues, a *arc, p proportion) {
	i, k := int(a.at[src]), int(a.at[tgt])
	x, y := w.part(src, i, int(a.n[src]), p), w.part(tgt, k, int(a.n[tgt]), p)
	w.formClues(c, x, y, p.variance)
	c[wordClue] = float64(a.words)
	w.placeClues(c, x, y, func(a, b int) []hit { return w.table.of(i+a, k+b) })
}
