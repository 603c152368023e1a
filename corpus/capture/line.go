package capture

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A line is a line of plain text that is not blank.
type line struct {
	text      string // without the white space around it
	indent    int32  // columns before text
	width     int32  // columns up to the end of text
	marker    marker
	depth     uint8 // how many numbers the marker has, as 3 for "2.1.4"
	gap       bool  // a blank line or a page break comes before
	newPage   bool
	closed    bool // text ends as a sentence or clause does
	furniture bool // a page number, or a running header or footer
}

// scanLines returns the lines of text that are not blank.
func scanLines(text string) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	if strings.Contains(text, "\u2029") {
		text = strings.ReplaceAll(text, "\u2029", "\n\n")
	}
	gap, newPage := true, false
	for whole := range strings.Lines(text) {
		for more := true; more; {
			var raw string
			raw, whole, more = strings.Cut(whole, "\f")
			if l := newLine(raw); l.text == "" {
				gap = true
			} else {
				l.gap, l.newPage = gap || newPage, newPage
				lines = append(lines, l)
				gap, newPage = false, false
			}
			newPage = newPage || more
		}
	}
	return lines
}

func newLine(raw string) line {
	raw = strings.TrimRightFunc(raw, unicode.IsSpace)
	text := strings.TrimLeftFunc(raw, unicode.IsSpace)
	if text == "" {
		return line{}
	}
	l := line{text: text, indent: int32(columns(raw[:len(raw)-len(text)])), width: int32(columns(raw)), closed: isClosed(text)}
	l.marker, l.depth = markerOf(text)
	return l
}

// columns returns the width of s in a terminal.
func columns(s string) int {
	n := 0
	for _, r := range s {
		switch {
		case r == '\t':
			n += 8 - n%8
		case r < 0x300:
			n++
		default:
			n += runeColumns(r)
		}
	}
	return n
}

func runeColumns(r rune) int {
	switch {
	case r < 0x300, r >= 0x370 && r < 0x483, r >= 0x2010 && r < 0x20D0, r >= 0x2100 && r < 0x2CEF:
		return 1
	case isWide(r):
		return 2
	case unicode.Is(unicode.Mn, r), r >= 0x1160 && r <= 0x11FF:
		return 0
	}
	return 1
}

// isWide reports whether r is Chinese, Japanese or Korean, or an emoji.
func isWide(r rune) bool {
	return r >= 0x2E80 && r <= 0xA4CF && r != 0x3099 && r != 0x309A || r >= 0xAC00 && r <= 0xD7A3 || r >= 0x1100 && r <= 0x115F ||
		r >= 0xF900 && r <= 0xFAFF || r >= 0xFE30 && r <= 0xFE6F || r >= 0xFF00 && r <= 0xFF60 || r >= 0x1F300 && r <= 0x3FFFF
}

// isClosed reports whether s ends as a sentence does, or with a colon or semicolon.
func isClosed(s string) bool {
	r := lastRune(s)
	if r < utf8.RuneSelf && r|0x20 >= 'a' && r|0x20 <= 'z' {
		return false
	}
	r = lastRune(strings.TrimRight(s, "\"')]»«”“’」』） \u00A0\u202F"))
	return strings.ContainsRune(".!?:;…。．！？：；؟۔।॥።։။។", r)
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// startsLower reports whether s starts with a small letter, perhaps after a bracket or quote.
func startsLower(s string) bool {
	r := firstRune(s)
	if !unicode.IsLetter(r) {
		r = firstRune(strings.TrimLeft(s, "(\"'“„«‘"))
	}
	return unicode.IsLower(r) && (r < 0x10D0 || r > 0x10FF) // Georgian has only small letters.
}

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

// firstWord returns the start of s that a program would not wrap.
func firstWord(s string) string {
	for i, r := range s {
		if r == ' ' {
			return s[:i]
		}
		if isWide(r) && i > 0 {
			return s[:i]
		}
	}
	return s
}

// isRule reports whether s is a line drawn across the page or under a heading.
func isRule(s string) bool {
	r := firstRune(s)
	return strings.ContainsRune("-=_*~^#─━═—", r) && strings.Trim(s, string(r)+" ") == "" && strings.Count(s, string(r)) >= 3
}

// A marker is the kind of sign that starts a list item or a numbered heading.
type marker uint8

const (
	noMarker marker = iota
	bullet          // a sign that has no other use: •
	dash            // a sign that running text has too: - * +
	prompt          // the start of a command or a comment: $ #
	number          // 1. 1) (1) a) (iv)
	section         // 2.1 2.1.4. A.3
)

// markerOf returns the marker that s starts with, and how many numbers it has.
func markerOf(s string) (marker, uint8) {
	r, size := utf8.DecodeRuneInString(s)
	after := firstRune(s[size:])
	switch r {
	case '•', '◦', '▪', '▫', '■', '□', '●', '○', '‣', '⁃', '◆', '◇', '►', '▸', '➢', '✓', '☐', '\uF0B7', '\uF0A7':
		return bullet, 0
	case '·', '・': // These also stand between the parts of a foreign name.
		if unicode.IsSpace(after) {
			return bullet, 0
		}
		return dash, 0
	case '-', '*', '+', '–', '—':
		if unicode.IsSpace(after) {
			return dash, 0
		}
		return noMarker, 0
	case '$', '#':
		if r == '#' || after == ' ' {
			return prompt, 0
		}
	}
	if r >= '①' && r <= '⒛' {
		return number, 1
	}
	return numberMarker(s)
}

func numberMarker(s string) (marker, uint8) {
	const longest = 20
	end := strings.IndexFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r == '、' || r == '）' })
	if end < 0 {
		end = len(s)
	}
	if end > longest {
		return noMarker, 0
	}
	word := s[:end]
	if r := firstRune(s[end:]); r == '、' || r == '）' {
		if word = strings.TrimLeft(word, "(（"); word != "" && strings.Trim(word, "0123456789０１２３４５６７８９一二三四五六七八九十") == "" {
			return number, 1
		}
		return noMarker, 0
	}
	if last := lastRune(word); last == ')' || last == ']' {
		if inner := strings.TrimLeft(word[:len(word)-1], "(["); isOrdinal(strings.TrimSuffix(inner, ".")) {
			return number, 1
		}
	}
	if !strings.Contains(word, ".") {
		return noMarker, 0
	}
	var depth uint8
	for part := range strings.SplitSeq(strings.TrimSuffix(word, "."), ".") {
		if depth++; !isDigits(part, 3) && (depth > 1 || !isOrdinal(part)) {
			return noMarker, 0
		}
	}
	switch rest := strings.TrimSpace(s[end:]); {
	case depth == 1:
		return number, 1
	case startsLower(rest) && lastRune(word) != '.': // 2.5 million
		return noMarker, 0
	}
	return section, depth
}

// isOrdinal reports whether s can number an item: 12, b or iv.
func isOrdinal(s string) bool {
	return isDigits(s, 3) || isRoman(s) || utf8.RuneCountInString(s) == 1 && unicode.IsLetter(firstRune(s)) && !isWide(firstRune(s))
}

func isDigits(s string, most int) bool {
	return s != "" && len(s) <= most && strings.Trim(s, "0123456789") == ""
}

func isRoman(s string) bool {
	return s != "" && len(s) <= 6 && (strings.Trim(s, "ivx") == "" || strings.Trim(s, "IVXL") == "")
}
