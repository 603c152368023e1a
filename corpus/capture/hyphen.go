package capture

import (
	"bytes"
	"strings"
	"unicode"
)

// hyphens is what a text shows about the hyphens at the ends of its lines.
type hyphens struct {
	// votes has an entry for each word that a hyphen and a line break divide,
	// written solid. It counts the times that the text has it solid, less the
	// times that the text has it with the hyphen.
	votes map[string]int
	// typeset is true if most such hyphens only divide a word.
	typeset bool
}

// isDivided reports whether the hyphen between head and tail is there only for the line break.
func (t *plainText) isDivided(head []byte, tail string) bool {
	if t.hyphens == nil {
		t.hyphens = surveyHyphens(t.lines)
	}
	word := string(head[len(bytes.TrimRightFunc(head, isWordRune)):]) + leadingWord(tail)
	votes := t.hyphens.votes[strings.ToLower(word)]
	return votes > 0 || votes == 0 && t.hyphens.typeset
}

func surveyHyphens(lines []line) *hyphens {
	h := &hyphens{votes: map[string]int{}}
	var lengths uint64
	for i := 1; i < len(lines); i++ {
		if head := strings.TrimRight(lines[i-1].text, "-‐"); head != lines[i-1].text && startsLower(lines[i].text) {
			word := strings.ToLower(trailingWord(head) + leadingWord(lines[i].text))
			h.votes[word] = 0
			lengths |= 1 << (len(word) % 64)
		}
	}
	vote := func(head, tail string, n int) {
		if lengths>>((len(head)+len(tail))%64)&1 == 0 {
			return
		}
		word := strings.ToLower(head + tail)
		if _, ok := h.votes[word]; ok {
			h.votes[word] += n
		}
	}
	for i := range lines {
		for field := range strings.SplitSeq(lines[i].text, " ") {
			field = strings.TrimFunc(field, func(r rune) bool { return !isWordRune(r) })
			if head, tail, ok := strings.Cut(field, "-"); ok {
				vote(head, leadingWord(tail), -1)
			} else {
				vote(field, "", 1)
			}
		}
	}
	solid, hyphenated := 0, 0
	for _, n := range h.votes {
		if n > 0 {
			solid++
		} else if n < 0 {
			hyphenated++
		}
	}
	h.typeset = solid >= 3 && solid > 2*hyphenated
	return h
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || r >= 0x300 && unicode.IsMark(r) }

func leadingWord(s string) string { return s[:len(s)-len(strings.TrimLeftFunc(s, isWordRune))] }

func trailingWord(s string) string { return s[len(strings.TrimRightFunc(s, isWordRune)):] }
