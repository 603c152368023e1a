package cognate

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// FoldCase returns s in lower case and in Unicode form NFC, so that spellings
// that differ only in case or composition become equal. Accents stay. This is
// the key under which the library counts words and looks them up.
func FoldCase(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	return strings.Map(lower, norm.NFC.String(s))
}

// Fold is like [FoldCase], and also removes accents and compatibility
// differences: "Été" becomes "ete", "Straße" "strasse" and "ＡＢ" "ab". Marks
// that are letters of their script, such as Indic vowel signs and the voicing
// of kana, stay.
func Fold(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	var b strings.Builder
	b.Grow(len(s))
	for _, r := range norm.NFKD.String(s) {
		if isAccent(r) {
			continue
		}
		r = lower(r)
		if plain := plainLetters(r); plain != "" {
			b.WriteString(plain)
		} else {
			b.WriteRune(r)
		}
	}
	return norm.NFC.String(b.String())
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// lower merges the two small sigmas, which share a capital, and the two
// apostrophes, which keyboards and word processors exchange freely.
func lower(r rune) rune {
	switch r {
	case 'ς':
		return 'σ'
	case '’':
		return '\''
	}
	return unicode.ToLower(r)
}

// isAccent reports whether r is a mark that writers may leave out.
func isAccent(r rune) bool {
	switch {
	case r < 0x300:
		return r == 0xAD // soft hyphen
	case r <= 0x36F:
		return true
	case r >= 0x591 && r <= 0x6ED: // Hebrew points, Arabic vowel marks and tatweel
		return r == 0x640 || unicode.Is(unicode.Mn, r)
	}
	return false
}

// plainLetters spells the letters that Unicode does not decompose.
func plainLetters(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ':
		return "d"
	case 'ı':
		return "i"
	}
	return ""
}
