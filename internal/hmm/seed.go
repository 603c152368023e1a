package hmm

import (
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/internal/par"
)

// A seeder runs Model 1 on stems in both directions at once, counting the
// geometric mean of the two posteriors.
//
// It visits the corpus one stem at a time, with that stem's row of the table
// spread over a dense array. So it needs no hashing, and no memory for each cell.
type seeder struct {
	*trainer
	sides   [2]stems
	srcKeys []int32   // by source token
	tgtKeys []emitted // by target token
	rows    [][]slot  // by source stem: its count with each target stem that it meets
	columns groups[entry]
	starts  [2][]uint32
	keep    float32    // the least mean posterior of a cell that stays in question
	spreads [][]spread // by worker and stem of the other side
}

// stems is the words of one side, cut short.
type stems struct {
	of      []int32       // by word
	members groups[int32] // by stem: its words
	folded  []string
	rarity  []float32 // 1 over the relative frequency
	trust   []float32 // 1 over one more than its count of links
}

// An emitted is a target token, with the square root of 1 over the weight of
// all its origins.
type emitted struct {
	stem int32
	norm float32
}

// An entry is a place in seeder.rows.
type entry struct{ row, index int32 }

// A spread is what the stem in hand has to do with one stem of the other side.
type spread struct {
	weight float32 // of the stem in hand coming from it
	sum    float32
}

func newStems(v *vocab) stems {
	s := stems{of: make([]int32, len(v.texts))}
	ids := map[string]int32{}
	for i, text := range v.texts {
		stem := head(text, stemLetters)
		id, ok := ids[stem]
		if !ok {
			id = int32(len(ids))
			ids[stem], s.folded, s.rarity = id, append(s.folded, head(cognate.Latin(stem), stemLetters)), append(s.rarity, 0)
		}
		s.of[i] = id
		s.rarity[id] += v.seen[wholeWord][i+1]
	}
	for id, seen := range s.rarity {
		s.rarity[id] = v.tokens / max(seen, 1)
	}
	s.trust = make([]float32, len(ids))
	s.members = groupBy(len(ids), func(add func(_, _ int32)) {
		for i, id := range s.of {
			add(id, int32(i))
		}
	})
	return s
}

// seed fills the trainer's links and masks.
func (t *trainer) seed(ctx context.Context) error {
	s := &seeder{trainer: t, spreads: make([][]spread, par.Workers())}
	var tgtPlaces groups[place]
	par.Both(func() {
		s.sides[0], t.places = newStems(t.model.vocabs[0]), t.texts[0].index()
		s.srcKeys = make([]int32, len(t.texts[0].tokens))
		for i, w := range t.texts[0].tokens {
			s.srcKeys[i] = s.sides[0].of[w]
		}
	}, func() {
		s.sides[1], tgtPlaces = newStems(t.model.vocabs[1]), t.texts[1].index()
		s.tgtKeys = make([]emitted, len(t.texts[1].tokens))
		for i, w := range t.texts[1].tokens {
			s.tgtKeys[i].stem = s.sides[1].of[w]
		}
	})
	s.keep = min(P.KeepMax, P.Keep*sqrt(max(1, float32(len(s.srcKeys))/30000)))
	s.starts = [2][]uint32{t.texts[0].starts, t.texts[1].starts}
	for w := range s.spreads {
		s.spreads[w] = make([]spread, max(len(s.sides[0].trust), len(s.sides[1].trust)))
	}
	s.rows = make([][]slot, len(s.sides[0].trust))
	if err := s.sweep(ctx, 0, s.meet); err != nil {
		return err
	}
	s.columns = groupBy(len(s.sides[1].trust), func(add func(int32, entry)) {
		for e, row := range s.rows {
			for k, c := range row {
				add(c.key, entry{int32(e), int32(k)})
			}
		}
	})
	for pass := range int(P.Seeds) {
		s.total()
		if err := s.sweep(ctx, 1, func(f int, sp []spread) { s.normalize(f, sp, tgtPlaces) }); err != nil {
			return err
		}
		visit := s.recount
		if pass == int(P.Seeds)-1 {
			visit = s.propose
		}
		if err := s.sweep(ctx, 0, visit); err != nil {
			return err
		}
		t.step()
	}
	return nil
}

// sweep calls visit for each stem of a side.
func (s *seeder) sweep(ctx context.Context, side int, visit func(stem int, sp []spread)) error {
	return par.For(ctx, len(s.spreads), len(s.sides[side].trust), 2, func(worker, lo, hi int) {
		for stem := lo; stem < hi; stem++ {
			visit(stem, s.spreads[worker])
		}
	})
}

