package hmm

import "github.com/bitext/bitext/corpus"

// A Result is the alignment of one pair.
type Result struct {
	Links      []corpus.Link
	Posteriors []float64
	Score      float64
}

// decode aligns a pair whose cells are weighed. It reuses the memory of r.
func (g *grid) decode(r *Result) {
	g.runBoth([2]*jumpCounts{})
	for range int(P.Rounds) {
		for side := range g.chains {
			g.advise(side)
		}
	}
	src, tgt := &g.chains[0], &g.chains[1]
	r.Links, r.Posteriors = r.Links[:0], r.Posteriors[:0]
	for i := range src.tokens {
		for _, c := range src.cellsOf(i) {
			twin := &tgt.cells[c.twin]
			if g.agreed(0, c) || g.grows(0, i, c) || g.grows(1, int(c.pos), *twin) {
				r.Links = append(r.Links, corpus.Link{Src: i, Tgt: int(c.pos)})
				r.Posteriors = append(r.Posteriors, min(1, float64(c.post+twin.post)/2))
			}
		}
	}
}

// advise runs one direction again, now favouring the cells that the other one
// likes, and shunning tokens that already account for other words.
func (g *grid) advise(side int) {
	c, other := &g.chains[side], &g.chains[1-side]
	n := len(other.tokens)
	g.mass = resize(g.mass, n+len(c.cells))
	fertility, weights := g.mass[:n], g.mass[n:]
	clear(fertility)
	for _, cell := range c.cells {
		fertility[cell.pos] += cell.post
	}
	for k := range c.cells {
		cell := &c.cells[k]
		weights[k] = cell.weight
		cell.weight *= (P.Advice + other.cells[cell.twin].post) * P.AdviceScale / (1 + P.Fert*max(0, fertility[cell.pos]-cell.post)/(other.tokens[cell.pos].size*other.tokens[cell.pos].size))
	}
	c.run(&g.model.jumps[side], n, nil)
	for k, weight := range weights {
		c.cells[k].weight = weight
	}
}

func (g *grid) agreed(side int, c cell) bool {
	twin := &g.chains[1-side].cells[c.twin]
	size := min(1.5, g.chains[side].tokens[twin.pos].size, g.chains[1-side].tokens[c.pos].size)
	return c.post+twin.post > 2*(P.Thr-P.X[7]*(size-0.7))
}

// grows reports whether a token with no agreed link joins a neighbour's through c.
func (g *grid) grows(side, token int, c cell) bool {
	if c.post*sqrt(g.chains[1-side].tokens[c.pos].size) <= P.Grow {
		return false
	}
	ch := &g.chains[side]
	for _, own := range ch.cellsOf(token) {
		if g.agreed(side, own) {
			return false
		}
	}
	other := &g.chains[1-side]
	for _, rival := range other.cellsOf(int(c.pos)) {
		if d := int(rival.pos) - token; (d == 1 || d == -1) && g.agreed(1-side, rival) {
			return true
		}
	}
	return false
}
