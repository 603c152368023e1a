package cognate

import (
	"context"
	"math/bits"
	"slices"
)

// If a word of n letters has a common subsequence of k letters with another,
// the first q of those lie among its first n−k+q letters. So two cognates share
// a signature: a subsequence of q letters that skips at most n−k in each.
const (
	signatureLength = 4
	maxSkips        = 9 // words with more to spare have too many signatures
)

// An index finds target words by their signatures.
type index struct {
	matcher  Matcher
	words    []word
	needs    [256]int // Matcher.need of the lengths of words with signatures
	shift    int      // reduces a signature to its bucket
	starts   []int32
	postings []posting
	long     []int32 // the words with no signatures
}

type posting struct {
	word          int32
	length, skips uint8
}

type signature struct {
	hash  uint32
	skips uint8
}

func newIndex(ctx context.Context, m Matcher, words []string) (*index, error) {
	x := &index{matcher: m, words: make([]word, len(words))}
	for n := range x.needs {
		x.needs[n] = m.need(n)
	}
	size := min(bits.Len(uint(len(words)))+3, 22)
	x.shift, x.starts = 32-size, make([]int32, 1<<size+1)
	var buf []signature
	for j := 0; j < len(words) && (j%256 != 0 || ctx.Err() == nil); j++ {
		if x.words[j] = m.word(words[j]); x.isLong(x.words[j]) {
			x.long = append(x.long, int32(j))
		}
		buf = x.signatures(buf, x.words[j])
		for _, s := range buf {
			x.starts[s.hash>>x.shift]++
		}
	}
	for k := 1; k < len(x.starts); k++ {
		x.starts[k] += x.starts[k-1]
	}
	x.postings = make([]posting, x.starts[1<<size])
	for j := 0; j < len(words) && (j%256 != 0 || ctx.Err() == nil); j++ {
		buf = x.signatures(buf, x.words[j])
		for _, s := range buf {
			x.starts[s.hash>>x.shift]--
			x.postings[x.starts[s.hash>>x.shift]] = posting{int32(j), uint8(x.words[j].length), s.skips}
		}
	}
	return x, ctx.Err()
}

func (x *index) isLong(w word) bool {
	return w.length >= len(x.needs) || w.length-x.needs[w.length] > maxSkips
}

// signatures returns those of w in buf. A short word may need fewer common
// letters than signatureLength, and has shorter signatures too.
func (x *index) signatures(buf []signature, w word) []signature {
	if buf = buf[:0]; x.isLong(w) || w.length < x.needs[w.length] {
		return buf
	}
	var head [signatureLength + maxSkips]rune
	runes := head[:0]
	for _, r := range w.key {
		if len(runes) == len(head) {
			break
		}
		runes = append(runes, r)
	}
	need := x.needs[w.length]
	for q := min(need, signatureLength); q <= min(w.length, signatureLength); q++ {
		buf = appendSubsequences(buf, runes[:w.length-max(need, q)+q], q, signature{})
	}
	return buf
}

// appendSubsequences extends s by every choice of q of the runes.
func appendSubsequences(buf []signature, runes []rune, q int, s signature) []signature {
	for k, r := range runes[:len(runes)-q+1] {
		next := signature{(bits.RotateLeft32(s.hash, 5) + uint32(r) + 1) * 0x9E3779B1, s.skips + uint8(k)}
		if q == 1 {
			buf = append(buf, next)
		} else {
			buf = appendSubsequences(buf, runes[k+1:], q-1, next)
		}
	}
	return buf
}

// A searcher is one worker's scratch space.
type searcher struct {
	seen       []int32 // for each target word, one more than the last source compared
	signatures []signature
	candidates []int32
}

// appendPairs adds the cognates of w, which is source word i.
func (s *searcher) appendPairs(pairs []Pair, x *index, i int, w word) []Pair {
	if w.length == 0 {
		return pairs
	}
	var p pattern
	fits := p.load(w.key) == ""
	first := len(pairs)
	for _, j := range s.find(x, i, w) {
		t := &x.words[j]
		longer := max(w.length, t.length)
		need := x.needs[min(longer, len(x.needs)-1)]
		if min(w.length-bits.OnesCount64(w.letters&^t.letters), t.length-bits.OnesCount64(t.letters&^w.letters)) < need {
			continue
		}
		var common int
		if fits {
			common = p.lcs(t.key, nil)
		} else {
			common = LCS(w.key, t.key)
		}
		if common >= need && common >= x.matcher.need(longer) {
			pairs = append(pairs, Pair{i, int(j), ratio(float64(common), longer)})
		}
	}
	slices.SortFunc(pairs[first:], func(a, b Pair) int { return a.Tgt - b.Tgt })
	return pairs
}

// find returns the target words that may be cognates of w, once each.
func (s *searcher) find(x *index, i int, w word) []int32 {
	if s.candidates = s.candidates[:0]; x.isLong(w) {
		for j := range x.words {
			s.candidates = append(s.candidates, int32(j))
		}
		return s.candidates
	}
	if s.seen == nil {
		s.seen = make([]int32, len(x.words))
	}
	s.signatures = x.signatures(s.signatures, w)
	for _, sig := range s.signatures {
		bucket := sig.hash >> x.shift
		for _, p := range x.postings[x.starts[bucket]:x.starts[bucket+1]] {
			left := min(w.length-int(sig.skips), int(p.length-p.skips))
			if left >= x.needs[max(uint8(w.length), p.length)] && s.seen[p.word] != int32(i+1) {
				s.seen[p.word], s.candidates = int32(i+1), append(s.candidates, p.word)
			}
		}
	}
	s.candidates = append(s.candidates, x.long...)
	return s.candidates
}
