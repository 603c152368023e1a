package hmm

import (
	"math/bits"
)

// A token is a word in the pair in hand. Its figures leave the pair's own links out.
type token struct {
	*word
	class  int32
	first  [views]int32   // the first token of the side with the same key
	copies [views]float32 // in a first token: how many have its key
	own    [views]float32 // in a first token: the pair's own links of its key

	rarity [views]float32 // 1 over the key's relative frequency
	trust  [views]float32 // the weight of one counted link from this token
	base   float32        // the weight of a link from it that was never counted
	alike  float32        // the weight of an equal spelling
	rate   float32        // how often it is linked
	null   float32        // the weight of leaving it unlinked
}

// A link is one of a source token's likeliest links: its count in units, and
// below that its target position. 0 is no link.
type link uint32

func (l link) pos() int        { return int(^uint16(l)) }
func (l link) weight() float32 { return float32(l>>16) / unit }

// kept is a source token's likeliest links, best first.
type kept [4]link

func (k *kept) add(pos int, q float32) {
	if q <= leastLink {
		return
	}
	l := link(min(int32(q*unit), unit))<<16 | link(^uint16(pos))
	for i, old := range k {
		k[i], l = max(old, l), min(old, l)
	}
}

// A grid is the working space for one pair. Side 0 is the source.
type grid struct {
	model   *Model
	chains  [2]chain
	own     [][views]float32 // by first source token and first target token; zero between pairs
	all     [][2]float32     // the weights of every cell of a new pair
	firsts  []int32
	mass    []float32
	touched int32
}

func (g *grid) size() (src, tgt int) { return len(g.chains[0].tokens), len(g.chains[1].tokens) }

// setSide fills one side with the given entries of words.
func setSide[W ~int32](g *grid, side int, words []word, ids []W) {
	tokens := resize(g.chains[side].tokens, len(ids))
	g.chains[side].tokens = tokens
	for i, id := range ids {
		t, w := &tokens[i], &words[id]
		t.word, t.class, t.own, t.copies = w, w.class, [views]float32{}, [views]float32{}
	}
	shift := bits.LeadingZeros32(uint32(4 * len(ids)))
	g.firsts = resize(g.firsts, 1<<(32-shift))
	for view := range views {
		clear(g.firsts)
		for i := range tokens {
			first := g.firstWith(tokens, i, view, shift)
			tokens[i].first[view] = first
			tokens[first].copies[view]++
		}
	}
}

// firstWith returns the first token with the key of token i, through the hash
// table g.firsts.
func (g *grid) firstWith(tokens []token, i, view, shift int) int32 {
	key := tokens[i].keys[view]
	if key == 0 {
		return int32(i)
	}
	for h := int(uint32(key) * 0x9E3779B1 >> (shift & 31)); ; h = (h + 1) & (len(g.firsts) - 1) {
		switch at := g.firsts[h] - 1; {
		case at < 0:
			g.firsts[h] = int32(i + 1)
			return int32(i)
		case tokens[at].keys[view] == key:
			return at
		}
	}
}

// leaveOut adds links, times sign, to those that the pair's weights ignore.
func (g *grid) leaveOut(links []kept, sign float32) {
	src, tgt := g.chains[0].tokens, g.chains[1].tokens
	for i := range links {
		e := &src[i]
		for _, l := range links[i] {
			if l == 0 {
				break
			}
			f, q := &tgt[l.pos()], sign*l.weight()
			for view := range views {
				a, b := int(e.first[view]), int(f.first[view])
				g.own[a*len(tgt)+b][view] += q
				src[a].own[view] += q
				tgt[b].own[view] += q
			}
		}
	}
}

// weigh sets the weights of the cells of a training pair, whose links the model
// has counted.
func (g *grid) weigh(links []kept) {
	n, m := g.size()
	g.own = resize(g.own, n*m)
	g.leaveOut(links, 1)
	for side := range g.chains {
		g.weighTokens(side, true)
	}
	tgt := g.chains[1].tokens
	for i := range n {
		e, cells := g.source(i), g.chains[0].cellsOf(i)
		// Reading every slot first lets the processor fetch them together.
		for view, r := range e.rows {
			for k := 0; k < len(cells) && len(r) > 0; k++ {
				g.touched += r[r.home(tgt[cells[k].pos].keys[view])].key
			}
		}
		for k := range cells {
			c := &cells[k]
			f := &tgt[c.pos]
			var own [views]float32
			for view := range views {
				own[view] = g.own[int(e.first[view])*m+int(f.first[view])][view]
			}
			c.weight, g.chains[1].cells[c.twin].weight = g.weights(&e, f, &own)
		}
	}
	g.leaveOut(links, -1)
}

func (g *grid) weighTokens(side int, counted bool) {
	v, totals, tokens := g.model.vocabs[side], &g.model.table.totals[side], g.chains[side].tokens
	for i := range tokens {
		t := &tokens[i]
		var links, elsewhere [views]float32
		for view, key := range t.keys {
			first := &tokens[t.first[view]]
			links[view], elsewhere[view] = atLeast(0, totals[view][key]-first.own[view]), v.seen[view][key]
			if counted {
				elsewhere[view] = atLeast(0, elsewhere[view]-first.copies[view])
			}
			t.rarity[view] = v.tokens / (elsewhere[view] + first.copies[view])
		}
		rate := min(highestRate, (links[longPrefix]+priorLinks)/(elsewhere[longPrefix]+priorTokens))
		eager := rate / usualRate
		eager *= sqrt(eager)
		t.rate, t.base, t.null, t.alike = rate, 0, nullWeight*(1-rate), spellingLinks*eager/(links[wholeWord]+spellingPrior)
		for view, alpha := range viewPriors {
			t.trust[view] = eager * viewShares[view] / (links[view] + alpha)
			t.base += alpha * t.trust[view]
		}
	}
}

// A sourceToken is a token with its rows of the table.
type sourceToken struct {
	*token
	rows [views]row
}

func (g *grid) source(i int) sourceToken {
	e := sourceToken{token: &g.chains[0].tokens[i]}
	for view, key := range e.keys {
		e.rows[view] = g.model.table.rows[view][key]
	}
	return e
}

// weights weighs a cell in both directions, leaving own out of the counts. Each
// view gives the ratio of a word's smoothed probability, given the other, to its
// frequency. The weight is their mean, plus a share for spelling.
func (g *grid) weights(e *sourceToken, f *token, own *[views]float32) (forE, forF float32) {
	affinity := &g.model.affinity[e.kind][f.kind]
	forE, forF = f.base*affinity[0], e.base*affinity[1]
	for view := range views {
		if count := e.rows[view].get(f.keys[view]) - own[view]; count > 0 {
			forE += count * e.rarity[view] * f.trust[view]
			forF += count * f.rarity[view] * e.trust[view]
		}
	}
	like := likeness(&e.spelling, &f.spelling)
	return forE + like*e.rarity[wholeWord]*f.alike, forF + like*f.rarity[wholeWord]*e.alike
}
