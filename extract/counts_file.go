package extract

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/envelope"
)

// countsFormat frames a payload of unsigned varints and of strings, each of
// which is its length and its bytes:
//
//	kind, pairs, total
//	for each side: words; for each: key, freq, spellings; for each: text, count
//	for each source word: cells; for each: gap to the last target, count, share (links only)
//
// Words are in order of key and spellings in order of text, so equal counts
// give equal bytes. A spelling that is the key is written as the empty string.
func countsFormat() envelope.Format {
	return envelope.Format{Name: "file of counts", Magic: "BTXCOUNT", Version: 1}
}

// WriteTo writes c in a versioned binary format. Equal counts give equal
// bytes, in whatever order they were merged.
func (c *Counts) WriteTo(w io.Writer) (int64, error) {
	return countsFormat().Write(w, func(w *bufio.Writer) {
		e := encoder{w}
		e.numbers(int64(c.kind), c.pairs, c.total)
		srcOrder, tgtOrder := c.src.encode(e), c.tgt.encode(e)
		places := make([]int32, len(tgtOrder))
		for place, id := range tgtOrder {
			places[id] = int32(place)
		}
		var row []cell
		for _, s := range srcOrder {
			row = append(row[:0], c.rows[s]...)
			for i := range row {
				row[i].tgt = places[row[i].tgt]
			}
			c.encodeRow(e, row)
		}
	})
}

func (c *Counts) encodeRow(e encoder, row []cell) {
	slices.SortFunc(row, byTarget)
	e.numbers(int64(len(row)))
	next := int32(0)
	for _, cell := range row {
		e.numbers(int64(cell.tgt-next), cell.count)
		if next = cell.tgt + 1; c.kind == linkCounts {
			e.numbers(cell.share)
		}
	}
}

// encode writes the words, and returns their numbers in the order written.
func (v *vocabulary) encode(e encoder) []int32 {
	order := make([]int32, len(v.words))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return strings.Compare(v.words[a].key, v.words[b].key) })
	e.numbers(int64(len(order)))
	for _, id := range order {
		w := v.words[id]
		e.text(w.key)
		e.numbers(w.freq, int64(len(w.spellings)))
		spellings := slices.Clone(w.spellings)
		slices.SortFunc(spellings, func(a, b spelling) int { return strings.Compare(a.text, b.text) })
		for _, s := range spellings {
			if s.text == w.key {
				s.text = ""
			}
			e.text(s.text)
			e.numbers(s.count)
		}
	}
	return order
}

// An encoder leaves errors to the Flush of its writer.
type encoder struct{ w *bufio.Writer }

func (e encoder) numbers(values ...int64) {
	buf := e.w.AvailableBuffer()
	for _, n := range values {
		buf = binary.AppendUvarint(buf, uint64(n))
	}
	_, _ = e.w.Write(buf)
}

func (e encoder) text(s string) {
	e.numbers(int64(len(s)))
	_, _ = e.w.WriteString(s)
}

// MarshalBinary returns what [Counts.WriteTo] writes.
func (c *Counts) MarshalBinary() ([]byte, error) {
	var b bytes.Buffer
	_, err := c.WriteTo(&b)
	return b.Bytes(), err
}

// UnmarshalBinary replaces c by the counts in data. Its errors wrap
// [corpus.ErrDamaged] or [corpus.ErrVersion], and leave c as it was.
func (c *Counts) UnmarshalBinary(data []byte) error {
	payload, _, err := countsFormat().Open(data)
	if err != nil {
		return err
	}
	d := &decoder{data: payload}
	read := Counts{kind: countKind(d.upTo(int64(linkCounts))), pairs: d.number(), total: d.number()}
	read.src, read.tgt = decodeVocabulary(d, read.total), decodeVocabulary(d, read.total)
	read.rows = make([][]cell, len(read.src.words))
	for s := range read.rows {
		read.rows[s] = read.decodeRow(d, read.src.words[s].freq)
	}
	if d.bad || len(d.data) > 0 {
		return fmt.Errorf("%w: the counts do not add up; count them again", corpus.ErrDamaged)
	}
	*c = read
	return nil
}

func (c *Counts) decodeRow(d *decoder, srcFreq int64) []cell {
	row := make([]cell, d.length())
	next := int64(0)
	for i := range row {
		t := next + d.upTo(int64(len(c.tgt.words))-next-1)
		if d.bad {
			return nil
		}
		row[i], next = cell{tgt: int32(t), count: d.upTo(min(srcFreq, c.tgt.words[t].freq))}, t+1
		if c.kind == linkCounts {
			row[i].share = d.number()
		}
	}
	return row
}

func decodeVocabulary(d *decoder, total int64) vocabulary {
	v := vocabulary{words: make([]word, d.length())}
	v.ids = make(map[string]int32, len(v.words))
	for i := 0; i < len(v.words) && !d.bad; i++ {
		w := word{key: d.text(), freq: d.upTo(total), spellings: make([]spelling, d.length())}
		for k := range w.spellings {
			w.spellings[k] = spelling{cmp.Or(d.text(), w.key), d.number()}
		}
		d.bad = d.bad || len(w.spellings) == 0 || i > 0 && w.key <= v.words[i-1].key
		v.words[i], v.ids[w.key] = w, int32(i)
	}
	return v
}

// A decoder gives zeros from its first fault on.
type decoder struct {
	data []byte
	bad  bool
}

func (d *decoder) number() int64 { return d.upTo(math.MaxInt64) }

func (d *decoder) upTo(most int64) int64 {
	n, size := binary.Uvarint(d.data)
	if d.bad = d.bad || size <= 0 || most < 0 || n > uint64(most); d.bad {
		return 0
	}
	d.data = d.data[size:]
	return int64(n)
}

// length reads the number of items that follow, each of at least one byte.
func (d *decoder) length() int {
	n := d.number()
	if d.bad = d.bad || n > int64(len(d.data)); d.bad {
		return 0
	}
	return int(n)
}

func (d *decoder) text() string {
	n := d.length()
	s := string(d.data[:n])
	d.data = d.data[n:]
	return s
}

// Save writes c to a file, which it replaces only when all is written.
func (c *Counts) Save(name string) error {
	return corpus.WriteFile(name, func(w io.Writer) error {
		_, err := c.WriteTo(w)
		return err
	})
}

// LoadCounts reads a file that [Counts.Save] wrote.
func LoadCounts(name string) (*Counts, error) {
	r, err := corpus.Open(name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	c := &Counts{}
	data, err := io.ReadAll(r)
	if err == nil {
		err = c.UnmarshalBinary(data)
	}
	if err != nil {
		return nil, corpus.InFile(name, err)
	}
	return c, nil
}
