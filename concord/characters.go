package concord

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/concord/internal/store"
	"github.com/bitext/bitext/internal/phrasekey"
)

// loose reports whether the corpus may cut the characters of a token otherwise
// than a query does: in a script without spaces, or with an unknown tokeniser.
func (c *compiler) loose(token string) bool {
	return !hasWildcard(token) && (isUnspaced(token) || c.side.Tokenizer.Segmenter() == nil)
}

// isUnspaced reports whether s has a letter of a script that is written without spaces.
func isUnspaced(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return r >= 0xE00 && unicode.IsLetter(r) && !inWord(r) })
}

// inWord reports whether r can be part of a word of a spaced script.
func inWord(r rune) bool {
	for _, word := range phrasekey.Atoms(string(r)) {
		return word
	}
	return false
}

// insideWord reports whether s[i] lies between two letters of a spaced script.
func insideWord(s string, i int) bool {
	if i == 0 || i == len(s) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	after, _ := utf8.DecodeRuneInString(s[i:])
	return inWord(before) && inWord(after)
}

// characters returns a node for every run of the side's tokens that spells text.
// If an end is open, the token there may go on beyond text, unless the user has
// said what the words are by tokenising the corpus.
func (c *compiler) characters(text string, openStart, openEnd bool) node {
	key := store.Term(text)
	if key == "" {
		return c.literal(text)
	}
	paths := lattice{end: len(key)}
	reached := make([]bool, len(key)+1)
	reached[0] = true
	if c.side.Tokenizer.Method != store.Fields {
		paths.arcs = c.overhangs(key, openStart, openEnd)
		for _, arc := range paths.arcs {
			reached[arc.to] = true
		}
	}
	for i := range key {
		for j, n := i, 0; reached[i] && j < len(key) && n < 4*store.MaxAtoms; n++ {
			_, size := utf8.DecodeRuneInString(key[j:])
			j += size
			piece := strings.TrimPrefix(key[i:j], " ")
			// "don't" may be "do" and "n't", but "therapist" is not "the" and "rapist".
			if term := c.side.Key(piece); term >= 0 && piece != "" && (!insideWord(key, i) || strings.Contains(piece, "'")) {
				paths.arcs, reached[j] = append(paths.arcs, arc{i, j, &class{terms: []int32{term}}}), true
			}
		}
	}
	slices.SortStableFunc(paths.arcs, func(a, b arc) int { return a.from - b.from })
	return paths.simplified()
}

// simplified returns l as a sequence if it has only one path.
func (l lattice) simplified() node {
	var parts sequence
	at := 0
	for _, arc := range l.arcs {
		if arc.from != at {
			return l
		}
		parts, at = append(parts, arc.node), arc.to
	}
	if at != l.end {
		return l
	}
	return parts
}

// overhangs returns the arcs for the terms that stick out at an open end of key.
func (c *compiler) overhangs(key string, openStart, openEnd bool) (arcs []arc) {
	first, size := utf8.DecodeRuneInString(key)
	last, _ := utf8.DecodeLastRuneInString(key)
	if t := c.side.Tokenizer; t.Method == store.Words && t.Custom == nil {
		// Each Han character and hiragana is a token there, which saves the search below.
		openStart = openStart && !unicode.In(first, unicode.Han, unicode.Hiragana)
		openEnd = openEnd && !unicode.In(last, unicode.Han, unicode.Hiragana)
	}
	if !openStart && !openEnd {
		return nil
	}
	classes := map[[2]int]*class{}
	add := func(from, to, term int) {
		cl := classes[[2]int{from, to}]
		if cl == nil {
			cl = new(class)
			side := c.side
			cl.test = func(form int32) bool {
				_, found := slices.BinarySearch(cl.terms, side.Terms[form])
				return found
			}
			classes[[2]int{from, to}], arcs = cl, append(arcs, arc{from, to, cl})
		}
		if len(cl.terms) == 0 || cl.terms[len(cl.terms)-1] != int32(term) {
			cl.terms = append(cl.terms, int32(term))
		}
	}
	lastText := string(last)
	for id, term := range c.side.Keys {
		// A term that starts before key, and ends inside it or beyond.
		for at := 0; openStart && at < len(term); {
			found := strings.Index(term[at+1:], key[:size])
			if found < 0 {
				break
			}
			at += 1 + found
			n := min(len(term)-at, len(key))
			if term[at:at+n] == key[:n] && !insideWord(term, at) && !insideWord(term, at+n) && (openEnd || at+n == len(term)) {
				add(0, n, id)
			}
		}
		// A term that starts inside key and ends beyond it.
		for n := 0; openEnd; {
			found := strings.Index(term[n:], lastText)
			if n += found + len(lastText); found < 0 || n >= len(term) {
				break
			}
			if start := len(key) - n; strings.HasSuffix(key, term[:n]) && !insideWord(term, n) && !insideWord(key, start) {
				add(len(strings.TrimSuffix(key[:start], " ")), len(key), id)
			}
		}
	}
	return arcs
}
