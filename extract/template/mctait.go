package template

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrase"
)

// McTaitTrujillo is the [Learner] of McTait and Trujillo (1999).
//
// A source and a target collocation, whose words need not be adjacent, translate
// each other if they occur in the same two or more pairs. So do the remainders of
// those pairs. [McTaitTrujillo.Patterns] lists both kinds. Learn makes a template
// of a collocation if it can tell which gap is which: by word links, or without
// them by the spelling of all the gaps but one.
//
// Its candidates are what similar pairs have in common, found as for
// [CicekliGuvenir], with up to four gaps a side. Each is then looked up in the
// whole corpus, or in an even sample of its places if its words are frequent.
type McTaitTrujillo struct {
	// MinShare is the least share of the pairs with either collocation that also
	// hold the other. The default is 0.9; the paper's is 1.
	MinShare float64
	// MaxWords is the most tokens in a gap. The default is 8.
	MaxWords int
	// Neighbors, MinCount and Progress are as for [CicekliGuvenir].
	Neighbors int
	MinCount  int
	Progress  func(done, total int)
}

// Learn implements [Learner].
func (l McTaitTrujillo) Learn(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link) ([]Template, error) {
	e, err := newExampleSet(ctx, b, links)
	if err != nil {
		return nil, err
	}
	const cognates = 0.58
	alike := func(f filling) bool {
		return cognate.LCSR(cognate.Latin(e.folded(f, source)), cognate.Latin(e.folded(f, target))) >= cognates
	}
	tied := func(a, b filling) bool { return alike(a) || alike(b) }
	matches, err := l.collocations(ctx, e, func(m *match) bool {
		if !e.slotted(m) {
			return false
		}
		_, ok := e.assign(m, tied)
		return ok
	})
	if err != nil {
		return nil, err
	}
	var cuts []cut
	for i := 0; i < len(matches) && (i%1024 != 0 || ctx.Err() == nil); i++ {
		to, _ := e.assign(&matches[i], tied) // It succeeded above.
		cuts, _ = e.appendCuts(cuts, &matches[i], to)
	}
	return e.templatesOf(ctx, cuts, l.MinCount)
}

// Patterns returns the pairs of collocations and of remainders, by falling
// Count. "…" stands between the parts of one that is discontinuous, as in
// "gave … up" for "abandonó".
func (l McTaitTrujillo) Patterns(ctx context.Context, b *corpus.Bitext) ([]extract.Entry, error) {
	e, err := newExampleSet(ctx, b, nil)
	if err != nil {
		return nil, err
	}
	matches, err := l.collocations(ctx, e, func(*match) bool { return true })
	if err != nil {
		return nil, err
	}
	type half struct{ match, k int32 }
	halves := make([]half, 0, 2*len(matches))
	for i := range int32(len(matches)) {
		halves = append(halves, half{i, 0}, half{i, 1})
	}
	slices.SortFunc(halves, func(a, b half) int {
		return int(cmp.Or(matches[a.match].pairs[a.k]-matches[b.match].pairs[b.k], a.match-b.match))
	})
	patterns, err := e.gather(ctx, len(halves), l.MinCount, func(int) {}, func(_, i int, found []sighting) []sighting {
		m, k := &matches[halves[i].match], int(halves[i].k)
		srcShared, srcRest := e.spell(m, k, source)
		tgtShared, tgtRest := e.spell(m, k, target)
		found = append(found, sighting{lexical(srcShared, tgtShared, ""), m.pairs[k]})
		if srcRest != "" && tgtRest != "" {
			found = append(found, sighting{lexical(srcRest, tgtRest, ""), m.pairs[k]})
		}
		return found
	})
	var entries []extract.Entry
	plain := strings.NewReplacer("{{", "{", "}}", "}")
	for _, p := range patterns {
		entries = append(entries, extract.Entry{Src: plain.Replace(p.Src), Tgt: plain.Replace(p.Tgt), Score: float64(p.Count), Count: p.Count})
	}
	return entries, err
}

