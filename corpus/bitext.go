package corpus

import (
	"encoding/binary"
	"strings"

	"github.com/bitext/bitext/internal/par"
)

// A Bitext is tokenised pairs, held in flat arrays of interned words. It is
// built once, by a [Builder] or by segment.Bitext, never changes, and is safe
// for concurrent use. Pairs with an empty side keep their index.
type Bitext struct {
	src, tgt *Side
	labels   []label // shorter than the corpus if the last pairs have none
	swapped  bool
}

// A label is what a Pair holds besides its text.
type label struct {
	id, doc    string
	confidence float64
	shape      Shape
}

// Len returns the number of pairs.
func (b *Bitext) Len() int { return b.src.Len() }

// Src returns the source side.
func (b *Bitext) Src() *Side { return b.src }

// Tgt returns the target side.
func (b *Bitext) Tgt() *Side { return b.tgt }

// Pair returns pair i.
func (b *Bitext) Pair(i int) Pair {
	p := Pair{Src: b.src.Text(i), Tgt: b.tgt.Text(i)}
	if i < len(b.labels) {
		l := b.labels[i]
		p.ID, p.Doc, p.Confidence, p.Shape = l.id, l.doc, l.confidence, l.shape
	}
	if b.swapped {
		p.Shape = Shape{p.Shape.Tgt, p.Shape.Src}
	}
	return p
}

// Swap returns b with source and target exchanged. It copies nothing.
func (b *Bitext) Swap() *Bitext {
	return &Bitext{src: b.tgt, tgt: b.src, labels: b.labels, swapped: !b.swapped}
}

// Rekey returns b with each token counted under the word that its side's
// function gives, such as its lemma or stem. Text, spans and token positions
// stay, so links hold for both corpora. A nil function leaves its side as it
// is. The two functions run at the same time.
func (b *Bitext) Rekey(src, tgt func(Token) string) *Bitext {
	rekey := func(key func(Token) string) func([]Token) {
		if key == nil {
			return nil
		}
		return func(tokens []Token) {
			for i, t := range tokens {
				tokens[i].Form = key(t)
			}
		}
	}
	return b.Analyze(rekey(src), rekey(tgt))
}

// Analyze returns b with the changes that each side's function makes to the
// tokens of every segment: typically a tagger or dictionary fills in their
// analyses. A token whose Form is changed is counted under the new form. A nil
// function leaves its side as it is. The two functions run at the same time.
func (b *Bitext) Analyze(src, tgt func([]Token)) *Bitext {
	out := *b
	par.Both(func() { out.src = b.src.rebuild(src) }, func() { out.tgt = b.tgt.rebuild(tgt) })
	return &out
}

// A WordID numbers a distinct word of one [Side], from 0 in order of first
// appearance. Words are distinct if cognate.FoldCase keeps them apart.
type WordID int32

// A Side is one language's half of a [Bitext]: a segment for each pair.
type Side struct {
	texts     []string
	words     []WordID // of all segments, end to end
	wordEnds  []uint32 // for each segment, its end in words
	spans     []byte   // for each token, varints: gap since the last token's end, length
	spanEnds  []int    // for each segment, its end in spans
	analyses  [][]Analysis
	respelled bool // some token's form is not the text of its span

	ids       map[string]WordID
	vocab     []string
	spellings []string
	counts    []uint32
}

// Len returns the number of segments.
func (s *Side) Len() int { return len(s.texts) }

// Text returns segment i as it was given.
func (s *Side) Text(i int) string { return s.texts[i] }

// Words returns the words of segment i, one for each token. The caller must
// not change them.
func (s *Side) Words(i int) []WordID {
	end := s.wordEnds[i]
	return s.words[before(s.wordEnds, i):end:end]
}

// before returns the start of item i, given the ends of all items.
func before[T int | uint32](ends []T, i int) T {
	if i == 0 {
		return 0
	}
	return ends[i-1]
}

// Spans returns the place in Text(i) of each token of segment i.
func (s *Side) Spans(i int) []Span {
	spans := make([]Span, len(s.Words(i)))
	data, end := s.spans[before(s.spanEnds, i):], 0
	for k := range spans {
		gap, n := binary.Varint(data)
		length, m := binary.Uvarint(data[n:])
		data = data[n+m:]
		start := end + int(gap)
		end = start + int(length)
		spans[k] = Span{start, end}
	}
	return spans
}

// Tokens returns the tokens of segment i. A token's Form is its text or, if it
// is counted under another word, the spelling of that word.
func (s *Side) Tokens(i int) []Token {
	words, first := s.Words(i), int(before(s.wordEnds, i))
	tokens := make([]Token, len(words))
	for k, span := range s.Spans(i) {
		t := Token{Span: span, Form: span.Of(s.texts[i])}
		if s.respelled && key(t.Form) != s.vocab[words[k]] {
			t.Form = s.spellings[words[k]]
		}
		if first+k < len(s.analyses) {
			t.Analyses = s.analyses[first+k]
		}
		tokens[k] = t
	}
	return tokens
}

// Analyzed reports whether any token has an analysis.
func (s *Side) Analyzed() bool { return len(s.analyses) > 0 }

// NumTokens returns the number of tokens in all segments.
func (s *Side) NumTokens() int { return len(s.words) }

// NumWords returns the number of distinct words.
func (s *Side) NumWords() int { return len(s.vocab) }

// ID returns the number of a word, given in any case, and whether it occurs.
func (s *Side) ID(word string) (WordID, bool) {
	id, ok := s.ids[key(word)]
	return id, ok
}

// Word returns the case-folded form of a word.
func (s *Side) Word(id WordID) string { return s.vocab[id] }

// Spelling returns the form in which a word is most often written.
func (s *Side) Spelling(id WordID) string { return s.spellings[id] }

// Count returns the number of times that a word occurs.
func (s *Side) Count(id WordID) int { return int(s.counts[id]) }

func (s *Side) rebuild(change func([]Token)) *Side {
	if change == nil {
		return s
	}
	var b sideBuilder
	for i, text := range s.texts {
		tokens := s.Tokens(i)
		change(tokens)
		for k, span := range s.Spans(i) {
			tokens[k].Span = span
			tokens[k].Form = strings.TrimSpace(tokens[k].Form)
		}
		b.addTokens(text, tokens)
	}
	return b.finish()
}
