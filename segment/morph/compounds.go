package morph

import (
	"iter"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrasekey"
	"github.com/bitext/bitext/segment"
)

// indexCompounds notes the first word and the length of each multiword form.
func (d *Dictionary) indexCompounds() {
	d.compounds = map[string]int{}
	for id := range int32(d.forms.len()) {
		if len(d.byForm.of(id)) == 0 {
			continue // not a key
		}
		key := d.forms.at(id)
		if first := firstAtom(key); len(first) < len(key) {
			d.compounds[first] = max(d.compounds[first], phrasekey.MaxTokens(key))
		}
	}
}

func firstAtom(s string) string {
	for atom := range phrasekey.Atoms(s) {
		return atom
	}
	return s
}

// Words returns a Segmenter that cuts as words does, but keeps each multiword
// form of d in one piece, taking the longest from left to right. "Pommes de
// terre" is then one token, whose lemma is "pomme de terre".
func (d *Dictionary) Words(words segment.Segmenter) segment.Segmenter {
	if len(d.compounds) == 0 {
		return words
	}
	return compoundWords{d, words}
}

type compoundWords struct {
	*Dictionary
	words segment.Segmenter
}

func (c compoundWords) Segment(text string) iter.Seq[corpus.Span] {
	return func(yield func(corpus.Span) bool) {
		for spans := slices.Collect(c.words.Segment(text)); len(spans) > 0; {
			n := c.longest(text, spans)
			if !yield(corpus.Span{Start: spans[0].Start, End: spans[n-1].End}) {
				return
			}
			spans = spans[n:]
		}
	}
}

// longest returns the number of spans in the longest form that they start with, or 1.
func (c compoundWords) longest(text string, spans []corpus.Span) int {
	first := firstAtom(phrasekey.Of(spans[0].Of(text)))
	for n := min(len(spans), c.compounds[first]); n > 1; n-- {
		phrase := text[spans[0].Start:spans[n-1].End]
		if len(c.byForm.of(c.forms.find(phrasekey.Of(phrase)))) > 0 {
			return n
		}
	}
	return 1
}
