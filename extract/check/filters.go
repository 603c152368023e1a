package check

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chars"
	"github.com/bitext/bitext/internal/field"
)

// Empty finds pairs with a side that shows nothing.
type Empty struct{}

// Check implements [Filter].
func (Empty) Check(p corpus.Pair) *Fault {
	visible := func(r rune) bool { return !unicode.IsSpace(r) && unicode.IsGraphic(r) }
	switch {
	case !strings.ContainsFunc(p.Src, visible):
		return &Fault{"empty", "the source is empty"}
	case !strings.ContainsFunc(p.Tgt, visible):
		return &Fault{"empty", "the target is empty"}
	}
	return nil
}

// Confidence finds pairs whose confidence is known and low.
type Confidence struct {
	Min float64 // 0 means 0.5
}

// Check implements [Filter].
func (c Confidence) Check(p corpus.Pair) *Fault {
	if p.Confidence > 0 && p.Confidence < cmp.Or(c.Min, 0.5) {
		return &Fault{"confidence", "the confidence is " + field.Confidence(p.Confidence)}
	}
	return nil
}

// Untranslated finds pairs whose sides have the same letters, whatever their
// case, spacing, numbers and punctuation.
type Untranslated struct {
	// MinWords is the fewest words of such a pair. 0 means 2, since one word,
	// such as "OK", a name or an address, is often its own translation.
	MinWords int
}

// Check implements [Filter].
func (u Untranslated) Check(p corpus.Pair) *Fault {
	if startsDiffer(p.Src, p.Tgt) || letters(p.Src) != letters(p.Tgt) {
		return nil
	}
	words := 0
	for chunk := range strings.FieldsSeq(withoutTags(p.Src)) {
		switch {
		case !strings.ContainsFunc(chunk, unicode.IsLetter):
		case chars.Count(chunk) > 4 && strings.ContainsFunc(chunk, unspaced):
			words += chars.Count(chunk) / 2
		default:
			words++
		}
	}
	if words < cmp.Or(u.MinWords, 2) {
		return nil
	}
	return &Fault{"untranslated", "the target copies the source"}
}

// startsDiffer spares most pairs the folding of their whole text.
func startsDiffer(a, b string) bool {
	const start, unsure = 32, 8 // The last bytes may have lost an accent.
	a, b = letters(a[:min(len(a), start)]), letters(b[:min(len(b), start)])
	n := max(0, min(len(a), len(b))-unsure)
	return a[:n] != b[:n]
}

// unspaced reports whether r is of a script that parts no words.
func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

func isDigit(c byte) bool { return c-'0' < 10 }

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsMark(r) {
			return r
		}
		return -1
	}, cognate.FoldCase(s))
}
