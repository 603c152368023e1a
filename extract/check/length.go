package check

import (
	"cmp"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chars"
)

// Length finds pairs with one side far too long for the other.
//
// Lengths are in characters other than white space, with a Han character
// counted as 3 and a kana or Hangul syllable as 1.5 and 2, so that translations
// are about equally long in any script. Both get 10 added, since short segments
// vary more.
type Length struct {
	// Ratio is the usual length of a target divided by that of its source. 0
	// means the corpus's own in a [Cleaner] that learns, and otherwise 1.
	Ratio float64
	// Max is how many times longer than usual either side may be. 0 means 2.5.
	Max float64
}

// Check implements [Filter].
func (l Length) Check(p corpus.Pair) *Fault {
	const slack = 10
	src, tgt, most := length(p.Src), length(p.Tgt)/cmp.Or(l.Ratio, 1), cmp.Or(l.Max, 2.5)
	switch {
	case src+slack > most*(tgt+slack):
		return &Fault{"length", fmt.Sprintf("the target has %.0f%% of its usual length", 100*tgt/src)}
	case tgt+slack > most*(src+slack):
		return &Fault{"length", fmt.Sprintf("the target has %.1f times its usual length", tgt/max(src, 1))}
	}
	return nil
}

func (l Length) learn(sample []corpus.Pair) Filter {
	if l.Ratio == 0 {
		ratios := make([]float64, len(sample))
		for i, p := range sample {
			ratios[i] = max(1, length(p.Tgt)) / max(1, length(p.Src))
		}
		slices.Sort(ratios)
		l.Ratio = ratios[len(ratios)/2]
	}
	return l
}

func length(s string) float64 {
	halves := 0
	for _, r := range s {
		if r >= utf8.RuneSelf {
			halves += weight(r)
		} else if r > ' ' {
			halves += 2
		}
	}
	return float64(halves) / 2
}

// weight returns the length of a character, in halves of a letter.
func weight(r rune) int {
	switch {
	case r >= 0x3400 && r <= 0x9FFF, r >= 0xF900 && r <= 0xFAFF, r >= 0x20000 && r <= 0x3FFFF:
		return 6
	case r >= 0xAC00 && r <= 0xD7A3, r >= 0x1100 && r <= 0x115F: // a Hangul syllable, or the start of a decomposed one
		return 4
	case chars.Combines(r), unicode.IsSpace(r):
		return 0
	case r >= 0x3041 && r <= 0x30FF:
		return 3
	}
	return 2
}
