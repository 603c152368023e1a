package xmlio

import (
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

func unixLines(s string) string {
	if strings.IndexByte(s, '\r') < 0 {
		return s
	}
	// Most such text is the indentation after a CRLF, and needs no copy.
	if strings.HasPrefix(s, "\r\n") && strings.IndexByte(s[1:], '\r') < 0 {
		return s[1:]
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// unescape returns the text that character data or an attribute value stands for.
func (s *Scanner) unescape(text string, attribute bool) (string, error) {
	text = unixLines(text)
	if attribute {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\n", " "), "\t", " ")
	}
	at := strings.IndexByte(text, '&')
	if at < 0 {
		return text, nil
	}
	var b strings.Builder
	b.Grow(len(text))
	for ; at >= 0; at = strings.IndexByte(text, '&') {
		b.WriteString(text[:at])
		name, rest := reference(text[at:])
		if r, after, ok := character(name, rest); ok {
			b.WriteRune(r)
			text = after
			continue
		}
		switch value := entity(name); {
		case value != "":
			b.WriteString(value)
			text = rest
		case name != "" && s.entities:
			return "", fmt.Errorf("&%s; is an entity of the DOCTYPE, which is never expanded; put its text in its place", name)
		default:
			b.WriteByte('&')
			text = text[at+1:]
		}
	}
	b.WriteString(text)
	return b.String(), nil
}

// reference returns the name in the "&name;" that starts s, and what follows.
func reference(s string) (name, rest string) {
	const longest = 64
	end := strings.IndexByte(s[:min(len(s), longest)], ';')
	if end < 0 || s[0] != '&' || s[1] != '#' && strings.ContainsAny(s[1:end], " &\n") {
		return "", s
	}
	return s[1:end], s[end+1:]
}

// character returns the character that a name such as "#xE9" stands for. Some
// tools write one beyond the BMP as two references; rest holds the second.
func character(name, rest string) (r rune, after string, ok bool) {
	r = codePoint(name)
	if utf16.IsSurrogate(r) {
		name, rest = reference(rest)
		r = utf16.DecodeRune(r, codePoint(name))
		return r, rest, r != unicode.ReplacementChar
	}
	return r, rest, r >= 0
}

func codePoint(name string) rune {
	digits, ok := strings.CutPrefix(name, "#")
	if !ok {
		return -1
	}
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(digits, base, 32)
	if err != nil || n > unicode.MaxRune {
		return -1
	}
	return rune(n)
}

func entity(name string) string {
	switch name {
	case "lt":
		return "<"
	case "gt":
		return ">"
	case "amp":
		return "&"
	case "quot":
		return `"`
	case "apos":
		return "'"
	}
	return xml.HTMLEntity[name]
}
