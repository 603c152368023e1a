package hmm

// settle runs both directions, and again with a pull towards the diagonal if
// the pair is adrift.
func (g *grid) settle(counts [2]*jumpCounts) {
	const long = 100
	if n, m := g.size(); min(n, m) >= long {
		if g.runBoth([2]*jumpCounts{}); g.adrift() {
			g.favourDiagonal()
		} else if counts[0] == nil {
			return
		}
	}
	g.runBoth(counts)
}

// adrift reports whether a pair has many links that cannot be placed. That
// happens where it repeats itself, so that every copy fits as well as the next.
func (g *grid) adrift() bool {
	var linked, placed float32
	for _, c := range g.chains[0].cells {
		other := g.chains[1].cells[c.twin].post
		linked, placed = linked+(c.post+other)/2, placed+c.post*other
	}
	return placed < linked/4
}

// favourDiagonal raises the weight of the likely cells that are near the diagonal.
func (g *grid) favourDiagonal() {
	n, m := g.size()
	for i := range n {
		cells, diagonal := g.chains[0].cellsOf(i), int32((2*i+1)*m/(2*n))
		for k := range cells {
			c := &cells[k]
			if twin := &g.chains[1].cells[c.twin]; c.weight+twin.weight > 1 {
				factor := 1 + 16/float32(1+max(c.pos-diagonal, diagonal-c.pos))
				c.weight, twin.weight = c.weight*factor, twin.weight*factor
			}
		}
	}
}
