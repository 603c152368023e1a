package term

import (
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrase"
)

// Without a Finder, a candidate term has at most so many tokens and letters.
const (
	maxChunkWords  = 10
	maxChunkLength = 48
)

// A chunker marks the candidate terms of a side, for the methods that pair terms
// with terms.
type chunker struct {
	*Index
	listed  map[uint64]bool // the results of a Finder, if there is one
	longest int
}

func (x *Index) chunker(ctx context.Context, f Finder) (chunker, error) {
	if f == nil {
		return chunker{Index: x, longest: maxChunkWords}, nil
	}
	phrases, err := f.Find(ctx, x)
	c := chunker{Index: x, listed: make(map[uint64]bool, len(phrases))}
	for _, p := range phrases {
		c.listed[phrase.Hash(0, p.Words)], c.longest = true, max(c.longest, len(p.Words))
	}
	return c, err
}

// guesses reports whether the chunker has neither a list nor tags to go by.
func (c chunker) guesses() bool { return c.listed == nil && c.classes == nil }

func (c chunker) accepts(p phrase.Pos, n int) bool {
	words := c.phrases.Words(p, n)
	switch {
	case c.listed != nil:
		return c.listed[phrase.Hash(0, words)]
	case c.classes != nil:
		return c.shaped(p, n) && c.nominal(p, n)
	}
	return c.free(p, n) && (n == 1 || c.length(words) <= maxChunkLength)
}

// each calls f with the first token and the words of every candidate in a segment.
func (c chunker) each(segment int, f func(token int, words []corpus.WordID)) {
	words, start := c.side.Words(segment), c.phrases.Start(segment)
	for k := range words {
		for n := 1; n <= min(c.longest, len(words)-k); n++ {
			if c.accepts(start+phrase.Pos(k), n) {
				f(k, words[k:k+n])
			}
		}
	}
}

// longestAt returns the number of tokens of the longest candidate that starts
// at p and has at most limit, or 0. A guess spans a function word only if it recurs.
func (c chunker) longestAt(p phrase.Pos, limit int) int {
	for n := min(c.longest, limit); n > 0; n-- {
		if c.accepts(p, n) && (!c.guesses() || !slices.Contains(c.roles[p:][:n], filler) || len(c.find(c.phrases.Words(p, n))) >= 2) {
			return n
		}
	}
	return 0
}

// fits reports whether a candidate may translate a term. Guesses include every
// part of a phrase, so they must also be about as long as the term.
func (c *Corpus) fits(tgt chunker, term, cand []corpus.WordID) bool {
	if !tgt.guesses() {
		return true
	}
	ratio := (c.tgt.length(cand) + 3) / (c.ratio*c.src.length(term) + 3)
	return ratio > 0.6 && ratio < 1.7
}

// A segmentCounter counts the segments that hold a phrase, and remembers the
// counts that took long.
type segmentCounter struct {
	*Index
	known map[uint64]int
}

func (s *segmentCounter) count(words []corpus.WordID) int {
	if len(words) == 1 {
		return len(s.postings()[words[0]])
	}
	key := phrase.Hash(0, words)
	n, ok := s.known[key]
	if !ok {
		if n = len(s.segments(s.sorted(words))); n > 8 {
			if s.known == nil {
				s.known = map[uint64]int{}
			}
			s.known[key] = n
		}
	}
	return n
}
