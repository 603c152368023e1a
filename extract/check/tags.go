package check

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
)

// Tags finds pairs whose sides do not have the same markup, in any order: tags
// of HTML or XML, whatever their attributes, and placeholders such as %s, %1$d,
// {0} and {name}. A word in angle brackets that is never closed, as in
// "cp <file>", is text.
type Tags struct{}

// Check implements [Filter].
func (Tags) Check(p corpus.Pair) *Fault {
	src, tgt := tagNames(p.Src), tagNames(p.Tgt)
	for ; len(src) > 0 && len(tgt) > 0 && src[0] == tgt[0]; src, tgt = src[1:], tgt[1:] {
	}
	switch {
	case len(src) > 0 && (len(tgt) == 0 || src[0] < tgt[0]):
		return &Fault{"tags", fmt.Sprintf("the target lacks a %s of the source", src[0])}
	case len(tgt) > 0:
		return &Fault{"tags", fmt.Sprintf("the source lacks a %s of the target", tgt[0])}
	}
	return nil
}

// tagNames returns the markup of s in sorted order.
func tagNames(s string) (names []string) {
	if !mayHaveTags(s) {
		return nil
	}
	for _, name := range tags(s) {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

func mayHaveTags(s string) bool {
	return strings.IndexByte(s, '<') >= 0 || strings.IndexByte(s, '%') >= 0 || strings.IndexByte(s, '{') >= 0
}

// withoutTags returns s with a space for each tag and placeholder.
func withoutTags(s string) string {
	if !mayHaveTags(s) {
		return s
	}
	var b strings.Builder
	copied := 0
	for span := range tags(s) {
		b.WriteString(s[copied:span.Start])
		b.WriteByte(' ')
		copied = span.End
	}
	return b.String() + s[copied:]
}

// tags gives the place of each tag and placeholder, and the form in which it is compared.
func tags(s string) iter.Seq2[corpus.Span, string] {
	return func(yield func(corpus.Span, string) bool) {
		closed := closedElements(s)
		for i := 0; i < len(s); i++ {
			var n int
			var name string
			switch s[i] {
			case '<':
				n, name = element(s[i:], closed)
			case '{':
				n, name = braces(s[i:])
			case '%':
				if strings.HasPrefix(s[i:], "%%") {
					i++
				} else if i == 0 || !isDigit(s[i-1]) {
					n, name = verb(s[i:])
				}
			}
			if n > 0 && !yield(corpus.Span{Start: i, End: i + n}, name) {
				return
			}
			i += max(0, n-1)
		}
	}
}

func closedElements(s string) (closed map[string]bool) {
	for {
		var found bool
		if _, s, found = strings.Cut(s, "</"); !found {
			return closed
		}
		if closed == nil {
			closed = map[string]bool{}
		}
		closed[strings.ToLower(s[:nameLength(s)])] = true
	}
}

func nameLength(s string) (n int) {
	for n < len(s) && (isLetter(s[n]) || isDigit(s[n]) || s[n] == '_' || n > 0 && strings.IndexByte(":.-", s[n]) >= 0) {
		n++
	}
	return n
}

// element reads the tag that starts s, or returns 0.
func element(s string, closed map[string]bool) (int, string) {
	end := 1 + strings.IndexAny(s[1:], "<>")
	if s[end] != '>' {
		return 0, ""
	}
	body, closing := strings.CutPrefix(s[1:end], "/")
	body, empty := strings.CutSuffix(body, "/")
	n := nameLength(body)
	name, attrs := strings.ToLower(body[:n]), strings.TrimSpace(body[n:])
	switch {
	case n == 0, attrs != "" && (closing || body[n] > ' ' || !isLetter(attrs[0]) || !strings.Contains(attrs, "=")):
		return 0, ""
	case closing:
		return end + 1, "</" + name + ">"
	case empty, attrs != "", closed[name], isLetter(name[0]) && isDigit(name[n-1]) && n <= 4, // <f0> of CAT tools
		strings.Contains(" a b i u p br hr li em strong span code ", " "+name+" "):
		return end + 1, "<" + name + ">"
	}
	return 0, ""
}

// braces reads the placeholder such as {0}, {name} or {0:N2} that starts s, or returns 0.
func braces(s string) (int, string) {
	end := 1 + strings.IndexAny(s[1:], "{}")
	if s[end] != '}' {
		return 0, ""
	}
	name, _, _ := strings.Cut(s[1:end], ":")
	if name = strings.TrimSpace(name); nameLength(name) < len(name) {
		return 0, ""
	}
	return end + 1, "{" + name + "}"
}

// verb reads the placeholder such as %s, %2$.1f or %(name)s that starts s,
// or returns 0. A translation may number the arguments, so numbers are dropped.
func verb(s string) (int, string) {
	rest, name := s[1:], ""
	if inner, ok := strings.CutPrefix(rest, "("); ok {
		n := nameLength(inner)
		if rest, ok = strings.CutPrefix(inner[n:], ")"); !ok {
			return 0, ""
		}
		name = s[1 : n+3]
	}
	rest = strings.TrimLeft(strings.TrimLeft(rest, "0123456789$.*"), "lz")
	if rest != "" && strings.IndexByte("sdiufx@", rest[0]) >= 0 && (len(rest) == 1 || !isLetter(rest[1]) && rest[1] != 0xC3) {
		return len(s) - len(rest) + 1, "%" + name + rest[:1]
	}
	return 0, ""
}
