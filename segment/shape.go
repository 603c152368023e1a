package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// kindOf returns what the lists say about word.
func (s *splitter) kindOf(word string) kind {
	if s.own != nil {
		if k := s.own.kindOf(word); k != 0 {
			return k
		}
	}
	return s.words.kindOf(word)
}

// shapeOf returns what the lists or its spelling say about the word at
// text[from], which a full stop follows.
func (s *splitter) shapeOf(from int, word string) kind {
	if k := s.spacedKind(from, word); k != 0 {
		return k
	}
	k := s.kindOf(word)
	first, size := s.at(word, 0)
	letter := size == len(word) || s.skip(word, size, mark) == len(word)
	previous := lastRune(s.text[:from])
	switch {
	case letter && isOneOf(previous, "'’/°&+#"): // John's, km/h, °C
		if first == upper && previous == '\'' {
			return initial
		}
		return 0
	case letter && first == lower && isOneOf(previous, "-:") && isAcronymEnd(lastRune(s.text[:from-1])): // NATO-u, EU:n
		return 0
	case letter && first == upper && k&leading == 0:
		return k&numeric | initial
	case k&abbreviation != 0, k&numeric != 0 && !letter:
		return k
	case first == hangul || first == unspaced || first == digit:
		return 0
	case letter && first == lower:
		return s.letterKind(from, k)
	case first == caseless && (letter && k == 0 && !s.syllabic(word) || s.dandas && k == 0 && s.countLetters(word) <= 2):
		return leading
	case isDotted(word):
		if first == lower {
			return trailing
		}
		return ambiguous
	case k == 0 && s.lacksVowels(word):
		if first == upper {
			return ambiguous
		}
		return trailing
	}
	return k
}

func isAcronymEnd(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) }

// spacedKind looks up abbreviations that are written with spaces, as "z. B."
// is, from any of their parts.
func (s *splitter) spacedKind(from int, word string) kind {
	if len(word) > 4 && s.own == nil {
		return 0
	}
	start, end := from, from+len(word)
	for range 3 {
		gap := len(strings.TrimRight(s.text[max(s.start, start-4):start], " \n\u00A0\u202F")) + max(s.start, start-4)
		if gap == start || gap == s.start || s.text[gap-1] != '.' {
			break
		}
		start = s.wordBefore(gap - 1)
		if k := s.kindOf(squeeze(s.text[start:end])); k&abbreviation != 0 {
			return k
		}
	}
	// The word may be a first part, as the "z" of "z. B." is.
	next, _ := skipSpace(s.text[:min(len(s.text), end+5)], end+1)
	after := s.wordEnd(s.text[:min(len(s.text), next+longestWord)], next)
	if after > next && strings.HasPrefix(s.text[after:], ".") && s.kindOf(squeeze(s.text[from:after]))&(abbreviation|partial) != 0 {
		return leading
	}
	return 0
}

func squeeze(s string) string { return strings.Join(strings.Fields(s), "") }

// letterKind judges a small letter that stands alone.
func (s *splitter) letterKind(from int, k kind) kind {
	if s.isNumbering(from) && !strings.ContainsFunc(s.text[s.start:from], unicode.IsLetter) {
		return leading
	}
	if unicode.IsDigit(lastRune(strings.TrimRightFunc(s.text[s.start:from], unicode.IsSpace))) {
		return k | trailing // a unit
	}
	return k | ambiguous
}

// syllabic reports whether word is in a script in which one letter can be a word.
func (s *splitter) syllabic(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return r >= 0x900 && !s.dandas
}

func (s *splitter) countLetters(word string) int {
	n := 0
	for _, r := range word {
		if s.of(r) != mark {
			n++
		}
	}
	return n
}

// isDotted reports whether word is like "U.S" or "Ph.D".
func isDotted(word string) bool {
	if !strings.Contains(word, ".") {
		return false
	}
	for part := range strings.SplitSeq(word, ".") {
		if utf8.RuneCountInString(part) > 2 || strings.ContainsAny(part, "0123456789") {
			return false
		}
	}
	return true
}

// lacksVowels reports whether word, in small letters after its first, is all consonants.
func (s *splitter) lacksVowels(word string) bool {
	if len(word) > 10 {
		return false
	}
	for i, r := range word {
		if i == 0 && s.of(r) == upper {
			r += 'a' - 'A' // in Cyrillic too
		}
		if !isConsonant(r) {
			return false
		}
	}
	return true
}

// isConsonant reports whether r is a plain small Latin or Cyrillic consonant.
func isConsonant(r rune) bool {
	switch r {
	case 'a', 'e', 'i', 'o', 'u', 'y', 'а', 'е', 'и', 'й', 'о', 'у':
		return false
	}
	return r >= 'a' && r <= 'z' || r >= 'а' && r <= 'щ'
}
