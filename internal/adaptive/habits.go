package adaptive

import "math"

// observations count what a translator does, apart from the choice of words.
type observations struct {
	shapes [maxSide + 1][maxSide + 1]float64
	runs   [2]float64                               // unpaired sentences that follow another
	edges  [numTraits][maxValues][maxValues]float64 // the traits that meet at the edge of a bead
	inner  [2][numTraits][maxValues]float64         // the traits that lie inside a bead

}

// each calls f on every count, in a fixed order.
func (o *observations) each(f func(*float64)) {
	all := func(counts []float64) {
		for k := range counts {
			f(&counts[k])
		}
	}
	for a := range o.shapes {
		all(o.shapes[a][:])
	}
	all(o.runs[:])
	for t := range numTraits {
		for v := range maxValues {
			all(o.edges[t][v][:])
		}
		all(o.inner[src][t][:])
		all(o.inner[tgt][t][:])
	}

}

func (o *observations) add(sides [2]*side, path []bead) {
	for k, b := range path {
		p, from, to := float64(b.p), b.start(), b.end()
		switch {
		case b.gap:
		case !b.paired():
			side := int(b.n[tgt])
			if k > 0 && path[k-1].n == b.n {
				o.runs[side] += p
			} else {
				o.shapes[b.n[src]][b.n[tgt]] += p
			}

		default:
			o.shapes[b.n[src]][b.n[tgt]] += p
			for t := range numTraits {
				edge, inside := from, 1
				if atEnd(t) {
					edge, inside = point{to[src] - 1, to[tgt] - 1}, 0
				}
				o.edges[t][sides[src].traits[edge[src]][t]][sides[tgt].traits[edge[tgt]][t]] += p
				for side, s := range sides {
					for i := from[side]; i < to[side]-1; i++ {
						o.inner[side][t][s.traits[i+inside][t]] += p
					}
				}
			}
		}
	}
}

// habits are observations as log probabilities and log odds.
type habits struct {
	shape [maxSide + 1][maxSide + 1]float64
	run   [2]float64 // what an unpaired sentence gains by following another
	edge  [numTraits][maxValues][maxValues]float32
	inner [2][numTraits][maxValues]float32
}

func usualShape(a, b int) float64 {
	if a == 0 || b == 0 {
		return nullShare
	}
	return 0.7 * math.Pow(0.2, float64(a+b-2)) * math.Pow(0.7, float64(min(a, b)-1))
}

// usualEdge returns how much likelier than by chance two values of a trait meet, before any learning.
func usualEdge(trait int, a, b uint8) float64 {
	switch trait {
	case closingTrait:
		switch a, b := a&^closesQuoted, b&^closesQuoted; {
		case a == b && a != closesStop:
			return 2
		case a != b && (a == closesQuestion || b == closesQuestion):
			return 0.6
		}
	case breakTrait, blockTrait:
		switch {
		case a == noLayout || b == noLayout:
		case a == b:
			return 1.6
		case a == withinBlock || b == withinBlock:
			return 0.4
		}
	}
	return 1
}

// usualInner returns how much a value of a trait raises the odds of lying inside a bead, before any learning.
func usualInner(trait int, v uint8) float64 {
	switch {
	case trait == closingTrait && v == closesComma, trait == openingTrait && v == opensSmall:
		return 2
	case (trait == breakTrait || trait == blockTrait) && v == headingEdge:
		return 0.05
	case (trait == breakTrait || trait == blockTrait) && v > withinBlock:
		return 0.2
	}
	return 1
}

func (h *habits) estimate(o *observations) {
	beads := float64(priorBeads)
	for a := range o.shapes {
		for _, n := range o.shapes[a] {
			beads += n
		}
	}
	for a := range o.shapes {
		for b, n := range o.shapes[a] {
			h.shape[a][b] = ln((n + priorBeads*usualShape(a, b)) / beads)
		}
	}
	for side := range 2 {
		const priorRuns = 10
		goOn := (o.runs[side] + priorRuns*runShare) / (o.runs[side] + o.shapes[1-side][side] + priorRuns)
		h.run[side] = max(0, ln(goOn)-h.shape[1-side][side])
	}
	for t := range numTraits {
		var atEdge [2][maxValues]float64
		all := 1e-9
		for a := range maxValues {
			for b, n := range o.edges[t][a] {
				atEdge[src][a] += n
				atEdge[tgt][b] += n
				all += n
			}
		}
		for a := range uint8(maxValues) {
			for b := range uint8(maxValues) {
				const k = priorEdges
				h.edge[t][a][b] = float32(ln((o.edges[t][a][b] + k*usualEdge(t, a, b)) / (atEdge[src][a]*atEdge[tgt][b]/all + k)))
			}
		}
		for side := range 2 {
			h.inner[side][t] = logOdds(&o.inner[side][t], &atEdge[side], func(v uint8) float64 { return usualInner(t, v) })

		}
	}
}

// logOdds returns how much each value raises the odds of yes over no.
func logOdds(yes, no *[maxValues]float64, usual func(uint8) float64) (odds [maxValues]float32) {
	allYes, allNo := 1.0, 5.0
	for v := range maxValues {
		allYes += yes[v]
		allNo += no[v]
	}
	for v := range uint8(maxValues) {
		prior := usual(v) * allYes / allNo
		k := priorInner / (1 + prior)
		odds[v] = float32(ln((yes[v] + k*prior) / (no[v] + k) * allNo / allYes))
	}
	return odds
}

// learnHabits estimates the habits and each section's proportion from the current paths.
func (j *job) learnHabits() {
	j.observed = j.model.observed
	for _, s := range j.sections {
		j.observed.add(j.sides, s.path)
		s.proportion = j.fitProportion(s.path, s.proportion)
	}
	j.habits.estimate(&j.observed)
}
