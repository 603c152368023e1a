package concord

import (
	"context"
	"strings"

	"github.com/bitext/bitext/concord/internal/store"
	"github.com/bitext/bitext/corpus"
)

// A compiler turns one pattern into a tree over the vocabulary of one side.
//
//	choice   = sequence { "|" sequence }
//	sequence = ( atom [ repeat ] | gap ) { … }
//	atom     = text | regexp | mask | "(" choice ")"
type compiler struct {
	ctx     context.Context
	query   *Query
	which   Side
	side    *store.Side
	pattern string
	items   []item // not yet read
	scans   int
	lemmas  *lemmas
}

// compile returns the pattern for one side, or nil if it is empty.
func compile(ctx context.Context, q *Query, v *store.View, which Side, text string) (*pattern, error) {
	items, err := lex(text)
	if err != nil || len(items) == 0 {
		return nil, err
	}
	c := &compiler{ctx: ctx, query: q, which: which, side: &v.Sides[which], pattern: text, items: items}
	if q.Inflect && which == q.Side && len(c.side.Readings) == 0 {
		return nil, c.unanalyzed(0, "inflection")
	}
	root, err := c.choice(0)
	if prose := withQuotes(items); prose != "" && err == nil {
		var quoted node
		quoted, err = c.text(0, prose)
		root = choice{root, quoted}
	}
	switch {
	case err != nil:
		return nil, err
	case len(c.items) > 0:
		return nil, c.errorf(c.items[0].at, `this ")" closes nothing; write \) for the character`)
	case root.size() > maxStates:
		return nil, c.errorf(0, "%w: the pattern is too long once its repeats are written out", corpus.ErrTooLarge)
	}
	return newPattern(c.side, root), ctx.Err()
}

func (c *compiler) errorf(at int, format string, args ...any) error {
	return patternError(c.pattern, at, format, args...)
}

func (c *compiler) unanalyzed(at int, what string) error {
	return c.errorf(at, "%s needs lemmas or tags, and this side was indexed without a morphological dictionary or tagger", what)
}

func (c *compiler) sees(kind itemKind) bool { return len(c.items) > 0 && c.items[0].kind == kind }

func (c *compiler) take() item {
	it := c.items[0]
	c.items = c.items[1:]
	return it
}

// here returns the offset of the next item.
func (c *compiler) here() int {
	if len(c.items) == 0 {
		return len(c.pattern)
	}
	return c.items[0].at
}

func (c *compiler) choice(depth int) (node, error) {
	var options choice
	for {
		option, err := c.sequence(depth)
		if err != nil {
			return nil, err
		}
		if options = append(options, option); !c.sees(barItem) {
			break
		}
		c.take()
	}
	if len(options) == 1 {
		return options[0], nil
	}
	return options, nil
}

func (c *compiler) sequence(depth int) (node, error) {
	var parts sequence
	for len(c.items) > 0 && !c.sees(barItem) && !c.sees(closeItem) {
		part, err := c.atom(depth)
		if err != nil {
			return nil, err
		}
		if c.sees(repeatItem) {
			it := c.take()
			part = repeat{part, it.min, it.max}
		}
		parts = parts.then(part)
	}
	if parts == nil {
		return nil, c.errorf(c.here(), `a word is missing here; write <E> for nothing, or \|, \( and \) for the characters`)
	}
	return parts, nil
}

func (c *compiler) atom(depth int) (node, error) {
	it := c.take()
	switch it.kind {
	case gapItem:
		return repeat{anyToken(), it.min, it.max}, nil
	case regexpItem:
		return c.regexp(it)
	case maskItem:
		return c.mask(it)
	case textItem:
		return c.text(it.at, c.joinText(it))
	}
	if depth == maxDepth {
		return nil, c.errorf(it.at, "%w: groups nest up to %d deep", corpus.ErrTooLarge, maxDepth)
	}
	group, err := c.choice(depth + 1)
	if err != nil {
		return nil, err
	}
	if !c.sees(closeItem) {
		return nil, c.errorf(it.at, `this "(" is not closed; write \( for the character`)
	}
	c.take()
	return group, nil
}

// joinText takes the text items that follow first, up to one that is repeated,
// so that the tokeniser sees them as they were typed.
func (c *compiler) joinText(first item) string {
	var b strings.Builder
	b.WriteString(first.text)
	for c.sees(textItem) && (len(c.items) == 1 || c.items[1].kind != repeatItem) {
		it := c.take()
		if it.spaced {
			b.WriteByte(' ')
		}
		b.WriteString(it.text)
	}
	return b.String()
}

// scan counts one reading of the whole vocabulary against the limit.
func (c *compiler) scan(at int) error {
	if c.scans++; c.scans > maxScans {
		return c.errorf(at, "%w: a pattern has up to %d wildcards, regular expressions and masks", corpus.ErrTooLarge, maxScans)
	}
	return c.ctx.Err()
}
