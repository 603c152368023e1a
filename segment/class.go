package segment

import (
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
	r, size := utf8.DecodeRuneInString(s[i:])
	return t.of(r), size
}

// before is like at for the character that ends at s[i].
func (t *classTable) before(s string, i int) (class, int) {
	if i == 0 {
		return space, 0
	}
	if s[i-1] < utf8.RuneSelf {
		return t[s[i-1]], 1
	}
	r, size := utf8.DecodeLastRuneInString(s[:i])
	return t.of(r), size
}

// skip returns the end of the run of characters of class c that starts at s[i].
func (t *classTable) skip(s string, i int, c class) int {
	for i < len(s) {
		r, size := utf8.DecodeRuneInString(s[i:])
		if t.of(r) != c {
			break
		}
		i += size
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
			i++
		case b-0xC2 < 0xE0-0xC2 && i+1 < len(s) && s[i+1]&0xC0 == 0x80:
			if !t[uint16(b&0x1F)<<6|uint16(s[i+1]&0x3F)].inWord() {
				return i
			}
			i += 2
		default:
			r, size := utf8.DecodeRuneInString(s[i:])
			if !t.of(r).inWord() {
				return i
			}
			i += size
		}
	}
	return i
}
