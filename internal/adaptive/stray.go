package adaptive

import (
	"cmp"
	"math"
	"slices"
)

// Captions, footnotes and the entries of sorted lists stand in other places in a
// translation, and page headers interrupt sentences. The search in order leaves
// such strays unpaired, or forces them on a neighbour. This file mends that with
// local moves, each of which must raise the score by more than its price.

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

func (j *job) mendStrays(r *result) {
	const rounds = 4
	m := &mender{worker: j.worker(0), result: r, proportion: j.documents[0].proportion}
	m.markShare = markShare(j.sides, m.ratio)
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
			m.groups[k].p /= 2.02
		}
	}
}

// score returns that of a group, or of its sentences unpaired if it lacks a side.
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
	x, y := &parts[src], &parts[tgt]
	m.formClues(&c, x, y, &m.proportion)
	var found [2]float32
	for a, i := range sentences[src] {
		for b, k := range sentences[tgt] {
			one, other := m.single(src, i, 1), m.single(tgt, k, 1)
			f := m.found(&one, &other, hits(a, b))
			found = [2]float32{found[src] + f[src]/other.thinning, found[tgt] + f[tgt]/one.thinning}
		}
	}
	c[wordClue] = wordRatio(x, y, found)
	m.placeClues(&c, x, y, hits)
	outside := 0.0
	if m.consulting {
		outside = max(float64(m.consult(x, y)), impossible)
	}
	return c.score(0, nullClue) + outside, c.gain() + outside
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
				sum += whole - rest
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
				m.loose[side][i] = float64(g.gain) < tuned.looseShare*m.usualGain*tokens
			} else {
				m.loose[side][i] = m.worth(only(side, i)) < tuned.looseShare*m.usualGain*tokens
			}
		}
	}
}

// nearby is how far from its place an unpaired sentence is compared with every other.
const nearby = 16

func (m *mender) likeInLength(i, k int) bool {
	scale := m.scales()
	_, outlier := lengthFit(m.variance, scale[src]*m.sides[src].length(i, i+1), scale[tgt]*m.sides[tgt].length(k, k+1))
	return outlier < 1
}

// pairings proposes groups of loose sentences: those that rare words suggest,
// unpaired ones near each other, and those that go on from a group that has moved.
func (m *mender) pairings() (moves []move) {
	var before [2][]int32 // the number of loose sentences before each
	for side, loose := range m.loose {
		before[side] = make([]int32, len(loose)+1)
		for i, is := range loose {
			before[side][i+1] = before[side][i] + one(is)
		}
	}
	place := make([]int, len(m.loose[src])) // where each source sentence would be in the target
	for i, k := range m.groupOf[src] {
		if k >= 0 && !m.groups[k].moved {
			place[i] = m.groups[k].sentences[tgt][0]
		} else if i > 0 {
			place[i] = place[i-1]
		}
	}
	propose := func(i, k int) {
		if i < 0 || k < 0 || i >= len(m.loose[src]) || k >= len(m.loose[tgt]) || !m.loose[src][i] || !m.loose[tgt][k] ||
			m.groupOf[src][i] >= 0 && m.groupOf[src][i] == m.groupOf[tgt][k] {
			return
		}
		rivals := math.Abs(float64(before[tgt][k] - before[tgt][place[i]]))
		best := move{sentences: [2][]int{{i}, {k}}, to: -1, price: tuned.strayPrice + tuned.strayRivals*ln(1+rivals)}
		best.profit = m.profit(best)
		for grown := best.profit > -10; grown; {
			grown = false
			for _, next := range m.widenings(best) {
				if next.profit = m.profit(next); next.profit > best.profit {
					best, grown = next, true
				}
			}
		}
		moves = append(moves, best)
	}
	for _, a := range m.suggestAnchors(m.documents[0].box, &m.loose) {
		if float64(a.gain) > tuned.strayHint && m.ctx.Err() == nil {
			propose(a.point[src], a.point[tgt])
		}
	}
	for i, k := range m.groupOf[src] {
		if m.loose[src][i] && !m.deepInGap(src, i) && m.ctx.Err() == nil {
			lo, best, most := max(0, place[i]-2*nearby), -1, float32(tuned.nearHint)
			for x, gain := range m.similarRow(i, lo, min(place[i]+2*nearby, len(m.loose[tgt]))) {
				if gain > most && m.loose[tgt][lo+x] && (k < 0 || m.groupOf[tgt][lo+x] != k) {
					best, most = lo+x, gain
				}
			}
			propose(i, best)
		}
		for x := max(0, place[i]-nearby); k < 0 && !m.inGap[src][i] && x < min(place[i]+nearby, len(m.groupOf[tgt])) && m.ctx.Err() == nil; x++ {
			if m.groupOf[tgt][x] < 0 && !m.inGap[tgt][x] && m.likeInLength(i, x) {
				propose(i, x)
			}
		}
	}
	for _, g := range m.groups {
		if s, t := g.sentences[src], g.sentences[tgt]; g.moved && m.ctx.Err() == nil {
			propose(s[0]-1, t[0]-1)
			propose(s[len(s)-1]+1, t[len(t)-1]+1)
		}
	}
	return moves
}

