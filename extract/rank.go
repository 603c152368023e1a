package extract

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrasekey"
)

// defaultTop is the number of translations that Melamed (1995) keeps for a word.
const defaultTop = 7

// A candidate is a possible translation of the source word at hand.
type candidate struct {
	tgt         int32
	count       int64
	score, prob float64
}

// A ranking gathers the best translations of each source word. Calls for
// different words may run at the same time.
type ranking struct {
	src, tgt           *vocabulary
	srcOK, tgtOK       []bool   // whether a word belongs in a lexicon
	srcLatin, tgtLatin []string // for comparing spellings
	top                int
	rows               [][]Entry
}

// newRanking takes top as the Top fields give it.
func newRanking(src, tgt *vocabulary, top int) *ranking {
	if top < 0 {
		top = math.MaxInt
	}
	r := &ranking{src: src, tgt: tgt, top: cmp.Or(top, defaultTop), rows: make([][]Entry, len(src.words))}
	par.Both(func() { r.srcOK, r.srcLatin = src.describe() }, func() { r.tgtOK, r.tgtLatin = tgt.describe() })
	return r
}

// describe returns for each word whether it is more than punctuation, and its
// spelling in plain Latin letters.
func (v *vocabulary) describe() (lexical []bool, latin []string) {
	lexical, latin = make([]bool, len(v.words)), make([]string, len(v.words))
	for i, w := range v.words {
		lexical[i], latin[i] = phrasekey.IsLexical(w.key), cognate.Latin(w.key)
	}
	return lexical, latin
}

// likeness compares the spellings of two words, from 0 to 1.
func (r *ranking) likeness(s, t int32) float64 {
	const maxBytes = 200 // Anything longer is no word, and slow to compare.
	a, b := r.srcLatin[s], r.tgtLatin[t]
	return cognate.LCSR(a[:min(len(a), maxBytes)], b[:min(len(b), maxBytes)])
}

// compare puts the better translation of s first. It never looks at the numbers
// of words, which depend on the order of merging.
func (r *ranking) compare(s int32, a, b candidate) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	x, y := &r.tgt.words[a.tgt], &r.tgt.words[b.tgt]
	if c := cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(x.freq, y.freq)); c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(r.likeness(s, b.tgt), r.likeness(s, a.tgt)), strings.Compare(x.key, y.key))
}

// prune returns the best of the candidates of s, in order.
func (r *ranking) prune(s int32, candidates []candidate) []candidate {
	slices.SortFunc(candidates, func(a, b candidate) int { return r.compare(s, a, b) })
	return candidates[:min(len(candidates), r.top)]
}

// set makes entries of the candidates of s, which are in order.
func (r *ranking) set(s int32, candidates []candidate) {
	src := r.src.words[s].spelling()
	r.rows[s] = make([]Entry, len(candidates))
	for i, c := range candidates {
		r.rows[s][i] = Entry{
			Src: src, Tgt: r.tgt.words[c.tgt].spelling(),
			Score: c.score, Prob: c.prob, Count: int(min(c.count, math.MaxInt)),
		}
	}
}

// table returns the entries, with the commonest source word first.
func (r *ranking) table() *Table {
	type source struct {
		id          int
		occurrences int64
	}
	var order []source
	n := 0
	for s, row := range r.rows {
		if n += len(row); len(row) > 0 {
			order = append(order, source{s, r.src.words[s].occurrences()})
		}
	}
	slices.SortFunc(order, func(a, b source) int {
		if a.occurrences != b.occurrences {
			return cmp.Compare(b.occurrences, a.occurrences)
		}
		return strings.Compare(r.src.words[a.id].key, r.src.words[b.id].key)
	})
	entries := make([]Entry, 0, n)
	for _, s := range order {
		entries = append(entries, r.rows[s.id]...)
	}
	return NewTable(entries)
}
