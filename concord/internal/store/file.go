package store

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/envelope"
	"github.com/bitext/bitext/internal/par"
)

// format frames an index file, whose layout is in docs/queries.md.
func format() envelope.Format {
	return envelope.Format{Name: "index", Magic: "BTXINDEX", Version: 1}
}

// WriteTo writes s as it is when the call starts.
func (s *Store) WriteTo(w io.Writer) (int64, error) {
	s.mu.RLock()
	v, lists := s.view(), [2][]List{slices.Clone(s.sides[0].lists), slices.Clone(s.sides[1].lists)}
	s.mu.RUnlock()
	return format().Write(w, func(w *bufio.Writer) {
		for k := range v.Sides {
			writeSection(w, v.Sides[k].encode(lists[k])...)
		}
		writeSection(w, v.links.head(), v.links.data, v.labels.head(), v.labels.data, appendStrings(nil, v.docs))
	})
}

func writeSection(w *bufio.Writer, parts ...[]byte) {
	size := 0
	for _, p := range parts {
		size += len(p)
	}
	_, _ = w.Write(appendInt(nil, size)) // The error sticks to w.
	for _, p := range parts {
		_, _ = w.Write(p)
	}
}

// head returns what comes before the data of r in a file.
func (r *records) head() []byte {
	b := appendInt(make([]byte, 0, len(r.ends)+16), len(r.ends))
	var start uint32
	for _, end := range r.ends {
		b, start = appendInt(b, end-start), end
	}
	return appendInt(b, len(r.data))
}

func (d *decoder) records() (r records) {
	r.ends = make([]uint32, d.count())
	var end uint64
	for i := range r.ends {
		if len(d.data) > 0 && d.data[0] < 0x80 {
			end, d.data = end+uint64(d.data[0]), d.data[1:]
		} else {
			end += uint64(d.below(math.MaxInt32))
		}
		r.ends[i] = uint32(end)
	}
	if r.data = d.bytes(); end != uint64(len(r.data)) || end > math.MaxUint32 {
		d.fail()
	}
	return r
}

func (s *Side) encode(lists []List) [][]byte {
	b := appendString([]byte{byte(s.Tokenizer.Method)}, s.Tokenizer.Lang.String())
	b = appendInt(appendStrings(b, s.Keys), len(s.Readings))
	for _, readings := range s.Readings {
		b = appendReadings(b, readings)
	}
	pieces := make([]string, len(s.Forms))
	for i, f := range s.Forms {
		pieces[i] = f.Piece
	}
	b = appendStrings(b, pieces)
	for i, f := range s.Forms {
		b = appendInt(appendInt(appendInt(appendInt(b, f.Gap), f.Readings), s.Words[i]), s.Terms[i])
	}
	parts := [][]byte{appendInt(b, len(s.Lengths)), s.Lengths, s.segments.head(), s.segments.data}
	b = nil
	for _, l := range lists {
		start := len(b)
		b = appendInt(appendInt(appendInt(b, l.count), l.last), len(l.data))
		parts = append(parts, b[start:], l.data)
	}
	return parts
}

func (s *side) decode(d *decoder) {
	s.Tokenizer.Method = Method(d.below(int(Other) + 1))
	s.Tokenizer.Lang = language.Make(string(d.bytes()))
	s.Keys = d.strings()
	for n := d.count(); n > 0 && !d.failed; n-- {
		s.Readings = append(s.Readings, d.readings())
	}
	pieces := d.strings()
	s.Forms, s.Words, s.Terms = make([]Form, len(pieces)), make([]int32, len(pieces)), make([]int32, len(pieces))
	for i, piece := range pieces {
		s.Forms[i] = Form{piece, int32(d.below(len(piece))), int32(d.below(len(s.Readings) + 1))}
		s.Words[i], s.Terms[i] = int32(d.below(len(s.Keys))), int32(d.below(len(s.Keys)))
	}
	s.Lengths, s.segments = d.bytes(), d.records()
	s.lists = make([]List, len(s.Keys))
	s.keyIDs.Grow(len(s.Keys))
	for i, key := range s.Keys {
		s.lists[i] = List{count: int32(d.below(math.MaxInt32)), last: int32(d.below(max(1, s.Len()))), data: d.bytes()}
		if i != Numbers {
			s.keyIDs.Put(key, int32(i))
			s.tokenCount += int(s.lists[i].count)
		}
	}
	if len(s.segments.ends) != s.Len() || len(d.data) > 0 {
		d.fail()
	}
}

// Decode fills s, which must be new, from a file. It keeps data.
//
// The checksum finds damage. The tables are checked here as well, and the bulk
// (segments, lists, links and labels) as it is read, so that a forged file can
// give wrong results but no panic.
func (s *Store) Decode(data []byte) error {
	payload, _, err := format().Open(data)
	if err != nil {
		return err
	}
	d := decoder{data: payload}
	src, tgt, rest := decoder{data: d.bytes()}, decoder{data: d.bytes()}, decoder{data: d.bytes()}
	par.Both(func() { s.sides[0].decode(&src) }, func() { s.sides[1].decode(&tgt) })
	s.links, s.labels, s.docs = rest.records(), rest.records(), table{list: rest.strings()}
	n := s.sides[0].Len()
	if d.failed || src.failed || tgt.failed || rest.failed || len(d.data)+len(rest.data) > 0 ||
		s.sides[1].Len() != n || len(s.links.ends) > n || len(s.labels.ends) > n {
		s.sides, s.links, s.labels, s.docs = [2]side{}, records{}, records{}, table{}
		return fmt.Errorf("%w: the parts of the index do not agree; build it again", corpus.ErrDamaged)
	}
	return nil
}

// Warm makes the sets of the commonest terms, whose lists are so long that the
// first search for one would otherwise be slow.
func (s *Store) Warm() {
	v := s.View()
	warm := func(side *Side) func() {
		return func() {
			for term := range side.Keys {
				if side.Count(int32(term)) > side.Len()/8 {
					side.Holders(int32(term), 0)
				}
			}
		}
	}
	par.Both(warm(&v.Sides[0]), warm(&v.Sides[1]))
}
