package store

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/bitext/bitext/corpus"
)

// A decoder reads varints and strings. After a fault it gives zero values.
type decoder struct {
	data   []byte
	failed bool
}

func (d *decoder) fail() { d.data, d.failed = nil, true }

func (d *decoder) uvarint() uint64 {
	x, n := binary.Uvarint(d.data)
	if n <= 0 {
		d.fail()
		return 0
	}
	d.data = d.data[n:]
	return x
}

func (d *decoder) varint() int64 {
	x := d.uvarint()
	return int64(x>>1) ^ -int64(x&1)
}

// below reads a number that must be less than limit.
func (d *decoder) below(limit int) int {
	x := d.uvarint()
	if x >= uint64(limit) {
		d.fail()
		return 0
	}
	return int(x)
}

// count reads the number of the items that follow, each of at least one byte.
func (d *decoder) count() int {
	x := d.uvarint()
	if x > uint64(len(d.data)) {
		d.fail()
		return 0
	}
	return int(x)
}

// bytes returns a part of the data that append will not overwrite.
func (d *decoder) bytes() []byte {
	n := d.count()
	b := d.data[:n:n]
	d.data = d.data[n:]
	return b
}

func appendInt[T int | int32 | uint32](b []byte, x T) []byte {
	return binary.AppendUvarint(b, uint64(x))
}

// small returns the bytes of the varint of x, from the lowest up, and their number.
// It has no branch on the size of x, which cannot be predicted.
func small(x int32) (code uint64, size int) {
	v, more := uint64(x), uint(bits.Len32(uint32(x|1))-1)*37>>8 // divided by 7
	v = v&0x7F | v<<1&0x7F00 | v<<2&0x7F0000 | v<<3&0x7F000000 | v<<4&0x7F00000000
	return v | 0x80808080&(1<<(8*more&63)-1), int(more) + 1
}

func appendString(b []byte, s string) []byte { return append(appendInt(b, len(s)), s...) }

// appendStrings writes the number of strings, their lengths, and then all their
// bytes as one string.
func appendStrings(b []byte, list []string) []byte {
	b = appendInt(b, len(list))
	size := 0
	for _, s := range list {
		b, size = appendInt(b, len(s)), size+len(s)
	}
	b = appendInt(b, size)
	for _, s := range list {
		b = append(b, s...)
	}
	return b
}

func (d *decoder) strings() []string {
	n := d.count()
	lengths := *d
	for range n {
		d.uvarint()
	}
	all := string(d.bytes())
	if n == 0 || d.failed {
		return nil
	}
	list := make([]string, n)
	for i := range list {
		size := lengths.below(len(all) + 1)
		list[i], all = all[:size], all[size:]
	}
	if lengths.failed {
		d.fail()
	}
	return list
}

func appendReadings(b []byte, readings []Reading) []byte {
	b = appendInt(b, len(readings))
	for _, r := range readings {
		b = appendString(appendString(appendInt(b, r.Part), r.Lemma), r.POS)
		b = appendStrings(appendStrings(b, r.Codes), r.Features)
	}
	return b
}

func (d *decoder) readings() (readings []Reading) {
	for n := d.count(); n > 0 && !d.failed; n-- {
		part := d.below(math.MaxInt32)
		a := corpus.Analysis{Lemma: string(d.bytes()), POS: string(d.bytes()), Codes: d.strings(), Features: d.strings()}
		readings = append(readings, Reading{part, a})
	}
	return readings
}
