package docpair

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/internal/par"
)

// An entry is a term of a document, or a document of a term, with its weight.
type entry struct {
	id     int32
	weight float32
}

// A component is a term of a document.
type component struct {
	entry
	place float32 // where it first comes, from 0 to 1; negative if it comes often
}

// An index has the documents of one side as unit vectors over the terms that
// both sides have, and the documents of each term.
type index struct {
	vectors  [][]component // the rarest terms first
	postings []entry
	starts   []int // of each term in postings
}

func (x *index) documentsOf(t int32) []entry { return x.postings[x.starts[t]:x.starts[t+1]] }

// buildIndexes indexes both sides. A target term also counts as its translation.
func (m *matcher) buildIndexes(ctx context.Context, translation []int32) ([2]*index, error) {
	var x [2]*index
	var frequency [2][]int32
	for side := range x {
		x[side], frequency[side] = &index{vectors: make([][]component, len(m.docs[side]))}, make([]int32, m.terms)
	}
	if err := m.bothSides(ctx, func(side int) {
		counts, bag := make([]int32, m.terms), []component{}
		count := func(t int32, place float32) {
			if t >= 0 && m.inSource[t] {
				if counts[t]++; counts[t] == 1 {
					bag = append(bag, component{entry{id: t}, place})
				}
			}
		}
		for i := 0; i < len(m.docs[side]) && ctx.Err() == nil; i++ {
			terms := m.docs[side][i].terms
			for k, t := range terms {
				place := float32(k) / float32(len(terms))
				if count(int32(t), place); side == target && translation != nil {
					count(translation[t], place)
				}
			}
			for k, e := range bag {
				if counts[e.id] > 2 {
					bag[k].place = -1
				}
				bag[k].weight, counts[e.id] = float32(counts[e.id]), 0
				frequency[side][e.id]++
			}
			x[side].vectors[i], bag = slices.Clone(bag), bag[:0]
		}
	}); err != nil {
		return x, err
	}
	weights := make([]float32, m.terms)
	for t := range weights {
		if a, b := float64(frequency[source][t]), float64(frequency[target][t]); a > 0 && b > 0 {
			a, b = a/float64(len(m.docs[source])+1), b/float64(len(m.docs[target])+1)
			// A term that is much commoner on one side means something else there.
			weights[t] = float32(-math.Log(max(a, b)) * math.Sqrt(math.Sqrt(min(a, b)/max(a, b))))
		}
	}
	return x, m.bothSides(ctx, func(side int) { x[side].weigh(ctx, weights, frequency[side], frequency[1-side]) })
}

func (m *matcher) bothSides(ctx context.Context, f func(side int)) error {
	return par.For(ctx, par.Workers(), 2, 1, func(_, side, _ int) { f(side) })
}

// weigh turns the counts in the vectors into weights, and fills the postings.
func (x *index) weigh(ctx context.Context, weights []float32, own, other []int32) {
	x.starts = make([]int, len(weights)+2)
	for t, w := range weights {
		if x.starts[t+2] = x.starts[t+1]; w > 0 {
			x.starts[t+2] += int(own[t])
		}
	}
	x.postings = make([]entry, x.starts[len(weights)+1])
	var order []uint64
	for i := 0; i < len(x.vectors) && ctx.Err() == nil; i++ {
		v, norm := slices.DeleteFunc(x.vectors[i], func(e component) bool { return weights[e.id] == 0 }), 0.0
		order = order[:0]
		for k, e := range v {
			v[k].weight = weights[e.id] * float32(math.Sqrt(float64(e.weight)))
			norm += float64(v[k].weight) * float64(v[k].weight)
			order = append(order, uint64(other[e.id])<<32|uint64(k))
		}
		slices.Sort(order)
		// The constant keeps one shared term from making two documents alike.
		scale, sorted := float32(1/math.Sqrt(norm+math.Pow(math.Log(float64(len(x.vectors)+1)), 2))), make([]component, len(v))
		for k, o := range order {
			e := v[uint32(o)]
			sorted[k] = component{entry{e.id, e.weight * scale}, e.place}
			x.postings[x.starts[e.id+1]] = entry{int32(i), e.weight * scale}
			x.starts[e.id+1]++
		}
		x.vectors[i] = sorted
	}
}

// Limits on the search for one document, which keep the whole near-linear.
const (
	searchBudget = 3000 // postings visited
	shortlist    = 6    // documents compared in full
)

// A searcher finds the documents most like a given one.
type searcher struct {
	scores []float32   // by document
	dense  []component // by term
	found  []int32
}

// nearest returns the documents of x that share the most with v, with their cosines, best first.
func (s *searcher) nearest(x *index, v []component) []entry {
	budget := searchBudget
	for _, e := range v {
		postings := x.documentsOf(e.id)
		if len(postings) > budget {
			break
		}
		budget -= len(postings)
		for _, p := range postings {
			if s.scores[p.id] == 0 {
				s.found = append(s.found, p.id)
			}
			s.scores[p.id] += float32(e.weight * p.weight)
		}
	}
	best := make([]entry, 0, shortlist+1)
	for _, id := range s.found {
		if score := s.scores[id]; len(best) < shortlist || score > best[shortlist-1].weight {
			at, _ := slices.BinarySearchFunc(best, entry{id, score}, heavierFirst)
			best = slices.Insert(best, at, entry{id, score})
			best = best[:min(len(best), shortlist)]
		}
		s.scores[id] = 0
	}
	s.found = s.found[:0]
	s.compare(x, v, best, func(k int, cosine, _ float64) { best[k].weight = float32(cosine) })
	slices.SortFunc(best, heavierFirst)
	return best
}

func heavierFirst(a, b entry) int {
	return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.id, b.id))
}

// compare calls use with the cosine of v and each of the documents, and with how
// many standard deviations more often than by chance their rare terms are in the same place.
func (s *searcher) compare(x *index, v []component, documents []entry, use func(k int, cosine, order float64)) {
	const (
		near   = 0.12
		chance = 0.25
	)
	for _, e := range v {
		s.dense[e.id] = e
	}
	for k, d := range documents {
		var cosine, excess, variance float64
		for _, e := range x.vectors[d.id] {
			other := &s.dense[e.id]
			if other.weight == 0 {
				continue
			}
			w := float64(other.weight * e.weight)
			if cosine += w; e.place >= 0 && other.place >= 0 {
				excess, variance = excess-w*chance, variance+w*w*chance*(1-chance)
				if math.Abs(float64(e.place-other.place)) < near {
					excess += w
				}
			}
		}
		use(k, cosine, excess/math.Sqrt(variance+1e-12))
	}
	for _, e := range v {
		s.dense[e.id].weight = 0
	}
}
