// Package chars measures text in characters, the unit of lengths and distances
// in alignment. A run of white space counts as one character and a combining
// accent as none, so wrapping, line ends and Unicode form change no measure.
package chars

import (
	"sort"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
)

// Count returns the number of characters in s.
func Count(s string) int {
	n, _ := scan(s, 0, len(s), len(s))
	return n
}

// Sentences returns the length of each sentence of d.
func Sentences(d *corpus.Document) []int {
	lengths := make([]int, len(d.Sentences))
	for i, s := range d.Sentences {
		lengths[i] = Count(s.Of(d.Text))
	}
	return lengths
}

// scan counts the characters that start in s[from:to]. It stops at the start of
// the character that would exceed limit, and returns where it stopped.
func scan(s string, from, to, limit int) (n, stop int) {
	before, _ := utf8.DecodeLastRuneInString(s[:from])
	inSpace := unicode.IsSpace(before)
	for i := from; i < to; {
		r, size := rune(s[i]), 1
		space := r == ' ' || r-'\t' < 5 && r >= '\t'
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(s[i:])
			if Combines(r) {
				i, inSpace = i+size, false
				continue
			}
			space = unicode.IsSpace(r)
		}
		if !space || !inSpace {
			if n == limit {
				return n, i
			}
			n++
		}
		i, inSpace = i+size, space
	}
	return n, to
}

// Combines reports whether form NFC would usually merge r with the character
// before it: an accent, a Hangul vowel or final, or the voicing mark of a kana.
func Combines(r rune) bool {
	return r >= 0x300 && (r <= 0x36F || r >= 0x1160 && r <= 0x11FF || r == 0x3099 || r == 0x309A)
}

// A Cursor gives the character positions of rising byte offsets.
type Cursor struct {
	text        string
	offset, pos int
}

// NewCursor returns a cursor at the start of text.
func NewCursor(text string) Cursor { return Cursor{text: text} }

// Pos is like [Axis.Pos], for an offset no less than the last.
func (c *Cursor) Pos(offset int) int {
	n, stop := scan(c.text, c.offset, max(offset, c.offset), len(c.text))
	c.offset, c.pos = stop, c.pos+n
	return c.pos
}

// An Axis converts between byte offsets and character positions in one text.
type Axis struct {
	text   string
	before []int // characters before each multiple of stride bytes
}

const stride = 32

// NewAxis indexes text.
func NewAxis(text string) *Axis {
	a := &Axis{text: text, before: make([]int, len(text)/stride+1)}
	for k := 1; k < len(a.before); k++ {
		n, _ := scan(text, a.mark(k-1), a.mark(k), 2*stride)
		a.before[k] = a.before[k-1] + n
	}
	return a
}

// mark returns the first start of a code point at or after stride k.
func (a *Axis) mark(k int) int {
	i := k * stride
	for end := min(i+utf8.UTFMax-1, len(a.text)); k > 0 && i < end && !utf8.RuneStart(a.text[i]); {
		i++
	}
	return i
}

// Len returns the number of characters in the text.
func (a *Axis) Len() int { return a.Pos(len(a.text)) }

// Pos returns the number of characters that start before a byte offset.
func (a *Axis) Pos(offset int) int {
	offset = min(max(offset, 0), len(a.text))
	k := offset / stride
	n, _ := scan(a.text, a.mark(k), offset, 2*stride)
	return a.before[k] + n
}

// Offset returns the byte offset of the character at pos, or of the nearer end
// of the text.
func (a *Axis) Offset(pos int) int {
	if pos <= 0 {
		return 0
	}
	k := sort.SearchInts(a.before, pos+1) - 1
	_, stop := scan(a.text, a.mark(k), len(a.text), pos-a.before[k])
	return stop
}
