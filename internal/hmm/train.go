package hmm

import (
	"context"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// A Model is what training learns. It never changes afterwards.
type Model struct {
	vocabs [2]*vocab
	table  table
	jumps  [2]jumps
}

// A place is a token of a training pair.
type place uint32

const posBits = 11

func (p place) pair() int { return int(p >> posBits) }
func (p place) pos() int  { return int(p & (1<<posBits - 1)) }

// An offset is where a pair starts in arrays that hold all pairs.
type offset struct {
	tokens [2]uint32
	mask   uint32
}

type trainer struct {
	model  *Model
	sides  [2]*corpus.Side
	pairs  []int32 // the pairs of the corpus that are trained on
	starts []offset
	places groups[place] // by source word
	links  []kept        // by source token
	masks  mask
}

func (t *trainer) words(side, p int) []corpus.WordID { return t.sides[side].Words(int(t.pairs[p])) }

func (t *trainer) index(side int) groups[place] {
	return groupBy(t.sides[side].NumWords(), func(add func(int32, place)) {
		for p := range t.pairs {
			for i, w := range t.words(side, p) {
				add(int32(w), place(p)<<posBits|place(i))
			}
		}
	})
}

func (t *trainer) vocab(side int) *vocab {
	s := t.sides[side]
	texts, counts := make([]string, s.NumWords()), make([]uint32, s.NumWords())
	for i := range texts {
		texts[i] = s.Word(corpus.WordID(i))
	}
	for p := range t.pairs {
		for _, w := range t.words(side, p) {
			counts[w]++
		}
	}
	v := newVocab(texts, counts)
	v.setClasses(chooseClasses(texts, counts))
	return v
}

// Train learns from b.
func Train(ctx context.Context, b *corpus.Bitext, each func(pair int, r *Result)) (*Model, error) {
	m := &Model{}
	t := &trainer{model: m, sides: [2]*corpus.Side{b.Src(), b.Tgt()}}
	var at offset
	for p := range b.Len() {
		n, m := len(b.Src().Words(p)), len(b.Tgt().Words(p))
		if min(n, m) == 0 || max(n, m) > MaxTokens {
			continue
		}
		t.pairs, t.starts = append(t.pairs, int32(p)), append(t.starts, at)
		at = offset{[2]uint32{at.tokens[0] + uint32(n), at.tokens[1] + uint32(m)}, at.mask + uint32(n*rowBytes(m))}
	}
	t.starts = append(t.starts, at)
	t.links, t.masks = make([]kept, at.tokens[0]), make(mask, at.mask)
	par.Both(func() { m.vocabs[0] = t.vocab(0) }, func() { m.vocabs[1] = t.vocab(1) })
	if err := t.seed(ctx); err != nil {
		return nil, err
	}
	m.jumps[0].reset()
	m.jumps[1].reset()
	c := newCounter(m)
	type worker struct {
		grid
		counts [2]jumpCounts
		r      Result
	}
	workers := make([]worker, par.Workers())
	for pass := 0; ; pass++ {
		if err := c.count(ctx, t.tally); err != nil {
			return nil, err
		}
		last := pass == int(P.Passes)
		err := par.For(ctx, len(workers), len(t.pairs), 32, func(k, lo, hi int) {
			w := &workers[k]
			w.model = m
			for p := lo; p < hi; p++ {
				links, live := t.load(&w.grid, p)
				if last {
					w.decode(&w.r)
					each(int(t.pairs[p]), &w.r)
					continue
				}
				w.runBoth([2]*jumpCounts{&w.counts[0], &w.counts[1]})
				w.harvest(links, live)
			}
		})
		if err != nil || last {
			return m, err
		}
		for side := range m.jumps {
			var all jumpCounts
			for k := range workers {
				all.take(&workers[k].counts[side])
			}
			m.jumps[side].estimate(&all)
		}
	}
}

func (t *trainer) load(g *grid, p int) ([]kept, mask) {
	for side, v := range t.model.vocabs {
		setSide(g, side, v.words, t.words(side, p))
	}
	from, to := t.starts[p], t.starts[p+1]
	links, live := t.links[from.tokens[0]:to.tokens[0]], t.masks[from.mask:to.mask]
	g.setCells(live)
	g.weigh(links)
	return links, live
}

func (t *trainer) tally(src int, sum *tally) {
	for _, at := range t.places.of(src) {
		targets := t.words(1, at.pair())
		for _, l := range t.links[int(t.starts[at.pair()].tokens[0])+at.pos()] {
			if l.count == 0 {
				break
			}
			sum.add(int32(targets[l.pos])+1, l.weight())
		}
	}
}
