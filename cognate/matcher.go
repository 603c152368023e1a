package cognate

import (
	"cmp"
	"context"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/bitext/bitext/internal/par"
)

// A Matcher decides which words are cognates: those that are alike by [LCSR]
// once they are in one alphabet and folded. Its zero value works.
type Matcher struct {
	MinScore  float64 // the least LCSR; 0 means 0.58
	MinLength int     // the fewest letters of either word, after rewriting; 0 means 4
	// Transliterator, if not nil, rewrites words before [Latin] does.
	Transliterator *Transliterator
	// Stop, if not nil, lists words that are never cognates.
	Stop *StopList
}

// A StopList holds false friends, such as "actual" and "actuel". It is safe for
// concurrent use.
type StopList struct{ pairs map[[2]string]bool }

// NewStopList returns a list of pairs of a source and a target word, in any
// letter case. A pair with one empty side stops the other side's word whatever
// it is compared with.
func NewStopList(pairs ...[2]string) *StopList {
	l := &StopList{make(map[[2]string]bool, len(pairs))}
	for _, p := range pairs {
		l.pairs[[2]string{FoldCase(p[0]), FoldCase(p[1])}] = true
	}
	return l
}

func (l *StopList) stops(src, tgt string) bool {
	if l == nil {
		return false
	}
	src, tgt = FoldCase(src), FoldCase(tgt)
	return l.pairs[[2]string{src, tgt}] || l.pairs[[2]string{src, ""}] || l.pairs[[2]string{"", tgt}]
}

// Match reports whether a source word and a target word are cognates.
func (m Matcher) Match(src, tgt string) bool {
	a, b := m.word(src), m.word(tgt)
	return a.length > 0 && b.length > 0 && LCS(a.key, b.key) >= m.need(max(a.length, b.length)) && !m.Stop.stops(src, tgt)
}

// A word is ready for comparison. Its length is 0 if it is too short.
type word struct {
	key     string
	length  int
	letters uint64 // a bit for each letter, and one for its second occurrence
}

func (m Matcher) word(s string) word {
	if m.Transliterator != nil {
		s = m.Transliterator.Rewrite(s)
	}
	w := word{key: Latin(s)}
	if w.length = utf8.RuneCountInString(w.key); w.length < cmp.Or(m.MinLength, 4) {
		return word{}
	}
	for _, r := range w.key {
		bit := uint64(1) << (r & 31)
		w.letters |= bit | (w.letters&bit)<<32
	}
	return w
}

// need returns the shortest common subsequence that makes cognates of two words
// of which the longer has n letters.
func (m Matcher) need(n int) int {
	score := cmp.Or(m.MinScore, 0.58)
	if !(score <= 1) {
		return n + 1
	}
	return max(int(math.Ceil(max(score, 0)*float64(n)-1e-9)), 1)
}

// A Pair is two cognates, by their indices in the lists given to [Matcher.Pairs].
type Pair struct {
	Src, Tgt int
	Score    float64 // their LCSR
}

// Pairs returns every pair of words that [Matcher.Match] accepts, ordered by
// source and then by target. It compares only the words that share a short
// subsequence near their start, as all cognates must. The higher MinScore is,
// the fewer those are.
func (m Matcher) Pairs(ctx context.Context, src, tgt []string) ([]Pair, error) {
	index, err := newIndex(ctx, m, tgt)
	if err != nil {
		return nil, err
	}
	const chunk = 128
	found := make([][]Pair, (len(src)+chunk-1)/chunk)
	searchers := make([]searcher, par.Workers())
	err = par.For(ctx, len(searchers), len(src), chunk, func(worker, lo, hi int) {
		var pairs []Pair
		for i := lo; i < hi; i++ {
			pairs = searchers[worker].appendPairs(pairs, index, i, m.word(src[i]))
		}
		found[lo/chunk] = slices.DeleteFunc(pairs, func(p Pair) bool { return m.Stop.stops(src[p.Src], tgt[p.Tgt]) })
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(found...), nil
}
