package adaptive

// Every bead of a band is scored by its words without regard to their places,
// first by a quick estimate and then, if that is high enough, exactly. Only the
// beads near the best path go on to place.go.

// A scorer has the scratch space for the clues that need the lexicon.
type scorer struct {
	sums   [2][maxSide * maxTokens]float32 // of the ratios of each token; zero between calls
	strong []placedHit
}

// takeSums returns the sum of ln(1 + scale·x) over sums, and clears them.
func takeSums(sums []float32, scale float32) (total float64) {
	for len(sums) > 0 {
		n := min(len(sums), 24) // few enough for their product to stay in range
		even, odd, k := 1.0, 1.0, 1
		for ; k < n; k += 2 {
			even *= float64(1 + scale*sums[k-1])
			odd *= float64(1 + scale*sums[k])
			sums[k-1], sums[k] = 0, 0
		}
		if k == n {
			even *= float64(1 + scale*sums[k-1])
			sums[k-1] = 0
		}
		total += ln(even * odd)
		sums = sums[n:]
	}
	return total
}

// missed is the log-likelihood ratio of the tokens of x given y if there are no hits.
func missed(x, y *part) float64 { return x.unlinked + float64(x.tokens)*y.logShare }

// found returns what the hits between two single sentences add to the
// log-likelihood ratio of each, undiluted. More sentences on the other side
// dilute every link, which wordRatio imitates by a factor.
func (w *worker) found(x, y *part, hits []hit) (found [2]float32) {
	if len(hits) == 0 {
		return found
	}
	sumX, sumY := &w.sums[src], &w.sums[tgt]
	for k := range hits {
		h := &hits[k]
		sumX[h.token[src]] += h.ratio[src]
		sumY[h.token[tgt]] += h.ratio[tgt]
	}
	found[src] = float32(takeSums(sumX[:x.tokens], float32(1/y.dilution)))
	found[tgt] = float32(takeSums(sumY[:y.tokens], float32(1/x.dilution)))
	return found
}

// wordRatio estimates the log-likelihood ratio of the words of a bead from
// the sum of what its pairs of sentences found.
func wordRatio(x, y *part, found [2]float32) float64 {
	return (float64(found[src]*y.thinning+found[tgt]*x.thinning) + missed(x, y) + missed(y, x)) / 2
}

// sumFound fills foundSums, which has a zero before each row.
func (w *worker) sumFound() {
	t := &w.table
	sums := resize(w.foundSums, len(t.ends)+len(t.rows))[:0]
	w.exact = resize(w.exact, len(t.ends)-1)
	for r, row := range t.rows {
		var sum [2]float32
		sums = append(sums, sum)
		for k := row.lo; k < row.hi; k++ {
			pair := row.first + k - row.lo
			x, y := &w.parts[src][r][0], &w.parts[tgt][k-w.band.from[tgt]][0]
			f := w.found(x, y, t.hits[t.ends[pair]:t.ends[pair+1]])
			w.exact[pair] = [2][maxSide]float32{{f[src], -1, -1, -1, -1, -1}, {f[tgt], -1, -1, -1, -1, -1}}
			sum = [2]float32{sum[src] + f[src]/y.thinning, sum[tgt] + f[tgt]/x.thinning}
			sums = append(sums, sum)
		}
	}
	w.foundSums = sums
}

// exactWords returns the log-likelihood ratio of the words of a bead of the band.
func (w *worker) exactWords(x, y *part) float64 {
	t, i, k := &w.table, int(x.sentences[0]), int(y.sentences[0])
	var found float32
	for a := range x.n {
		pair := t.pair(i+a, k)
		memo := &w.exact[pair][src][y.n-1]
		if *memo < 0 {
			sums := w.sums[src][:w.sides[src].tokens(i+a, i+a+1)]
			for _, h := range t.hits[t.ends[pair]:t.ends[pair+y.n]] {
				sums[h.token[src]] += h.ratio[src]
			}
			*memo = float32(takeSums(sums, float32(1/y.dilution)))
		}
		found += *memo
	}
	for b := range y.n {
		memo := &w.exact[t.pair(i, k+b)][tgt][x.n-1]
		if *memo < 0 {
			sums := w.sums[tgt][:w.sides[tgt].tokens(k+b, k+b+1)]
			for a := range x.n {
				for _, h := range t.of(i+a, k+b) {
					sums[h.token[tgt]] += h.ratio[tgt]
				}
			}
			*memo = float32(takeSums(sums, float32(1/x.dilution)))
		}
		found += *memo
	}
	return (float64(found) + missed(x, y) + missed(y, x)) / 2
}
