package segment

import (
	"iter"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

// Sentences returns a Segmenter whose pieces are sentences. It is
// SentenceRules{Lang: lang}.
func Sentences(lang language.Tag) Segmenter { return SentenceRules{Lang: lang} }

// SentenceRules is a Segmenter whose pieces are sentences. Its zero value
// applies generic rules, which know the stops of all major scripts.
//
// A sentence ends at a blank line, and at a stop with the quotes, brackets and
// note marks that close it, unless the words around show an abbreviation, an
// initial, an ordinal, the number of an item, or speech that the sentence goes
// on to attribute. A single line break is white space like any other.
//
// Besides its lists of abbreviations, it learns from the text in hand, in the
// manner of Punkt (Kiss and Strunk 2006): which short words come only with a
// full stop, and which words have a capital only at the start of a sentence.
// Give it a whole text, or use [Split], to profit from that.
type SentenceRules struct {
	// Lang selects the built-in lists and rules. A language that has none gets
	// the generic ones.
	Lang language.Tag
	// Abbreviations are further words whose full stop ends no sentence, such as
	// "approx." or "i. V. m."; the last stop is optional. An entry that starts
	// with a small letter matches in any letter case.
	Abbreviations []string
}

// Segment returns the sentences of text.
func (r SentenceRules) Segment(text string) iter.Seq[corpus.Span] {
	return func(yield func(corpus.Span) bool) { r.splitter(text).split(text, yield) }
}

func (r SentenceRules) learn(text string) Segmenter { return r.splitter(text) }

func (r SentenceRules) splitter(whole string) *splitter {
	s := &splitter{classTable: classes(), rules: rulesFor(baseLanguage(r.Lang)), evidence: evidence{text: whole}}
	if len(r.Abbreviations) > 0 {
		s.own = wordList{}
		for _, a := range r.Abbreviations {
			s.own.add(a, leading)
		}
	}
	return s
}

// A splitter cuts the parts of one text into sentences.
type splitter struct {
	*classTable
	*rules
	own      wordList // the caller's abbreviations
	evidence evidence

	text  string // the part in hand
	start int    // of the sentence in hand
}

func (s *splitter) Segment(text string) iter.Seq[corpus.Span] {
	return func(yield func(corpus.Span) bool) { s.split(text, yield) }
}

func (s *splitter) split(text string, yield func(corpus.Span) bool) {
	s.text = text
	s.start, _ = skipSpace(text, 0)
	triggers := triggers()
	if s.spaceEnds {
		triggers = thaiTriggers()
	}
	for i := s.start; ; {
		last := triggers.find(text, i)
		if last == len(text) {
			break
		}
		r, size := utf8.DecodeLastRuneInString(text[i : last+1])
		end, next, cut := s.consider(r, last+1-size, last+1)
		if next == len(text) {
			break
		}
		if cut {
			if !yield(trimmed(text, s.start, end)) {
				return
			}
			s.start = next
		}
		i = next
	}
	if s.start < len(text) {
		yield(trimmed(text, s.start, len(text)))
	}
}

// consider decides whether the character r at text[from:to] ends a sentence. If
// so, it returns the sentence's end and the start of the next. If not, next is
// where the search goes on.
func (s *splitter) consider(r rune, from, to int) (end, next int, cut bool) {
	if s.of(r) == space {
		if r == '\n' && from > 0 && s.text[from-1] == '\r' {
			return 0, to, false
		}
		next, breaks := skipSpace(s.text, from)
		return from, next, breaks > 1 || s.spaceEnds && s.thaiEnds(from, next)
	}
	if s.stopOf(r) == noStop {
		return 0, to, false
	}
	c := s.candidateAt(r, from, to)
	return c.end, c.next, c.next < len(s.text) && (c.breaks > 1 || s.ends(&c))
}

// A stop is a kind of character that can end a sentence.
type stop uint8

const (
	noStop   stop = iota
	period        // also ends abbreviations and ordinals
	ellipsis      // also marks a pause
	emphatic      // ? and !, which also end speech within a sentence
	final         // has no other use
)

const (
	emphaticStops = "?!‼⁇⁈⁉‽؟？！፧\u037E"
	finalStops    = "。．｡।॥۔։።။។៕།᠃᙮꯫᱾"
)

func (r *rules) stopOf(c rune) stop {
	switch {
	case c == '.':
		return period
	case c == '?' || c == '!' || c == ';' && r.semicolonAsks:
		return emphatic
	case c == ':' && r.colonEnds:
		return final
	case c < utf8.RuneSelf:
		return noStop
	case c == '…':
		return ellipsis
	case c == '。':
		return final
	case classes().of(c) != symbol:
		return noStop
	case isOneOf(c, emphaticStops):
		return emphatic
	case isOneOf(c, finalStops):
		return final
	}
	return noStop
}

// A triggerTable tells from two bytes whether the second may be the last of a
// stop or a line break, so that the search needs to decode nothing.
type triggerTable [1 << 16]bool

var (
	triggers     = sync.OnceValue(func() *triggerTable { return newTriggers("") })
	thaiTriggers = sync.OnceValue(func() *triggerTable { return newTriggers(" ") })
)

func newTriggers(more string) *triggerTable {
	t := new(triggerTable)
	for _, r := range ".;:…\n\r\f\v\u0085\u2028\u2029" + emphaticStops + finalStops + more {
		b := []byte(string(r))
		if n := len(b); n > 1 {
			t[int(b[n-2])|int(b[n-1])<<8] = true
			continue
		}
		for before := range 256 {
			t[before|int(b[0])<<8] = true
		}
	}
	return t
}

// find returns the position of the first trigger from text[i] on, or len(text).
func (t *triggerTable) find(text string, i int) int {
	if i < len(text) && t[uint16(text[i])<<8] {
		return i
	}
	for ; i+4 < len(text); i += 4 {
		w := text[i : i+5]
		if t[uint16(w[0])|uint16(w[1])<<8] || t[uint16(w[1])|uint16(w[2])<<8] ||
			t[uint16(w[2])|uint16(w[3])<<8] || t[uint16(w[3])|uint16(w[4])<<8] {
			break
		}
	}
	for ; i+1 < len(text); i++ {
		if t[uint16(text[i])|uint16(text[i+1])<<8] {
			return i + 1
		}
	}
	return len(text)
}
