package segment

import (
	"encoding/binary"
	"math/bits"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A class is what the segmenters need to know about a character.
type class uint8

const (
	symbol class = iota // punctuation and anything else that stands alone
	space
	ideograph // Han and hiragana: a token each
	katakana
	hangul
	unspaced // letters of Thai, Lao, Khmer and Burmese
	mark     // belongs to the character before it
	digit
	lower
	upper
	caseless
)

func (c class) inWord() bool   { return c >= mark }
func (c class) isLetter() bool { return c >= lower }

// A classTable holds the classes of the Basic Multilingual Plane.
type classTable [1 << 16]class

var (
	classOnce sync.Once
	classData classTable
)

// classes returns the table, which it fills on first use.
func classes() *classTable {
	classOnce.Do(classData.fill)
	return &classData
}

func (t *classTable) fill() {
	t.set(unicode.L, caseless)
	t.set(unicode.Ll, lower)
	t.set(unicode.Lu, upper)
	t.set(unicode.Lt, upper)
	t.setRange(0x10D0, 0x10FF, caseless) // Georgian does not start sentences with capitals.
	for _, script := range []*unicode.RangeTable{unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar} {
		eachRune(script, func(r int) {
			if t[r] == caseless {
				t[r] = unspaced
			}
		})
	}
	t.set(unicode.Han, ideograph)
	t.set(unicode.Hiragana, ideograph)
	t.set(unicode.Katakana, katakana)
	t.set(unicode.Hangul, hangul)
	t.set(unicode.Nd, digit)
	t.set(unicode.M, mark)
	t.set(unicode.White_Space, space)
	t['ー'], t['ｰ'], t['〆'] = katakana, katakana, ideograph
	// The soft hyphen, the joiners and half-width voicing marks.
	for _, r := range "\u00AD\u200C\u200D\u2060\uFF9E\uFF9F" {
		t[r] = mark
	}
}

func (t *classTable) set(table *unicode.RangeTable, c class) {
	eachRune(table, func(r int) { t[r] = c })
}

func (t *classTable) setRange(lo, hi int, c class) {
	for r := lo; r <= hi; r++ {
		t[r] = c
	}
}

func eachRune(table *unicode.RangeTable, f func(r int)) {
	for _, g := range table.R16 {
		for r := int(g.Lo); r <= int(g.Hi); r += int(g.Stride) {
			f(r)
		}
	}
}

func (t *classTable) of(r rune) class {
	if uint32(r) < 1<<16 {
		return t[r]
	}
	return rareClass(r)
}

func rareClass(r rune) class {
	switch {
	case r >= 0x20000 && r <= 0x3FFFF:
		return ideograph
	case r >= 0x1F3FB && r <= 0x1F3FF, r >= 0xE0020 && r <= 0xE007F, unicode.IsMark(r): // skin tones, flag tags
		return mark
	case unicode.IsLower(r):
		return lower
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r):
		return caseless
	case unicode.IsDigit(r):
		return digit
	}
	return symbol
}

// at returns the class and size of the character at s[i]. The end of s counts
// as white space of size 0.
func (t *classTable) at(s string, i int) (class, int) {
	if i >= len(s) {
		return space, 0
	}
	r, size := runeAt(s, i)
	return t.of(r), size
}

// runeAt is utf8.DecodeRuneInString(s[i:]), faster for the letters of most scripts.
func runeAt(s string, i int) (rune, int) {
	if i+2 < len(s) {
		b0, b1, b2 := s[i], s[i+1]^0x80, s[i+2]^0x80
		switch {
		case b0 < utf8.RuneSelf:
			return rune(b0), 1
		case b0-0xC2 < 0xE0-0xC2 && b1 < 0x40:
			return rune(b0&0x1F)<<6 | rune(b1), 2
		case b0&0xF0 == 0xE0 && b1|b2 < 0x40:
			if r := threeBytes(b0, b1, b2); r >= 0x800 && r&0xF800 != 0xD800 {
				return r, 3
			}
		}
	}
	return utf8.DecodeRuneInString(s[i:])
}

