package concord

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/concord/internal/store"
	"github.com/bitext/bitext/corpus"
)

// maxSynonymWords is the length of the longest phrase that Query.Synonyms is asked about.
const maxSynonymWords = 6

// text compiles words, which may have wildcards.
func (c *compiler) text(at int, text string) (node, error) {
	spans := c.tokenize(text)
	plain, err := c.phrase(at, text, spans)
	if err != nil || c.query.Synonyms == nil || len(spans) == 0 {
		return plain, err
	}
	paths := lattice{end: len(spans)}
	for i := range spans {
		for j := i + 1; j <= min(len(spans), i+maxSynonymWords); j++ {
			run := text[spans[i].Start:spans[j-1].End]
			if hasWildcard(run) {
				break
			}
			for _, synonym := range c.query.Synonyms(c.which, cognate.FoldCase(corpus.Collapse(run))) {
				synonym = strings.ToValidUTF8(synonym, "")
				if tokens := c.tokenize(synonym); len(tokens) > 0 {
					n, err := c.phrase(at, synonym, tokens)
					if err != nil {
						return nil, err
					}
					paths.arcs = append(paths.arcs, arc{i, j, n})
				}
			}
		}
	}
	if len(paths.arcs) == 0 {
		return plain, nil
	}
	for i := range spans {
		n, err := c.token(at, spans[i].Of(text))
		if err != nil {
			return nil, err
		}
		paths.arcs = append(paths.arcs, arc{i, i + 1, n})
	}
	slices.SortStableFunc(paths.arcs, func(a, b arc) int { return a.from - b.from })
	return choice{plain, paths}, nil
}

func hasWildcard(s string) bool { return strings.Contains(s, anyRun) || strings.Contains(s, anyChar) }

// tokenize cuts text as the corpus was cut, taking wildcards for letters.
func (c *compiler) tokenize(text string) []corpus.Span {
	return slices.Collect(c.side.Segment(strings.ReplaceAll(strings.ReplaceAll(text, anyRun, "x"), anyChar, "x")))
}

// phrase compiles the tokens of text. Runs of those whose ends the index may see
// elsewhere, as in Chinese, are matched by their characters.
func (c *compiler) phrase(at int, text string, spans []corpus.Span) (node, error) {
	parts := sequence{}
	for len(spans) > 0 && c.ctx.Err() == nil {
		loose := 0
		for loose < len(spans) && c.loose(spans[loose].Of(text)) {
			loose++
		}
		n := max(loose, 1)
		tokens, err := c.tokens(at, text, spans[:n])
		if err != nil {
			return nil, err
		}
		var part node = tokens
		if run := text[spans[0].Start:spans[n-1].End]; loose > 0 && (!c.strict() || isUnspaced(run)) {
			if part = c.characters(run, len(parts) == 0, n == len(spans)); c.inflects() {
				part = choice{part, tokens}
			}
		}
		parts, spans = parts.then(part), spans[n:]
	}
	return parts, c.ctx.Err()
}

func (c *compiler) tokens(at int, text string, spans []corpus.Span) (parts sequence, err error) {
	for _, span := range spans {
		token, err := c.token(at, span.Of(text))
		if err != nil {
			return nil, err
		}
		parts = append(parts, token)
	}
	return parts, nil
}

func (c *compiler) strict() bool { return c.query.MatchCase || c.query.MatchAccents }

func (c *compiler) inflects() bool { return c.query.Inflect && len(c.side.Readings) > 0 }

// token compiles one token.
func (c *compiler) token(at int, text string) (node, error) {
	switch {
	case text == anyRun:
		return anyToken(), nil
	case hasWildcard(text):
		return c.wildcard(at, text)
	case c.inflects():
		return c.inflected(c.literal(text), text), c.ctx.Err()
	}
	return c.literal(text), nil
}

func (c *compiler) literal(text string) *class {
	term := c.side.Key(store.Term(text))
	if term < 0 {
		return &class{}
	}
	literal := &class{terms: []int32{term}}
	if c.strict() {
		side, q := c.side, c.query
		want := q.normal(text)
		literal.test = func(form int32) bool {
			written := side.Forms[form].Text()
			return side.Terms[form] == term && (written == text || q.normal(written) == want)
		}
	}
	return literal
}

// normal returns s without the differences that q ignores.
func (q *Query) normal(s string) string {
	switch {
	case !q.MatchCase && !q.MatchAccents:
		return store.Term(s)
	case !q.MatchCase:
		return store.Word(s)
	}
	s = strings.ReplaceAll(norm.NFC.String(s), "’", "'")
	if q.MatchAccents {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if plain := cognate.Fold(string(r)); unicode.IsUpper(r) {
			b.WriteString(strings.ToUpper(plain))
		} else {
			b.WriteString(plain)
		}
	}
	return b.String()
}

// spelled returns the class of the forms that pass a test on their normal text.
// If accents are ignored but withAccents is set, either spelling may pass.
func (c *compiler) spelled(test func(string) bool, withAccents bool) *class {
	side, q := c.side, *c.query
	if q.MatchCase {
		accented := Query{MatchCase: true, MatchAccents: true}
		return formClass(side, func(form int32) bool {
			text := side.Forms[form].Text()
			return c.ctx.Err() == nil && (test(q.normal(text)) || withAccents && test(accented.normal(text)))
		})
	}
	passed := store.NewSet(len(side.Keys))
	for key, text := range side.Keys {
		if c.ctx.Err() == nil && test(text) {
			passed.Add(key)
		}
	}
	return formClass(side, func(form int32) bool {
		return !q.MatchAccents && passed.Has(int(side.Terms[form])) ||
			(q.MatchAccents || withAccents) && passed.Has(int(side.Words[form]))
	})
}

func (c *compiler) wildcard(at int, text string) (node, error) {
	if err := c.scan(at); err != nil {
		return nil, err
	}
	expr, longest := "(?s)^", ""
	for text != "" {
		end := 0
		for end < len(text) && !hasWildcard(text[end:end+1]) {
			end++
		}
		switch {
		case end > 0:
			piece := c.query.normal(text[:end])
			if expr += regexp.QuoteMeta(piece); len(piece) > len(longest) {
				longest = piece
			}
		case text[:1] == anyRun:
			expr += ".*"
		default:
			expr += "."
		}
		text = text[max(end, 1):]
	}
	re, err := regexp.Compile(expr + "$")
	if err != nil {
		return nil, c.errorf(at, "%w", err)
	}
	return c.spelled(func(s string) bool { return strings.Contains(s, longest) && re.MatchString(s) }, false), nil
}

func (c *compiler) regexp(it item) (node, error) {
	if err := c.scan(it.at); err != nil {
		return nil, err
	}
	flags := syntax.Perl | syntax.FoldCase
	if c.query.MatchCase {
		flags = syntax.Perl
	}
	tree, err := syntax.Parse(norm.NFC.String(it.text), flags)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, c.errorf(it.at+1+max(0, strings.Index(it.text, fault.Expr)), "bad regular expression: %s", fault.Code)
	}
	var re *regexp.Regexp
	if err == nil {
		re, err = regexp.Compile("^(?:" + tree.String() + ")$")
	}
	if err != nil {
		return nil, c.errorf(it.at, "%w", err)
	}
	return c.spelled(re.MatchString, true), nil
}