// spell returns what one side of the k-th pair of m shares with the other pair,
// and the rest.
func (e *exampleSet) spell(m *match, k, s int) (shared, rest string) {
	text, spans := e.sides[s].Text(int(m.pairs[k])), e.sides[s].Spans(int(m.pairs[k]))
	var parts, others []string
	for _, r := range sharedRuns(nil, &m.gaps[s], k, len(spans)) {
		parts = append(parts, r.bytes(spans).Of(text))
	}
	for _, g := range m.gaps[s].all() {
		if g[k].len() > 0 {
			others = append(others, g[k].bytes(spans).Of(text))
		}
	}
	return strings.Join(parts, " … "), strings.Join(others, " … ")
}

// sharedRuns appends the runs around the gaps in the k-th sentence, of n tokens.
func sharedRuns(runs []run, gaps *gapList, k, n int) []run {
	var end uint8
	for _, g := range gaps.all() {
		if g[k].start > end {
			runs = append(runs, run{end, g[k].start})
		}
		end = g[k].end
	}
	if int(end) < n {
		runs = append(runs, run{end, uint8(n)})
	}
	return runs
}

// collocations returns the wanted matches whose shared words occur in the same pairs.
func (l McTaitTrujillo) collocations(ctx context.Context, e *exampleSet, wanted func(*match) bool) ([]match, error) {
	var indices [2]*phrase.Index
	for s, side := range e.sides {
		var err error
		if indices[s], err = phrase.New(ctx, side.Side); err != nil {
			return nil, fmt.Errorf("template: %w", err)
		}
	}
	checkers := make([]checker, par.Workers())
	for i := range checkers {
		checkers[i] = checker{exampleSet: e, indices: indices, share: min(1, cmp.Or(max(l.MinShare, 0), 0.9)), known: map[uint64]bool{}}
	}
	return e.compareNeighbors(ctx, l.Neighbors, min(cmp.Or(max(l.MaxWords, 0), 8), MaxTokens), l.Progress, func(worker int, m *match) bool {
		return wanted(m) && checkers[worker].agree(m)
	})
}

// A checker looks up collocations in the corpus, and remembers the answers.
type checker struct {
	*exampleSet
	indices [2]*phrase.Index
	share   float64
	known   map[uint64]bool
	phrases [2][][]corpus.WordID // the parts of the collocation of each side
}

// agree reports whether the shared words of the sides of m occur in the same pairs.
func (c *checker) agree(m *match) bool {
	var key uint64
	for s, side := range c.sides {
		var space [maxGaps + 1]run
		words := side.Words(int(m.pairs[0]))
		c.phrases[s], key = c.phrases[s][:0], phrase.Hash(key, nil)
		for _, r := range sharedRuns(space[:0], &m.gaps[s], 0, len(words)) {
			c.phrases[s], key = append(c.phrases[s], words[r.start:r.end]), phrase.Hash(key, words[r.start:r.end])
		}
	}
	agree, ok := c.known[key]
	if !ok {
		agree = c.implies(source, target) && c.implies(target, source)
		c.known[key] = agree
	}
	return agree
}

// implies reports whether the pairs with one side's collocation hold the other's.
func (c *checker) implies(from, to int) bool {
	const sampled, fewest = 256, 8
	var places []phrase.Pos
	for i, words := range c.phrases[from] {
		if at := c.indices[from].Find(words); i == 0 || len(at) < len(places) {
			places = at
		}
	}
	var with, without float64
	for i, n := 0, min(len(places), sampled); i < n; i++ {
		// The stride visits the sample in no order, as the places are sorted by what follows them.
		pair := c.indices[from].Segment(places[int64(i*1_000_003%n)*int64(len(places))/int64(n)])
		switch {
		case !holdsInOrder(c.sides[from].Words(pair), c.phrases[from]):
		case holdsInOrder(c.sides[to].Words(pair), c.phrases[to]):
			with++
		default:
			if without++; without >= fewest && with < c.share/2*(with+without) {
				return false
			}
		}
	}
	return with >= c.share*(with+without)
}

// holdsInOrder reports whether a sentence has the phrases, one after another.
func holdsInOrder(sentence []corpus.WordID, phrases [][]corpus.WordID) bool {
	for _, p := range phrases {
		for len(sentence) >= len(p) && (sentence[0] != p[0] || !slices.Equal(sentence[:len(p)], p)) {
			sentence = sentence[1:]
		}
		if len(sentence) < len(p) {
			return false
		}
		sentence = sentence[len(p):]
	}
	return true
}
