package hmm

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/bitext/bitext/internal/par"
)

// A seeder runs Model 1 on stems in both directions at once, counting the
// geometric mean of the two posteriors.
//
// It visits the corpus one stem at a time, with that stem's row of the table
// spread over a dense array. So it needs no hashing, and no memory for each cell.
type seeder struct {
	*trainer
	ctx     context.Context
	sides   [2]stems
	starts  [2][]uint32 // of each pair's tokens
	src     []stem
	tgt     []emitted
	rows    [][]meeting   // by source stem
	columns groups[entry] // by target stem
	keep    float32       // the least mean posterior of a cell that stays in question
	work    []*seedWorker
}

// An emitted is a target token, with the square root of 1 over the weight of
// all its origins, as the upper half of a float32.
type emitted struct {
	stem stem
	root uint16
}

func (e emitted) norm() float32 { return math.Float32frombits(uint32(e.root) << 16) }

// A meeting is the count of a source stem with a target stem that shares a pair.
type meeting struct {
	tgt      stem
	favoured bool // spelt alike, or in the dictionary
	count    float32
}

func (m meeting) boosted() float32 {
	if m.favoured {
		return m.count + seedFavour
	}
	return m.count
}

// An entry is a place in seeder.rows.
type entry struct {
	row   stem
	index uint16
}

type seedWorker struct {
	// By stem of the other side: the weight of the stem in hand coming from it, and
	// a sum over their meetings.
	weights, sums [maxStems]float32
	row           []meeting
	sources       [batchSize][]stem
	targets       [batchSize][]emitted
	touched       stem
}

// seed fills the trainer's links and masks.
func (t *trainer) seed(ctx context.Context) error {
	s := newSeeder(ctx, t)
	if err := s.sweep(0, s.meet); err != nil {
		return err
	}
	s.columns = groupBy(len(s.sides[1].trust), func(add func(int32, entry)) {
		for e, row := range s.rows {
			for k, c := range row {
				add(int32(c.tgt), entry{stem(e), uint16(k)})
			}
		}
	})
	for pass := range seedPasses {
		if err := s.sweep(1, s.normalize); err != nil {
			return err
		}
		visit := s.recount
		if pass == seedPasses-1 {
			s.columns, s.sides[1].places = groups[entry]{}, groups[place]{}
			t.links, t.masks = make([]kept, len(s.src)), make(mask, t.maskAt[len(t.Pairs)])
			visit = s.propose
		}
		if err := s.sweep(0, visit); err != nil {
			return err
		}
		t.step()
	}
	return nil
}

func newSeeder(ctx context.Context, t *trainer) *seeder {
	src, tgt := t.texts[0], t.texts[1]
	s := &seeder{trainer: t, ctx: ctx, starts: [2][]uint32{src.starts, tgt.starts}, work: make([]*seedWorker, par.Workers())}
	par.Both(func() {
		s.sides[0], s.src = newStems(t.model.vocabs[0], src), make([]stem, len(src.tokens))
		for i, w := range src.tokens {
			s.src[i] = s.sides[0].of[w]
		}
	}, func() {
		s.sides[1], s.tgt = newStems(t.model.vocabs[1], tgt), make([]emitted, len(tgt.tokens))
		for i, w := range tgt.tokens {
			s.tgt[i].stem = s.sides[1].of[w]
		}
	})
	t.places, s.rows = s.sides[0].places, make([][]meeting, len(s.sides[0].trust))
	// The more text there is, the more Model 1 can be trusted.
	s.keep = min(mostKeep, leastKeep*sqrt(max(1, float32(len(s.src))/smallText)))
	return s
}

// sweep calls visit for each stem of a side.
func (s *seeder) sweep(side int, visit func(w *seedWorker, id int)) error {
	return par.For(s.ctx, len(s.work), len(s.sides[side].trust), 1, func(k, id, _ int) {
		if s.work[k] == nil {
			s.work[k] = new(seedWorker)
		}
		visit(s.work[k], id)
	})
}

// fetchTargets returns the target sides of a batch. It reads them all first, so
// that the processor waits for memory once and not for each.
func (s *seeder) fetchTargets(w *seedWorker, batch []place) [][]emitted {
	touched := stem(0)
	for k, at := range batch {
		tokens := s.tgt[s.starts[1][at.pair()]:s.starts[1][at.pair()+1]]
		w.targets[k], touched = tokens, touched+tokens[0].stem+tokens[len(tokens)/2].stem+tokens[len(tokens)-1].stem
	}
	w.touched = touched
	return w.targets[:len(batch)]
}

