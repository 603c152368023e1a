package lattice

import "github.com/bitext/bitext/corpus"

// beads returns the beads between the nodes of p, with no confidence.
func (p Path) beads() corpus.Alignment {
	from, to := p[0], p[len(p)-1]
	src, tgt := indices(from.Src, to.Src), indices(from.Tgt, to.Tgt)
	beads := make(corpus.Alignment, 0, len(p)-1)
	for k, q := range p[1:] {
		if q != p[k] {
			beads = append(beads, corpus.Bead{Src: src(p[k].Src, q.Src), Tgt: tgt(p[k].Tgt, q.Tgt)})
		}
	}
	return beads
}

// indices returns a function that cuts runs out of one array of the numbers
// from first to last.
func indices(first, last int) func(lo, hi int) []int {
	all := make([]int, last-first)
	for k := range all {
		all[k] = first + k
	}
	return func(lo, hi int) []int {
		if lo == hi {
			return nil
		}
		return all[lo-first : hi-first : hi-first]
	}
}
