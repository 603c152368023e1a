package concord

import (
	"cmp"
	"context"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
)

// A Hit is one match of a query. A pair may have several, which do not overlap.
type Hit struct {
	Number int // of the pair, from 0
	Pair   corpus.Pair
	Side   Side
	// Span is the place of the match in Side.Of(Pair). It covers whole tokens.
	Span corpus.Span
	// Translation is the places on the other side that translate the match, in
	// order. There are several if it is in pieces, like "ne … pas", and none if
	// it is not known.
	Translation []corpus.Span
}

// KWIC returns the hit as a key word in context: the match, and up to width
// characters on each side of it.
func (h Hit) KWIC(width int) (left, match, right string) {
	text := h.Side.Of(h.Pair)
	start, end := h.Span.Start, h.Span.End
	for i := 0; i < width && (start > 0 || end < len(text)); i++ {
		_, before := utf8.DecodeLastRuneInString(text[:start])
		_, after := utf8.DecodeRuneInString(text[end:])
		start, end = start-before, end+after
	}
	return text[start:h.Span.Start], h.Span.Of(text), text[h.Span.End:end]
}

// A hitSpeller makes hits of matches. Those of one pair share its text.
type hitSpeller struct {
	*Results
	spotter           *spotter
	number            int
	pair              corpus.Pair
	tokens            []int32
	spans, otherSpans []corpus.Span
}

func (s *hitSpeller) hit(m match) Hit {
	if m.pair != s.number {
		s.number, s.pair = m.pair, s.view.Pair(m.pair)
		s.tokens = s.side.Tokens(s.tokens[:0], m.pair)
		s.spans, s.otherSpans = s.side.Spans(s.spans[:0], s.tokens), s.otherSpans[:0]
	}
	h := Hit{Number: m.pair, Pair: s.pair, Side: s.query.Side, Span: m.cover(s.spans)}
	for _, piece := range s.spotter.spot(m) {
		if len(s.otherSpans) == 0 {
			s.otherSpans = s.other.Spans(s.otherSpans, s.spotter.tokens)
		}
		h.Translation = append(h.Translation, piece.cover(s.otherSpans))
	}
	return h
}

// cover returns the place of the tokens of r, given the places of all.
func (r tokenRange) cover(spans []corpus.Span) corpus.Span {
	if r.start == r.end {
		return corpus.Span{}
	}
	return corpus.Span{Start: spans[r.start].Start, End: spans[r.end-1].End}
}

// An Order is a way to sort hits. The orders by context compare up to eight
// tokens, without case and accents, by their characters' code points. Equal hits
// stay in the order of the corpus.
type Order uint8

// The orders.
const (
	ByPair  Order = iota // as in the corpus
	ByLeft               // by the tokens before the match, nearest first
	ByRight              // by the tokens after the match
)

// A keyedMatch has the terms of its context, each plus one, and then zeros.
type keyedMatch struct {
	match
	context [8]int32
}

// sorted returns at least the first offset+limit matches, or all if limit is negative.
func (r *Results) sorted(ctx context.Context, order Order, offset, limit int) ([]keyedMatch, error) {
	keep := math.MaxInt / 4
	if limit >= 0 && limit < keep && offset < keep {
		keep = offset + limit
	}
	keys := r.side.Keys
	compare := func(a, b keyedMatch) int {
		for i, x := range a.context {
			switch y := b.context[i]; {
			case x == y:
			case x == 0 || y == 0:
				return cmp.Compare(x, y)
			default:
				return cmp.Compare(keys[x-1], keys[y-1])
			}
		}
		return cmp.Or(a.pair-b.pair, a.start-b.start)
	}
	var all []keyedMatch
	sortAll := func() {
		slices.SortFunc(all, func(a, b keyedMatch) int {
			if ctx.Err() != nil {
				return 0 // which ends the sort quickly
			}
			return compare(a, b)
		})
	}
	full := false // all[keep-1] is the worst that can still be wanted
	err := r.each(ctx, func(s *scan, pair int, found []tokenRange) bool {
		for _, tokens := range found {
			m := s.keyed(match{pair, tokens}, order)
			if full && compare(m, all[keep-1]) > 0 {
				continue
			}
			if all = append(all, m); len(all)/2 > keep {
				sortAll()
				all, full = all[:keep], true
			}
		}
		return true
	})
	sortAll()
	return all, cmp.Or(err, ctx.Err())
}

func (s *scan) keyed(m match, order Order) keyedMatch {
	k, at, step := keyedMatch{match: m}, m.end, 1
	if order == ByLeft {
		at, step = m.start-1, -1
	}
	for i := 0; i < len(k.context) && at >= 0 && at < len(s.tokens); i, at = i+1, at+step {
		k.context[i] = s.side.Terms[s.tokens[at]] + 1
	}
	return k
}
