package term

import (
	"cmp"
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrase"
)

// Termight is the [Translator] of Dagan and Church (1994). It needs word links.
// Each occurrence of a term votes for the text from the first to the last target
// word that is linked to it. A translation's Score is its number of votes.
//
// For the lists that Termight gave its reviewers, find terms with
// [NounSequences] and order them with [GroupByHead].
type Termight struct {
	// Progress, if not nil, is told how many terms are done.
	Progress func(done, total int)
}

// Translate implements [Translator].
func (m Termight) Translate(ctx context.Context, c *Corpus, phrases []Phrase) ([]Term, error) {
	if c.links == nil {
		return nil, ErrNoLinks
	}
	return c.translateEach(ctx, phrases, m.Progress, func() func(query) []candidate {
		var b ballot
		return func(q query) []candidate {
			b.reset()
			for _, p := range q.at {
				if words := c.linkedSpan(p, len(q.words)); len(words) > 0 {
					b.add(words, 0, 1)
				}
			}
			return b.candidates(1)
		}
	})
}

// linkedSpan returns the target words from the first to the last that is linked
// to the n source tokens from p on.
func (c *Corpus) linkedSpan(p phrase.Pos, n int) []corpus.WordID {
	pair, first := c.src.phrases.Locate(p)
	words := c.tgt.side.Words(pair)
	lo, hi := len(words), 0
	for _, l := range c.links[pair] {
		if l.Src >= first && l.Src < first+n {
			lo, hi = min(lo, l.Tgt), max(hi, l.Tgt+1)
		}
	}
	return words[min(lo, hi):hi]
}

// GroupByHead returns terms of x in Termight's order for review. Those that end
// in the same word, their head, form a group. Groups go by falling frequency of
// the head in x, and the terms of a group by their words from last to first, so
// that related terms are adjacent. Terms that do not occur form the last group.
func GroupByHead(x *Index, terms []Term) [][]Term {
	head := func(t Term) (word corpus.WordID, count int) {
		if len(t.Words) == 0 {
			return -1, 0
		}
		word = t.Words[len(t.Words)-1]
		return word, x.side.Count(word)
	}
	text := func(w corpus.WordID) string {
		if w == Gap {
			return gapText
		}
		return x.side.Word(w)
	}
	sorted := slices.Clone(terms)
	slices.SortStableFunc(sorted, func(a, b Term) int {
		_, countA := head(a)
		_, countB := head(b)
		order := countB - countA
		for i, j := len(a.Words)-1, len(b.Words)-1; order == 0 && i >= 0 && j >= 0; i, j = i-1, j-1 {
			order = cmp.Compare(text(a.Words[i]), text(b.Words[j]))
		}
		return cmp.Or(order, len(a.Words)-len(b.Words))
	})
	var groups [][]Term
	for len(sorted) > 0 {
		first, _ := head(sorted[0])
		n := slices.IndexFunc(sorted, func(t Term) bool { w, _ := head(t); return w != first })
		if n < 0 {
			n = len(sorted)
		}
		groups, sorted = append(groups, sorted[:n:n]), sorted[n:]
	}
	return groups
}
