package hmm

import "math"

// score returns the chance that the sides translate each other, if half of all
// pairs do. Both chains must have run.
//
// It is a logistic regression, fitted to true and shuffled pairs in fifteen pairs
// of languages, with from 200 to 10,000 pairs to learn from. Its features are
// means over the tokens, and count for more in a longer pair.
func (g *grid) score() float64 {
	var tokens, evidence, rates, agreed float64
	var shares [2]float64 // of the length of the training text
	for side := range g.chains {
		c := &g.chains[side]
		tokens, evidence = tokens+float64(len(c.tokens)), evidence+c.evidence()
		for i := range c.tokens {
			// Where few words ever link, as between characters and words, less is expected.
			rates += float64(c.tokens[i].rate)
			shares[side] += float64(c.tokens[i].size)
		}
		shares[side] /= float64(g.model.vocabs[side].tokens)
	}
	for _, c := range g.chains[0].cells {
		twin := &g.chains[1].cells[c.twin]
		if q := c.post * twin.post; q > leastLink {
			agreed += float64(q) * math.Log(float64(1+c.weight)*float64(1+twin.weight))
		}
	}
	mismatch := math.Abs(math.Log(shares[0] / shares[1]))
	z := 1.07 + (0.81*evidence+0.58*agreed-3.05*rates)/tokens - 0.65*mismatch
	return 1 / (1 + math.Exp(-z*math.Sqrt(tokens)))
}
