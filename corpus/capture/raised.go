package capture

import (
	"strings"
	"unicode"
)

// raise returns the plain text for raised text that comes after the character
// last. Digits become superscripts where they would change a number, as in 10⁶,
// or hide the end of a sentence, as the number of a note does.
func raise(last rune, text string) string {
	if strings.Trim(text, "0123456789-−–,") != "" || !unicode.IsNumber(last) && !unicode.IsPunct(last) && last != '⁻' {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == ',':
			return r
		case r >= '0' && r <= '9':
			return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[r-'0']
		}
		return '⁻'
	}, text)
}

// lastOf returns the last character of text.
func lastOf(text []byte) rune { return lastRune(string(text[max(0, len(text)-4):])) }
