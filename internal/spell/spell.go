// Package spell answers small questions about how words and numbers are written.
package spell

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
)

// LastLetters returns the last n characters of s, or all if it has fewer.
func LastLetters(s string, n int) string {
	start := len(s)
	for ; n > 0 && start > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(s[:start])
		start -= size
	}
	return s[start:]
}

// StartsUpper reports whether s starts with a capital.
func StartsUpper(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(r)
}

// DecimalMark returns the decimal mark of a language, or 0 for language.Und.
func DecimalMark(lang language.Tag) rune {
	if lang == language.Und {
		return 0
	}
	if value, _ := cognate.Number("1,234", lang); value == "1.234" {
		return ','
	}
	return '.'
}

// GroupMark returns what parts the thousands in a language, beside a decimal mark.
func GroupMark(lang language.Tag, decimal rune) rune {
	switch base, _, _ := lang.Raw(); {
	case decimal != ',':
		return ','
	case slices.Contains(strings.Fields("da de el es id it nl pt ro sl sr tr vi"), base.String()):
		return '.'
	case base.String() == "fr":
		return '\u202F'
	}
	return '\u00A0'
}
