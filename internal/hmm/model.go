package hmm

import (
	"context"
	"sync"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// A Model is what training learns. It never changes afterwards.
type Model struct {
	vocabs   [2]*vocab
	table    table
	affinity affinity
	jumps    [2]jumps
	grids    sync.Pool
}

// Empty returns the model of no text, which goes by spelling and order.
func Empty() *Model {
	m, _ := Train(context.Background(), Job{Corpus: new(corpus.Builder).Bitext()}) // Only ctx can fail it.
	return m
}

// Knows reports whether a case-folded word is in the vocabulary of a side.
func (m *Model) Knows(side int, text string) bool { return m.vocabs[side].keys[wholeWord][text] != 0 }

func (m *Model) grid() *grid {
	if g, ok := m.grids.Get().(*grid); ok {
		return g
	}
	return &grid{model: m}
}

// AlignPair aligns two sentences of case-folded words, which must fit.
func (m *Model) AlignPair(src, tgt []string, r *Result) {
	g := m.grid()
	defer m.grids.Put(g)
	for side, texts := range [2][]string{src, tgt} {
		words, ids := make([]word, len(texts)), make([]int32, len(texts))
		for i, text := range texts {
			words[i], ids[i] = m.vocabs[side].lookup(text), int32(i)
		}
		setSide(g, side, words, ids)
	}
	g.weighNew()
	g.decode(r)
}

// Align calls each, from every core, with the alignment of every pair of b that
// fits. It must not keep r.
func (m *Model) Align(ctx context.Context, b *corpus.Bitext, each func(pair int, r *Result)) error {
	sides := [2]*corpus.Side{b.Src(), b.Tgt()}
	var words [2][]word
	for k, side := range sides {
		words[k] = make([]word, side.NumWords())
		if err := par.For(ctx, par.Workers(), side.NumWords(), 1024, func(_, lo, hi int) {
			for w := lo; w < hi; w++ {
				words[k][w] = m.vocabs[k].lookup(side.Word(corpus.WordID(w)))
			}
		}); err != nil {
			return err
		}
	}
	return par.For(ctx, par.Workers(), b.Len(), 16, func(_, lo, hi int) {
		g := m.grid()
		defer m.grids.Put(g)
		var r Result
		for p := lo; p < hi && ctx.Err() == nil; p++ {
			if src, tgt := sides[0].Words(p), sides[1].Words(p); Fits(len(src), len(tgt)) {
				setSide(g, 0, words[0], src)
				setSide(g, 1, words[1], tgt)
				g.weighNew()
				g.decode(&r)
				each(p, &r)
			}
		}
	})
}

// weighNew weighs a pair that training did not see. It keeps the cells that
// Model 1 finds possible.
func (g *grid) weighNew() {
	n, m := g.size()
	for side := range g.chains {
		g.weighTokens(side, false)
	}
	g.all, g.mass = resize(g.all, n*m), resize(g.mass, n+m)
	clear(g.mass)
	bySrc, byTgt := g.mass[:n], g.mass[n:]
	tgt := g.chains[1].tokens
	for i := range n {
		e := g.source(i)
		for j := range tgt {
			forE, forF := g.weights(&e, &tgt[j], &[views]float32{})
			g.all[i*m+j] = [2]float32{forE, forF}
			bySrc[i] += forE
			byTgt[j] += forF
		}
	}
	live, width := make(mask, n*rowBytes(m)), rowBytes(m)
	for i := range n {
		sieve := newSieve(newKeep, i, n, m)
		for j, w := range g.all[i*m:][:m] {
			if w[0]*byTgt[j]+w[1]*bySrc[i] > sieve.least(j)*bySrc[i]*byTgt[j] {
				live[i*width:].set(j)
			}
		}
	}
	g.setCells(live)
	for i := range n {
		cells := g.chains[0].cellsOf(i)
		for k, c := range cells {
			w := g.all[i*m+int(c.pos)]
			cells[k].weight, g.chains[1].cells[c.twin].weight = w[0], w[1]
		}
	}
}
