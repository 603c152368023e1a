package segment

import (
	"iter"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

// Sentences returns a Segmenter whose pieces are sentences. It is
// SentenceRules{Lang: lang}.
func Sentences(lang language.Tag) Segmenter { return SentenceRules{Lang: lang} }

// SentenceRules is a Segmenter whose pieces are sentences.
type SentenceRules struct {
	// Lang selects the built-in rules. Any language without its own gets generic ones.
	Lang language.Tag
	// Abbreviations are words after whose full stop no sentence ends, such as "approx.".
	Abbreviations []string
}

// Segment returns the sentences of text.
func (r SentenceRules) Segment(text string) iter.Seq[corpus.Span] {
	return func(yield func(corpus.Span) bool) {
		t := classes()
		for p := range Paragraphs().Segment(text) {
			start := p.Start
			for i, c := range p.Of(text) {
				end := p.Start + i + len(string(c))
				if c != '.' && c != '?' && c != '!' && c != '。' {
					continue
				}
				next, _ := skipSpace(text, end)
				if k, _ := t.at(text, next); next < p.End && (c == '。' || next > end && k != lower) {
					if !yield(corpus.Span{Start: start, End: end}) {
						return
					}
					start = next
				}
			}
			if !yield(corpus.Span{Start: start, End: p.End}) {
				return
			}
		}
	}
}
