package capture

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// inline strips the markup within a block of Markdown.
type inline struct {
	text   string
	labels map[string]bool
	pieces []string // of the result; markup that finds its partner is cut from them

	emphasis [3][]int // the pieces that may open emphasis, for each of emphasisMarks
	brackets []bracket
	// unclosed has the closers that the rest of text lacks, so that none is sought twice.
	unclosed map[string]bool
}

const (
	emphasisMarks = "*_~"
	inlineMarks   = "\\`*_~[]<&\n"
	// longestMarkup bounds the search for the end of a label or a tag.
	longestMarkup = 1 << 10
)

type bracket struct{ piece, at int }

// plainInline returns the text that a reader sees, with a hardBreak for each forced line break.
func plainInline(text string, labels map[string]bool) string {
	if !strings.ContainsAny(text, inlineMarks) {
		return text
	}
	in := inline{text: text, labels: labels}
	for i := 0; i < len(text); {
		n := strings.IndexAny(text[i:], inlineMarks)
		if n < 0 {
			n = len(text) - i
		}
		in.emit(text[i : i+n])
		if i += n; i < len(text) {
			i = in.markup(i)
		}
	}
	return strings.Join(in.pieces, "")
}

func (in *inline) emit(s string) { in.pieces = append(in.pieces, s) }

// markup handles what starts at text[i], and returns its end.
func (in *inline) markup(i int) int {
	switch rest := in.text[i:]; {
	case strings.HasPrefix(rest, "\\\n"), rest[0] == '\n' && strings.HasSuffix(in.text[:i], "  "):
		in.emit(hardBreak)
		return i + strings.IndexByte(rest, '\n') + 1
	case rest[0] == '\\' && len(rest) > 1 && rest[1] < 0x80 && isPunctuation(rune(rest[1])):
		in.emit(rest[1:2])
		return i + 2
	case rest[0] == '`':
		return in.code(i)
	case strings.IndexByte(emphasisMarks, rest[0]) >= 0:
		return in.delimiter(i)
	case rest[0] == '[':
		in.brackets = append(in.brackets, bracket{len(in.pieces), i})
	case rest[0] == ']' && len(in.brackets) > 0:
		if end := in.link(i); end > i {
			return end
		}
	case rest[0] == '<':
		if text, ok := strings.CutPrefix(rest[:min(len(rest), 64)], "<sup>"); ok && strings.Contains(text, "</sup>") {
			text, _, _ = strings.Cut(text, "</sup>")
			if raised := raise(lastRune(in.text[:i]), text); raised != text {
				in.emit(raised)
				return i + len("<sup></sup>") + len(text)
			}
		}
		if end := in.angle(i); end > i {
			return end
		}
	case rest[0] == '&':
		if n := strings.IndexAny(rest[1:min(len(rest), 34)], "; &=") + 2; n > 2 && rest[n-1] == ';' {
			in.emit(html.UnescapeString(rest[:n]))
			return i + n
		}
	}
	in.emit(in.text[i : i+1])
	return i + 1
}

func isPunctuation(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }

func (in *inline) runEnd(i int) int {
	return len(in.text) - len(strings.TrimLeft(in.text[i:], in.text[i:i+1]))
}

// find returns the place of closer in text[from:], or -1.
func (in *inline) find(closer string, from int, accept func(at int) bool) int {
	for at := from; !in.unclosed[closer]; {
		n := strings.Index(in.text[at:], closer)
		if n < 0 {
			if in.unclosed == nil {
				in.unclosed = map[string]bool{}
			}
			in.unclosed[closer] = true
		} else if at += n; accept == nil || accept(at) {
			return at
		} else {
			at = in.runEnd(at)
		}
	}
	return -1
}

func (in *inline) code(i int) int {
	const mostTicks = 16
	start := in.runEnd(i)
	ticks, end := in.text[i:start], -1
	if len(ticks) <= mostTicks {
		end = in.find(ticks, start, func(at int) bool { return in.runEnd(at) == at+len(ticks) })
	}
	if end < 0 {
		in.emit(ticks)
		return start
	}
	in.emit(strings.TrimSpace(in.text[start:end]))
	return end + len(ticks)
}

