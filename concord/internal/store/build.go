package store

import (
	"encoding/binary"
	"strings"
	"sync"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/wordmap"
)

// A side is a Side with what it takes to grow.
type side struct {
	Side
	keyIDs wordmap.Map[int32]
	lists  []List   // by key; empty for a word that is not a term
	dense  sync.Map // of denseKey to *denseSet

	// These are made when the first segment is added.
	plain    wordmap.Map[entry] // forms without readings, by their piece
	others   map[Form]entry
	readings table // Side.Readings, encoded

	text   string       // of the segment being added
	lookup wordmap.Text // the same
	end    int          // of its last token
	tokens []entry
}

// An entry is all that it takes to add a token of a known form.
type entry struct {
	form, term, gap int32
	number          bool
}

// A table numbers strings.
type table struct {
	list []string
	ids  map[string]int32
}

func (t *table) add(s string) int32 {
	if t.ids == nil {
		t.ids = make(map[string]int32, len(t.list))
		for i, known := range t.list {
			t.ids[known] = int32(i)
		}
	}
	id, ok := t.ids[s]
	if !ok {
		s, id = strings.Clone(s), int32(len(t.list))
		t.ids[s], t.list = id, append(t.list, s)
	}
	return id
}

func (s *side) begin(text string) {
	if s.others == nil {
		s.prepare()
	}
	s.text, s.end, s.tokens = text, 0, s.tokens[:0]
	s.lookup.Set(text)
}

func (s *side) prepare() {
	if len(s.Keys) == 0 {
		s.Keys, s.lists = []string{Numbers: ""}, []List{Numbers: {}}
	}
	s.others = map[Form]entry{}
	for id, f := range s.Forms {
		s.remember(f, int32(id))
	}
	for _, readings := range s.Readings {
		s.readings.list = append(s.readings.list, string(appendReadings(nil, readings)))
	}
}

func (s *side) remember(f Form, id int32) entry {
	e := entry{id, s.Terms[id], f.Gap, IsNumber(f.Text())}
	if _, taken := s.plain.Get(f.Piece); taken || f.Readings != 0 {
		s.others[f] = e
	} else {
		s.plain.Put(f.Piece, e)
	}
	return e
}

// addPlain adds a segment whose tokens have no readings, leaving out any that
// are empty or out of place.
func (s *side) addPlain(text string, spans []corpus.Span) {
	s.begin(text)
	end, tokens := 0, s.tokens // These stay in registers.
	for _, span := range spans {
		if end <= span.Start && span.Start < span.End && span.End <= len(text) {
			e, ok := s.plain.GetIn(&s.lookup, end, span.End)
			if !ok || int(e.gap) != span.Start-end {
				e = s.entryOf(end, span, 0)
			}
			end, tokens = span.End, append(tokens, e)
		}
	}
	s.end, s.tokens = end, tokens
	s.finish()
}

func (s *side) addToken(span corpus.Span, readings int32) {
	s.end, s.tokens = span.End, append(s.tokens, s.entryOf(s.end, span, readings))
}

// entryOf returns the entry of a token, given the end of the one before.
func (s *side) entryOf(end int, span corpus.Span, readings int32) entry {
	f := Form{Piece: s.text[end:span.End], Gap: int32(span.Start - end), Readings: readings}
	e, ok := s.plain.GetIn(&s.lookup, end, span.End)
	if !ok || readings != 0 || e.gap != f.Gap {
		if e, ok = s.others[f]; !ok {
			e = s.addForm(f)
		}
	}
	return e
}

func (s *side) addForm(f Form) entry {
	f.Piece = strings.Clone(f.Piece)
	s.Forms = append(grown(s.Forms, 1), f)
	word := Word(f.Text())
	s.Words, s.Terms = append(s.Words, s.addKey(word)), append(s.Terms, s.addKey(Term(word)))
	return s.remember(f, int32(len(s.Forms)-1))
}

func (s *side) addKey(key string) int32 {
	id, ok := s.keyIDs.Get(key)
	if !ok {
		id = int32(len(s.Keys))
		s.keyIDs.Put(key, id)
		s.Keys, s.lists = append(grown(s.Keys, 1), key), append(grown(s.lists, 1), List{})
	}
	return id
}

func (s *side) finish() {
	pair, tail := s.Len(), s.text[s.end:]
	data := appendString(grown(s.segments.data, len(tail)+5*len(s.tokens)+16), tail)
	n, room := len(data), data[:cap(data)]
	for _, e := range s.tokens {
		code, size := small(e.form)
		binary.LittleEndian.PutUint64(room[n:n+8], code)
		n += size
	}
	for _, e := range s.tokens {
		s.lists[e.term].add(int32(pair))
		if e.number {
			s.lists[Numbers].add(int32(pair))
		}
	}
	s.segments.data = data[:n]
	s.segments.end(pair)
	s.Lengths = append(s.Lengths, uint8(min(len(s.tokens), 255)))
	s.text, s.tokenCount = "", s.tokenCount+len(s.tokens)
}

// grown returns b with room for n more items. It doubles b, where append would
// copy a large slice five times as often.
func grown[T any](b []T, n int) []T {
	if cap(b)-len(b) >= n {
		return b
	}
	return append(make([]T, 0, len(b)+min(len(b), 256<<20)+n), b...)
}

// addAnalyzed adds a segment whose tokens may have analyses. Tokens that overlap
// or are empty become parts of the one before. It returns the new position of
// each token, or -1.
func (s *side) addAnalyzed(text string, tokens []corpus.Token, places []int) []int {
	s.begin(text)
	places = places[:0]
	for len(tokens) > 0 {
		span, n := tokens[0].Span, 1
		for ; n < len(tokens) && (tokens[n].Start < span.End || tokens[n].Len() == 0); n++ {
			if tokens[n].Len() > 0 {
				span.End = max(span.End, tokens[n].End)
			}
		}
		place := -1
		if span.Len() > 0 {
			place = len(s.tokens)
			s.addToken(span, s.addReadings(span.Of(text), tokens[:n]))
		}
		for range n {
			places = append(places, place)
		}
		tokens = tokens[n:]
	}
	s.finish()
	return places
}

// addReadings returns the number for Form.Readings. A part that has no analysis
// but is counted under another word, such as its stem, takes that as its lemma.
func (s *side) addReadings(written string, parts []corpus.Token) int32 {
	var readings []Reading
	for part, t := range parts {
		for _, a := range t.Analyses {
			readings = append(readings, Reading{part, a})
		}
		if len(t.Analyses) == 0 && t.Form != written {
			readings = append(readings, Reading{part, corpus.Analysis{Lemma: t.Form}})
		}
	}
	if len(readings) == 0 {
		return 0
	}
	var room [128]byte
	encoded := appendReadings(room[:0], readings)
	id := s.readings.add(string(encoded))
	if int(id) == len(s.Readings) {
		s.Readings = append(s.Readings, (&decoder{data: encoded}).readings())
	}
	return id + 1
}
