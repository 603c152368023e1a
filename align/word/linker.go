package word

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/cooc"
	"github.com/bitext/bitext/internal/par"
)

// A piece is a word or phrase at a place in a sentence.
type piece struct {
	item       int32 // see inventory
	start, end int16 // tokens
}

func (p piece) len() int { return int(p.end - p.start) }

// A match joins two pieces of a pair.
type match struct {
	src, tgt piece
	score    float32
}

// An itemPair is a source item and a target item.
type itemPair struct{ src, tgt int32 }

func (m match) items() itemPair { return itemPair{m.src.item, m.tgt.item} }

// A linker holds the state of the aligners that link greedily: the matches made
// so far, whose tokens are no longer free.
type linker struct {
	b       *corpus.Bitext
	sides   [2]*inventory
	matches [][]match // by pair
}

func newLinker(b *corpus.Bitext) *linker {
	return &linker{b, [2]*inventory{newInventory(b.Src()), newInventory(b.Tgt())}, make([][]match, b.Len())}
}

// A bench is one pair, laid out for a worker.
type bench struct {
	pair   int
	words  [2][]corpus.WordID
	taken  [2][]bool
	free   [2][]piece
	offers []match
}

// lay puts a pair on the bench.
func (l *linker) lay(w *bench, pair int) {
	w.pair, w.offers = pair, w.offers[:0]
	w.words[0], w.words[1] = words(l.b, pair)
	for side, words := range w.words {
		w.taken[side] = append(w.taken[side][:0], make([]bool, len(words))...)
	}
	for _, m := range l.matches[pair] {
		w.take(m)
	}
	for side, inv := range l.sides {
		w.free[side] = slices.DeleteFunc(inv.pieces(w.free[side][:0], w.words[side]), func(p piece) bool { return !w.isFree(side, p) })
	}
}

func (w *bench) isFree(side int, p piece) bool {
	return !slices.Contains(w.taken[side][p.start:p.end], true)
}

func (w *bench) take(m match) {
	for side, p := range [2]piece{m.src, m.tgt} {
		for i := p.start; i < p.end; i++ {
			w.taken[side][i] = true
		}
	}
}

// distance returns how many tokens tgt is from where the diagonal puts src.
func (w *bench) distance(src, tgt piece) float64 {
	expected := float64(src.start+src.end) * float64(len(w.words[1])) / float64(len(w.words[0]))
	return math.Abs(float64(tgt.start+tgt.end)-expected) / 2
}

// offerAll offers the free pieces to each other, at the scores that score gives.
func (w *bench) offerAll(score func(src, tgt piece) (float64, bool)) {
	for _, src := range w.free[0] {
		for _, tgt := range w.free[1] {
			if s, ok := score(src, tgt); ok {
				w.offers = append(w.offers, match{src, tgt, float32(s)})
			}
		}
	}
}

// compete appends to matches the best offer, then the best of those whose tokens
// are still free, and so on. Of equals the longer wins, and then the one nearer
// the diagonal.
func (w *bench) compete(matches []match) []match {
	slices.SortFunc(w.offers, func(a, b match) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Or(
			cmp.Compare(b.src.len()+b.tgt.len(), a.src.len()+a.tgt.len()),
			cmp.Compare(w.distance(a.src, a.tgt), w.distance(b.src, b.tgt)),
			cmp.Compare(a.src.start, b.src.start), cmp.Compare(a.tgt.start, b.tgt.start))
	})
	for _, m := range w.offers {
		if w.isFree(0, m.src) && w.isFree(1, m.tgt) {
			w.take(m)
			matches = append(matches, m)
		}
	}
	return matches
}

// each calls f on every pair that can be aligned, from every core.
func (l *linker) each(ctx context.Context, f func(w *bench)) error {
	benches := make([]*bench, par.Workers())
	for k := range benches {
		benches[k] = new(bench)
	}
	return par.For(ctx, len(benches), l.b.Len(), 16, func(worker, lo, hi int) {
		w := benches[worker]
		for pair := lo; pair < hi && ctx.Err() == nil; pair++ {
			if l.lay(w, pair); len(w.words[0]) > 0 {
				f(w)
			}
		}
	})
}

// link lets the offers that offer makes in each pair compete, and reports
// whether any was taken.
func (l *linker) link(ctx context.Context, offer func(w *bench)) (bool, error) {
	before := l.numMatches()
	err := l.each(ctx, func(w *bench) {
		offer(w)
		l.matches[w.pair] = w.compete(l.matches[w.pair])
	})
	return l.numMatches() > before, err
}

func (l *linker) numMatches() (n int) {
	for _, matches := range l.matches {
		n += len(matches)
	}
	return n
}

// reset undoes all matches.
func (l *linker) reset() {
	for pair, matches := range l.matches {
		l.matches[pair] = matches[:0]
	}
}

// freeSets indexes the free items that keep accepts, in each pair.
func (l *linker) freeSets(ctx context.Context, keep func(w *bench, side int, p piece) bool) (sets [2]*cooc.Sets) {
	index := func(side int) {
		var w bench
		var items []int32
		sets[side] = cooc.NewSets(l.b.Len(), l.sides[side].len(), func(pair int) []int32 {
			if ctx.Err() != nil {
				return nil
			}
			l.lay(&w, pair)
			items = items[:0]
			for _, p := range w.free[side] {
				if keep == nil || keep(&w, side, p) {
					items = append(items, p.item)
				}
			}
			return items
		})
	}
	par.Both(func() { index(0) }, func() { index(1) })
	return sets
}

// links returns the matches as links, from each token of a piece to each of its partner's.
func (l *linker) links() [][]corpus.Link {
	all := make([][]corpus.Link, len(l.matches))
	for pair, matches := range l.matches {
		links := slices.Grow([]corpus.Link(nil), len(matches))
		for _, m := range matches {
			for i := m.src.start; i < m.src.end; i++ {
				for j := m.tgt.start; j < m.tgt.end; j++ {
					links = append(links, corpus.Link{Src: int(i), Tgt: int(j)})
				}
			}
		}
		all[pair] = tidy(links)
	}
	return all
}

// A tally is how often two items were matched, and their best score.
type tally struct {
	itemPair
	count int
	score float32
}

// tallies sums up lists of matches, in order of first appearance.
func tallies(lists ...[][]match) []tally {
	var all []tally
	index := map[itemPair]int{}
	for _, matches := range slices.Concat(lists...) {
		for _, m := range matches {
			k, ok := index[m.items()]
			if !ok {
				k = len(all)
				index[m.items()], all = k, append(all, tally{m.items(), 0, m.score})
			}
			all[k].count++
			all[k].score = max(all[k].score, m.score)
		}
	}
	return all
}

// lexicon returns the matched items, ranked by how often they are matched.
func (l *linker) lexicon() *extract.Table {
	all := tallies(l.matches)
	totals := make([]int, l.sides[0].len())
	for _, t := range all {
		totals[t.src] += t.count
	}
	entries := make([]extract.Entry, len(all))
	for k, t := range all {
		entries[k] = extract.Entry{
			Src: l.sides[0].text(t.src), Tgt: l.sides[1].text(t.tgt),
			Score: float64(t.count), Prob: float64(t.count) / float64(totals[t.src]), Count: t.count,
		}
	}
	return extract.NewTable(entries)
}

// steps returns a function that reports one more of total steps.
func steps(progress func(done, total int), total int) func() {
	done := 0
	return func() {
		if done++; progress != nil {
			progress(done, total)
		}
	}
}
