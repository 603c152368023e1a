package hmm

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/bitext/bitext/internal/envelope"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/varint"
)

// A model file holds what cannot be derived, as varints and strings. For each
// side: the words with their counts, the number of words that are classes, the
// endings that are classes, and the jump weights as float32 bits. Then for each
// source word: its targets as gaps between keys, with counts in units.
var format = envelope.Format{Name: "word model", Magic: "BITEXTWM", Version: 1}

// WriteTo writes m in a form that every later release reads.
func (m *Model) WriteTo(w io.Writer) (int64, error) {
	return format.Write(w, func(w *bufio.Writer) {
		e := varint.Encoder{W: w}
		for side, v := range m.vocabs {
			e.Numbers(int64(len(v.texts)))
			for i, text := range v.texts {
				e.Text(text)
				e.Numbers(int64(v.counts[i]))
			}
			e.Numbers(int64(v.common), int64(len(v.endings)))
			for _, ending := range v.endings {
				e.Text(ending)
			}
			m.eachJump(side, func(weight *float32) { e.Numbers(int64(math.Float32bits(*weight))) })
		}
		var slots []slot
		for _, r := range m.table.rows[wholeWord][1:] {
			slots = slices.DeleteFunc(append(slots[:0], r...), func(s slot) bool { return s.key == 0 })
			slices.SortFunc(slots, func(a, b slot) int { return cmp.Compare(a.key, b.key) })
			e.Numbers(int64(len(slots)))
			last := int32(0)
			for _, s := range slots {
				e.Numbers(int64(s.key-last), int64(s.count*unit))
				last = s.key
			}
		}
	})
}

// eachJump visits the jump weights of the classes that a side has.
func (m *Model) eachJump(side int, visit func(*float32)) {
	j, v := &m.jumps[side], m.vocabs[side]
	for class := range j.to {
		if class <= v.common || class > wordClasses && class <= wordClasses+len(v.endings) || class == start {
			for b := range buckets {
				visit(&j.to[class][b])
				visit(&j.from[class][b])
			}
		}
	}
}

// Decode returns the model that WriteTo wrote.
func Decode(data []byte) (*Model, error) {
	payload, _, err := format.Open(data)
	if err != nil {
		return nil, err
	}
	if m := decodePayload(payload); m != nil {
		return m, nil
	}
	return nil, fmt.Errorf("%w: the %s is inconsistent; train it again", envelope.ErrDamaged, format.Name)
}

func decodePayload(payload []byte) *Model {
	d, m := varint.NewDecoder(payload), &Model{}
	for side := range m.vocabs {
		v := &vocab{texts: make([]string, d.Length())}
		v.counts = make([]uint32, len(v.texts))
		for i := range v.texts {
			v.texts[i], v.counts[i] = d.Text(), uint32(d.UpTo(math.MaxUint32))
		}
		v.common = int(d.UpTo(int64(min(wordClasses, len(v.texts)))))
		for range d.UpTo(endingClasses) {
			v.endings = append(v.endings, d.Text())
		}
		m.vocabs[side] = v
		m.eachJump(side, func(weight *float32) {
			*weight = math.Float32frombits(uint32(d.UpTo(math.MaxUint32)))
			d.Require(*weight > 1e-12 && *weight < 1e4)
		})
	}
	rows := groups[slot]{starts: []uint32{0}}
	for range m.vocabs[0].texts {
		key := int64(0)
		for range d.Length() {
			gap, count := d.UpTo(int64(len(m.vocabs[1].texts))-key), d.UpTo(math.MaxUint32*unit)
			if key += gap; d.Require(gap > 0 && count > 0) {
				rows.items = append(rows.items, slot{int32(key), float32(count) / unit})
			}
		}
		rows.starts = append(rows.starts, uint32(len(rows.items)))
	}
	if !d.Done() {
		return nil
	}
	index := func(side int) {
		saved := m.vocabs[side]
		m.vocabs[side] = newVocab(saved.texts, saved.counts)
		m.vocabs[side].setClasses(saved.common, saved.endings)
	}
	par.Both(func() { index(0) }, func() { index(1) })
	for _, v := range m.vocabs {
		if len(v.keys[wholeWord]) != len(v.texts) {
			return nil
		}
	}
	_ = newCounter(m).count(context.Background(), func(src int, t *tally) { // Only ctx can fail it.
		for _, s := range rows.of(src) {
			t.add(s.key, s.count)
		}
	})
	return m
}
