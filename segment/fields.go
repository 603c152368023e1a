package segment

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
)

// Fields returns a Segmenter that cuts at white space only, for text that is
// tokenised already.
func Fields() Segmenter { return fields{} }

type fields struct{}

func (fields) Segment(text string) iter.Seq[corpus.Span] {
	return func(yield func(corpus.Span) bool) {
		start := 0
		// Spaces are found a block at a time, as a branch at the end of each word cannot be predicted.
		for block := 0; block < len(text); block += 64 {
			for mask := maybeSpaces(text[block:]); mask != 0; mask &= mask - 1 {
				i, size := block+bits.TrailingZeros64(mask), 1
				if text[i] != ' ' {
					var r rune
					if r, size = utf8.DecodeRuneInString(text[i:]); !unicode.IsSpace(r) {
						continue
					}
				}
				if start < i && !yield(corpus.Span{Start: start, End: i}) {
					return
				}
				start = i + size
			}
		}
		if start < len(text) {
			yield(corpus.Span{Start: start, End: len(text)})
		}
	}
}

// maybeSpaces returns a bit for each of the first 64 bytes of s that could start
// white space: those up to the space, and those that start a longer character.
func maybeSpaces(s string) (mask uint64) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	var block [64]byte
	n := copy(block[:], s)
	for i := 0; i < len(block); i += 8 {
		x := binary.LittleEndian.Uint64(block[i:])
		found := (^(x | (x&^highs + (0x7F-' ')*ones)) | x&(x<<1)) & highs
		mask |= found >> 7 * 0x0102040810204080 >> 56 << i
	}
	return mask & (1<<n - 1)
}
