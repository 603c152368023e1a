package template

import (
	"slices"

	"github.com/bitext/bitext/corpus"
)

// maxGaps is the most differences that a side of a match may have.
const maxGaps = 4

// A run is the tokens of a sentence from start up to end, which MaxTokens keeps small.
type run struct{ start, end uint8 }

func (r run) len() int { return int(r.end - r.start) }

func (r run) holds(token int) bool { return token >= int(r.start) && token < int(r.end) }

// A gap is one difference between two sentences: a run of each, which may be empty.
type gap [2]run

// A gapList is the differences between two sentences, in order.
type gapList struct {
	n  uint8
	at [maxGaps]gap
}

func (l *gapList) all() []gap { return l.at[:l.n] }

// A match is two pairs that have words in common on both sides, and differ on both.
type match struct {
	pairs [2]int32
	gaps  [2]gapList // of each side
}

// compare fills in the gaps of m, and reports whether it is a match with no gap
// of more than longestGap tokens.
func (e *exampleSet) compare(d *differ, m *match, longestGap int) bool {
	for s, side := range e.sides {
		a, b := side.Words(int(m.pairs[0])), side.Words(int(m.pairs[1]))
		gaps := &m.gaps[s]
		if !d.diff(a, b, gaps, longestGap) || gaps.n == 0 {
			return false
		}
		shared := side.countWords(a)
		for _, g := range gaps.all() {
			shared -= side.countWords(a[g[0].start:g[0].end])
		}
		if shared == 0 {
			return false
		}
	}
	return true
}

// countWords returns how many tokens are more than punctuation.
func (s *side) countWords(words []corpus.WordID) (n int) {
	for _, w := range words {
		if s.lexical[w] {
			n++
		}
	}
	return n
}

// A differ holds scratch space for comparing sentences.
type differ struct{ table []uint8 }

// diff lists what a longest common subsequence leaves of a and b. It reports
// false if that is too many gaps, or one too long.
func (d *differ) diff(a, b []corpus.WordID, gaps *gapList, longestGap int) bool {
	start := 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for a, b = a[start:], b[start:]; len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1]; {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if max(absent(a, b), absent(b, a)) > maxGaps*longestGap {
		return false
	}
	width := len(b) + 1
	table := d.fill(a, b)
	for i, j := 0, 0; i < len(a) || j < len(b); i, j = i+1, j+1 {
		fromI, fromJ := i, j
		for i < len(a) && j < len(b) && a[i] != b[j] {
			if table[(i+1)*width+j] >= table[i*width+j+1] {
				i++
			} else {
				j++
			}
		}
		if i == len(a) || j == len(b) {
			i, j = len(a), len(b)
		}
		if i > fromI || j > fromJ {
			if gaps.n == maxGaps || max(i-fromI, j-fromJ) > longestGap {
				return false
			}
			gaps.at[gaps.n] = gap{{uint8(start + fromI), uint8(start + i)}, {uint8(start + fromJ), uint8(start + j)}}
			gaps.n++
		}
	}
	return true
}

// absent returns at most the number of tokens of a that b lacks.
func absent(a, b []corpus.WordID) (n int) {
	var set [8]uint64
	for _, w := range b {
		set[w>>6&7] |= 1 << (w & 63)
	}
	for _, w := range a {
		n += int(^set[w>>6&7] >> (w & 63) & 1)
	}
	return n
}

// fill returns the length of the longest common subsequence of each two tails.
func (d *differ) fill(a, b []corpus.WordID) []uint8 {
	width := len(b) + 1
	d.table = slices.Grow(d.table[:0], (len(a)+1)*width)[:(len(a)+1)*width]
	clear(d.table[len(a)*width:])
	for i := len(a) - 1; i >= 0; i-- {
		row, below := d.table[i*width:][:width], d.table[(i+1)*width:][:width]
		var length uint8
		row[len(b)] = 0
		for j := len(b) - 1; j >= 0; j-- {
			if length = max(length, below[j]); a[i] == b[j] {
				length = below[j+1] + 1
			}
			row[j] = length
		}
	}
	return d.table
}
