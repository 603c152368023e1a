package term

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/phrase"
)

// Champollion is the [Translator] of Smadja, McKeown and Hatzivassiloglou (1996).
// It needs no word links, but only translates terms that are frequent.
//
// It takes the target content words that are associated with the term, and grows sets of
// them one word at a time, whatever their order. The set with the highest Score
// wins, and the larger on a tie. A set is rigid if its words keep the same order
// and distances in 60% of the term's pairs that hold them; it is then given with
// the words that usually stand between them. Otherwise it is flexible: its Words
// are in their usual order and its Text has "…" between them.
//
// Unlike the paper, which has no bound, it grows only the best 30 sets of each size.
type Champollion struct {
	// Measure scores a set against the term. The default is extract.Dice.
	Measure extract.AssocMeasure
	// MinScore is the least score of a word or set. The default is 0.1, which suits Dice.
	MinScore float64
	// MinCount is the least number of pairs that a word shares with the term.
	// The default is 5.
	MinCount int
	// Progress, if not nil, is told how many terms are done.
	Progress func(done, total int)
}

const (
	champollionBeam = 30
	rigidShare      = 0.6
)

// A wordSet is target words, in order of their numbers, with the segments that
// hold them all.
type wordSet struct {
	words    []corpus.WordID
	segments []int32
	score    float64
}

// Translate implements [Translator].
func (m Champollion) Translate(ctx context.Context, c *Corpus, phrases []Phrase) ([]Term, error) {
	m.Measure, m.MinScore, m.MinCount = measureOr(m.Measure, extract.Dice), cmp.Or(m.MinScore, 0.1), cmp.Or(max(m.MinCount, 0), 5)
	return c.translateEach(ctx, phrases, m.Progress, func() func(query) []candidate {
		var near tally
		return func(q query) []candidate {
			pairs := c.src.segments(q.at)
			var all []candidate
			for _, set := range m.search(ctx, c, pairs, &near) {
				all = append(all, c.tgt.arrange(set, intersect(set.segments, pairs)))
			}
			return all
		}
	})
}

func measureOr(m extract.AssocMeasure, def extract.Measure) extract.AssocMeasure {
	if m == nil {
		return def
	}
	return m
}

// countWords counts in near how many of the given segments hold each word.
func (x *Index) countWords(near *tally, segments []int32) {
	near.reset(len(x.words))
	for _, s := range segments {
		for _, w := range x.side.Words(int(s)) {
			near.addOnce(int32(w), s)
		}
	}
}

// search returns the best set of each size, best first.
func (m Champollion) search(ctx context.Context, c *Corpus, pairs []int32, near *tally) []wordSet {
	keep := func(sets []wordSet, set wordSet, both int) []wordSet {
		table := extract.NewContingency(both, len(pairs), len(set.segments), c.bitext.Len())
		if set.score = m.Measure.Score(table); set.score >= m.MinScore && !avoids(table) {
			sets = append(sets, set)
		}
		return sets
	}
	var singles []wordSet
	c.tgt.countWords(near, pairs)
	for _, w := range near.items {
		if both := int(near.counts[w]); both >= m.MinCount && c.tgt.isContent(corpus.WordID(w)) {
			singles = keep(singles, wordSet{words: []corpus.WordID{corpus.WordID(w)}, segments: c.tgt.postings()[w]}, both)
		}
	}
	singles = bestSets(singles)
	var best []wordSet
	for sets := singles; len(sets) > 0 && len(best) < MaxWords && ctx.Err() == nil; {
		best = append(best, sets[0])
		var larger []wordSet
		seen := map[uint64]bool{}
		for _, set := range sets {
			for _, single := range singles {
				k, has := slices.BinarySearch(set.words, single.words[0])
				if has || ctx.Err() != nil {
					continue
				}
				words := slices.Insert(slices.Clone(set.words), k, single.words[0])
				if key := phrase.Hash(0, words); !seen[key] {
					seen[key] = true
					segments := intersect(set.segments, single.segments)
					larger = keep(larger, wordSet{words: words, segments: segments}, len(intersect(segments, pairs)))
				}
			}
		}
		sets = bestSets(larger)
	}
	slices.Reverse(best)
	return bestSets(best)
}

// avoids reports whether two items never meet, or meet less often than by chance.
func avoids(t extract.Contingency) bool {
	return t.Both == 0 || t.Both*t.Neither < t.SrcOnly*t.TgtOnly
}

func bestSets(sets []wordSet) []wordSet {
	slices.SortStableFunc(sets, func(a, b wordSet) int { return cmp.Compare(b.score, a.score) })
	return sets[:min(len(sets), champollionBeam)]
}

// intersect returns the numbers that are in both sorted lists.
func intersect(a, b []int32) []int32 {
	if len(a) > len(b) {
		a, b = b, a
	}
	var both []int32
	for _, n := range a {
		step := 1
		for step < len(b) && b[step-1] < n {
			step *= 2
		}
		k, found := slices.BinarySearch(b[:min(step, len(b))], n)
		if b = b[k:]; found {
			both = append(both, n)
		}
	}
	return both
}

// arrange puts a set in the order that it has in the given segments.
func (x *Index) arrange(set wordSet, segments []int32) candidate {
	var shapes, texts ballot
	shapes.reset()
	texts.reset()
	segments = sample(segments, 200)
	for _, s := range segments {
		text := tightest(x.side.Words(int(s)), set.words)
		shapes.add(masked(text, set.words), 0, 1)
		texts.add(text, 0, 1)
	}
	top := func(b *ballot) candidate {
		all := b.candidates(1)
		rankCandidates(all)
		return all[0]
	}
	shape, text, rigid := top(&shapes), top(&texts), rigidShare*float64(len(segments))
	switch {
	case text.score >= rigid:
		return candidate{words: text.words, score: set.score}
	case shape.score >= rigid:
		return candidate{words: shape.words, score: set.score}
	}
	order := slices.DeleteFunc(shape.words, func(w corpus.WordID) bool { return w == Gap })
	return candidate{words: order, score: set.score, loose: true}
}

// tightest returns the shortest part of a segment that holds all of a set.
func tightest(segment, set []corpus.WordID) []corpus.WordID {
	best, last := segment, slices.Repeat([]int{-1}, len(set))
	for k, w := range segment {
		if i := slices.Index(set, w); i >= 0 {
			last[i] = k
			if first := slices.Min(last); first >= 0 && k-first+1 < len(best) {
				best = segment[first : k+1]
			}
		}
	}
	return best
}

// masked returns text with a Gap for each token but the first of each word of a set.
func masked(text, set []corpus.WordID) []corpus.WordID {
	shape := slices.Repeat([]corpus.WordID{Gap}, len(text))
	for _, w := range set {
		shape[slices.Index(text, w)] = w
	}
	return shape
}

// loosePhrase describes a flexible set. Its Count is of the segments that hold it.
func (x *Index) loosePhrase(c candidate) Phrase {
	segments := x.postings()[c.words[0]]
	texts := make([]string, len(c.words))
	for i, w := range c.words {
		segments, texts[i] = intersect(segments, x.postings()[w]), x.side.Spelling(w)
	}
	return Phrase{Text: strings.Join(texts, " "+gapText+" "), Words: c.words, Count: len(segments), Score: c.score}
}
