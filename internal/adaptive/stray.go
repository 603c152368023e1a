package adaptive

import (
	"cmp"
	"math"
	"slices"
)

// Captions, footnotes and the entries of sorted lists stand in other places in a
// translation, and page headers interrupt sentences. The search in order leaves
// such strays unpaired, or forces them on a neighbour. This file mends that with
// the moves of proposals.go, each of which must raise the score by more than its price.

// A mender holds the state of that search.
type mender struct {
	*worker
	*result
	proportion
	loose  [2][]bool // the sentences that may leave their place
	strays int       // groups made
	ends   []int32
}

// A move makes a group of some loose sentences, or adds one to a group.
type move struct {
	sentences [2][]int
	to        int32 // the group that grows, or -1
	price     float64
	profit    float64
}

// newMender returns a mender whose table the caller must release.
func (j *job) newMender(r *result) *mender {
	m := &mender{worker: j.worker(0), result: r, proportion: j.documents[0].proportion}
	m.markShare = markShare(j.sides, m.ratio)
	return m
}

func (j *job) mendStrays(r *result) {
	const rounds = 4
	m := j.newMender(r)
	defer m.table.release()
	m.findLoose()
	j.findTelling()
	for range rounds {
		if m.apply(m.pairings())+m.apply(m.attachments()) == 0 {
			break
		}
	}
	m.dropIntruders()
	m.doubtIfShuffled()
}

// doubtIfShuffled halves all confidences if so many sentences have moved, each
// on its own, that order says little about the others.
func (m *mender) doubtIfShuffled() {
	if m.strays > 2 && 4*m.strays > len(m.groups) {
		for k := range m.groups {
			m.groups[k].p /= 2
		}
	}
}

// score returns that of a group, or of its sentences unpaired if it lacks a side,
// and what its words and the caller say for it.
func (m *mender) score(sentences [2][]int) (score, gain float64) {
	var c clues
	if len(sentences[src]) == 0 || len(sentences[tgt]) == 0 {
		for side, list := range sentences {
			for _, i := range list {
				score += m.nullClues(&c, side, i)
			}
		}
		return score, 0
	}
	x, y := m.pairClues(&c, sentences)
	outside := 0.0
	if m.consulting {
		outside = max(float64(m.consult(&x, &y)), impossible)
	}
	return c.score(0, nullClue) + outside, c[placeClue] + outside
}

// pairClues sets the clues of a group, and returns its sides.
func (m *mender) pairClues(c *clues, sentences [2][]int) (x, y part) {
	var parts [2]part
	for side, scale := range m.scales() {
		parts[side] = m.single(side, sentences[side][0], scale)
		for _, i := range sentences[side][1:] {
			next := m.single(side, i, scale)
			m.extend(side, &parts[side], &next, scale)
		}
	}
	t := &m.table
	t.hits, m.ends = t.hits[:0], append(m.ends[:0], 0)
	for _, i := range sentences[src] {
		t.setSource(m.job, i)
		for _, k := range sentences[tgt] {
			t.match(m.job, i, k)
			m.ends = append(m.ends, int32(len(t.hits)))
		}
	}
	hits := func(a, b int) []hit {
		pair := a*len(sentences[tgt]) + b
		return t.hits[m.ends[pair]:m.ends[pair+1]]
	}
	m.formClues(c, &parts[src], &parts[tgt], &m.proportion)
	m.placeClues(c, &parts[src], &parts[tgt], hits)
	return parts[src], parts[tgt]
}

func only(side, i int) (sentences [2][]int) {
	sentences[side] = []int{i}
	return sentences
}

func without(sentences, gone [2][]int) [2][]int {
	for side := range sentences {
		sentences[side] = slices.DeleteFunc(slices.Clone(sentences[side]), func(i int) bool { return slices.Contains(gone[side], i) })
	}
	return sentences
}

func with(sentences, more [2][]int) [2][]int {
	for side := range sentences {
		sentences[side] = slices.Concat(sentences[side], more[side])
		slices.Sort(sentences[side])
	}
	return sentences
}

