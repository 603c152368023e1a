package hmm

import "math/bits"

// A mask has a bit for each cell of a pair that is still in question. Each
// source token's row starts a new byte, so workers can fill rows side by side.
type mask []byte

func rowBytes(tgtTokens int) int { return (tgtTokens + 7) / 8 }

func (m mask) set(pos int) { m[pos>>3] |= 1 << (pos & 7) }

// A sieve says which cells of one source token stay in question after Model 1.
type sieve struct {
	limit    float32
	diagonal int
}

// newSieve returns the sieve of token i of n, which has m cells. keep is the
// least mean posterior, but long sentences spread their posteriors thinner.
func newSieve(keep float32, i, n, m int) sieve {
	return sieve{2 * keep * min(1, 40/float32(m)), (2*i + 1) * m / (2 * n)}
}

// least returns the least sum of the two posteriors of cell j. Far from the
// diagonal it does not fall with the length, which bounds the cells of a token.
func (s sieve) least(j int) float32 {
	const near, farLimit = 48, 1.0 / 64
	if d := j&^7 - s.diagonal; d > near || d < -near-8 {
		return atLeast(farLimit, s.limit)
	}
	return s.limit
}

// setCells makes the cells of both chains those of a mask.
func (g *grid) setCells(live mask) {
	n, m := g.size()
	src, width := &g.chains[0], rowBytes(m)
	src.starts, src.cells = resize(src.starts, n+1), src.cells[:0]
	for i := range n {
		src.starts[i] = int32(len(src.cells))
		for k, b := range live[i*width:][:width] {
			for ; b != 0; b &= b - 1 {
				src.cells = append(src.cells, cell{pos: int32(8*k + bits.TrailingZeros8(b))})
			}
		}
	}
	src.starts[n] = int32(len(src.cells))
	g.mirror()
}

// mirror gives the target's chain the cells of the source's.
func (g *grid) mirror() {
	n, m := g.size()
	src, tgt := &g.chains[0], &g.chains[1]
	next := resize(tgt.starts, m+2)
	clear(next)
	for k := range src.cells {
		next[src.cells[k].pos+2]++
	}
	for j := range m {
		next[j+2] += next[j+1]
	}
	tgt.cells = resize(tgt.cells, len(src.cells))
	for i := range n {
		for k := src.starts[i]; k < src.starts[i+1]; k++ {
			c := &src.cells[k]
			c.twin = next[c.pos+1]
			next[c.pos+1]++
			tgt.cells[c.twin] = cell{pos: int32(i), twin: k}
		}
	}
	tgt.starts = next[:m+1]
}

// runBoth sets the posteriors of both directions.
func (g *grid) runBoth(counts [2]*jumpCounts) {
	for side := range g.chains {
		g.chains[side].run(&g.model.jumps[side], len(g.chains[1-side].tokens), counts[side])
	}
}

// harvest keeps the links on which the directions agree, and the cells that
// either finds possible.
func (g *grid) harvest(links []kept, live mask) {
	src, tgt := &g.chains[0], &g.chains[1]
	width := rowBytes(len(tgt.tokens))
	clear(links)
	clear(live)
	for i := range links {
		for _, c := range src.cellsOf(i) {
			other := tgt.cells[c.twin].post
			if c.post+other >= leastLive {
				live[i*width:].set(int(c.pos))
			}
			links[i].add(int(c.pos), c.post*other)
		}
	}
}
