package docpair

import (
	"context"
	"slices"

	"github.com/bitext/bitext/internal/par"
)

// Limits on what the lexicon is learnt from.
const (
	mostExamples   = 40000 // sentence pairs
	longestExample = 150   // terms
	mostSightings  = 150   // of one target term
	leastDice      = 0.2
)

// An example is a pair of sentences, as sets of terms.
type example struct {
	terms    [2][]term
	document int32
}

// examples returns sentence pairs from the given document pairs, a few from each.
func (m *matcher) examples(ctx context.Context, seeds []*candidate) ([]example, error) {
	each := max(8, 2*mostExamples/len(seeds))
	seeds = seeds[:min(len(seeds), mostExamples/4)]
	found := make([][]example, len(seeds))
	err := par.For(ctx, len(m.workers), len(seeds), 16, func(worker, lo, hi int) {
		for k := lo; k < hi; k++ {
			l := seeds[k].link
			m.workers[worker].oneToOne(&m.layouts[source][l[source]], &m.layouts[target][l[target]], m.shift, func(i, j int) {
				if len(found[k]) == each {
					return
				}
				e := example{document: int32(k)}
				for side, n := range [2]int{i, j} {
					doc := m.docs[side][l[side]]
					s := doc.own[n]
					if s.end-s.start > longestExample {
						return
					}
					e.terms[side] = slices.Clone(doc.terms[s.start:s.end])
					slices.Sort(e.terms[side])
					e.terms[side] = slices.Compact(e.terms[side])
				}
				if !slices.Equal(e.terms[source], e.terms[target]) {
					found[k] = append(found[k], e)
				}
			})
		}
	})
	return slices.Concat(found...), err
}

// learn returns for each target term the source term that goes with it most
// steadily in the sentences of the given pairs, or -1. The two have to meet in
// two documents, so that a wrong pair cannot vouch for itself.
func (m *matcher) learn(ctx context.Context, seeds []*candidate) ([]int32, error) {
	examples, err := m.examples(ctx, seeds)
	if err != nil {
		return nil, err
	}
	sourceCount, starts := make([]int32, m.terms), make([]int32, m.terms+2)
	for _, e := range examples {
		for _, t := range e.terms[source] {
			sourceCount[t]++
		}
		for _, t := range e.terms[target] {
			starts[t+2]++
		}
	}
	for t := range m.terms {
		starts[t+2] += starts[t+1]
	}
	sightings := make([]int32, starts[m.terms+1])
	for i, e := range examples {
		for _, t := range e.terms[target] {
			sightings[starts[t+1]] = int32(i)
			starts[t+1]++
		}
	}

	type tally struct{ count, first, last int32 } // sentences, and the documents of the first and last
	tallies, translation := make([][]tally, len(m.workers)), make([]int32, m.terms)
	return translation, par.For(ctx, len(m.workers), m.terms, 256, func(worker, lo, hi int) {
		if tallies[worker] == nil {
			tallies[worker] = make([]tally, m.terms)
		}
		tallies := tallies[worker]
		var met []term
		for t := lo; t < hi; t++ {
			translation[t] = -1
			seen := sightings[starts[t]:starts[t+1]]
			if len(seen) < 2 {
				continue
			}
			stride := 1 + len(seen)/mostSightings
			for k := 0; k < len(seen); k += stride {
				e := &examples[seen[k]]
				for _, s := range e.terms[source] {
					if tallies[s].count == 0 {
						met, tallies[s].first = append(met, s), e.document
					}
					tallies[s].count, tallies[s].last = tallies[s].count+1, e.document
				}
			}
			best := leastDice
			for _, s := range met {
				if y := tallies[s]; y.first != y.last {
					if dice := 2 * (float64(int(y.count)*stride) - 0.5) / float64(len(seen)+int(sourceCount[s])); dice > best {
						best, translation[t] = dice, int32(s)
					}
				}
				tallies[s].count = 0
			}
			if met = met[:0]; translation[t] == int32(t) {
				translation[t] = -1
			}
		}
	})
}
