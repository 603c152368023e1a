package hmm

import (
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// A Hint is two case-folded words that a dictionary pairs.
type Hint struct {
	Src, Tgt string
	Weight   float32 // 1 for a whole entry, less for the words of a phrase
}

// A Job says what to train on.
type Job struct {
	Corpus *corpus.Bitext
	// Pairs are up to MaxPairs pairs of the corpus, which must fit. They should
	// differ, or a pair's copy vouches for its links.
	Pairs []int32
	Hints []Hint
	// Step, if not nil, is called Steps times as the work goes on.
	Step func()
	// Each, if not nil, is given the alignment of every pair, from every core. It
	// must not keep r.
	Each func(pair int, r *Result)
}

// Steps is the number of times that training reports progress.
const Steps = seedPasses + passes + 1

type trainer struct {
	Job
	model  *Model
	texts  [2]*text
	hints  groups[slot]  // by source word: target words and their counts
	places groups[place] // by source word
	links  []kept        // by source token
	masks  mask
	maskAt []uint32 // by pair; then the end
	steps  int
}

// Train learns a model.
func Train(ctx context.Context, job Job) (*Model, error) {
	t := &trainer{Job: job, model: &Model{}}
	t.prepare()
	if err := t.seed(ctx); err != nil {
		return nil, err
	}
	m, c := t.model, newCounter(t.model)
	m.jumps[0].reset()
	m.jumps[1].reset()
	workers := make([]worker, par.Workers())
	rounds := passes
	if len(t.links) > largeText {
		rounds = largeTextPasses
	}
	for range rounds {
		if err := c.count(ctx, t.tally); err != nil {
			return nil, err
		}
		if err := t.sweep(ctx, workers, t.expect); err != nil {
			return nil, err
		}
		for side := range m.jumps {
			var all jumpCounts
			for k := range workers {
				all.take(&workers[k].counts[side])
			}
			m.jumps[side].estimate(&all)
		}
		t.step()
	}
	err := c.count(ctx, t.tally)
	if err == nil && t.Each != nil {
		err = t.sweep(ctx, workers, func(w *worker, p int) {
			w.decode(&w.result)
			t.Each(int(t.Pairs[p]), &w.result)
		})
	}
	if err != nil {
		return nil, err
	}
	for t.steps < Steps {
		t.step()
	}
	return m, nil
}

func (t *trainer) step() {
	if t.steps++; t.Step != nil {
		t.Step()
	}
}

func (t *trainer) prepare() {
	par.Both(func() { t.texts[0] = newText(t.Corpus.Src(), t.Pairs) }, func() { t.texts[1] = newText(t.Corpus.Tgt(), t.Pairs) })
	src, tgt := t.texts[0], t.texts[1]
	for _, h := range t.Hints {
		src.id(h.Src)
	}
	t.hints = groupBy(len(src.texts), func(add func(int32, slot)) {
		for _, h := range t.Hints {
			add(src.id(h.Src), slot{tgt.id(h.Tgt), float32(max(1, int(h.Weight*unit))) / unit})
		}
	})
	t.maskAt = make([]uint32, len(t.Pairs)+1)
	for p := range t.Pairs {
		t.maskAt[p+1] = t.maskAt[p] + uint32(len(src.of(p))*rowBytes(len(tgt.of(p))))
	}
	vocab := func(side int) {
		v := newVocab(t.texts[side].texts, t.texts[side].counts)
		v.setClasses(v.chooseClasses())
		t.model.vocabs[side] = v
	}
	par.Both(func() { vocab(0) }, func() { vocab(1) })
}

// A worker is what one core needs to train.
type worker struct {
	grid
	counts [2]jumpCounts
	result Result
}

// sweep calls visit for each pair, once it is weighed in a worker's grid.
func (t *trainer) sweep(ctx context.Context, workers []worker, visit func(w *worker, pair int)) error {
	return par.For(ctx, len(workers), len(t.Pairs), 32, func(k, lo, hi int) {
		w := &workers[k]
		w.model = t.model
		for p := lo; p < hi && ctx.Err() == nil; p++ {
			for side, v := range t.model.vocabs {
				setSide(&w.grid, side, v.words, t.texts[side].of(p))
			}
			w.setCells(t.maskOf(p))
			w.weigh(t.linksOf(p))
			visit(w, p)
		}
	})
}

func (t *trainer) linksOf(p int) []kept { return t.links[t.texts[0].starts[p]:t.texts[0].starts[p+1]] }

func (t *trainer) maskOf(p int) mask { return t.masks[t.maskAt[p]:t.maskAt[p+1]] }

func (t *trainer) expect(w *worker, p int) {
	w.settle([2]*jumpCounts{&w.counts[0], &w.counts[1]})
	w.harvest(t.linksOf(p), t.maskOf(p))
}

// tally adds up the links of a source word.
func (t *trainer) tally(src int, sum *tally) {
	for _, h := range t.hints.of(src) {
		sum.add(h.key+1, h.count)
	}
	for batch := range slices.Chunk(t.places.of(src), batchSize) {
		// Each loop reads without branching, so the processor fetches a batch together.
		var links [batchSize]kept
		var targets [batchSize][len(kept{})]int32
		for k, at := range batch {
			links[k] = t.linksOf(at.pair())[at.pos()]
		}
		for k, at := range batch {
			words := t.texts[1].of(at.pair())
			for n, l := range links[k] {
				targets[k][n] = words[min(l.pos(), len(words)-1)]
			}
		}
		for k := range batch {
			for n := 0; n < len(kept{}) && links[k][n] != 0; n++ {
				sum.add(targets[k][n]+1, links[k][n].weight())
			}
		}
	}
}
