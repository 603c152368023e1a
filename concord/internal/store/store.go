// Package store is the data structure under a concord.Index, which package
// fuzzy reads too.
//
// A side keeps no text as such. Each distinct token, with the space before it,
// is a form; a segment is a list of forms, which spell its text exactly. Each
// term (a token without case and accents) has a list of the pairs that hold it.
// Everything only grows at its end, so a reader copies the slice headers into a
// [View] and needs no lock while it works.
package store

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/bitext/bitext/corpus"
)

// A Store holds pairs and their index. The zero value is empty. It has no
// exported field, because concord.Index is defined as this type.
type Store struct {
	mu     sync.RWMutex
	sides  [2]side
	links  records
	labels records
	docs   table
}

// A View is a Store as it was at one moment.
type View struct {
	Sides  [2]Side
	links  records
	labels records
	docs   []string
}

// View returns the present state of s.
func (s *Store) View() *View {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.view()
}

func (s *Store) view() *View {
	v := &View{links: s.links, labels: s.labels, docs: s.docs.list}
	for i := range s.sides {
		v.Sides[i] = s.sides[i].Side
		v.Sides[i].mu, v.Sides[i].live = &s.mu, &s.sides[i]
	}
	return v
}

// Len returns the number of pairs.
func (v *View) Len() int { return v.Sides[0].Len() }

// Pair returns pair i.
func (v *View) Pair(i int) corpus.Pair {
	p := v.Label(i)
	p.Src, p.Tgt = v.Sides[0].Text(i), v.Sides[1].Text(i)
	return p
}

// Label returns pair i without its text.
func (v *View) Label(i int) (p corpus.Pair) {
	d := decoder{data: v.labels.at(i)}
	if len(d.data) == 0 {
		return p
	}
	if doc := d.uvarint(); doc > 0 && doc <= uint64(len(v.docs)) {
		p.Doc = v.docs[doc-1]
	}
	p.Shape = corpus.Shape{Src: int(d.varint()), Tgt: int(d.varint())}
	p.Confidence = math.Float64frombits(d.uvarint())
	p.ID = string(d.data)
	return p
}

func (s *Store) addLabel(i int, p corpus.Pair) {
	if p.Src, p.Tgt = "", ""; p == (corpus.Pair{}) {
		return
	}
	var doc int32
	if p.Doc != "" {
		doc = s.docs.add(p.Doc) + 1
	}
	b := binary.AppendUvarint(s.labels.data, uint64(doc))
	b = binary.AppendVarint(binary.AppendVarint(b, int64(p.Shape.Src)), int64(p.Shape.Tgt))
	b = binary.AppendUvarint(b, math.Float64bits(p.Confidence))
	s.labels.data = append(b, p.ID...)
	s.labels.end(i)
}

// Linked reports whether any pair has word links.
func (v *View) Linked() bool { return len(v.links.data) > 0 }

// Links appends the word links of pair i to buf. The caller must not trust
// their range, as they may come from a forged file.
func (v *View) Links(buf []corpus.Link, i int) []corpus.Link {
	for d := (decoder{data: v.links.at(i)}); len(d.data) > 0; {
		buf = append(buf, corpus.Link{Src: int(d.uvarint() & math.MaxInt32), Tgt: int(d.uvarint() & math.MaxInt32)})
	}
	return buf
}

func (s *Store) addLinks(i int, links []corpus.Link) {
	if len(links) == 0 {
		return
	}
	for _, l := range links {
		s.links.data = binary.AppendUvarint(binary.AppendUvarint(s.links.data, uint64(l.Src)), uint64(l.Tgt))
	}
	s.links.end(i)
}

// records holds a byte string for each pair. Those past the last are empty.
type records struct {
	data []byte
	ends []uint32
}

func (r *records) at(i int) []byte {
	if i >= len(r.ends) {
		return nil
	}
	var start uint32
	if i > 0 {
		start = r.ends[i-1]
	}
	return r.data[start:r.ends[i]]
}

// end makes what was appended to data record i.
func (r *records) end(i int) {
	var last uint32
	if len(r.ends) > 0 {
		last = r.ends[len(r.ends)-1]
	}
	for len(r.ends) < i {
		r.ends = append(r.ends, last)
	}
	r.ends = append(grown(r.ends, 1), uint32(len(r.data)))
}
