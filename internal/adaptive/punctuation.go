package adaptive

import "slices"

// punctuation is what the marks of a sentence say about its beads.
type punctuation struct {
	firstPause int32 // in side.pauses
	marks      uint16
	quotes     uint8 // how many, modulo 256
	bond       bond  // with the next sentence
	debris     bool  // it looks like a page number, or like dirt on a scan
}

// A bond is a sign that a splitter has cut in the middle of a sentence.
type bond uint8

const (
	noBond      bond = iota
	bracketBond      // the cut is between a bracket and its partner
	speechBond       // a small letter follows a question or exclamation: "Why?" she asked.
	scrapBond        // it has cut off a mark, or the next sentence starts with a comma
	leaderBond       // it is between a row of dots and a page number
)

// longestBracket is the most cuts that a pair of brackets may span.
const longestBracket = 3

// A punctuator follows the marks of a document from one sentence to the next.
type punctuator struct {
	open    []int // the sentences of the brackets that are still open
	started bool  // there is a sentence before this one
	leader  bool  // it was a row of dots

	opening bool // it was an opening quote
}

// add records the punctuation of the sentence that was last added to s.
func (p *punctuator) add(s *side, sc *scanner) {
	i := s.sentences() - 1
	this := &s.punctuation[i]
	places := s.places[s.first[i]:]
	for k, t := range sc.tokens[:len(places)] {
		if t.mark == 0 {
			continue
		}
		this.marks++
		s.marks++
		switch t.mark {
		case ',', '.', ';', ':', '?', '!', '—', '…':
			s.pauses = append(s.pauses, places[k])
		case '"':
			this.quotes++
		case '(':
			p.open = append(p.open, i)
		case ')':
			if last := len(p.open) - 1; last >= 0 {
				for x := p.open[last]; x < i && i-p.open[last] <= longestBracket; x++ {
					s.punctuation[x].bond = bracketBond
				}
				p.open = p.open[:last]
			}
		}
	}
	this.debris = len(sc.tokens) > 0 && !isScrap(sc) && sc.opening != opensCapital && sc.opening != opensQuote && sc.opening != opensDash &&
		!slices.ContainsFunc(sc.tokens, func(t token) bool { return t.key.kind() == wordKey })
	if p.started {
		p.findBond(s, i, sc)
	}
	p.started, p.leader = true, len(sc.tokens) == 1 && sc.closing == closesDots

	p.opening = isScrap(sc) && sc.tokens[0].mark == '"' && (i == 0 || s.punctuation[i-1].bond != scrapBond)
	s.punctuation = append(s.punctuation, punctuation{firstPause: int32(len(s.pauses))})
}

// isScrap reports whether a sentence is only a mark or two.
func isScrap(sc *scanner) bool {
	return len(sc.tokens) == 1 && sc.tokens[0].mark != 0 && sc.width <= 2*widthUnit
}

// findBond looks at the cut before sentence i.
func (p *punctuator) findBond(s *side, i int, sc *scanner) {
	if len(sc.tokens) == 0 {
		return
	}
	before, first := &s.punctuation[i-1], sc.tokens[0]
	closing := s.traits[i-1][closingTrait] &^ closesQuoted
	switch {
	case p.leader && len(sc.tokens) == 1 && first.key.kind() == numberKey:
		before.bond = leaderBond
	case p.opening, first.mark == ',', first.mark == ';', isScrap(sc) && (first.mark != '"' || before.quotes%2 == 1):
		before.bond = scrapBond
	case sc.opening == opensSmall && sc.cased && (closing == closesQuestion || closing == closesExclamation):
		before.bond = speechBond
	}
}

// marksApart returns how far the numbers of marks of two parts are from the
// share that the source usually has.
func marksApart(x, y int, share float64) float64 {
	n := float64(x + y)
	d := float64(x) - share*n
	return ln(1 + d*d/(n*share*(1-share)+0.25))
}

// markShare returns the source's share of the marks in a bead.
func markShare(sides [2]*side, ratio float64) float64 {
	const priorMarks, priorLetters = 10, 300
	var rate [2]float64
	for side, s := range sides {
		rate[side] = float64(s.marks+priorMarks) / (s.length(0, s.sentences()) + priorLetters)
	}
	return rate[src] / (rate[src] + ratio*rate[tgt])
}
