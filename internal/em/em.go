// Package em estimates IBM Models 1 and 2 (Brown et al. 1993, "The Mathematics
// of Statistical Machine Translation") over sequences of integers, which may
// stand for words, stems or phrases.
//
// A pass visits the corpus one target word at a time, with that word's
// probabilities spread over a dense array. So the inner loop has no hashing,
// memory is eight bytes for each pair of words that meet, and the result does
// not depend on the number of cores.
package em

import (
	"context"
	"slices"
	"sync"

	"github.com/bitext/bitext/internal/par"
)

// A Corpus is pairs of sequences. A negative item holds its position and takes
// no other part.
type Corpus[W ~int32] struct {
	Len                int // the number of pairs
	SrcWords, TgtWords int // one more than the largest item of each side
	// Src and Tgt return the sides of a pair. They are called often and
	// concurrently, so they should only slice.
	Src, Tgt func(pair int) []W
}

// Options say how to train.
type Options struct {
	Model1, Model2 int  // iterations of each model, in this order
	NoNull         bool // every target item must come from a source item
	Progress       func(done, total int)
}

// A Model holds t(target | source) and, after Model 2, a(i | j, l, m).
type Model[W ~int32] struct {
	corpus     Corpus[W]
	noNull     bool
	places     [][]place   // by target word
	columns    []column[W] // by target word
	totals     []float64   // by source word, then NULL: the sum of its counts; nil before the first pass
	distortion *distortion // nil in Model 1
}

// A place is one occurrence of a target word.
type place struct{ pair, pos int32 }

// A column is the expected counts of one target word.
type column[W ~int32] struct {
	src    []W // increasing
	counts []float32
	null   float64
}

// A slot is one source word's part in the column in hand.
type slot struct{ prob, count float64 }

type scratch struct {
	slots   []slot
	weights []float64
	counts  []int64 // of the distortion table, in fixed point
}

// Train runs EM from uniform probabilities. Each iteration takes time in
// proportion to the sum of the products of the pairs' lengths.
func Train[W ~int32](ctx context.Context, c Corpus[W], o Options) (*Model[W], error) {
	m := &Model[W]{corpus: c, noNull: o.NoNull, columns: make([]column[W], c.TgtWords)}
	m.index()
	work := m.scratches()
	total := max(o.Model1, 1) + o.Model2
	for pass := range total {
		if pass == total-o.Model2 {
			m.distortion = newDistortion(c)
			for w := range work {
				work[w].counts = make([]int64, len(m.distortion.probs))
			}
		}
		if err := m.each(ctx, work, m.expect); err != nil {
			return nil, err
		}
		m.maximize(work)
		if o.Progress != nil {
			o.Progress(pass+1, total)
		}
	}
	return m, nil
}

func (m *Model[W]) index() {
	c := m.corpus
	sizes, total := make([]int, c.TgtWords), 0
	visit := func(f func(w W, at place)) {
		for p := range c.Len {
			for j, w := range c.Tgt(p) {
				if w >= 0 {
					f(w, place{int32(p), int32(j)})
				}
			}
		}
	}
	visit(func(w W, _ place) { sizes[w]++; total++ })
	all := make([]place, total)
	m.places = make([][]place, c.TgtWords)
	for w, n := range sizes {
		m.places[w], all = all[:0:n], all[n:]
	}
	visit(func(w W, at place) { m.places[w] = append(m.places[w], at) })
}

func (m *Model[W]) scratches() []scratch {
	work := make([]scratch, par.Workers())
	for w := range work {
		work[w].slots = make([]slot, m.corpus.SrcWords)
	}
	return work
}

// each calls f for every target word, with the word's probabilities in s.slots.
func (m *Model[W]) each(ctx context.Context, work []scratch, f func(s *scratch, tgt int, null float64)) error {
	return par.For(ctx, len(work), len(m.columns), 4, func(worker, lo, hi int) {
		s := &work[worker]
		for tgt := lo; tgt < hi; tgt++ {
			f(s, tgt, m.spread(s, tgt))
			for _, e := range m.columns[tgt].src {
				s.slots[e] = slot{}
			}
		}
	})
}

// spread fills s.slots with t(tgt | ·) and returns t(tgt | NULL).
func (m *Model[W]) spread(s *scratch, tgt int) float64 {
	col := &m.columns[tgt]
	if m.totals != nil {
		for k, e := range col.src {
			s.slots[e].prob = m.ratio(float64(col.counts[k]), int(e))
		}
		return m.ratio(col.null, m.corpus.SrcWords)
	}
	for _, at := range m.places[tgt] {
		for _, e := range m.corpus.Src(int(at.pair)) {
			if e >= 0 && s.slots[e].prob == 0 {
				s.slots[e].prob = 1
				col.src = append(col.src, e)
			}
		}
	}
	col.src = slices.Clone(col.src)
	slices.Sort(col.src)
	col.counts = make([]float32, len(col.src))
	if m.noNull {
		return 0
	}
	return 1
}

func (m *Model[W]) ratio(count float64, src int) float64 {
	if count == 0 {
		return 0
	}
	return count / m.totals[src]
}

// weigh returns the weight of each source position and then of NULL as the
// origin of the target item at a place, and their sum.
func (m *Model[W]) weigh(s *scratch, src []W, at place, null float64) (weights []float64, sum float64) {
	s.weights = slices.Grow(s.weights[:0], len(src)+1)
	weights = s.weights[:len(src)+1]
	for i, e := range src {
		weights[i] = 0
		if e >= 0 {
			weights[i] = s.slots[e].prob
		}
		sum += weights[i]
	}
	weights[len(src)] = null
	if m.distortion != nil {
		return weights, m.distortion.apply(weights, int(at.pos), len(m.corpus.Tgt(int(at.pair))))
	}
	return weights, sum + null
}

func (m *Model[W]) expect(s *scratch, tgt int, null float64) {
	col := &m.columns[tgt]
	col.null = 0
	for _, at := range m.places[tgt] {
		src := m.corpus.Src(int(at.pair))
		weights, sum := m.weigh(s, src, at, null)
		if sum < tiny {
			continue
		}
		scale := 1 / sum
		for i, e := range src {
			if e >= 0 {
				s.slots[e].count += weights[i] * scale
			}
		}
		col.null += weights[len(src)] * scale
		if m.distortion != nil {
			m.distortion.count(s.counts, weights, scale, int(at.pos), len(m.corpus.Tgt(int(at.pair))))
		}
	}
	for k, e := range col.src {
		col.counts[k] = float32(max(s.slots[e].count, tiny))
	}
}

// tiny keeps counts clear of underflow, and of the slow numbers just above it.
const tiny = 1e-30

func (m *Model[W]) maximize(work []scratch) {
	var wg sync.WaitGroup
	if m.distortion != nil {
		wg.Go(func() { m.distortion.maximize(work) })
	}
	m.totals = make([]float64, m.corpus.SrcWords+1)
	for _, col := range m.columns {
		for k, e := range col.src {
			m.totals[e] += float64(col.counts[k])
		}
		m.totals[m.corpus.SrcWords] += col.null
	}
	wg.Wait()
}
