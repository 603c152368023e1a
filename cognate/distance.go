package cognate

import (
	"math/bits"
	"unicode/utf8"
)

// LCS returns the length in code points of the longest common subsequence of a
// and b. It takes one step for each code point of the longer string and each 64
// of the shorter (Hyyrö 2004), and allocates nothing if either has at most 64.
func LCS(a, b string) int {
	a, b, carries := stripes(a, b)
	total := 0
	for a != "" {
		var p pattern
		a = p.load(a)
		total += p.lcs(b, carries)
	}
	return total
}

// LCSR returns the longest common subsequence ratio (Melamed 1995): [LCS]
// divided by the length of the longer string, or 0 if both are empty. Words
// that reach 0.58 are likely to be cognates.
func LCSR(a, b string) float64 {
	return ratio(float64(LCS(a, b)), max(utf8.RuneCountInString(a), utf8.RuneCountInString(b)))
}

// Levenshtein returns the fewest insertions, deletions and substitutions of
// code points that turn a into b. Its cost is that of [LCS] (Myers 1999).
func Levenshtein(a, b string) int {
	a, b, carries := stripes(a, b)
	distance := utf8.RuneCountInString(b)
	for a != "" {
		var p pattern
		a = p.load(a)
		distance += p.levenshtein(b, carries)
	}
	return distance
}

func ratio(x float64, n int) float64 {
	if n == 0 {
		return 0
	}
	return x / float64(n)
}

// stripes returns the shorter string first. If it does not fit one pattern, it
// adds room for what each stripe of 64 rows hands to the next, by byte of long.
func stripes(a, b string) (short, long string, carries []uint8) {
	if min(len(a), len(b)) <= 64 {
		if len(a) > len(b) {
			a, b = b, a
		}
		return a, b, nil
	}
	na, nb := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	if na > nb {
		a, b = b, a
	}
	if min(na, nb) > 64 {
		carries = make([]uint8, len(b))
	}
	return a, b, carries
}

// A pattern tells where a code point occurs among up to 64. It is indexed by
// the two lowest hex digits, which keeps it small enough to clear for each word.
type pattern struct {
	low, high [16]uint64
	wide      uint64 // places of the code points above 255
	runes     [64]rune
	n         int
}

// load fills an empty pattern from the start of s and returns the rest.
func (p *pattern) load(s string) string {
	for i, r := range s {
		if p.n == 64 {
			return s[i:]
		}
		bit := uint64(1) << p.n
		p.low[r&15] |= bit
		p.high[r>>4&15] |= bit
		if r > 255 {
			p.wide |= bit
			p.runes[p.n] = r
		}
		p.n++
	}
	return ""
}

func (p *pattern) places(r rune) uint64 {
	m := p.low[r&15] & p.high[r>>4&15]
	if r <= 255 {
		return m &^ p.wide
	}
	for c := m; c != 0; c &= c - 1 {
		if p.runes[bits.TrailingZeros64(c)&63] != r {
			m &^= c & -c
		}
	}
	return m
}

// lcs returns how many of the pattern's rows lengthen the subsequence.
func (p *pattern) lcs(text string, carries []uint8) int {
	v := ^uint64(0)
	for i, r := range text {
		u := v & p.places(r)
		if carries == nil {
			v = (v + u) | (v - u)
			continue
		}
		sum, carry := bits.Add64(v, u, uint64(carries[i]))
		v, carries[i] = sum|(v-u), uint8(carry)
	}
	return bits.OnesCount64(^v)
}

// levenshtein returns what the pattern's rows add to the distance. A carry is
// one less the horizontal difference, so that zero describes the top row.
func (p *pattern) levenshtein(text string, carries []uint8) int {
	up, down := ^uint64(0), uint64(0)
	for i, r := range text {
		plusIn, minusIn := uint64(1), uint64(0)
		if carries != nil && carries[i] != 0 {
			plusIn, minusIn = 0, uint64(carries[i]>>1)
		}
		eq := p.places(r)
		xv := eq | down
		eq |= minusIn
		xh := ((eq&up + up) ^ up) | eq
		plus, minus := down|^(xh|up), up&xh
		if carries != nil {
			carries[i] = uint8(1 - plus>>63 + minus>>63)
		}
		plus, minus = plus<<1|plusIn, minus<<1|minusIn
		up, down = minus|^(xv|plus), plus&xv
	}
	rows := ^uint64(0) >> (64 - p.n)
	return bits.OnesCount64(up&rows) - bits.OnesCount64(down&rows)
}
