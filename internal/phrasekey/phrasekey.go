// Package phrasekey gives a phrase one key however it is cased and tokenised,
// so that a dictionary's "L'eau" meets a tokeniser's "l' eau".
package phrasekey

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/cognate"
)

// Of returns s folded by cognate.FoldCase, with one space where white space
// parts two words of spaced scripts, and none elsewhere.
func Of(s string) string {
	if isPlain(s) {
		return s
	}
	s = cognate.FoldCase(s)
	if !strings.ContainsFunc(s, unicode.IsSpace) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	afterWord := false
	for atom, word := range Atoms(s) {
		if word && afterWord {
			b.WriteByte(' ')
		}
		b.WriteString(atom)
		afterWord = word
	}
	return b.String()
}

// isPlain reports whether s is words of digits and common small letters, with
// single spaces between.
func isPlain(s string) bool {
	for i, r := range s {
		if !isSmall(r) && (r != ' ' || i == 0 || i == len(s)-1 || s[i-1] == ' ') {
			return false
		}
	}
	return true
}

// isSmall reports whether r is an ASCII digit, or a small letter of Latin-1 or basic Cyrillic.
func isSmall(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r >= 'ß' && r <= 'ÿ' && r != '÷' || r >= 'а' && r <= 'џ'
}

// MaxTokens returns the most tokens that a tokeniser makes of s.
func MaxTokens(s string) int {
	n := 0
	for range Atoms(s) {
		n++
	}
	return n
}

// Atoms returns the pieces of s that no tokeniser cuts, and whether each is a
// word of a spaced script. The others are single characters: punctuation,
// symbols and those of unspaced scripts.
func Atoms(s string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		start := 0
		for i := 0; i < len(s); {
			r, size := utf8.DecodeRuneInString(s[i:])
			if inWord(r) {
				i += size
				continue
			}
			if start < i && !yield(s[start:i], true) || !unicode.IsSpace(r) && !yield(s[i:i+size], false) {
				return
			}
			i += size
			start = i
		}
		if start < len(s) {
			yield(s[start:], true)
		}
	}
}

func inWord(r rune) bool {
	switch {
	case r < utf8.RuneSelf:
		return uint32(r|0x20-'a') < 26 || uint32(r-'0') < 10
	case isSmall(r):
		return true
	case r >= 0xE00 && r <= 0xFFF, // Thai, Lao, Tibetan
		r >= 0x1000 && r <= 0x109F,   // Myanmar
		r >= 0x1780 && r <= 0x17FF,   // Khmer
		r >= 0x2E80 && r <= 0x30FF,   // radicals, CJK marks, kana
		r >= 0x3400 && r <= 0x9FFF,   // Han
		r >= 0xF900 && r <= 0xFAFF,   // compatibility Han
		r >= 0xFF66 && r <= 0xFF9F,   // half-width kana
		r >= 0x20000 && r <= 0x3FFFF: // rare Han
		return false
	}
	return unicode.IsLetter(r) || unicode.IsMark(r) || unicode.IsNumber(r) || unicode.Is(unicode.Cf, r)
}

// IsLexical reports whether a word is more than punctuation and symbols.
func IsLexical(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

// IsUnspaced reports whether a word starts with a letter of a script that has no
// spaces between words.
func IsUnspaced(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return !inWord(r) && unicode.IsLetter(r)
}
