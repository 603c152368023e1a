package term

import (
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrase"
)

// A class is a set of coarse parts of speech.
type class uint8

const (
	noun class = 1 << iota
	adjective
	verb
	adverb
	preposition
	determiner
	otherClosed // pronouns, conjunctions, auxiliaries and particles

	closedClasses = preposition | determiner | otherClosed
)

// classOfTag knows the tags of Universal Dependencies, the Penn Treebank and
// the usual DELAF dictionaries.
func classOfTag(tag string) class {
	switch strings.ToUpper(tag) {
	case "N", "NOUN", "PROPN", "NN", "NNS", "NNP", "NNPS":
		return noun
	case "A", "ADJ", "JJ", "JJR", "JJS":
		return adjective
	case "V", "VERB", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ":
		return verb
	case "ADV", "RB", "RBR", "RBS":
		return adverb
	case "ADP", "PREP", "IN", "TO":
		return preposition
	case "DET", "DT", "PDT", "WDT":
		return determiner
	case "PREPDET":
		return preposition | determiner
	case "PRON", "PRO", "PRP", "PRP$", "WP", "WP$", "EX", "CCONJ", "SCONJ", "CONJ", "CONJC", "CONJS", "CC",
		"AUX", "MD", "PART", "POS", "RP":
		return otherClosed
	}
	return 0
}

func classOfToken(t corpus.Token) class {
	var c class
	for _, a := range t.Analyses {
		c |= classOfTag(a.POS)
	}
	return c
}

// taggedFunction returns the chance that a word is a function word, given its
// tags. Where they are missing or ambiguous, the guess made without them counts.
func (x *Index) taggedFunction(w corpus.WordID, guess float32) float32 {
	at := sample(x.phrases.Word(w), 100)
	var sum float32
	for _, p := range at {
		switch c := x.classes[p]; {
		case c == 0:
			sum += guess
		case c&^closedClasses == 0:
			sum++
		case c&closedClasses != 0:
			sum += min(1, 0.3+guess)
		}
	}
	return sum / float32(len(at))
}

// nominal reports whether the tags allow the n tokens from p on to be a noun
// phrase, in any word order: nouns and adjectives, at least one a noun, with
// only prepositions and determiners between. A word with no tag may be a noun.
func (x *Index) nominal(p phrase.Pos, n int) bool {
	head := false
	for k := int(p); k < int(p)+n; k++ {
		c := x.classes[k]
		switch {
		case x.attach[k] || x.attach[k+1] && k+1 < int(p)+n: // inside a hyphenated word
		case x.roles[k] != content:
			if c != 0 && c&(preposition|determiner) == 0 {
				return false
			}
		case c == 0 || c&noun != 0:
			head = true
		case c&adjective == 0:
			return false
		}
	}
	return head
}
