package word

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/hmm"
)

// Linkoping is the Linköping Word Aligner (Ahrenberg, Andersson and Merkel 1998,
// "A Simple Hybrid Aligner for Generating Lexical Correspondences in Parallel
// Texts"). Each round gives every source word or phrase its most strongly
// associated translation, links their instances, best first, and removes them.
// It favours precision, and leaves words seen under three times unlinked.
//
// Its seven options are function words, phrases and suffixes, which come from
// Src and Tgt, and Window, Unweighted, Iterations and CountRepeats.
type Linkoping struct {
	// Src and Tgt describe the languages. Function words are linked after all
	// others, and only within their category. When two words are accepted, so are
	// their other forms by Suffixes, however rare.
	Src, Tgt Resources
	// MinPhraseCount, if positive, makes a candidate of each phrase of up to four
	// words that occurs so often.
	MinPhraseCount int
	// Window is how many tokens a translation may be from the source word's
	// relative position; 0 means 12, and a negative number any.
	Window int
	// Unweighted counts all meetings inside the window alike. Otherwise their
	// weight falls from 1 at its centre to 0 just outside it.
	Unweighted bool
	// Iterations is the number of rounds; 0 means 6.
	Iterations int
	// CountRepeats counts every copy of a repeated pair, and not just the first.
	CountRepeats bool
	// Measure scores the candidates; nil means [extract.TScore]. It is called
	// concurrently.
	Measure extract.AssocMeasure
	// MinScore is the least score of a translation; 0 means 1.3 if Measure is nil,
	// and otherwise no limit.
	MinScore float64
	// MinCount is the least number of pairs that a word shares with its
	// translation; 0 means 3.
	MinCount int
	// Progress, if not nil, is told of the work done.
	Progress func(done, total int)
}

// Align implements [Aligner]. Each token of a phrase is linked to each token of
// its translation; [Units] groups them again.
func (a Linkoping) Align(ctx context.Context, b *corpus.Bitext) ([][]corpus.Link, error) {
	r, err := a.run(ctx, b)
	if err != nil {
		return nil, err
	}
	return r.links(), nil
}

// Extract returns the words and phrases that Align links. An entry's Count and
// Score are the number of times that it is linked.
func (a Linkoping) Extract(ctx context.Context, b *corpus.Bitext) (*extract.Table, error) {
	r, err := a.run(ctx, b)
	if err != nil {
		return nil, err
	}
	return r.lexicon(), nil
}

type linkopingRun struct {
	Linkoping
	*linker
	counted  []bool // by pair
	pairs    int    // the number of those
	variants [2]map[int32][]int32
}

func (a Linkoping) run(ctx context.Context, b *corpus.Bitext) (*linkopingRun, error) {
	a.Window, a.Iterations, a.MinCount = cmp.Or(a.Window, 12), positive(a.Iterations, 6), positive(a.MinCount, 3)
	r := &linkopingRun{Linkoping: a, linker: newLinker(b), counted: make([]bool, b.Len())}
	for pair, first := range hmm.FirstCopies(b) {
		if r.counted[pair] = a.CountRepeats || int(first) == pair; r.counted[pair] {
			r.pairs++
		}
	}
	for side, resources := range [2]Resources{a.Src, a.Tgt} {
		if err := r.sides[side].prepare(ctx, resources, a.MinPhraseCount); err != nil {
			return nil, err
		}
		r.variants[side] = variants(r.sides[side].side, resources.Suffixes)
	}
	step := steps(a.Progress, 2*a.Iterations)
	for _, function := range []bool{false, true} {
		more := true
		for range a.Iterations {
			if more {
				var err error
				if more, err = r.round(ctx, function); err != nil {
					return nil, err
				}
			}
			step()
		}
	}
	return r, nil
}

