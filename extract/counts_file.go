package extract

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/envelope"
	"github.com/bitext/bitext/internal/saved"
	"github.com/bitext/bitext/internal/varint"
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
		e := varint.Encoder{W: w}
		e.Numbers(int64(c.kind), c.pairs, c.total)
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

func (c *Counts) encodeRow(e varint.Encoder, row []cell) {
	slices.SortFunc(row, byTarget)
	e.Numbers(int64(len(row)))
	next := int32(0)
	for _, cell := range row {
		e.Numbers(int64(cell.tgt-next), cell.count)
		if next = cell.tgt + 1; c.kind == linkCounts {
			e.Numbers(cell.share)
		}
	}
}

// encode writes the words, and returns their numbers in the order written.
func (v *vocabulary) encode(e varint.Encoder) []int32 {
	order := make([]int32, len(v.words))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return strings.Compare(v.words[a].key, v.words[b].key) })
	e.Numbers(int64(len(order)))
	for _, id := range order {
		w := v.words[id]
		e.Text(w.key)
		e.Numbers(w.freq, int64(len(w.spellings)))
		spellings := slices.Clone(w.spellings)
		slices.SortFunc(spellings, func(a, b spelling) int { return strings.Compare(a.text, b.text) })
		for _, s := range spellings {
			if s.text == w.key {
				s.text = ""
			}
			e.Text(s.text)
			e.Numbers(s.count)
		}
	}
	return order
}

// MarshalBinary returns what [Counts.WriteTo] writes.
func (c *Counts) MarshalBinary() ([]byte, error) { return saved.Bytes(c) }

// UnmarshalBinary replaces c by the counts in data. Its errors wrap
// [corpus.ErrDamaged] or [corpus.ErrVersion], and leave c as it was.
func (c *Counts) UnmarshalBinary(data []byte) error {
	payload, _, err := countsFormat().Open(data)
	if err != nil {
		return err
	}
	d := varint.NewDecoder(payload)
	read := Counts{kind: countKind(d.UpTo(int64(linkCounts))), pairs: d.Number(), total: d.Number()}
	read.src, read.tgt = decodeVocabulary(d, read.total), decodeVocabulary(d, read.total)
	read.rows = make([][]cell, len(read.src.words))
	for s := range read.rows {
		read.rows[s] = read.decodeRow(d, read.src.words[s].freq)
	}
	if !d.Done() {
		return fmt.Errorf("%w: the counts do not add up; count them again", corpus.ErrDamaged)
	}
	*c = read
	return nil
}

func (c *Counts) decodeRow(d *varint.Decoder, srcFreq int64) []cell {
	row := make([]cell, d.Length())
	next := int64(0)
	for i := range row {
		t := next + d.UpTo(int64(len(c.tgt.words))-next-1)
		if !d.OK() {
			return nil
		}
		row[i], next = cell{tgt: int32(t), count: d.UpTo(min(srcFreq, c.tgt.words[t].freq))}, t+1
		if c.kind == linkCounts {
			row[i].share = d.Number()
		}
	}
	return row
}

func decodeVocabulary(d *varint.Decoder, total int64) vocabulary {
	v := vocabulary{words: make([]word, d.Length())}
	v.ids = make(map[string]int32, len(v.words))
	for i := 0; i < len(v.words) && d.OK(); i++ {
		w := word{key: d.Text(), freq: d.UpTo(total), spellings: make([]spelling, d.Length())}
		for k := range w.spellings {
			w.spellings[k] = spelling{cmp.Or(d.Text(), w.key), d.Number()}
		}
		d.Require(len(w.spellings) > 0 && (i == 0 || w.key > v.words[i-1].key))
		v.words[i], v.ids[w.key] = w, int32(i)
	}
	return v
}

// Save writes c to a file, which it replaces only when all is written.
func (c *Counts) Save(name string) error { return saved.Save(name, c) }

// LoadCounts reads a file that [Counts.Save] wrote.
func LoadCounts(name string) (*Counts, error) { return saved.Load[Counts](name) }
