package segment

import (
	"encoding/binary"
	"math/bits"
	"sync"
)

// A triggerTable tells from two bytes whether the second may be the last of a
// stop, a line break or a bracket, so that the search needs to decode nothing.
// Its index has the first byte low, and its entries are 0 or 1.
type triggerTable [1 << 16]uint8

var (
	usualTriggers = sync.OnceValue(func() *triggerTable { return newTriggers("") })
	moreTriggers  = sync.OnceValue(func() *triggerTable { return newTriggers(";: ") })
)

func (h habits) triggers() *triggerTable {
	if h.semicolonAsks || h.colonEnds || h.spaceEnds {
		return moreTriggers()
	}
	return usualTriggers()
}

func newTriggers(more string) *triggerTable {
	const (
		stops      = ".?!…‼⁇⁈⁉‽؟？！፧\u037E。．｡।॥۔։።။។៕།᠃᙮꯫᱾"
		lineBreaks = "\n\r\f\v\u0085\u2028\u2029"
		brackets   = "([«“（《「『)]»”）》」』"
	)
	t := new(triggerTable)
	for _, r := range stops + lineBreaks + brackets + more {
		b := []byte(string(r))
		if n := len(b); n > 1 {
			t[binary.LittleEndian.Uint16(b[n-2:])] = 1
			continue
		}
		for before := range 256 {
			t[before|int(b[0])<<8] = 1
		}
	}
	return t
}

// find returns the position of the first trigger from text[i] on, or len(text).
func (t *triggerTable) find(text string, i int) int {
	if i < len(text) && t[uint16(text[i])<<8] != 0 {
		return i
	}
	for ; i+8 < len(text); i += 8 {
		w := []byte(text[i : i+9])
		pair := func(k int) uint8 { return t[binary.LittleEndian.Uint16(w[k:])] }
		a, b, c, d, e, f, g, h := pair(0), pair(1), pair(2), pair(3), pair(4), pair(5), pair(6), pair(7)
		if a|b|c|d|e|f|g|h != 0 {
			return i + 1 + bits.TrailingZeros8(a|b<<1|c<<2|d<<3|e<<4|f<<5|g<<6|h<<7)
		}
	}
	for ; i+1 < len(text); i++ {
		if t[uint16(text[i])|uint16(text[i+1])<<8] != 0 {
			return i + 1
		}
	}
	return len(text)
}
