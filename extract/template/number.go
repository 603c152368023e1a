package template

import (
	"strings"
	"unicode"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/internal/spell"
)

// maxNumberPieces is enough for "1,234,567,890.12".
const maxNumberPieces = 9

// number returns the value of the pieces from i up to j, if they are one number.
func (s *sentence) number(i, j int, lang language.Tag) (value string, ok bool) {
	if j-i > maxNumberPieces || !startsDigit(s.keys[i]) || !startsDigit(s.keys[j-1]) || !s.wholeNumber(i, j) {
		return "", false
	}
	return cognate.Number(s.of(i, j), lang)
}

// markIn returns the decimal mark of a number, or 0 if it has no decimals.
func markIn(number string, lang language.Tag) rune {
	if k := strings.LastIndexAny(number, ".,"); k >= 0 {
		// A last digit keeps decimals that are all zeros, but would spoil a group of three.
		value, _ := cognate.Number(number, lang)
		longer, _ := cognate.Number(number+"1", lang)
		if strings.Contains(value, ".") || strings.Contains(longer, ".") && strings.HasPrefix(longer, value+".") {
			return rune(number[k])
		}
	}
	return 0
}

// renumber rewrites a number for a language with the given decimal mark, or
// leaves it if that is 0.
func renumber(number string, from, to language.Tag, mark rune) string {
	if mark == 0 || !strings.ContainsFunc(number, func(r rune) bool { return !unicode.IsDigit(r) }) {
		return number
	}
	old, group := markIn(number, from), spell.GroupMark(to, mark)
	return strings.Map(func(r rune) rune {
		switch {
		case r == old:
			return mark
		case strings.ContainsRune(".,'’", r) || unicode.IsSpace(r):
			return group
		}
		return r
	}, number)
}
