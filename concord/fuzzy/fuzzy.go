// Package fuzzy finds the stored sentences that are nearest to a new one, as a
// translation memory does. Use it to propose translations; to look up a phrase,
// use package concord, whose index this package reads.
//
// The measure is the edit distance in tokens, ignoring case but not accents. The
// matches are exactly those that comparing with every pair would give. They are
// found by counting shared words for 64 pairs at a time, which bounds the
// distance (Koehn and Senellart 2010), and by measuring the few pairs that are
// left with Myers's (1999) bit-vector algorithm.
package fuzzy

import (
	"cmp"
	"context"
	"fmt"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/concord/internal/store"
	"github.com/bitext/bitext/corpus"
)

// maxTokens is the length of the longest text that can be matched.
const maxTokens = 10_000

// A Matcher finds fuzzy matches. The zero value gives the best 5 of at least 70%
// on the source side.
type Matcher struct {
	// MinPercent is the lowest [Match.Percent] that is returned. Zero means 70,
	// and a negative number no threshold.
	MinPercent int
	// Top is the most matches that are returned. Zero means 5, and a negative
	// number no limit.
	Top int
	// Side is the side that the text is compared with.
	Side concord.Side
	// Numbers makes all numbers count as equal, and puts those of the text into
	// [Match.Proposal].
	Numbers bool
}

// A Match is a stored pair that is near a text.
type Match struct {
	Number int // of the pair, from 0
	Pair   corpus.Pair
	// Distance is the fewest tokens to insert, delete or replace.
	Distance int
	// Percent is 100 × (1 − Distance ÷ the longer length), rounded down.
	Percent int
	// Edits is the differences, in order. Neighbouring tokens make one edit.
	Edits []Edit
	// Proposal is the other side of Pair, with any numbers replaced.
	Proposal string
}

// An Edit is a difference between the stored segment and the text.
type Edit struct {
	Op Op
	// Old is a place in the stored segment, and New one in the text. Where a side
	// has no tokens, its span is empty and follows the token before.
	Old, New corpus.Span
}

// An Op is a kind of [Edit].
type Op uint8

// The kinds of edit. With [Matcher.Numbers], a changed number that cannot be
// found in the translation is still a Replace, though it adds no distance, as
// the translator has to see to it.
const (
	Replace  Op = iota // the text has other tokens
	Insert             // the text has more tokens
	Delete             // the text lacks tokens
	Renumber           // the text has another number, which is in the proposal too
)

// String returns the name of the operation in small letters.
func (op Op) String() string {
	if op > Renumber {
		return fmt.Sprintf("Op(%d)", uint8(op))
	}
	return [...]string{"replace", "insert", "delete", "renumber"}[op]
}

// Match returns the pairs of ix that are nearest to text: by falling similarity
// before it is rounded, and then in the order of the index. A text with no tokens
// has no matches, and one of more than 10,000 is corpus.ErrTooLarge.
func (m Matcher) Match(ctx context.Context, ix *concord.Index, text string) ([]Match, error) {
	if m.MinPercent > 100 || m.Side > concord.Tgt {
		return nil, fmt.Errorf("fuzzy: MinPercent is %d and Side %d, but they go up to 100 and %d", m.MinPercent, m.Side, concord.Tgt)
	}
	v := (*store.Store)(ix).View()
	q, err := newQuery(&v.Sides[m.Side], &v.Sides[m.Side.Other()], text, m.Numbers)
	if err != nil || len(q.spans) == 0 {
		return nil, err
	}
	defer q.release()
	nearest, err := q.search(ctx, max(0, cmp.Or(m.MinPercent, 70)), cmp.Or(m.Top, 5))
	if err != nil {
		return nil, err
	}
	var matches []Match
	for _, c := range nearest {
		match := Match{Number: c.pair, Pair: v.Pair(c.pair), Distance: c.longer - c.same, Percent: c.percent()}
		match.Proposal = m.Side.Other().Of(match.Pair)
		if err := q.explain(ctx, &match, m.Side.Of(match.Pair)); err != nil {
			return nil, err
		}
		matches = append(matches, match)
	}
	return matches, nil
}
