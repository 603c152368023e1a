package capture

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// appendLine appends the next line of a block to its text.
func (t *plainText) appendLine(text []byte, next string) []byte {
	if len(text) < 2 {
		return append(append(text, '\n'), next...)
	}
	last, size := utf8.DecodeLastRune(text)
	before, _ := utf8.DecodeLastRune(text[:len(text)-size])
	switch first := firstRune(next); {
	case isWide(last) && unicode.IsPunct(last), isWide(first) && unicode.IsPunct(first),
		(last == '/' || last == '.' || first == '/') && t.isPath(text, next):
		return append(text, next...)
	case unicode.IsSpace(before):
	case last == '\u00AD' && !t.verbatim:
		return append(text[:len(text)-size], next...)
	case last == '/' || last == '\u00AD':
		return append(text, next...)
	case (last == '-' || last == '‐') && (unicode.IsLetter(before) || unicode.IsDigit(before)) && !isConjunction(firstWord(next)):
		if !t.verbatim && startsLower(next) && t.isDivided(text[:len(text)-size], next) {
			text = text[:len(text)-size]
		}
		return append(text, next...)
	}
	return append(append(text, '\n'), next...)
}

// isPath reports whether the words on both sides of a line break are a path or
// file name that the text has whole elsewhere.
func (t *plainText) isPath(head []byte, tail string) bool {
	if !startsLower(strings.TrimPrefix(tail, "/")) {
		return false
	}
	if t.paths == nil {
		t.paths = map[string]bool{}
		for i := range t.lines {
			for word := range strings.SplitSeq(t.lines[i].text, " ") {
				for at := 0; at < len(word)-1; at++ {
					if word[at] == '/' || word[at] == '.' {
						t.paths[joint(word[:at+1], word[at+1:])] = true
					}
				}
			}
		}
	}
	end := string(head[max(0, len(head)-longestPart):])
	if rest, ok := strings.CutPrefix(tail, "/"); ok {
		end, tail = end+"/", rest
	}
	return t.paths[joint(end, tail)]
}

const longestPart = 64 // bytes

// joint returns the sign that head ends in, with the words on both sides of it.
func joint(head, tail string) string {
	at := len(head) - 1
	return trailingWord(head[:at]) + head[at:] + leadingWord(tail)
}

// isConjunction reports whether a hyphen before word is likely to stand for the
// rest of a compound, as in "pre- and post-war".
func isConjunction(word string) bool {
	switch word {
	case "and", "or", "und", "oder", "bzw.", "sowie", "och", "eller", "og", "ja", "és":
		return true
	}
	return false
}
