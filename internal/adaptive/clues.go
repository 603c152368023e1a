package adaptive

import "math"

// A part is one side of a candidate bead, with what can be known of it without
// the other side.
type part struct {
	n             int
	sentences     [maxSide]int32
	tokens        int
	letters       float64 // its length
	length        float64 // the same in the common unit
	marks, quotes int
	own           ownClues
	bonded        bool    // it has a bond, which can outweigh a rare shape
	density       float64 // log density of that length
	unlinked      float64 // the sum of its tokens' unlinked.log
	dilution      float64 // one plus the sum of its tokens' unlinked.relative
	logShare      float64 // ln of dilution for each token
	thinning      float32 // how much of its links' worth the dilution leaves

	edge traits
}

// ownClues are those from innerClue on that each side adds to.
type ownClues [leaderClue - innerClue + 1]float32

// tinySentence is the most tokens of a sentence that counts for tinyClue.
const tinySentence = 3

// single returns the part that has only sentence i.
func (j *job) single(side, i int, scale float64) part {
	s := j.sides[side]
	p := part{n: 1, tokens: s.tokens(i, i+1), letters: s.length(i, i+1), edge: s.traits[i]}
	p.marks, p.quotes = int(s.punctuation[i].marks), int(s.punctuation[i].quotes)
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
	p.length = scale * p.letters
	p.density = s.lengths.logDensity(p.n, p.letters) - ln(scale)
	p.logShare = ln(p.dilution / float64(p.tokens+1))
	p.thinning = float32(1 / math.Sqrt(math.Sqrt(p.dilution)))
}

// extend adds to p the part next, which has one sentence.
func (j *job) extend(side int, p, next *part, scale float64) {
	inner := &j.habits.inner[side]
	bond := j.sides[side].punctuation[p.sentences[p.n-1]].bond
	count := func(clue int, is bool) { p.own[clue-innerClue] += float32(indicator(is)) }
	p.own[0] += inner[closingTrait][p.edge[closingTrait]] + inner[openingTrait][next.edge[openingTrait]]
	p.own[layoutInnerClue-innerClue] += inner[breakTrait][p.edge[breakTrait]] + inner[blockTrait][next.edge[blockTrait]]
	count(tinyClue, p.n == 1 && p.tokens <= tinySentence)
	count(tinyClue, next.tokens <= tinySentence)
	count(bracketClue, bond == bracketBond)
	count(speechClue, bond == speechBond)
	count(scrapClue, bond == scrapBond)
	count(leaderClue, bond == leaderBond)
	p.edge[closingTrait], p.edge[breakTrait] = next.edge[closingTrait], next.edge[breakTrait]
	p.sentences[p.n] = next.sentences[0]
	p.bonded = p.bonded || bond != noBond
	p.n++
	p.tokens += next.tokens
	p.letters += next.letters
	p.marks += next.marks
	p.quotes += next.quotes
	p.unlinked += next.unlinked
	p.dilution += next.dilution - 1
	p.finish(j.sides[side], scale)
}

// formClues sets the clues that need no lexicon, and returns their score.
func (j *job) formClues(c *clues, x, y *part, p *proportion) float64 {
	h := &j.habits
	fit, outlier := lengthFit(p.variance, x.length, y.length)
	c[shapeClue] = h.shape[x.n][y.n]
	c[extraClue] = float64(x.n + y.n - 2)
	c[manyClue] = indicator(x.n > 1 && y.n > 1)
	c[lengthClue] = fit - (x.density+y.density)/2
	c[outlierClue] = outlier
	edge := func(t int) float32 { return h.edge[t][x.edge[t]%maxValues][y.edge[t]%maxValues] }
	c[edgeClue] = float64(edge(closingTrait) + edge(openingTrait))

	c[layoutEdgeClue] = float64(edge(breakTrait) + edge(blockTrait))
	for k := range x.own {
		c[innerClue+k] = float64(x.own[k] + y.own[k])
	}
	c[mergeClue] = indicator(x.n+y.n > 2)
	c[marksClue] = marksApart(x.marks, y.marks, p.markShare)
	c[quotesClue] = float64((x.quotes + y.quotes) & 1)
	return c.score(shapeClue, placeClue)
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

	c[nullDebrisClue] = indicator(s.punctuation[i].debris)
	return c.score(nullClue, numClues)
}

// gain returns how much likelier a bead's text is as a translation than by chance.
func (c *clues) gain() float64 { return c[placeClue] + c[lengthClue] }