// delimiter handles a run of emphasis marks by CommonMark's rules of flanking.
// Chinese and Japanese characters count as spaces would beside punctuation.
func (in *inline) delimiter(i int) int {
	end := in.runEnd(i)
	run, before, after := in.text[i:end], lastRune(" "+in.text[max(0, i-4):i]), firstRune(in.text[end:min(len(in.text), end+4)]+" ")
	flanks := func(inner, outer rune) bool {
		return !unicode.IsSpace(inner) && (!isPunctuation(inner) || unicode.IsSpace(outer) || isPunctuation(outer) || isWide(outer))
	}
	opens, closes := flanks(after, before), flanks(before, after)
	switch {
	case run[0] == '_':
		opens, closes = opens && (!closes || isPunctuation(before)), closes && (!opens || isPunctuation(after))
	case run[0] == '~' && len(run) != 2, unicode.IsDigit(before) && unicode.IsDigit(after): // 2*3*4
		opens, closes = false, false
	}
	stack := &in.emphasis[strings.IndexByte(emphasisMarks, run[0])]
	for closes && run != "" && len(*stack) > 0 {
		opener := &in.pieces[(*stack)[len(*stack)-1]]
		if opens && len(*opener)+len(run) == 3 {
			break // in *a**b**c*
		}
		n := min(len(run), len(*opener))
		if run, *opener = run[n:], (*opener)[n:]; *opener == "" {
			*stack = (*stack)[:len(*stack)-1]
		}
	}
	if opens && run != "" {
		*stack = append(*stack, len(in.pieces))
	}
	in.emit(run)
	return end
}

// link returns the end of the link, image or note mark whose text closes at text[i], or i.
func (in *inline) link(i int) int {
	open := in.brackets[len(in.brackets)-1]
	in.brackets = in.brackets[:len(in.brackets)-1]
	defined := func(label string) bool {
		return len(in.labels) > 0 && len(label) < longestMarkup && in.labels[labelKey(label)]
	}
	text, rest := in.text[open.at+1:i], in.text[i+1:]
	end := i + 1
	switch n := destinationLength(rest); {
	case n > 0:
		end += n
	case strings.HasPrefix(text, "^") && defined(text):
		for k := open.piece; k < len(in.pieces); k++ {
			in.pieces[k] = ""
		}
	default:
		label, _, closed := strings.Cut(rest[:min(len(rest), longestMarkup)], "]")
		if closed && strings.HasPrefix(label, "[") && !strings.HasPrefix(label, "[^") && (defined(label[1:]) || label == "[" && defined(text)) {
			end += len(label) + 1
		} else if !defined(text) {
			return i
		}
	}
	in.pieces[open.piece] = ""
	if before := &in.pieces[open.piece-1]; !strings.HasPrefix(text, "^") {
		*before = strings.TrimSuffix(*before, "!")
	}
	return end
}

// destinationLength returns the length of the "(address "title")" that s starts with, or 0.
func destinationLength(s string) int {
	const deepest = 8 // It also keeps a row of unclosed brackets linear.
	if !strings.HasPrefix(s, "(") {
		return 0
	}
	for i, depth := 0, 0; i < len(s) && depth <= deepest; i++ {
		switch s[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			if depth--; depth > 0 {
				continue
			}
			if inner := strings.TrimSpace(s[1:i]); inner == "" || isLinkTarget(inner) {
				return i + 1
			}
			return 0
		}
	}
	return 0
}

// angle returns the end of the comment, tag or bracketed address at text[i], or i.
// A word in angle brackets that HTML does not know, such as <file>, is text.
func (in *inline) angle(i int) int {
	rest := in.text[i:]
	if strings.HasPrefix(rest, "<!--") {
		if end := in.find("-->", i+2, nil); end >= 0 {
			return end + len("-->")
		}
		return i
	}
	n := strings.IndexAny(rest[1:], "<>") + 1
	if n < 2 || rest[n] != '>' {
		return i
	}
	switch name := tagName(rest); {
	case name == "br" || isBlockName(name):
		in.emit(hardBreak)
	case name == "img":
		z := html.NewTokenizer(strings.NewReader(rest[:n+1]))
		z.Next()
		in.emit(attribute(&html.Node{Attr: z.Token().Attr}, "alt"))
	case isInlineName(name):
	case !strings.ContainsAny(rest[:n], " \n") && (strings.Contains(rest[:n], "://") || strings.Contains(rest[:n], "@")):
		in.emit(rest[1:n])
	default:
		return i
	}
	return i + n + 1
}

// tagName returns the name, in small letters, of the tag that s starts with, or "".
func tagName(s string) string {
	s, ok := strings.CutPrefix(s[:min(len(s), 16)], "<")
	s = strings.TrimPrefix(s, "/") + " "
	if !ok {
		return ""
	}
	return strings.ToLower(s[:strings.IndexAny(s, " \n/>")])
}

func isBlockName(name string) bool {
	return name != "" && (isBlockAtom(atom.Lookup([]byte(name))) ||
		strings.Contains(" h1 h2 h3 h4 h5 h6 ul ol li dl dt dd td th thead tbody tfoot html ", " "+name+" "))
}

func isInlineName(name string) bool {
	return name != "" && strings.Contains(" a abbr b bdi bdo big cite code del dfn em font i ins kbd mark picture q s samp small "+
		"source span strike strong sub sup tt u var video wbr ", " "+name+" ")
}
