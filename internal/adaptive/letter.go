package adaptive

import (
	"strings"
	"sync/atomic"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/bitext/bitext/cognate"
)

// A class says how a character takes part in tokens.
type class uint8

const (
	space      class = iota
	silent           // accents and format characters
	alphabetic       // letters of scripts that put spaces between words
	digit
	symbol // punctuation, and all that no other class has
	ideograph
	katakana
	hiragana
	hangul
	unspaced // letters of Thai, Lao, Khmer, Myanmar and Tibetan
)

// A letter is what the tokeniser knows about a character.
type letter struct {
	class    class
	width    uint8 // its share of a sentence's length, in quarters of a Latin letter
	capital  bool
	combines bool      // normalisation may join it to the character before
	folded   [4]uint16 // its plain spelling, ended by 0 if shorter
}

const widthUnit = 4

// letterPages remembers the letters met so far, a page at a time.
var letterPages [0x20000 / pageSize]atomic.Pointer[[pageSize]letter]

const pageSize = 128

var (
	anIdeograph = letter{class: ideograph, width: 13}
	aSyllable   = letter{class: hangul, width: 10}
)

func letterOf(r rune) *letter {
	switch {
	case r >= 0x3400 && r <= 0x9FFF, r >= 0x20000:
		return &anIdeograph
	case r >= 0xAC00 && r <= 0xD7A3:
		return &aSyllable
	}
	return &pageOf(r)[r%pageSize]
}

func pageOf(r rune) *[pageSize]letter {
	page := letterPages[r/pageSize].Load()
	if page == nil {
		page = new([pageSize]letter)
		for k := range page {
			page[k] = describe(r - r%pageSize + rune(k))
		}
		letterPages[r/pageSize].Store(page)
	}
	return page
}

func describe(r rune) letter {
	s := string(r)
	l := letter{width: widthUnit, capital: unicode.IsUpper(r), combines: !norm.NFC.PropertiesString(s).BoundaryBefore()}
	var folded string
	switch {
	case unicode.IsSpace(r) || unicode.IsControl(r) || r == 0x200B:
		return letter{class: space}
	case unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Variation_Selector, r):
		return letter{class: silent}
	case unicode.IsDigit(r):
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		l.class, folded = digit, string('0'+(r-zero)%10)
	case !unicode.IsLetter(r) && !unicode.IsMark(r):
		l.class, folded = symbol, plainSymbol(r)
	case unicode.Is(unicode.Han, r):
		return anIdeograph
	case unicode.Is(unicode.Katakana, r) || r == 'ー':
		l.class, l.width, folded = katakana, 5, cognate.Fold(s)
	case unicode.Is(unicode.Hiragana, r):
		l.class, l.width, folded = hiragana, 6, s
	case unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan):
		l.class, folded = unspaced, s
	case unicode.In(r, unicode.Cyrillic, unicode.Greek):
		l.class, folded = alphabetic, cognate.Latin(s)
	default:
		l.class, folded = alphabetic, cognate.Fold(s)
	}
	if folded == "" && unicode.IsMark(r) {
		l.class, l.width = silent, 0
	}
	runes := []rune(folded)
	for k, f := range runes[:min(len(runes), len(l.folded))] {
		l.folded[k] = uint16(f) | uint16(f>>16)<<15
	}
	return l
}

// plainSymbol gives one form to the marks that languages write differently.
func plainSymbol(r rune) string {
	for _, marks := range [...]string{
		`"“”„‟«»‹›「」『』〝〞＂`, "'‘’‚`´", ".。．｡।॥۔։።။។།", ",，、､،", "?？؟\u037E", "!！", ":：", ";；؛\u0387",
		"(（[［【〔", ")）]］】〕", "-‐‑", "—–―‒−─", "…⋯‥",
	} {
		if strings.ContainsRune(marks, r) {
			return string([]rune(marks)[0])
		}
	}
	return cognate.Fold(string(r))
}
