package adaptive

import "math"

// A layout places the sentences of a part along a bead, in multiples of the
// distance at which links thin out.
type layout struct {
	start, step [maxSide]float32 // step is for each unit of side.places
	first       [maxSide]int     // the number of tokens before each sentence
}

func (l *layout) set(s *side, p *part, size float64) {
	at, tokens := 0.0, 0
	for k, i := range p.sentences[:p.n] {
		length := s.length(int(i), int(i)+1) * size / p.letters
		l.start[k], l.step[k], l.first[k] = float32(at), float32(length/256), tokens
		at += length
		tokens += s.tokens(int(i), int(i)+1)
	}
}

// A placedHit is a hit within a bead, weighed by its distance.
type placedHit struct {
	token    [2]uint16
	ratio    [2]float32
	distance float32
}

// farLink is the distance at which a link counts in full for farLinkClue.
const farLink = 4

// placeClues sets the clues that depend on places within a bead. hits(a, b) are
// those of sentence a of x and b of y.
func (w *worker) placeClues(c *clues, x, y *part, hits func(a, b int) []hit) {
	sharpness := placeSharpness * math.Sqrt(float64(x.tokens+y.tokens+1)/40)

	peak := (1 - placeFloor) / float32(meanDecay(sharpness))
	var layouts [2]layout
	lx, ly := &layouts[src], &layouts[tgt]
	lx.set(w.sides[src], x, sharpness)
	ly.set(w.sides[tgt], y, sharpness)
	strong, least := w.strong[:0], float32(x.dilution*y.dilution*weakestLink)
	for a := range x.n {
		for b := range y.n {
			shift, stepX, stepY := lx.start[a]-ly.start[b], lx.step[a], ly.step[b]
			firstX, firstY := uint16(lx.first[a]), uint16(ly.first[b])
			for _, h := range hits(a, b) {
				d := abs32(shift + stepX*float32(h.place[src]) - stepY*float32(h.place[tgt]))
				k := placeFloor + peak*decay(d)
				tokenX, tokenY, ratioX, ratioY := firstX+h.token[src], firstY+h.token[tgt], k*h.ratio[src], k*h.ratio[tgt]
				w.sums[src][tokenX] += ratioX
				w.sums[tgt][tokenY] += ratioY
				if ratioX*ratioY > least {
					strong = append(strong, placedHit{[2]uint16{tokenX, tokenY}, [2]float32{ratioX, ratioY}, d})
				}
			}
		}
	}
	w.strong = strong

	// A hit is a link as far as both of its tokens prefer it to their other hits.
	var linked, far float32
	dilutionX, dilutionY := float32(x.dilution), float32(y.dilution)
	for _, h := range strong {
		p := h.ratio[src] * h.ratio[tgt] / ((w.sums[src][h.token[src]] + dilutionY) * (w.sums[tgt][h.token[tgt]] + dilutionX))
		linked += p * float32(ln(float64(1+h.ratio[src]/dilutionY)))
		far += p * min(h.distance/farLink, 1)
	}
	c[linkClue], c[farLinkClue], c[placeClue], c[pauseClue], c[sharedCutClue] = float64(linked), float64(far), 0, 0, 0
	parts := [2]*part{x, y}
	for side, p := range parts {
		other := parts[1-side]
		c[placeClue] += (takeSums(w.sums[side][:p.tokens], float32(1/other.dilution)) + missed(p, other)) / 2
		for _, cut := range layouts[side].start[1:p.n] {
			pause, end := nearestPause(w.sides[1-side], other, &layouts[1-side], cut)
			c[pauseClue] += float64(pause)
			c[sharedCutClue] += float64(farFromCut - end)
		}
	}
}

// farFromCut is the distance past which a pause is not that of a cut.
const farFromCut = 1.5

// nearestPause returns how far from a place a part has a comma or stronger mark,
// and how far a cut between its sentences.
func nearestPause(s *side, p *part, l *layout, place float32) (pause, cut float32) {
	pause, cut = farFromCut, farFromCut
	for k, i := range p.sentences[:p.n] {
		if d := abs32(l.start[k] - place); k > 0 && d < cut {
			cut = d
		}
		for _, at := range s.pauses[s.punctuation[i].firstPause:s.punctuation[i+1].firstPause] {
			if d := abs32(l.start[k] + l.step[k]*float32(at) - place); d < pause {
				pause = d
			}
		}
	}
	return pause, cut
}