// fetchSources is fetchTargets for the source sides.
func (s *seeder) fetchSources(w *seedWorker, batch []place) [][]stem {
	touched := stem(0)
	for k, at := range batch {
		tokens := s.src[s.starts[0][at.pair()]:s.starts[0][at.pair()+1]]
		w.sources[k], touched = tokens, touched+tokens[0]+tokens[len(tokens)-1]
	}
	w.touched = touched
	return w.sources[:len(batch)]
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// meet makes the row of source stem e, with every link equally likely.
func (s *seeder) meet(w *seedWorker, e int) {
	row := w.row[:0]
	s.sides[0].each(s.ctx, e, func(batch []place) {
		for k, targets := range s.fetchTargets(w, batch) {
			p := batch[k].pair()
			q := 1 / ((1 + seedNull) * sqrt(float32(len(targets)*int(s.starts[0][p+1]-s.starts[0][p]))))
			for _, f := range targets {
				if w.sums[f.stem] == 0 {
					row = append(row, meeting{tgt: f.stem})
				}
				w.sums[f.stem] += q
			}
		}
	})
	mark := func(weight float32) {
		for _, word := range s.sides[0].members.of(e) {
			for _, h := range s.hints.of(int(word)) {
				if h.count >= 1 {
					w.weights[s.sides[1].of[h.key]] = weight
				}
			}
		}
	}
	mark(1)
	total, latin := float32(seedPrior), s.sides[0].latin[e]
	for k, c := range row {
		row[k] = meeting{c.tgt, w.weights[c.tgt] > 0 || latin != "" && latin == s.sides[1].latin[c.tgt], w.sums[c.tgt]}
		total, w.sums[c.tgt] = total+w.sums[c.tgt], 0
	}
	mark(0)
	w.row, s.rows[e], s.sides[0].trust[e] = row, slices.Clone(row), 1/total
}

// normalize sums the counts of target stem f, and sets the norm of its tokens.
func (s *seeder) normalize(w *seedWorker, f int) {
	total, rarity := float32(seedPrior), s.sides[1].rarity[f]
	for _, at := range s.columns.of(f) {
		c := s.rows[at.row][at.index]
		w.weights[at.row], total = (c.boosted()*rarity+seedPrior)*s.sides[0].trust[at.row], total+c.count
	}
	s.sides[1].trust[f] = 1 / total
	s.sides[1].each(s.ctx, f, func(batch []place) {
		for k, sources := range s.fetchSources(w, batch) {
			a, b := seedNull*float32(len(sources)), float32(0)
			for ; len(sources) >= 2; sources = sources[2:] {
				a, b = a+w.weights[sources[0]], b+w.weights[sources[1]]
			}
			if len(sources) > 0 {
				a += w.weights[sources[0]]
			}
			s.tgt[int(s.starts[1][batch[k].pair()])+batch[k].pos()].root = uint16((math.Float32bits(1/sqrt(a+b)) + 1<<15) >> 16)
		}
	})
}

// weights returns how much likelier than chance source stem e is, given the
// target of a meeting, and the reverse.
func (s *seeder) weights(e int, c meeting) (forE, forF float32) {
	src, tgt, count := &s.sides[0], &s.sides[1], c.boosted()
	return (count*src.rarity[e] + seedPrior) * tgt.trust[c.tgt], (count*tgt.rarity[c.tgt] + seedPrior) * src.trust[e]
}

// origins returns the weight of all origins of the source stem in hand.
func (w *seedWorker) origins(targets []emitted) float32 {
	a, b := seedNull*float32(len(targets)), float32(0)
	for ; len(targets) >= 2; targets = targets[2:] {
		a, b = a+w.weights[targets[0].stem], b+w.weights[targets[1].stem]
	}
	if len(targets) > 0 {
		a += w.weights[targets[0].stem]
	}
	return a + b
}

// recount replaces the counts of source stem e.
func (s *seeder) recount(w *seedWorker, e int) {
	row := s.rows[e]
	for _, c := range row {
		w.weights[c.tgt], _ = s.weights(e, c)
		w.sums[c.tgt] = 0
	}
	s.sides[0].each(s.ctx, e, func(batch []place) {
		var norms [batchSize]float32
		all := s.fetchTargets(w, batch)
		for k, targets := range all {
			norms[k] = 1 / sqrt(w.origins(targets))
		}
		for k, targets := range all {
			norm := norms[k]
			for _, f := range targets {
				w.sums[f.stem] += norm * f.norm()
			}
		}
	})
	total := float32(seedPrior)
	for k, c := range row {
		forE, forF := s.weights(e, c)
		row[k].count = w.sums[c.tgt] * sqrt(forE*forF)
		total += row[k].count
	}
	s.sides[0].trust[e] = 1 / total
}

// propose sets the links and the mask of each token of source stem e.
func (s *seeder) propose(w *seedWorker, e int) {
	for _, c := range s.rows[e] {
		w.weights[c.tgt], w.sums[c.tgt] = s.weights(e, c)
	}
	s.sides[0].each(s.ctx, e, func(batch []place) {
		for k, targets := range s.fetchTargets(w, batch) {
			at := batch[k]
			norm, sieve := 1/w.origins(targets), newSieve(s.keep, at.pos(), int(s.starts[0][at.pair()+1]-s.starts[0][at.pair()]), len(targets))
			live := s.maskOf(at.pair())[at.pos()*rowBytes(len(targets)):]
			var links kept
			for j0 := 0; j0 < len(targets); j0 += 8 {
				part, least := targets[j0:min(j0+8, len(targets))], sieve.least(j0)
				var products [8]float32
				var found uint8
				for j, f := range part {
					p1, p2 := w.weights[f.stem]*norm, w.sums[f.stem]*f.norm()*f.norm()
					products[j&7] = p1 * p2
					found |= uint8(math.Float32bits(least-p1-p2)>>31) << (j & 7)
				}
				live[j0>>3] = found
				for ; found != 0; found &= found - 1 {
					j := bits.TrailingZeros8(found)
					links.add(j0+j, sqrt(products[j&7]))
				}
			}
			s.linksOf(at.pair())[at.pos()] = links
		}
	})
}