func (s *seeder) targets(at place) []emitted {
	return s.tgtKeys[s.starts[1][at.pair()]:s.starts[1][at.pair()+1]]
}

func (s *seeder) sources(at place) []int32 {
	return s.srcKeys[s.starts[0][at.pair()]:s.starts[0][at.pair()+1]]
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// meet makes the row of source stem e, with every link equally likely.
func (s *seeder) meet(e int, sp []spread) {
	var row []slot
	for _, w := range s.sides[0].members.of(e) {
		for _, at := range s.places.of(int(w)) {
			targets := s.targets(at)
			q := 1 / ((1 + P.SeedNull) * sqrt(float32(len(targets)*len(s.sources(at)))))
			for _, f := range targets {
				if sp[f.stem].sum == 0 {
					row = append(row, slot{key: f.stem})
				}
				sp[f.stem].sum += q
			}
		}
	}
	for k := range row {
		row[k].count, sp[row[k].key].sum = sp[row[k].key].sum, 0
	}
	s.rows[e] = slices.Clone(row)
}

// total sums the counts of each stem, and then favours stems that are spelt alike.
func (s *seeder) total() {
	src, tgt := &s.sides[0], &s.sides[1]
	clear(tgt.trust)
	for e, row := range s.rows {
		sum := float32(0)
		for k, c := range row {
			sum += c.count
			tgt.trust[c.key] += c.count
			if src.folded[e] == tgt.folded[c.key] {
				row[k].count += P.SeedSame
			}
		}
		src.trust[e] = 1 / (sum + P.SeedAlpha)
	}
	for f, sum := range tgt.trust {
		tgt.trust[f] = 1 / (sum + P.SeedAlpha)
	}
}

// weight returns how much likelier than chance stem x of a side is, given stem y
// of the other and their count.
func (s *seeder) weight(side int, x, y int32, count float32) float32 {
	return (count*s.sides[side].rarity[x] + P.SeedAlpha) * s.sides[1-side].trust[y]
}

// normalize sets the norm of each token of target stem f.
func (s *seeder) normalize(f int, sp []spread, places groups[place]) {
	for _, c := range s.columns.of(f) {
		sp[c.row].weight = s.weight(1, int32(f), c.row, s.rows[c.row][c.index].count)
	}
	for _, w := range s.sides[1].members.of(f) {
		for _, at := range places.of(int(w)) {
			sources := s.sources(at)
			sum := P.SeedNull * float32(len(sources))
			for _, e := range sources {
				sum += sp[e].weight
			}
			s.targets(at)[at.pos()].norm = 1 / sqrt(sum)
		}
	}
}

// origins returns the weight of all origins of the source stem in hand.
func origins(targets []emitted, sp []spread) float32 {
	sum := P.SeedNull * float32(len(targets))
	for _, f := range targets {
		sum += sp[f.stem].weight
	}
	return sum
}

// recount replaces the counts of source stem e.
func (s *seeder) recount(e int, sp []spread) {
	row := s.rows[e]
	for _, c := range row {
		sp[c.key] = spread{weight: s.weight(0, int32(e), c.key, c.count)}
	}
	for _, w := range s.sides[0].members.of(e) {
		for _, at := range s.places.of(int(w)) {
			targets := s.targets(at)
			norm := 1 / sqrt(origins(targets, sp))
			for _, f := range targets {
				sp[f.stem].sum += norm * f.norm
			}
		}
	}
	for k, c := range row {
		row[k].count = sp[c.key].sum * sqrt(sp[c.key].weight*s.weight(1, c.key, int32(e), c.count))
	}
}

// propose sets the links and the mask of each token of source stem e.
func (s *seeder) propose(e int, sp []spread) {
	for _, c := range s.rows[e] {
		sp[c.key] = spread{s.weight(0, int32(e), c.key, c.count), s.weight(1, c.key, int32(e), c.count)}
	}
	for _, w := range s.sides[0].members.of(e) {
		for _, at := range s.places.of(int(w)) {
			targets := s.targets(at)
			norm, least := 1/origins(targets, sp), 2*s.keep*min(1, 40/float32(len(targets)))
			live := s.maskOf(at.pair())[at.pos()*rowBytes(len(targets)):]
			links := &s.linksOf(at.pair())[at.pos()]
			for j, f := range targets {
				p1, p2 := sp[f.stem].weight*norm, sp[f.stem].sum*f.norm*f.norm
				if p1+p2 > least {
					live.set(j)
					if q := p1 * p2; q > P.SeedQ*P.SeedQ {
						links.add(j, sqrt(q))
					}
				}
			}
		}
	}
}
