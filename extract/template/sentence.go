package template

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrasekey"
)

// A sentence is a text cut into the pieces that no tokeniser cuts further, so
// that templates match however their corpus was tokenised.
type sentence struct {
	text  string
	spans []corpus.Span
	keys  []string // the pieces, folded
}

// read makes s the sentence of a text. It stops after one piece more than limit.
func (s *sentence) read(text string, limit int) {
	s.text, s.spans, s.keys = text, s.spans[:0], s.keys[:0]
	end := 0
	for atom := range phrasekey.Atoms(text) {
		start := end + strings.Index(text[end:], atom)
		end = start + len(atom)
		s.spans, s.keys = append(s.spans, corpus.Span{Start: start, End: end}), append(s.keys, cognate.FoldCase(atom))
		if len(s.keys) > limit {
			return
		}
	}
}

// span returns the place of the pieces from i up to j.
func (s *sentence) span(i, j int) corpus.Span {
	return corpus.Span{Start: s.spans[i].Start, End: s.spans[j-1].End}
}

func (s *sentence) of(i, j int) string { return s.span(i, j).Of(s.text) }

// glued reports whether there is a piece k, and it touches the one before it.
func (s *sentence) glued(k int) bool {
	return k > 0 && k < len(s.spans) && s.spans[k-1].End == s.spans[k].Start
}

// phrase returns the pieces from i up to j as a Lexicon takes them.
func (s *sentence) phrase(i, j int) string { return strings.Join(s.keys[i:j], " ") }

// joins reports whether piece k is a mark inside a word or number, as in
// "O'Neill", "C-17" and "2.6".
func (s *sentence) joins(k int) bool {
	return s.glued(k) && s.glued(k+1) && strings.Contains("-‐‑'._/:,", s.keys[k]) &&
		phrasekey.IsLexical(s.keys[k-1]) && phrasekey.IsLexical(s.keys[k+1])
}

// nameEnd returns the end of the longest name that starts at piece i, or i. A
// name is words with a capital, and codes of letters and digits, that ordinary
// does not claim. Numbers belong to it only if they are joined to it.
func (s *sentence) nameEnd(i int, ordinary func(key string) bool) int {
	proper := func(k int) bool {
		word := s.of(k, k+1)
		letter := strings.ContainsFunc(word, unicode.IsLetter)
		return strings.ContainsFunc(word, unicode.IsUpper) && !ordinary(s.keys[k]) || letter && hasDigit(word) && !startsDigit(word)
	}
	end := i
	for end < len(s.keys) {
		switch {
		case proper(end), end == i && startsDigit(s.keys[i]) && s.joins(i+1) && startsDigit(s.keys[i+2]):
			end++
		case end > i && s.joins(end) && (proper(end+1) || hasDigit(s.keys[end+1])):
			end += 2
		case end > i && s.joins(end) && s.joins(end+2) && proper(end+3): // as in "Aix-en-Provence"
			end += 4
		default:
			return end
		}
	}
	return end
}

func hasDigit(s string) bool { return strings.ContainsFunc(s, unicode.IsDigit) }

func startsDigit(s string) bool { return strings.IndexFunc(s, unicode.IsDigit) == 0 }

// wholeNumber reports whether the pieces from i up to j are not part of a longer number.
func (s *sentence) wholeNumber(i, j int) bool {
	inside := func(k int) bool {
		return s.joins(k) && slices.Contains([]string{".", ",", "'"}, s.keys[k]) && hasDigit(s.keys[k-1]) && hasDigit(s.keys[k+1])
	}
	section := s.joins(i-1) && s.keys[i-1] == "." && j > i+1 // as in "A.2.2"
	return !inside(i-1) && !inside(j) && !section
}
