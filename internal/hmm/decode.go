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
	g.settle([2]*jumpCounts{})
	r.Score = g.score()
	for side := range g.chains {
		g.advise(side)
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
// likes, and shunning tokens that already account for other words, the more so
// the shorter they are.
func (g *grid) advise(side int) {
	c, other := &g.chains[side], &g.chains[1-side]
	g.mass = resize(g.mass, len(other.tokens))
	fertility := g.mass
	clear(fertility)
	for _, cell := range c.cells {
		fertility[cell.pos] += cell.post
	}
	for k := range c.cells {
		cell := &c.cells[k]
		size := other.tokens[cell.pos].size
		cell.weight *= (leastAdvice + other.cells[cell.twin].post) / (1 + fertilityCost*atLeast(0, fertility[cell.pos]-cell.post)/(size*size))
	}
	c.run(&g.model.jumps[side], len(other.tokens), nil)
}

// agreed reports whether the directions link a cell. Short words need more.
func (g *grid) agreed(side int, c cell) bool {
	const longest = 1.5
	twin := &g.chains[1-side].cells[c.twin]
	mean := (c.post + twin.post) / 2
	return mean > agreement-sizeRelief*longest &&
		mean > agreement-sizeRelief*min(g.chains[side].tokens[twin.pos].size, g.chains[1-side].tokens[c.pos].size)
}

// grows reports whether a token with no agreed link joins a neighbour's through
// c. A long word takes a second partner more readily.
func (g *grid) grows(side, token int, c cell) bool {
	own, other := &g.chains[side], &g.chains[1-side]
	if c.post*c.post*other.tokens[c.pos].size <= growth*growth {
		return false
	}
	for _, mine := range own.cellsOf(token) {
		if g.agreed(side, mine) {
			return false
		}
	}
	for _, rival := range other.cellsOf(int(c.pos)) {
		if d := int(rival.pos) - token; (d == 1 || d == -1) && g.agreed(1-side, rival) {
			return true
		}
	}
	return false
}
