package adaptive

import "math"

// A part is one side of a candidate bead, with what can be known of it without
// the other side.
type part struct {
	n         int
	sentences [maxSide]int32
	tokens    int
	length    float64 // in the common unit
	density   float64 // log density of that length
	unlinked  float64 // the sum of its tokens' unlinked.log
	dilution  float64 // one plus the sum of its tokens' unlinked.relative
	logShare  float64 // ln of dilution for each token
	inner     [2]float64
	edge      traits
}

// single returns the part that has only sentence i.
func (j *job) single(side, i int, scale float64) part {
	s := j.sides[side]
	p := part{n: 1, tokens: s.tokens(i, i+1), length: scale * s.length(i, i+1), edge: s.traits[i]}
	p.sentences[0] = int32(i)
	var log, relative float32
	unlinked := j.lexicon.unlinked[side]
	for _, w := range s.wordsOf(i) {
		log += unlinked[w].log
		relative += unlinked[w].relative
	}
	p.unlinked, p.dilution = float64(log), 1+float64(relative)
	p.finish(s, scale)
	return p
}

func (p *part) finish(s *side, scale float64) {
	p.density = s.lengths.logDensity(p.n, p.length/scale) - ln(scale)
	p.logShare = ln(p.dilution / float64(p.tokens+1))
}

// extend adds to p the part next, which has one sentence.
func (j *job) extend(side int, p, next *part, scale float64) {
	inner := &j.habits.inner[side]
	p.inner[0] += float64(inner[closingTrait][p.edge[closingTrait]] + inner[openingTrait][next.edge[openingTrait]])
	p.inner[1] += float64(inner[breakTrait][p.edge[breakTrait]] + inner[blockTrait][next.edge[blockTrait]])
	p.edge[closingTrait], p.edge[breakTrait] = next.edge[closingTrait], next.edge[breakTrait]
	p.sentences[p.n] = next.sentences[0]
	p.n++
	p.tokens += next.tokens
	p.length += next.length
	p.unlinked += next.unlinked
	p.dilution += next.dilution - 1
	p.finish(j.sides[side], scale)
}

// formClues sets the clues that need no lexicon, and returns their score.
func (j *job) formClues(c *clues, x, y *part, variance float64) float64 {
	h := &j.habits
	fit, outlier := lengthFit(variance, x.length, y.length)
	c[shapeClue] = h.shape[x.n][y.n]
	c[extraClue] = float64(x.n + y.n - 2)
	c[manyClue] = indicator(x.n > 1 && y.n > 1)
	c[lengthClue] = fit - (x.density+y.density)/2
	c[outlierClue] = outlier
	edge := func(t int) float32 { return h.edge[t][x.edge[t]%maxValues][y.edge[t]%maxValues] }
	c[edgeClue] = float64(edge(closingTrait) + edge(openingTrait))
	c[innerClue] = x.inner[0] + y.inner[0]
	c[layoutEdgeClue] = float64(edge(breakTrait) + edge(blockTrait))
	c[layoutInnerClue] = x.inner[1] + y.inner[1]
	return c.score(shapeClue, wordClue)
}

// score weighs the clues from one up to another.
func (c *clues) score(from, to int) (sum float64) {
	for k := from; k < to; k++ {
		sum += weights[k] * c[k]
	}
	return sum
}

// nullClues sets the clues of leaving sentence i unpaired, and returns their score.
func (j *job) nullClues(c *clues, side, i int) float64 {
	s := j.sides[side]
	closing := s.traits[i][closingTrait]
	c[nullClue] = 1
	c[nullShapeClue] = j.habits.shape[1-side][side]
	c[nullLengthClue] = ln(s.length(i, i+1) / s.lengths.mean)
	c[nullBareClue] = indicator(closing == closesBare)
	c[nullMarkClue] = float64(j.habits.alone[side][closing])
	return c.score(nullClue, numClues)
}

// A product multiplies many factors of at least 1, and gives their logarithm.
type product struct{ value, log float64 }

func (p *product) times(x float32) {
	if p.value *= float64(x); p.value > 1e200 {
		p.value, p.log = 1, p.log+ln(p.value)
	}
}

func (p *product) ln() float64 { return p.log + ln(p.value) }

// missed is the log-likelihood ratio of the tokens of x given y if there are no hits.
func missed(x, y *part) float64 { return x.unlinked + float64(x.tokens)*y.logShare }

// A scorer has the scratch space for the clues that need the lexicon.
type scorer struct {
	sums [2][maxSide * maxTokens]float32 // of the ratios of each token; zero between calls
}

// gain returns how much likelier a bead's text is as a translation than by chance.
func (c *clues) gain() float64 { return c[placeClue] + c[lengthClue] }

// wordClues sets wordClue. hits(a, b) are those of sentence a of x and b of y.
func (w *worker) wordClues(c *clues, x, y *part, hits func(a, b int) []hit) {
	var found float32
	for a, i := range x.sentences[:x.n] {
		for b := range y.n {
			w.addHits(src, hits(a, b))
		}
		found += w.takeHits(src, w.sides[src].tokens(int(i), int(i)+1), y)
	}
	for b, k := range y.sentences[:y.n] {
		for a := range x.n {
			w.addHits(tgt, hits(a, b))
		}
		found += w.takeHits(tgt, w.sides[tgt].tokens(int(k), int(k)+1), x)
	}
	c[wordClue] = (float64(found) + missed(x, y) + missed(y, x)) / 2
}

// placeClues sets placeClue. hits(a, b) are those of sentence a of x and b of y.
func (w *worker) placeClues(c *clues, x, y *part, hits func(a, b int) []hit) {
	sharpness := tuned.sharpness * math.Sqrt(float64(x.tokens+y.tokens+1)/40)
	floor := float32(tuned.floor)
	peak := (1 - floor) / float32(meanDecay(sharpness))
	var (
		base, step [2][maxSide]float32
		first      [2][maxSide]int
	)
	parts := [2]*part{x, y}
	for side, p := range parts {
		s, length, tokens := w.sides[side], 0.0, 0
		for _, i := range p.sentences[:p.n] {
			length += s.length(int(i), int(i)+1)
		}
		at := 0.0
		for k, i := range p.sentences[:p.n] {
			size := s.length(int(i), int(i)+1) * sharpness / length
			base[side][k], step[side][k], first[side][k] = float32(at), float32(size/256), tokens
			at += size
			tokens += s.tokens(int(i), int(i)+1)
		}
	}
	for a := range x.n {
		for b := range y.n {
			shift, stepX, stepY := base[src][a]-base[tgt][b], step[src][a], step[tgt][b]
			sumX, sumY := w.sums[src][first[src][a]:], w.sums[tgt][first[tgt][b]:]
			for _, h := range hits(a, b) {
				k := floor + peak*decay(abs32(shift+stepX*float32(h.place[src])-stepY*float32(h.place[tgt])))
				sumX[h.token[src]] += k * h.ratio[src]
				sumY[h.token[tgt]] += k * h.ratio[tgt]
			}
		}
	}
	total := 0.0
	for side, p := range parts {
		all, scale := product{value: 1}, float32(1/parts[1-side].dilution)
		sums := w.sums[side][:p.tokens]
		for _, sum := range sums {
			all.times(1 + scale*sum)
		}
		clear(sums)
		total += all.ln() + missed(p, parts[1-side])
	}
	c[placeClue] = total / 2
}
