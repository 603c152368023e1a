package segment

import (
	"iter"
	"strings"
	"unicode"

	"github.com/bitext/bitext/corpus"
)

// Lines returns a Segmenter whose pieces are the lines that are not blank. A
// line ends in LF, CRLF, CR, a form feed, or Unicode's line or paragraph separator.
func Lines() Segmenter { return breaks(1) }

// Paragraphs returns a Segmenter that cuts at blank lines and at Unicode's
// paragraph separator. For the layout of whole files, see package capture.
func Paragraphs() Segmenter { return breaks(2) }

// breaks cuts at each run of white space that has so many line breaks.
type breaks int

func (n breaks) Segment(text string) iter.Seq[corpus.Span] {
	return func(yield func(corpus.Span) bool) {
		start, _ := skipSpace(text, 0)
		for i := start; i < len(text); i++ {
			if b := text[i]; b > '\r' && b != 0xE2 && b != 0xC2 || lineBreaks(text, i) == 0 {
				continue
			}
			next, count := skipSpace(text, i)
			if count >= int(n) {
				if !yield(trimmed(text, start, i)) {
					return
				}
				start = next
			}
			i = next - 1
		}
		if start < len(text) {
			yield(trimmed(text, start, len(text)))
		}
	}
}

// lineBreaks returns the number of line breaks that the character at text[i] is worth.
func lineBreaks(text string, i int) int {
	switch rest := text[i:]; {
	case strings.HasPrefix(rest, "\r\n"):
		return 0
	case rest[0] >= '\n' && rest[0] <= '\r', strings.HasPrefix(rest, "\u2028"), strings.HasPrefix(rest, "\u0085"):
		return 1
	case strings.HasPrefix(rest, "\u2029"):
		return 2
	}
	return 0
}

// skipSpace returns the end of the white space at text[i], and how many line breaks it has.
func skipSpace(text string, i int) (end, count int) {
	for i < len(text) {
		if text[i] == ' ' {
			i++
			continue
		}
		if text[i] == '\n' {
			i, count = i+1, count+1
			continue
		}
		r, size := runeAt(text, i)
		if !unicode.IsSpace(r) {
			break
		}
		count += lineBreaks(text, i)
		i += size
	}
	return i, count
}

// trimmed returns the span from start to end without the white space at its end.
func trimmed(text string, start, end int) corpus.Span {
	if b := text[end-1]; b > ' ' && b < 0x80 {
		return corpus.Span{Start: start, End: end}
	}
	return corpus.Span{Start: start, End: start + len(strings.TrimRightFunc(text[start:end], unicode.IsSpace))}
}
