package xmlio

import "unicode/utf8"

// AppendText appends s as the content of an element. The result is valid XML
// 1.0 for any string: a character that XML cannot hold becomes its [StandIn].
func AppendText(b []byte, s string) []byte { return appendEscaped(b, s, &textSpecial) }

// AppendAttr appends a space and name="value", escaped as by [AppendText].
func AppendAttr(b []byte, name, value string) []byte {
	b = append(append(append(b, ' '), name...), '=', '"')
	return append(appendEscaped(b, value, &attrSpecial), '"')
}

// The ASCII characters that are not written as they are, as bit sets.
var (
	textSpecial = [2]uint64{(1<<' '-1)&^(1<<'\t'|1<<'\n') | 1<<'&' | 1<<'<' | 1<<'>'}
	attrSpecial = [2]uint64{1<<' ' - 1 | 1<<'&' | 1<<'<' | 1<<'>' | 1<<'"'}
)

func appendEscaped(b []byte, s string, special *[2]uint64) []byte {
	copied := 0
	for i := 0; i < len(s); {
		c := s[i]
		if c < utf8.RuneSelf && special[c>>6&1]>>(c&63)&1 == 0 {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if size == 1 || !Allowed(r) {
			b = append(append(b, s[copied:i]...), escape(r)...)
			copied = i + size
		}
		i += size
	}
	return append(b, s[copied:]...)
}

func escape(r rune) string {
	switch r {
	case '&':
		return "&amp;"
	case '<':
		return "&lt;"
	case '>':
		return "&gt;"
	case '"':
		return "&quot;"
	case '\t':
		return "&#9;"
	case '\n':
		return "&#10;"
	case '\r':
		return "&#13;"
	}
	return StandIn(r)
}

// Allowed reports whether XML 1.0 can hold r.
func Allowed(r rune) bool {
	return r >= ' ' && r != 0xFFFE && r != 0xFFFF || r == '\t' || r == '\n' || r == '\r'
}

// StandIn returns what is written for a character that XML cannot hold: a space
// for a vertical tab or form feed, which part words, and otherwise U+FFFD.
func StandIn(r rune) string {
	if r == '\v' || r == '\f' {
		return " "
	}
	return "\uFFFD"
}
