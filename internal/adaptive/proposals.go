package adaptive

import "math"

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
		best := move{sentences: [2][]int{{i}, {k}}, to: -1, price: strayPrice + ln(1+rivals)}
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
		if a.gain > strayHint && m.ctx.Err() == nil {
			propose(a.point[src], a.point[tgt])
		}
	}
	for i, k := range m.groupOf[src] {
		if m.loose[src][i] && !m.deepInGap(src, i) && m.ctx.Err() == nil {
			lo, best, most := max(0, place[i]-2*nearby), -1, float32(nearHint)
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
					if n > 0 && k != m.groupOf[side][i] && (!crossed || broken > brokenBonus) &&
						m.hasRoom(m.groups[k].sentences, side) && m.lacks(k, side, i) {
						v := move{sentences: only(side, i), to: k, price: interruptPrice - broken}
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
	if traits[a][closingTrait] != closesBare {
		return 0
	}
	if traits[b][openingTrait] == opensSmall {
		return 2.5 * brokenBonus
	}
	return brokenBonus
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
