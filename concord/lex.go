package concord

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
)

// Limits on one pattern.
const (
	maxPatternBytes = 8 << 10
	maxRepeat       = 100
	maxDepth        = 50
	maxScans        = 64 // wildcards, regular expressions and masks, which each read the vocabulary
	maxStates       = 20_000
)

// In the text of an item, these bytes stand for wildcards. A pattern is valid
// UTF-8, so it cannot hold them.
const (
	anyRun  = "\xFF"
	anyChar = "\xFE"
)

type itemKind uint8

const (
	textItem itemKind = iota
	regexpItem
	maskItem
	gapItem
	repeatItem
	openItem
	closeItem
	barItem
)

// An item is a piece of a pattern.
type item struct {
	kind     itemKind
	at       int
	text     string
	min, max int  // of a gap or repeat; max is -1 for no limit
	spaced   bool // white space comes before it
	quoted   bool
}

// A lexer cuts a pattern into items. Characters are operators only where prose
// would hardly have them, so that most text can be pasted as it is.
type lexer struct {
	pattern string
	at      int
	items   []item
}

func patternError(pattern string, at int, format string, args ...any) error {
	return &QueryError{Pattern: pattern, Offset: at, Err: fmt.Errorf(format, args...)}
}

func lex(pattern string) ([]item, error) {
	if len(pattern) > maxPatternBytes {
		return nil, patternError(pattern, 0, "%w: a pattern has up to %d bytes", corpus.ErrTooLarge, maxPatternBytes)
	}
	for at, r := range pattern {
		if r == utf8.RuneError && !strings.HasPrefix(pattern[at:], "\uFFFD") {
			return nil, patternError(pattern, at, "%w", corpus.ErrEncoding)
		}
	}
	l := lexer{pattern: pattern}
	for {
		start := l.at
		l.at = len(pattern) - len(strings.TrimLeftFunc(pattern[l.at:], unicode.IsSpace))
		if l.at == len(pattern) {
			return plainParentheses(l.items), nil
		}
		it := item{at: l.at, spaced: l.at > start}
		if err := l.next(&it); err != nil {
			return nil, err
		}
		l.items = append(l.items, it)
	}
}

// plainParentheses makes parentheses text if there is nothing for them to group.
func plainParentheses(items []item) []item {
	for _, it := range items {
		if it.kind != textItem && it.kind != openItem && it.kind != closeItem {
			return items
		}
	}
	for i := range items {
		items[i].kind = textItem
	}
	return items
}

// withQuotes returns the text of items with its quotation marks, if it may be
// prose that has them: words, of which only some are quoted. Otherwise it returns "".
func withQuotes(items []item) string {
	if len(items) < 2 || !slices.ContainsFunc(items, func(it item) bool { return it.quoted }) {
		return ""
	}
	var b strings.Builder
	for _, it := range items {
		if it.kind != textItem {
			return ""
		}
		if it.spaced {
			b.WriteByte(' ')
		}
		if it.quoted {
			it.text = `"` + it.text + `"`
		}
		b.WriteString(it.text)
	}
	return b.String()
}

func (l *lexer) follows(kinds ...itemKind) bool {
	for _, kind := range kinds {
		if len(l.items) > 0 && l.items[len(l.items)-1].kind == kind {
			return true
		}
	}
	return false
}

func (l *lexer) next(it *item) (err error) {
	rest := l.pattern[l.at:]
	after := strings.TrimLeftFunc(rest[1:], unicode.IsSpace)
	size := 1
	switch c := rest[0]; {
	case c == '(':
		it.kind, it.text = openItem, "("
	case c == ')':
		it.kind, it.text = closeItem, ")"
	case c == '|', c == '+' && l.follows(maskItem, closeItem) && (strings.HasPrefix(after, "<") || strings.HasPrefix(after, "(<")):
		it.kind = barItem
	case c == '*' && !it.spaced && l.follows(maskItem, closeItem, regexpItem):
		it.kind, it.max = repeatItem, -1
	case c == '?' && !it.spaced && l.follows(maskItem, regexpItem):
		it.kind, it.max = repeatItem, 1
	case c == '+' && !it.spaced && l.follows(maskItem, regexpItem):
		it.kind, it.min, it.max = repeatItem, 1, -1
	case boundsEnd(rest) > 0:
		size = boundsEnd(rest)
		err = l.bounds(it, rest[1:size-1])
	case startsMask(rest):
		if it.kind, size = maskItem, closer(rest, '>')+1; size == 0 {
			return patternError(l.pattern, l.at, `this mask has no closing ">"; write \< for the character`)
		}
		it.text = rest[1 : size-1]
	case c == '"' && after == rest[1:] && after != "" && closer(rest, '"') > 0:
		size = closer(rest, '"') + 1
		it.text, it.quoted = unescape(rest[1:size-1]), true
	case c == '/' && after == rest[1:] && after != "":
		return l.slash(it, rest)
	default:
		return l.word(it)
	}
	l.at += size
	return err
}

