// Package varint writes and reads the payload of a saved file as unsigned
// varints and strings, each of which is its length and its bytes.
package varint

import (
	"bufio"
	"encoding/binary"
	"math"
)

// An Encoder leaves errors to the Flush of its writer.
type Encoder struct{ W *bufio.Writer }

// Numbers writes numbers that are not negative.
func (e Encoder) Numbers(values ...int64) {
	buf := e.W.AvailableBuffer()
	for _, n := range values {
		buf = binary.AppendUvarint(buf, uint64(n))
	}
	_, _ = e.W.Write(buf)
}

// Text writes a string.
func (e Encoder) Text(s string) {
	e.Numbers(int64(len(s)))
	_, _ = e.W.WriteString(s)
}

// A Decoder reads what an Encoder wrote. It gives zeros from its first fault on.
type Decoder struct {
	data []byte
	bad  bool
}

// NewDecoder returns a Decoder of data.
func NewDecoder(data []byte) *Decoder { return &Decoder{data: data} }

// Require makes it a fault if ok is false, and reports whether there is none so far.
func (d *Decoder) Require(ok bool) bool {
	d.bad = d.bad || !ok
	return !d.bad
}

// OK reports whether there is no fault so far.
func (d *Decoder) OK() bool { return !d.bad }

// Done reports whether all the data was read without a fault.
func (d *Decoder) Done() bool { return !d.bad && len(d.data) == 0 }

// Number reads a number.
func (d *Decoder) Number() int64 { return d.UpTo(math.MaxInt64) }

// UpTo reads a number that must not be above most.
func (d *Decoder) UpTo(most int64) int64 {
	n, size := binary.Uvarint(d.data)
	if !d.Require(size > 0 && most >= 0 && n <= uint64(most)) {
		return 0
	}
	d.data = d.data[size:]
	return int64(n)
}

// Length reads the number of items that follow, each of at least one byte.
func (d *Decoder) Length() int {
	n := d.Number()
	if !d.Require(n <= int64(len(d.data))) {
		return 0
	}
	return int(n)
}

// Text reads a string.
func (d *Decoder) Text() string {
	n := d.Length()
	s := string(d.data[:n])
	d.data = d.data[n:]
	return s
}
