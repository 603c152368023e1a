package store

import (
	"iter"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrasekey"
	"github.com/bitext/bitext/segment"
)

// A Method is a way of cutting text into tokens. Saved files hold its value.
type Method uint8

// The methods.
const (
	Words  Method = iota // segment.Words
	Fields               // segment.Fields
	Other                // one that the index cannot name
)

// A Tokenizer says how the text of a side is cut.
type Tokenizer struct {
	Method Method
	Lang   language.Tag
	Custom segment.Segmenter // overrides Method; not saved
}

// Segmenter returns the Segmenter that t names, or nil.
func (t Tokenizer) Segmenter() segment.Segmenter {
	switch {
	case t.Custom != nil:
		return t.Custom
	case t.Method == Words:
		return segment.Words(t.Lang)
	case t.Method == Fields:
		return segment.Fields()
	}
	return nil
}

// SetTokenizers changes the tokenizers of the source and target side.
func (s *Store) SetTokenizers(change func(side int, t *Tokenizer)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := range s.sides {
		change(i, &s.sides[i].Tokenizer)
	}
}

// MaxAtoms is the most words or characters that are looked up as one token.
const MaxAtoms = 24

// Segment cuts text as the side's own text was cut. If the method is not known,
// it takes the longest tokens that the side has, from left to right.
func (s *Side) Segment(text string) iter.Seq[corpus.Span] {
	if segmenter := s.Tokenizer.Segmenter(); segmenter != nil {
		return segmenter.Segment(text)
	}
	return func(yield func(corpus.Span) bool) {
		for atoms := Atoms(text); len(atoms) > 0; {
			n := min(len(atoms), MaxAtoms)
			for n > 1 && s.Key(Term(text[atoms[0].Start:atoms[n-1].End])) < 0 {
				n--
			}
			if !yield(corpus.Span{Start: atoms[0].Start, End: atoms[n-1].End}) {
				return
			}
			atoms = atoms[n:]
		}
	}
}

// Atoms returns the places of the words of spaced scripts in text, and of all
// its other characters but white space.
func Atoms(text string) (spans []corpus.Span) {
	at := 0
	for atom := range phrasekey.Atoms(text) {
		at += strings.Index(text[at:], atom) + len(atom)
		spans = append(spans, corpus.Span{Start: at - len(atom), End: at})
	}
	return spans
}