// worth returns what some sentences add to the score where they are now.
func (m *mender) worth(sentences [2][]int) (sum float64) {
	var seen []int32
	for side, list := range sentences {
		for _, i := range list {
			if k := m.groupOf[side][i]; k < 0 {
				alone, _ := m.score(only(side, i))
				sum += alone
			} else if !slices.Contains(seen, k) {
				seen = append(seen, k)
				whole, _ := m.score(m.groups[k].sentences)
				rest, _ := m.score(without(m.groups[k].sentences, sentences))
				sum += whole - rest + breakPrice
			}
		}
	}
	return sum
}

// findLoose marks the sentences that are unpaired, or add little to their groups.
func (m *mender) findLoose() {
	for side := range m.loose {
		m.loose[side] = make([]bool, len(m.groupOf[side]))
		for i, k := range m.groupOf[side] {
			if m.ctx.Err() != nil {
				break
			}
			if k < 0 {
				m.loose[side][i] = true
				continue
			}
			g, tokens := &m.groups[k], float64(m.sides[side].tokens(i, i+1))
			if len(g.sentences[side]) == 1 {
				m.loose[side][i] = float64(g.gain) < looseShare*m.usualGain*tokens
			} else {
				m.loose[side][i] = m.worth(only(side, i)) < looseShare*m.usualGain*tokens+breakPrice
			}
		}
	}
}

// profit returns what a move adds to the score, less its price.
func (m *mender) profit(v move) float64 {
	var old float64
	sentences := v.sentences
	if v.to >= 0 {
		old, _ = m.score(m.groups[v.to].sentences)
		sentences = with(m.groups[v.to].sentences, sentences)
	}
	score, gain := m.score(sentences)
	tokens, expected := 0, strayShare*m.usualGain
	for side, list := range sentences {
		for _, i := range list {
			if m.inGap[side][i] {
				expected = max(gapStrayShare*m.usualGain, m.chanceGain())
			}
			tokens += m.sides[side].tokens(i, i+1)
		}
	}
	// Out of order, it is not enough to be better than unpaired: the words must show it.
	enough := gain - expected*float64(tokens)/2 - v.price
	return min(score-old-m.worth(v.sentences)-v.price, enough)
}

// apply makes the moves that still pay, the best first, and counts them.
func (m *mender) apply(moves []move) (made int) {
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(b.profit, a.profit) })
	for _, v := range moves {
		if v.profit <= 0 || m.ctx.Err() != nil {
			break
		}
		if !m.possible(v) {
			continue
		}
		profit := m.profit(v)
		if profit <= 0 {
			continue
		}
		made++
		m.take(v.sentences)
		g := group{sentences: v.sentences, p: chanceOf(profit), moved: true}
		if v.to < 0 {
			m.add(g)
			m.strays++
			continue
		}
		g.sentences, g.moved = with(m.groups[v.to].sentences, v.sentences), false
		m.set(v.to, g)
	}
	return made
}

func chanceOf(profit float64) float32 { return float32(0.95 / (1 + math.Exp(-profit/3))) }

func (m *mender) possible(v move) bool {
	for side, list := range v.sentences {
		for _, i := range list {
			if !m.loose[side][i] || v.to >= 0 && (len(m.groups[v.to].sentences[side]) == 0 || !m.hasRoom(m.groups[v.to].sentences, side)) {
				return false
			}
		}
	}
	return true
}

// take removes sentences from their groups for good.
func (m *mender) take(sentences [2][]int) {
	for side, list := range sentences {
		for _, i := range list {
			m.loose[side][i] = false
			k := m.groupOf[side][i]
			if k < 0 {
				continue
			}
			g := m.groups[k]
			g.sentences, g.p = without(g.sentences, only(side, i)), min(g.p, 0.8)
			if m.consulting {
				if score, _ := m.score(g.sentences); score < impossible/2 {
					g = group{}
				}
			}
			m.set(k, g)
		}
	}
}

// dropIntruders unpairs the sentences inside a group that do it harm.
func (m *mender) dropIntruders() {
	for side, loose := range m.loose {
		for i, is := range loose {
			k := m.groupOf[side][i]
			if !is || k < 0 || m.ctx.Err() != nil {
				continue
			}
			if list := m.groups[k].sentences[side]; list[0] < i && i < list[len(list)-1] {
				price := intruderPrice - m.broken(side, i-1, i+1)/2
				if alone, _ := m.score(only(side, i)); alone-m.worth(only(side, i)) > price-breakPrice {
					m.take(only(side, i))
				}
			}
		}
	}
}