// threeBytes decodes a lead byte and two continuation bytes that have lost their top bit.
func threeBytes(b0, b1, b2 byte) rune { return rune(b0&0xF)<<12 | rune(b1)<<6 | rune(b2) }

// wideAt returns the class of the character at s[i] if it has three bytes, and otherwise symbol.
func (t *classTable) wideAt(s string, i int) class {
	if i+2 < len(s) {
		w := s[i : i+3]
		if v := uint32(w[0])<<16 | uint32(w[1])<<8 | uint32(w[2]); v&0xF0C0C0 == 0xE08080 && v >= 0xE0A080 {
			return t[uint16(v>>4&0xF000|v>>2&0xFC0|v&0x3F)]
		}
	}
	return symbol
}

// before is like at for the character that ends at s[i].
func (t *classTable) before(s string, i int) (class, int) {
	if i == 0 {
		return space, 0
	}
	r, size := runeBefore(s, i)
	return t.of(r), size
}

// runeBefore is utf8.DecodeLastRuneInString(s[:i]).
func runeBefore(s string, i int) (rune, int) {
	if i >= 3 {
		switch {
		case s[i-1] < utf8.RuneSelf:
			return rune(s[i-1]), 1
		case s[i-2]-0xC2 < 0xE0-0xC2 && s[i-1] < 0xC0:
			return rune(s[i-2]&0x1F)<<6 | rune(s[i-1]&0x3F), 2
		case s[i-3] >= 0xE0:
			if r, size := runeAt(s[:i], i-3); size == 3 {
				return r, 3
			}
		}
	}
	return utf8.DecodeLastRuneInString(s[:i])
}

func lastRune(s string) rune {
	r, _ := runeBefore(s, len(s))
	return r
}

// skip returns the end of the run of characters of class c that starts at s[i].
func (t *classTable) skip(s string, i int, c class) int {
	for i < len(s) {
		r, size := runeAt(s, i)
		if t.of(r) != c {
			break
		}
		i += size
	}
	return i
}

// nonLetters returns the first eight bytes of s, lowest first, as 0 for an ASCII
// letter and 0x80 for any other. Testing all at once saves the mispredicted
// branch at the end of each word.
func nonLetters(s string) uint64 {
	const ones = 0x0101010101010101
	w := binary.LittleEndian.Uint64([]byte(s[:8]))
	small := w&(0x7F*ones) | 0x20*ones
	return (w | ^(small + (0x80-'a')*ones) | (small + (0x7F-'z')*ones)) & (0x80 * ones)
}

// asciiLetters returns how many of the first eight bytes of s are letters before one is not.
func asciiLetters(s string) int { return bits.TrailingZeros64(nonLetters(s)) >> 3 }

// narrowEnd returns the end of the run of two-byte letters at s[i], which is
// most of a word in Greek, Cyrillic, Hebrew or Arabic.
func (t *classTable) narrowEnd(s string, i int) int {
	for ; i+1 < len(s); i += 2 {
		b0, b1 := s[i], s[i+1]
		if b0-0xC2 >= 0xE0-0xC2 || b1&0xC0 != 0x80 || !t[uint16(b0&0x1F)<<6|uint16(b1&0x3F)].isLetter() {
			break
		}
	}
	return i
}

// wordEnd returns the end of the run of letters, digits and marks at s[i].
func (t *classTable) wordEnd(s string, i int) int {
	for i < len(s) {
		b := s[i]
		switch {
		case b < utf8.RuneSelf:
			if !t[b].inWord() {
				return i
			}
			if i++; i+8 <= len(s) {
				i += asciiLetters(s[i:])
			}
		case b-0xC2 < 0xE0-0xC2 && i+1 < len(s) && s[i+1]&0xC0 == 0x80:
			if !t[uint16(b&0x1F)<<6|uint16(s[i+1]&0x3F)].inWord() {
				return i
			}
			i += 2
		case b < 0xF0:
			if !t.wideAt(s, i).inWord() {
				return i
			}
			i += 3
		default:
			c, size := t.at(s, i)
			if !c.inWord() {
				return i
			}
			i += size
		}
	}
	return i
}