// round links content words and phrases, or function words, and reports whether
// it found any.
func (r *linkopingRun) round(ctx context.Context, function bool) (bool, error) {
	sets := r.freeSets(ctx, func(w *bench, side int, p piece) bool {
		return r.counted[w.pair] && (r.sides[side].categoryOf(p.item) != "") == function
	})
	s := newScorer(sets, r.pairs, r.Measure, r.MinScore, extract.TScore, 1.3)
	table, err := s.table(ctx, r.MinCount, func(src, tgt int32) bool { return r.sides[0].categoryOf(src) == r.sides[1].categoryOf(tgt) })
	if err != nil {
		return false, err
	}
	counts, err := r.weigh(ctx, table)
	if err != nil {
		return false, err
	}
	best := r.accept(s, table, counts)
	return r.link(ctx, func(w *bench) {
		best.offer(w, func(src, tgt piece) bool { return r.weight(w, src, tgt) > 0 })
	})
}

// weight returns how much a meeting of two pieces counts.
func (r *linkopingRun) weight(w *bench, src, tgt piece) float64 {
	switch d := w.distance(src, tgt); {
	case r.Window > 0 && d > float64(r.Window):
		return 0
	case r.Window > 0 && !r.Unweighted:
		return 1 - d/(float64(r.Window)+1)
	}
	return 1
}

// weightUnit is a weight of 1 in fixed point, in which sums do not depend on
// their order.
const weightUnit = 1 << 16

// weigh counts the cells of the table again: each pair adds the weight of the
// closest meeting of the two items.
func (r *linkopingRun) weigh(ctx context.Context, table *scores) ([]atomic.Int64, error) {
	counts := make([]atomic.Int64, len(table.Cells))
	return counts, r.each(ctx, func(w *bench) {
		if !r.counted[w.pair] {
			return
		}
		w.offerAll(func(src, tgt piece) (float64, bool) {
			if len(table.Row(src.item)) == 0 {
				return 0, false
			}
			weight := r.weight(w, src, tgt)
			return weight, weight > 0 && table.Index(src.item, tgt.item) >= 0
		})
		slices.SortFunc(w.offers, func(a, b match) int {
			return cmp.Or(cmp.Compare(a.src.item, b.src.item), cmp.Compare(a.tgt.item, b.tgt.item), cmp.Compare(b.score, a.score))
		})
		for k, m := range w.offers {
			if k == 0 || m.items() != w.offers[k-1].items() {
				counts[table.Index(m.src.item, m.tgt.item)].Add(int64(m.score * weightUnit))
			}
		}
	})
}

// accept returns the best translation of each source item, and their variants.
func (r *linkopingRun) accept(s scorer, table *scores, counts []atomic.Int64) accepted {
	all := make(accepted, r.sides[0].len())
	for src := range int32(len(all)) {
		best := translation{item: -1}
		for k := table.Starts[src]; k < table.Starts[src+1]; k++ {
			item := table.Cells[k].Item
			score, ok := s.score(src, item, float64(counts[k].Load())/weightUnit)
			// Phrases come after their words, so the longer wins a tie.
			if ok && (best.item < 0 || float32(score) >= best.score) {
				best = translation{item, float32(score)}
			}
		}
		if best.item < 0 {
			continue
		}
		for _, from := range append([]int32{src}, r.variants[0][src]...) {
			for _, to := range append([]int32{best.item}, r.variants[1][best.item]...) {
				all[from] = append(all[from], translation{to, best.score})
			}
		}
	}
	return all
}

// variants returns, for each word of a side, the others that differ from it only
// by endings of one set, after a stem of three letters or more.
func variants(side *corpus.Side, suffixes [][]string) map[int32][]int32 {
	found := map[int32][]int32{}
	for _, set := range suffixes {
		for _, ending := range set {
			ending = cognate.FoldCase(ending)
			for w := range int32(side.NumWords()) {
				stem, ok := strings.CutSuffix(side.Word(corpus.WordID(w)), ending)
				if !ok || utf8.RuneCountInString(stem) < 3 {
					continue
				}
				for _, other := range set {
					if v, ok := side.ID(stem + other); ok && int32(v) != w && !slices.Contains(found[w], int32(v)) {
						found[w] = append(found[w], int32(v))
					}
				}
			}
		}
	}
	return found
}
