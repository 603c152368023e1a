package adaptive

// A searcher has the scratch space for finding the best beads in a band.
type searcher struct {
	lattice
	band  band
	scale [2]float64
	table hitTable
	parts [2][][maxSide]part // by first sentence and size
	nulls [2][]nullScore
	// foundSums[pair] is the sum of what that pair and those before it in its row found.
	foundSums [][2]float32
	// exact[pair][side][n-1] is what the hits add to the log-likelihood ratio of the
	// pair's sentence on that side, given n sentences that start with the other one.
	// It is negative until it is needed.
	exact   [][2][maxSide]float32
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
	p.markShare = markShare(w.sides, p.ratio)
	w.surround(old)
	w.table.fill(w.job, &w.band)
	w.prepareParts(old, p)
	w.sumFound()
	w.buildLattice(p)

	w.prune(searchBeam)
	for k := range w.arcs {
		if a := &w.arcs[k]; a.state == afterPair {
			w.rescore(a, p)
		}
	}

	w.weigh()
	path := w.decode(in, &w.alone)
	for k := range path {
		if b := &path[k]; !b.paired() {
			side := int(b.n[tgt])
			b.gap = w.nulls[side][int(b.at[side])-in.from[side]].gap
		}
	}
	runs(len(path), func(k int) bool { return !path[k].paired() }, func(from, to int) { interleave(path[from:to]) })
	return path
}

// surround sets the band to the points near a path, more of them where it is in doubt.
func (w *worker) surround(path []bead) {
	w.band.reset(boxOf(path))
	for _, b := range path {
		width := 1
		if b.p < doubtfulBelow || !b.paired() || w.consulting {
			width = 3
		}
		if w.consulting && !b.paired() {
			width = 5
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
	w.scale = p.scales()
	for side, scale := range w.scale {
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
			w.nulls[side][int(b.at[side])-in.from[side]] = nullScore{score: gapSentence, gap: true}
		}
	}
}

// part returns the n sentences of a side that start k sentences into the band.
func (w *worker) part(side, k, n int) *part {
	made := &w.parts[side][k][n-1]
	if made.n == 0 {
		w.makePart(side, k, n)
	}
	return made
}

func (w *worker) makePart(side, k, n int) {
	made := &w.parts[side][k][n-1]
	*made = *w.part(side, k, n-1)
	w.extend(side, made, &w.parts[side][k+n-1][0], w.scale[side])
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
	for r := range b.lo {
		i := b.from[src] + r
		for k := b.lo[r]; k <= b.hi[r]; k++ {
			node := w.nodeRow[r] + int32(k)
			if r > 0 && k <= b.hi[r-1] {
				null := &w.nulls[src][r-1]
				w.add(&arc{from: w.nodeRow[r-1] + int32(k), to: node, at: [2]int32{int32(i - 1), int32(k)},
					n: [2]uint8{1, 0}, state: afterSrc, score: null.score, run: null.run})
			}
			if k > b.lo[r] {
				null := &w.nulls[tgt][k-1-b.from[tgt]]
				w.add(&arc{from: node - 1, to: node, at: [2]int32{int32(i), int32(k - 1)},
					n: [2]uint8{0, 1}, state: afterTgt, score: null.score, run: null.run})
			}
			w.addPairs(r, k, &p)
		}
	}
}

// farLengths is the squared number of standard deviations past which lengths rule out a merge.
const farLengths = 60

// addPairs adds the paired beads that end in row r of the band at target place k.
func (w *worker) addPairs(r, k int, p *proportion) {
	var (
		b       = &w.band
		node    = w.nodeRow[r] + int32(k)
		offsets = w.sides[tgt].offset
		found   [maxSide + 1][2]float32 // by the size of the target part
		c       clues
	)
	for m := 1; m <= min(r, w.most[src]); m++ {
		// The table must have the pairs at both far corners of the bead.
		row := w.table.rows[r-m]
		if k > row.hi {
			return
		}
		longest := min(k-w.table.rows[r-1].lo, w.most[tgt], maxTotal-m)
		sums := w.foundSums[row.first+r-m:]
		for n := 1; n <= longest; n++ {
			found[n][src] += sums[k-row.lo][src] - sums[k-n-row.lo][src]
			found[n][tgt] += sums[k-row.lo][tgt] - sums[k-n-row.lo][tgt]
		}
		lengthX := w.scale[src] * w.sides[src].length(b.from[src]+r-m, b.from[src]+r)
		for n := max(1, k-b.hi[r-m]); n <= min(longest, k-b.lo[r-m]); n++ {
			lengthY := w.scale[tgt] * (offsets[k] - offsets[k-n])
			if d := lengthX - lengthY; m+n > 2 && d*d > farLengths*spread(p.variance, lengthX, lengthY) {
				continue
			}
			x, y := w.part(src, r-m, m), w.part(tgt, k-n-b.from[tgt], n)
			from, words := w.nodeRow[r-m]+int32(k-n), wordRatio(x, y, found[n])
			least := w.best[node] - w.best[from] - searchBeam
			if w.consulting { // The caller may overrule this much, and is always asked about 1:1.
				if least -= evidenceAllowance; m+n == 2 {
					least = impossible
				}
			}
			if unplacedWeight*words+w.habits.shape[m][n]+formAllowance < least && !x.bonded && !y.bonded {
				continue
			}
			form := w.formClues(&c, x, y, p)
			if unplacedWeight*words+form < least {
				continue
			}
			if m+n > 2 {
				words = w.exactWords(x, y)
			}
			score, outside := form+unplacedWeight*words, float32(0)
			if w.consulting && score > least {
				outside = w.consult(x, y)
			}
			if score += float64(outside); score > least {
				w.add(&arc{from: from, to: node, at: [2]int32{int32(b.from[src] + r - m), int32(k - n)},
					n: [2]uint8{uint8(m), uint8(n)}, state: afterPair, score: score, outside: outside})
			}
		}
	}
}

// rescore gives an arc the score of all its clues.
func (w *worker) rescore(a *arc, p proportion) {
	var c clues
	i, k := int(a.at[src]), int(a.at[tgt])
	x, y := w.part(src, i-w.band.from[src], int(a.n[src])), w.part(tgt, k-w.band.from[tgt], int(a.n[tgt]))
	w.formClues(&c, x, y, &p)
	w.placeClues(&c, x, y, func(a, b int) []hit { return w.table.of(i+a, k+b) })
	a.score = c.score(0, nullClue) + float64(a.outside)
	a.gain, a.fit = float32(c.gain())+a.outside, float32(c[lengthClue])
}
