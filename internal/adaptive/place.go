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

// openingTokens is how many tokens of each side make openingClue.
const openingTokens = 4

// placeClues sets the clues that depend on places within a bead. hits(a, b) are
// those of sentence a of x and b of y.
func (w *worker) placeClues(c *clues, x, y *part, hits func(a, b int) []hit) {
	sharpness := tuned.sharpness * math.Sqrt(float64(x.tokens+y.tokens+1)/40)
	floor := float32(tuned.floor)
	peak := (1 - floor) / float32(meanDecay(sharpness))
	var layouts [2]layout
	lx, ly := &layouts[src], &layouts[tgt]
	lx.set(w.sides[src], x, sharpness)
	ly.set(w.sides[tgt], y, sharpness)
	for a := range x.n {
		for b := range y.n {
			shift, stepX, stepY := lx.start[a]-ly.start[b], lx.step[a], ly.step[b]
			sumX, sumY := w.sums[src][lx.first[a]:], w.sums[tgt][ly.first[b]:]
			for _, h := range hits(a, b) {
				k := floor + peak*decay(abs32(shift+stepX*float32(h.place[src])-stepY*float32(h.place[tgt])))
				sumX[h.token[src]] += k * h.ratio[src]
				sumY[h.token[tgt]] += k * h.ratio[tgt]
			}
		}
	}
	c[placeClue], c[openingClue], c[pauseClue], c[sharedCutClue] = 0, 0, 0, 0
	parts := [2]*part{x, y}
	for side, p := range parts {
		other := parts[1-side]
		sums, scale := w.sums[side][:p.tokens], float32(1/other.dilution)
		first := w.sides[side].wordsOf(int(p.sentences[0]))
		first = first[:min(len(first), openingTokens)]
		opening := takeSums(sums[:len(first)], scale)
		c[placeClue] += (opening + takeSums(sums[len(first):], scale) + missed(p, other)) / 2
		for _, word := range first {
			opening += float64(w.lexicon.unlinked[side][word].log) + other.logShare
		}
		c[openingClue] += opening / 2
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