func startsMask(s string) bool {
	r, _ := utf8.DecodeRuneInString(s[1:])
	return s[0] == '<' && (unicode.IsLetter(r) || r == '!' || r == '\\' || r == '.' || r == '~')
}

// closer returns the place of the first c after s[0] that is not escaped, or -1.
func closer(s string, c byte) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case c:
			return i
		case '\\':
			i++
		}
	}
	return -1
}

func unescape(s string) string {
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) {
			i++
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

// boundsEnd returns the length of the {m,n} that s starts with, or 0.
func boundsEnd(s string) int {
	const digits = "0123456789"
	rest, opened := strings.CutPrefix(s, "{")
	if !opened {
		return 0
	}
	rest, comma := strings.CutPrefix(strings.TrimLeft(rest, digits), ",")
	rest, closed := strings.CutPrefix(strings.TrimLeft(rest, digits), "}")
	if !comma || !closed {
		return 0
	}
	return len(s) - len(rest)
}

// bounds reads the "m,n" of a repeat or, if it stands by itself, a gap.
func (l *lexer) bounds(it *item, text string) error {
	it.kind = gapItem
	if !it.spaced && l.follows(textItem, maskItem, regexpItem, closeItem) {
		it.kind = repeatItem
	}
	least, most, _ := strings.Cut(text, ",")
	it.min, _ = strconv.Atoi(least) // Empty gives 0, and too large gives the largest int.
	it.max, _ = strconv.Atoi(most)
	switch {
	case max(it.min, it.max) > maxRepeat:
		return patternError(l.pattern, l.at, "%w: the bounds go up to %d; leave out the second for no limit", corpus.ErrTooLarge, maxRepeat)
	case most == "":
		it.max = -1
	case it.max < it.min:
		return patternError(l.pattern, l.at, "the first bound is above the second")
	}
	return nil
}

// slash reads a regular expression, or a word such as /usr/bin.
func (l *lexer) slash(it *item, rest string) error {
	end := closer(rest, '/')
	if end > 1 {
		if r, _ := utf8.DecodeRuneInString(rest[end+1:]); !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			it.kind, it.text = regexpItem, rest[1:end]
			l.at += end + 1
			return nil
		}
	}
	if end < 0 && strings.ContainsAny(strings.Fields(rest)[0], `[(|*+^$\`) {
		return patternError(l.pattern, l.at, `this regular expression has no closing "/"; write \/ for the character`)
	}
	return l.word(it)
}

// word reads text up to white space or an operator.
func (l *lexer) word(it *item) error {
	var b strings.Builder
	for l.at < len(l.pattern) {
		rest := l.pattern[l.at:]
		r, size := utf8.DecodeRuneInString(rest)
		if b.Len() > 0 && (unicode.IsSpace(r) || r == '(' || r == ')' || r == '|' || boundsEnd(rest) > 0 || startsMask(rest)) {
			break
		}
		switch {
		case r == '\\' && len(rest) == 1:
			return patternError(l.pattern, l.at, `a backslash needs a character after it; write \\ for the character`)
		case r == '\\':
			_, n := utf8.DecodeRuneInString(rest[1:])
			b.WriteString(rest[1 : 1+n])
			size += n
		case r == '*':
			b.WriteString(anyRun)
		case r == '?' && startsWordOrStar(strings.TrimLeft(rest, "?")):
			b.WriteString(anyChar)
		default:
			b.WriteString(rest[:size])
		}
		l.at += size
	}
	it.text = b.String()
	return nil
}

func startsWordOrStar(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return r == '*' || unicode.IsLetter(r) || unicode.IsDigit(r)
}
