package comparable

import (
	"math"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/cooc"
)

// A component is one element of a sparse vector.
type component struct {
	index  int32
	weight float32
}

// A space makes the context vectors of one text.
type space struct {
	FungYee
	side       *corpus.Side
	sets       *cooc.Sets
	seeds      [][]component // for each word, the dimensions that it counts towards
	dimensions int
	scale      float64   // of counts
	highest    int       // frequency of a word
	neighbors  []float64 // for each word, the tokens in the windows of its occurrences
	total      float64   // of neighbors
}

func newSpace(f FungYee, side *corpus.Side) *space {
	s := &space{
		FungYee: f, side: side, sets: cooc.Words(side),
		seeds: make([][]component, side.NumWords()), neighbors: make([]float64, side.NumWords()),
	}
	for i := range side.Len() {
		words := side.Words(i)
		for k, w := range words {
			n := float64(min(k, f.Window) + min(len(words)-k-1, f.Window))
			s.neighbors[w] += n
			s.total += n
			s.highest = max(s.highest, side.Count(w))
		}
	}
	return s
}

// scratch is the working space of one goroutine. All counts and weights are 0
// between calls.
type scratch struct {
	counts  []int32
	weights []float32
	seen    []corpus.WordID
	vector  []component
}

// count fills sc.counts and sc.seen with the words in the contexts of word.
func (s *space) count(sc *scratch, word corpus.WordID) {
	for _, segment := range s.sets.Segments(int32(word)) {
		words := s.side.Words(int(segment))
		for k, w := range words {
			if w != word {
				continue
			}
			for _, other := range words[k-min(k, s.Window) : k+1+min(len(words)-k-1, s.Window)] {
				if sc.counts[other] == 0 {
					sc.seen = append(sc.seen, other)
				}
				sc.counts[other]++
			}
		}
	}
}

// vector returns the context vector of a word, which the next call reuses.
func (s *space) vector(sc *scratch, word corpus.WordID) []component {
	if sc.counts == nil {
		sc.counts, sc.weights = make([]int32, s.side.NumWords()), make([]float32, s.dimensions)
	}
	sc.seen, sc.vector = sc.seen[:0], sc.vector[:0]
	s.count(sc, word)
	for _, other := range sc.seen {
		count := float64(sc.counts[other])
		if sc.counts[other] = 0; other == word || len(s.seeds[other]) == 0 {
			continue
		}
		weight := float32(s.weight(word, other, count))
		for _, seed := range s.seeds[other] {
			if part := weight * seed.weight; part > 0 {
				if sc.weights[seed.index] == 0 {
					sc.vector = append(sc.vector, component{index: seed.index})
				}
				sc.weights[seed.index] += part
			}
		}
	}
	for i, c := range sc.vector {
		sc.vector[i].weight, sc.weights[c.index] = sc.weights[c.index], 0
	}
	return sc.vector
}

// weight returns the weight of a seed that was seen count times near word.
func (s *space) weight(word, seed corpus.WordID, count float64) float64 {
	if s.Measure == nil {
		return s.scale * count * (math.Log(float64(s.highest)/float64(s.side.Count(seed))) + 1)
	}
	a, b := s.neighbors[word], s.neighbors[seed]
	t := extract.Contingency{Both: count, SrcOnly: a - count, TgtOnly: b - count, Neither: s.total - a - b + count}
	if !t.Positive() {
		return 0
	}
	return s.Measure.Score(t)
}
