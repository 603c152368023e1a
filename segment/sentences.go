package segment

import (
	"iter"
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
	rules := rulesFor(baseLanguage(r.Lang))
	s := &splitter{classTable: classes(), rules: rules, evidence: evidence{text: whole, listed: rules.words}}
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
	open  int    // see noteBracket
}

func (s *splitter) Segment(text string) iter.Seq[corpus.Span] {
	return func(yield func(corpus.Span) bool) { s.split(text, yield) }
}

func (s *splitter) split(text string, yield func(corpus.Span) bool) {
	s.text, s.open = text, 0
	s.start, _ = skipSpace(text, 0)
	triggers := s.triggers()
	for i := s.start; ; {
		last := triggers.find(text, i)
		if last == len(text) {
			break
		}
		r, size := rune(text[last]), 1
		if r >= utf8.RuneSelf {
			r, size = runeBefore(text, last+1)
		}
		end, next, cut := s.consider(r, last+1-size, last+1)
		if next == len(text) {
			break
		}
		if cut {
			if !yield(trimmed(text, s.start, end)) {
				return
			}
			s.start, s.open = next, 0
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
		next, breaks := skipSpace(s.text, from)
		return from, next, breaks > 1 || s.spaceEnds && s.thaiEnds(from, next)
	}
	stop := s.stopOf(r)
	if stop == noStop {
		s.noteBracket(r)
		return 0, to, false
	}
	if next, ok := s.plainEnd(r, from, to); ok {
		return to, next, true
	}
	c := candidate{stop: stop, wide: r >= 0x3000 && (r < 0x3100 || r > 0xFF00), at: from, closers: to}
	s.complete(&c)
	return c.end, c.next, c.next < len(s.text) && (c.breaks > 1 || s.ends(&c))
}

// noteBracket keeps count of the brackets and quotes that the sentence has open.
// The count need only be right in not being 0: the rules then look for themselves.
func (s *splitter) noteBracket(r rune) {
	switch r {
	case '(', '[', '«', '“', '（', '《', '「', '『':
		s.open++
	case ')', ']', '»', '”', '）', '》', '」', '』':
		s.open = max(0, s.open-1)
	}
}

// plainEnd is a short cut for nine stops in ten, about which no rule has doubts.
// It returns the start of the next sentence.
func (s *splitter) plainEnd(r rune, from, to int) (next int, ok bool) {
	if to+2 >= len(s.text) {
		return 0, false
	}
	if s.text[to] == '\n' && s.text[to+1] == '\n' {
		next, _ = skipSpace(s.text, to+2)
		return next, true
	}
	if s.open > 0 || from-s.start < 8 {
		return 0, false
	}
	if r == '。' {
		return to, isEastAsian(s.wideAt(s.text, to))
	}
	if r != '.' && r != '?' || s.text[to] != ' ' && s.text[to] != '\n' {
		return 0, false
	}
	if c, _ := s.at(s.text, to+1); c != upper && c != hangul && c != caseless {
		return 0, false
	}
	word := s.text[s.wordBefore(from):from]
	if len(word) < 3 || s.own != nil || s.endings.has(word) {
		return 0, false
	}
	switch last, size := s.before(word, len(word)); {
	case last == hangul:
		return to + 1, true
	case len(word) < 3*size || word[len(word)-size-1] == '.' || word[len(word)-2*size-1] == '.':
		return 0, false
	case last == caseless:
		return to + 1, !s.dandas
	default:
		return to + 1, last == lower && !s.lacksVowels(word) && !s.mayBeLearnt(word)
	}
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
	}
	switch c {
	case '…':
		return ellipsis
	case '‼', '⁇', '⁈', '⁉', '‽', '؟', '？', '！', '፧', '\u037E':
		return emphatic
	case '。', '．', '｡', '।', '॥', '۔', '։', '።', '။', '។', '៕', '།', '᠃', '᙮', '꯫', '᱾':
		return final
	}
	return noStop
}
