package xmlio

import (
	"encoding/xml"
	"strings"
	"unicode"
	"unicode/utf8"
)

// AppendText appends s as the content of an element. The result is valid XML
// 1.0 for any string: a character that XML cannot hold becomes a
// space if it parts words, and otherwise U+FFFD.
func AppendText(b []byte, s string) []byte { return appendEscaped(b, s, &textSpecial) }

// AppendAttr appends a space and name="value", escaped as by [AppendText].
func AppendAttr(b []byte, name, value string) []byte {
	b = append(append(append(b, ' '), name...), '=', '"')
	return append(appendEscaped(b, value, &attrSpecial), '"')
}

// AppendAllowed is like [AppendText], but stops before the first character that
// XML cannot hold. It also returns the number of bytes of s that it took.
func AppendAllowed(b []byte, s string) ([]byte, int) { return appendAllowed(b, s, &textSpecial) }

// The ASCII characters that are not written as they are, as bit sets.
var (
	textSpecial = [2]uint64{(1<<' '-1)&^(1<<'\t'|1<<'\n') | 1<<'&' | 1<<'<' | 1<<'>'}
	attrSpecial = [2]uint64{1<<' ' - 1 | 1<<'&' | 1<<'<' | 1<<'>' | 1<<'"'}
)

func appendEscaped(b []byte, s string, special *[2]uint64) []byte {
	for {
		var n int
		if b, n = appendAllowed(b, s, special); n == len(s) {
			return b
		}
		r, size := utf8.DecodeRuneInString(s[n:])
		if unicode.IsSpace(r) {
			b = append(b, ' ')
		} else {
			b = append(b, "\uFFFD"...)
		}
		s = s[n+size:]
	}
}

func appendAllowed(b []byte, s string, special *[2]uint64) ([]byte, int) {
	copied, valid := 0, utf8.ValidString(s)
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c < utf8.RuneSelf && special[c>>6&1]>>(c&63)&1 == 0 || c >= utf8.RuneSelf && c != 0xEF && valid {
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if !Allowed(r) {
			return append(b, s[copied:i]...), i
		}
		if size == 1 {
			b = append(append(b, s[copied:i]...), escape(r)...)
			copied = i + 1
		}
		i += size - 1
	}
	return append(b, s[copied:]...), len(s)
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
	return "\uFFFD"
}

// Allowed reports whether XML 1.0 can hold r.
func Allowed(r rune) bool {
	return r >= ' ' && r != 0xFFFE && r != 0xFFFF || r == '\t' || r == '\n' || r == '\r'
}

// IsName reports whether s can name an element or attribute.
func IsName(s string) bool {
	if nameEnd(s, 0) == len(s) {
		return s != ""
	}
	t, err := xml.NewDecoder(strings.NewReader("<" + s + ">")).RawToken()
	e, ok := t.(xml.StartElement)
	return err == nil && ok && prefixed(e.Name) == s
}
