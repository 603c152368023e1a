package adaptive

import (
	"math"
	"slices"
)

// The states of a path, by its last step. A sentence that follows an unpaired
// one of its side is more easily unpaired itself.
const (
	afterSrc  = src
	afterTgt  = tgt
	afterPair = 2
	numStates = 3
)

// An arc is a candidate bead between two nodes of a lattice.
type arc struct {
	from, to int32
	at       [2]int32
	n        [2]uint8
	state    uint8 // that it leads to
	score    float64
	run      float32 // added to the score if the path is in that state already

	outside   float32 // the caller's evidence
	gain, fit float32
	p         float64
}

type states [numStates]float64

// larger is max without the cost of handling NaN.
func larger(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// A lattice is candidate beads between numbered points. The first node is the
// start and the last the end. Arcs are in the order of the nodes that they lead to.
type lattice struct {
	arcs              []arc
	forward, backward []states
	best              []float64 // the score of the best path to each node
	through           []float64 // the chance that the path meets each node
	choice            []int32
}

var unreached = states{impossible, impossible, impossible}

// start empties the lattice.
func (l *lattice) start(nodes int) {
	l.arcs = resize(l.arcs, 6*nodes)[:0]
	l.restart(nodes)
}

func (l *lattice) restart(nodes int) {
	l.forward = filled(l.forward, nodes, unreached)
	l.best = filled(l.best, nodes, impossible)
	l.forward[0][afterPair], l.best[0] = 0, 0
}

// reach returns the best score of a path that ends with a.
func (l *lattice) reach(a *arc) float64 {
	return a.score + larger(l.best[a.from], l.forward[a.from][a.state]+float64(a.run))
}

// add adds an arc and keeps the best scores of paths from the start up to date.
func (l *lattice) add(a *arc) {
	l.arcs = append(l.arcs, *a)
	l.relax(a)
}

func (l *lattice) relax(a *arc) {
	score, best := l.reach(a), &l.forward[a.to][a.state]
	*best, l.best[a.to] = larger(*best, score), larger(l.best[a.to], score)
}

// prune drops the arcs that lie on no path within beam of the best.
func (l *lattice) prune(beam float64) {
	last := len(l.forward) - 1
	l.backward = filled(l.backward, last+1, unreached)
	l.backward[last] = states{}
	least := l.best[last] - beam
	kept := len(l.arcs)
	for k := len(l.arcs) - 1; k >= 0; k-- {
		a := &l.arcs[k]
		rest := l.backward[a.to][a.state]
		if l.reach(a)+rest < least {
			continue
		}
		from := &l.backward[a.from]
		for s := range from {
			from[s] = larger(from[s], rest+a.score)
		}
		from[a.state] = larger(from[a.state], rest+a.score+float64(a.run))
		kept--
		l.arcs[kept] = *a
	}
	l.arcs = l.arcs[:copy(l.arcs, l.arcs[kept:])]
}

// weigh sets the probability of every arc and node.
func (l *lattice) weigh() {
	nodes := len(l.forward)
	l.restart(nodes)
	for k := range l.arcs {
		l.relax(&l.arcs[k])
	}
	// Sums are kept relative to the best path to each node, so they stay in range.
	clear(l.forward)
	clear(l.backward)
	l.forward[0][afterPair], l.backward[nodes-1] = 1, states{1, 1, 1}
	run, factor := float32(0), 0.0
	bonus := func(a *arc) float64 {
		if a.run == 0 {
			return 0
		}
		if a.run != run {
			run, factor = a.run, math.Expm1(float64(a.run))
		}
		return factor
	}
	for k := range l.arcs {
		a := &l.arcs[k]
		from := &l.forward[a.from]
		if a.p = 0; l.best[a.from] > impossible/2 {
			a.p = math.Exp(a.score + l.best[a.from] - l.best[a.to])
		}
		l.forward[a.to][a.state] += a.p * (from[0] + from[1] + from[2] + from[a.state]*bonus(a))
	}
	end := &l.forward[nodes-1]
	total := end[0] + end[1] + end[2]
	l.through = filled(l.through, nodes, 0)
	for k := len(l.arcs) - 1; k >= 0; k-- {
		a := &l.arcs[k]
		rest, extra := a.p*l.backward[a.to][a.state], bonus(a)
		from, back := &l.forward[a.from], &l.backward[a.from]
		back[0], back[1], back[2] = back[0]+rest, back[1]+rest, back[2]+rest
		back[a.state] += rest * extra
		a.p = rest * (from[0] + from[1] + from[2] + from[a.state]*extra) / total
		l.through[a.to] += a.p
	}
}

// decode returns the path whose beads are right most often, less one half each.
// It needs the probabilities that weigh sets. alone is scratch space.
func (l *lattice) decode(in box, alone *[2][]float64) []bead {
	for side := range alone {
		alone[side] = filled(alone[side], in.size(side), 0)
	}
	chance := func(a *arc) *float64 {
		if a.state == afterPair {
			return &a.p
		}
		return &alone[a.state][int(a.at[a.state])-in.from[a.state]]
	}
	for k := range l.arcs {
		if a := &l.arcs[k]; a.state != afterPair {
			*chance(a) += a.p
		}
	}
	nodes := len(l.forward)
	best := filled(l.best, nodes, impossible)
	l.choice = resize(l.choice, nodes)
	best[0] = 0
	for k := range l.arcs {
		a := &l.arcs[k]
		if v := best[a.from] + *chance(a) - 0.5 + 1e-3*a.p; v > best[a.to] {
			best[a.to], l.choice[a.to] = v, int32(k)
		}
	}
	path := make([]bead, 0, max(in.size(src), in.size(tgt))+2)
	for n := int32(nodes - 1); n > 0; {
		a := &l.arcs[l.choice[n]]
		path = append(path, bead{at: a.at, n: a.n, p: float32(min(*chance(a), 1)), edge: float32(min(l.through[n], 1)), gain: a.gain, fit: a.fit})
		n = a.from
	}
	slices.Reverse(path)
	return path
}
