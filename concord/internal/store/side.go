package store

import (
	"encoding/binary"
	"strings"
	"sync"
	"unicode"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrasekey"
)

// A Side is one language's half of a [View]. Nobody changes its slices.
type Side struct {
	Tokenizer Tokenizer
	// Keys holds words and terms. A word is a token without case, and a term is
	// a word without accents.
	Keys  []string
	Forms []Form
	// Terms and Words give the keys of each form.
	Terms, Words []int32
	// Readings holds the distinct analyses of tokens; see Form.Readings.
	Readings [][]Reading
	// Lengths gives the number of tokens in each segment, up to 255.
	Lengths []uint8

	tokenCount int
	segments   records // the length of the text after the last token, that text, and the forms
	mu         *sync.RWMutex
	live       *side
}

// A Form is a token as it is written and analysed.
type Form struct {
	Piece    string // the text from the end of the last token to the end of this one
	Gap      int32  // where in Piece the token starts
	Readings int32  // 1 + an index of Side.Readings, or 0
}

// Text returns the token without the space before it.
func (f Form) Text() string { return f.Piece[f.Gap:] }

// A Reading is an analysis of one of the words in a token. Most tokens have
// only part 0; French "du" may have "de" and "le".
type Reading struct {
	Part int
	corpus.Analysis
}

// Numbers is the key whose list holds the pairs that have any number.
const Numbers = 0

// IsNumber reports whether a token is digits, with or without separators between them.
func IsNumber(token string) bool {
	afterDigit := false
	for _, r := range token {
		digit := unicode.IsDigit(r)
		if !digit && (!afterDigit || !strings.ContainsRune(".,:'’٫٬\u00A0\u202F", r)) {
			return false
		}
		afterDigit = digit
	}
	return afterDigit
}

// Word returns the key of a token without its case.
func Word(token string) string { return phrasekey.Of(token) }

// Term returns the key of a token without its case and accents.
func Term(token string) string { return phrasekey.Of(cognate.Fold(Word(token))) }

// Len returns the number of segments.
func (s *Side) Len() int { return len(s.Lengths) }

// NumTokens returns the number of tokens in all segments.
func (s *Side) NumTokens() int { return s.tokenCount }

// Key returns the number of a word or term, or -1.
func (s *Side) Key(key string) int32 {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if id, ok := s.live.keyIDs.Get(key); ok && int(id) < len(s.Keys) {
		return id
	}
	return -1
}

// segment returns the encoded forms of segment i and the text after them.
func (s *Side) segment(i int) (forms, tail []byte) {
	data := s.segments.at(i)
	if len(data) > 0 && data[0] == 0 {
		return data[1:], nil
	}
	d := decoder{data: data}
	tail = d.bytes()
	return d.data, tail
}

// Fetch reads the start of some segments. That brings them from memory all at
// once, where reading each in turn would wait for each. The result means nothing.
//
//go:noinline
func (s *Side) Fetch(pairs []int) (sum byte) {
	for _, i := range pairs {
		if data := s.segments.at(i); len(data) > 0 {
			sum += data[0]
		}
	}
	return sum
}

// Tokens appends the forms of segment i to buf.
func (s *Side) Tokens(buf []int32, i int) []int32 {
	data, _ := s.segment(i)
	forms := uint64(len(s.Forms))
	for k := 0; k < len(data); {
		id := uint64(data[k])
		switch {
		case id < 0x80:
			k++
		case k+1 < len(data) && data[k+1] < 0x80:
			id, k = id&0x7F|uint64(data[k+1])<<7, k+2
		default:
			var n int
			if id, n = binary.Uvarint(data[k:]); n <= 0 {
				return buf
			}
			k += n
		}
		if id >= forms { // only in a forged file
			return buf
		}
		buf = append(buf, int32(id))
	}
	return buf
}

// Text returns segment i as it was given.
func (s *Side) Text(i int) string {
	var room [64]int32
	tokens := s.Tokens(room[:0], i)
	_, tail := s.segment(i)
	size := len(tail)
	for _, f := range tokens {
		size += len(s.Forms[f].Piece)
	}
	var b strings.Builder
	b.Grow(size)
	for _, f := range tokens {
		b.WriteString(s.Forms[f].Piece)
	}
	b.Write(tail)
	return b.String()
}

// Spans appends to buf the place in their segment of all its tokens.
func (s *Side) Spans(buf []corpus.Span, tokens []int32) []corpus.Span {
	at := 0
	for _, id := range tokens {
		f := &s.Forms[id]
		buf = append(buf, corpus.Span{Start: at + int(f.Gap), End: at + len(f.Piece)})
		at += len(f.Piece)
	}
	return buf
}

// Spell returns the text of a run of tokens.
func (s *Side) Spell(tokens []int32) string {
	if len(tokens) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString(s.Forms[tokens[0]].Text())
	for _, f := range tokens[1:] {
		b.WriteString(s.Forms[f].Piece)
	}
	return b.String()
}
