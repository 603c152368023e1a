package cognate

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"
)

// Number returns one form for a number however a language writes it: ASCII
// digits with no grouping, a point before any decimals, and no needless zeros.
// "1.234,50" in German, "1 234,5" in French and "1,234.5" all become "1234.5".
// Digits may be of any script. It reports false if s is anything but one number.
//
// The language matters only where one point or comma stands before three digits,
// as in "1,234". If the language is unknown, that separates thousands.
func Number(s string, lang language.Tag) (string, bool) {
	s = strings.Map(numberRune, strings.TrimSpace(s))
	s, negative := strings.CutPrefix(s, "-")
	if !negative {
		s = strings.TrimPrefix(s, "+")
	}
	if s == "" || strings.Trim(s, "0123456789.,;' ") != "" {
		return "", false
	}
	whole, decimals := s, ""
	if at := decimalMark(s, lang); at >= 0 {
		if whole, decimals = cmp.Or(s[:at], "0"), s[at+1:]; !isDigits(decimals) {
			return "", false
		}
	}
	whole, ok := ungroup(whole)
	if !ok {
		return "", false
	}
	out := cmp.Or(strings.TrimLeft(whole, "0"), "0")
	if decimals = strings.TrimRight(decimals, "0"); decimals != "" {
		out += "." + decimals
	}
	if negative && out != "0" {
		out = "-" + out
	}
	return out, true
}

// numberRune returns the ASCII for a character of a number. A semicolon stands
// for a mark that is always decimal.
func numberRune(r rune) rune {
	switch r {
	case '−', '－':
		return '-'
	case '’', '٬':
		return '\''
	case '．':
		return '.'
	case '，':
		return ','
	case '٫':
		return ';'
	case ';':
		return '?'
	}
	if unicode.IsSpace(r) {
		return ' '
	}
	return asciiDigit(r)
}

// asciiDigit returns the ASCII for a digit, and any other rune as it is.
func asciiDigit(r rune) rune {
	if r < 0x660 || !unicode.IsDigit(r) {
		return r
	}
	zero := r // Unicode encodes digits in runs of ten, from zero
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// decimalMark returns the place of the decimal mark in s, or -1.
func decimalMark(s string, lang language.Tag) int {
	at := strings.LastIndexAny(s, ".,;")
	switch {
	case at < 0 || strings.IndexByte(s, s[at]) < at:
		return -1
	case s[at] == ';' || !isDigits(s[:at]) || at > 3 || s[0] == '0' || len(s)-at != 4:
		return at
	case s[at] == decimalOf(lang):
		return at
	}
	return -1
}

// decimalOf returns the decimal mark of a language, or 0 if it is unknown.
func decimalOf(lang language.Tag) byte {
	base, _, region := lang.Raw()
	const commas = "af az be bg bs ca cs da de el eo es et eu fi fo fr gl hr hu hy id is it ka kk ky lb lt lv " +
		"mk nb nl nn no pl pt ro ru sk sl sq sr sv tr uk uz vi"
	const points = "de-CH de-LI it-CH es-MX es-US es-419 es-DO es-GT es-HN es-NI es-PA es-PE es-PR es-SV"
	switch {
	case base.String() == "und":
		return 0
	case listed(commas, base.String()) && !listed(points, base.String()+"-"+region.String()):
		return ','
	}
	return '.'
}

func listed(list, item string) bool {
	for field := range strings.FieldsSeq(list) {
		if field == item {
			return true
		}
	}
	return false
}

// ungroup removes the separators from a whole number that is grouped by
// thousands, or in the Indian way.
func ungroup(s string) (string, bool) {
	at := strings.IndexAny(s, ".,' ")
	if at < 0 {
		return s, isDigits(s)
	}
	groups := strings.Split(s, s[at:at+1])
	inner := groups[1 : len(groups)-1]
	odd := func(g string) bool { return len(g) != len(inner[0]) || len(g) != 3 && (len(g) != 2 || s[at] != ',') }
	digits := strings.Join(groups, "")
	return digits, at >= 1 && at <= 3 && len(groups[len(groups)-1]) == 3 && !slices.ContainsFunc(inner, odd) && isDigits(digits)
}
