package comparable

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// An index holds the vectors of the target words by dimension, so that a search
// touches only the weights that it shares with them.
type index struct {
	columns [][]component // for each dimension, the targets that have it
	norms   []float64     // squared
}

func newIndex(ctx context.Context, s *space, targets []corpus.WordID) (*index, error) {
	x := &index{columns: make([][]component, s.dimensions), norms: make([]float64, len(targets))}
	vectors := make([][]component, len(targets))
	scratches := make([]scratch, par.Workers())
	err := par.For(ctx, len(scratches), len(targets), 1, func(worker, t, _ int) {
		vectors[t] = slices.Clone(s.vector(&scratches[worker], targets[t]))
		x.norms[t] = squaredNorm(vectors[t])
	})
	if err != nil {
		return nil, err
	}
	sizes := make([]int, s.dimensions)
	for _, vector := range vectors {
		for _, c := range vector {
			sizes[c.index]++
		}
	}
	for d, size := range sizes {
		x.columns[d] = make([]component, 0, size)
	}
	for t, vector := range vectors {
		for _, c := range vector {
			x.columns[c.index] = append(x.columns[c.index], component{int32(t), c.weight})
		}
	}
	return x, nil
}

func squaredNorm(vector []component) (sum float64) {
	for _, c := range vector {
		sum += float64(c.weight) * float64(c.weight)
	}
	return sum
}

// similarity returns cosine times Dice, given a dot product and two squared norms.
func similarity(dot, u, v float64) float64 {
	return min(1, dot/math.Sqrt(u*v)*2*dot/(u+v))
}

type hit struct {
	target int
	score  float64
}

func bestFirst(a, b hit) int { return cmp.Or(cmp.Compare(b.score, a.score), a.target-b.target) }

// A searcher is the working space of one goroutine.
type searcher struct {
	scratch
	dots []float32
	hits []hit
}

// nearest returns the targets most like a vector, best first. The next call
// reuses the result.
func (s *searcher) nearest(x *index, vector []component, top int) []hit {
	s.dots = append(s.dots[:0], make([]float32, len(x.norms))...)
	dots := s.dots
	for _, c := range vector {
		for _, target := range x.columns[c.index] {
			dots[target.index] += c.weight * target.weight
		}
	}
	best := func() {
		slices.SortFunc(s.hits, bestFirst)
		s.hits = s.hits[:min(top, len(s.hits))]
	}
	norm, floor := squaredNorm(vector), 0.0
	s.hits = s.hits[:0]
	for t, dot := range dots {
		if dot == 0 {
			continue
		}
		if score := similarity(float64(dot), norm, x.norms[t]); score > floor {
			if s.hits = append(s.hits, hit{t, score}); len(s.hits)/2 > top {
				best()
				floor = s.hits[top-1].score
			}
		}
	}
	best()
	return s.hits
}