// widenings returns the moves that take one more loose neighbour than v.
func (m *mender) widenings(v move) (moves []move) {
	for side, list := range v.sentences {
		for _, i := range [2]int{list[0] - 1, list[len(list)-1] + 1} {
			if i >= 0 && i < len(m.loose[side]) && m.loose[side][i] && len(list) < 3 && m.hasRoom(v.sentences, side) {
				moves = append(moves, move{sentences: with(v.sentences, only(side, i)), to: -1, price: v.price})
			}
		}
	}
	return moves
}

func (m *mender) hasRoom(sentences [2][]int, side int) bool {
	return len(sentences[side]) < m.most[side] && len(sentences[src])+len(sentences[tgt]) < maxTotal
}

// attachments proposes to add a loose sentence to a group from which only
// unpaired or moved sentences part it, or to one that has its other half.
func (m *mender) attachments() (moves []move) {
	const longestInterruption = 12
	for side, loose := range m.loose {
		for i, is := range loose {
			if !is || m.deepInGap(side, i) || m.ctx.Err() != nil {
				continue
			}
			for _, step := range [2]int{-1, 1} {
				crossed := false // a group that is in its place
				for n, x := 0, i+step; n <= longestInterruption && x >= 0 && x < len(loose); n, x = n+1, x+step {
					k, broken := m.groupOf[side][x], m.broken(side, min(i, x), max(i, x))
					if k < 0 || m.groups[k].moved {
						continue
					}
					if n > 0 && k != m.groupOf[side][i] && (!crossed || broken > tuned.brokenBonus) &&
						m.hasRoom(m.groups[k].sentences, side) && m.lacks(k, side, i) {
						v := move{sentences: only(side, i), to: k, price: tuned.interruptPrice - broken}
						v.profit = m.profit(v)
						moves = append(moves, v)
					}
					crossed = true
				}
			}
		}
	}
	return moves
}

func (m *mender) deepInGap(side, i int) bool {
	gap := m.inGap[side]
	return gap[i] && gap[max(0, i-1)] && gap[min(i+1, len(gap)-1)]
}

// broken returns the evidence that sentences a and b are the halves of one.
func (m *mender) broken(side, a, b int) float64 {
	traits := m.sides[side].traits
	if closing := traits[a][closingTrait]; closing != closesBare && closing != closesComma {
		return 0
	}
	if traits[b][openingTrait] == opensSmall {
		return 2.5 * tuned.brokenBonus
	}
	return tuned.brokenBonus
}

// lacks reports whether a side of group k is short by about sentence i.
func (m *mender) lacks(k int32, side, i int) bool {
	var lengths [2]float64
	for side, scale := range m.scales() {
		for _, i := range m.groups[k].sentences[side] {
			lengths[side] += scale * m.sides[side].length(i, i+1)
		}
	}
	return lengths[1-side]-lengths[side] > m.scales()[side]*m.sides[side].length(i, i+1)/3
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
	tokens, expected := 0, tuned.strayShare*m.usualGain
	for side, list := range sentences {
		for _, i := range list {
			if m.inGap[side][i] {
				expected = max(tuned.gapStrayShare*m.usualGain, m.chanceGain())
			}
			tokens += m.sides[side].tokens(i, i+1)
		}
	}
	// Out of order, it is not enough to be better than unpaired.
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
				price := tuned.intruderPrice - m.broken(side, i-1, i+1)/2
				if alone, _ := m.score(only(side, i)); alone-m.worth(only(side, i)) > price {
					m.take(only(side, i))
				}
			}
		}
	}
}
