package hmm

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
)

// Fits reports whether a pair with sides of n and m tokens can be aligned.
func Fits(n, m int) bool { return min(n, m) > 0 && max(n, m) <= MaxTokens }

// FirstCopies returns, for each pair of b, the first pair with the same words.
func FirstCopies(b *corpus.Bitext) []int32 {
	firsts := make([]int32, b.Len())
	seen, seed := make(map[uint64]int32, b.Len()), maphash.MakeSeed()
	for p := range firsts {
		src, tgt := b.Src().Words(p), b.Tgt().Words(p)
		hash := uint64(len(src))
		for _, words := range [2][]corpus.WordID{src, tgt} {
			for _, w := range words {
				hash = (hash ^ hash>>29 + uint64(w)) * 0x9E3779B97F4A7C15
			}
		}
		for ; ; hash = maphash.Comparable(seed, hash) {
			first, ok := seen[hash]
			if !ok {
				first, seen[hash] = int32(p), int32(p)
			}
			if !ok || slices.Equal(src, b.Src().Words(int(first))) && slices.Equal(tgt, b.Tgt().Words(int(first))) {
				firsts[p] = first
				break
			}
		}
	}
	return firsts
}

// A text is one side of the training pairs. It numbers its words afresh, the
// commonest first, so that what is kept about them shares the cache.
type text struct {
	tokens []int32
	starts []uint32 // by pair; then the number of tokens
	texts  []string // by word
	counts []uint32 // by word
	ids    map[string]int32
}

func newText(side *corpus.Side, pairs []int32) *text {
	t := &text{starts: make([]uint32, len(pairs)+1)}
	counts := make([]uint32, side.NumWords())
	var order []corpus.WordID
	for k, p := range pairs {
		words := side.Words(int(p))
		t.starts[k+1] = t.starts[k] + uint32(len(words))
		for _, w := range words {
			if counts[w]++; counts[w] == 1 {
				order = append(order, w)
			}
		}
	}
	slices.SortFunc(order, func(a, b corpus.WordID) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	t.texts, t.counts = make([]string, len(order)), make([]uint32, len(order))
	ids := counts
	for id, w := range order {
		t.texts[id], t.counts[id], ids[w] = strings.Clone(side.Word(w)), counts[w], uint32(id) // A model must not hold the corpus.
	}
	t.tokens = make([]int32, 0, t.starts[len(pairs)])
	for _, p := range pairs {
		for _, w := range side.Words(int(p)) {
			t.tokens = append(t.tokens, int32(ids[w]))
		}
	}
	return t
}

func (t *text) of(pair int) []int32 { return t.tokens[t.starts[pair]:t.starts[pair+1]] }

// id returns the number of a word, which it adds if no pair has it.
func (t *text) id(word string) int32 {
	if t.ids == nil {
		t.ids = make(map[string]int32, len(t.texts))
		for id, text := range t.texts {
			t.ids[text] = int32(id)
		}
	}
	id, ok := t.ids[word]
	if !ok {
		id = int32(len(t.texts))
		t.ids[word], t.texts, t.counts = id, append(t.texts, word), append(t.counts, 0)
	}
	return id
}

// A place is a token of a training pair.
type place uint32

const posBits = 11

// MaxPairs is the most pairs that one model is trained on.
const MaxPairs = 1 << (32 - posBits)

func (p place) pair() int { return int(p >> posBits) }
func (p place) pos() int  { return int(p & (1<<posBits - 1)) }

// index returns the places of each word.
func (t *text) index() groups[place] {
	g := groups[place]{make([]uint32, len(t.counts)+2), make([]place, len(t.tokens))}
	for w, n := range t.counts {
		g.starts[w+2] = g.starts[w+1] + n
	}
	for p := range len(t.starts) - 1 {
		for i, w := range t.of(p) {
			g.items[g.starts[w+1]] = place(p)<<posBits | place(i)
			g.starts[w+1]++
		}
	}
	return g
}

// groups holds many short lists in one array.
type groups[T any] struct {
	starts []uint32
	items  []T
}

// groupBy sorts the items that each gives into n groups. It calls each twice.
func groupBy[T any](n int, each func(add func(group int32, item T))) groups[T] {
	next := make([]uint32, n+2)
	each(func(group int32, _ T) { next[group+2]++ })
	for g := range n {
		next[g+2] += next[g+1]
	}
	items := make([]T, next[n+1])
	each(func(group int32, item T) {
		items[next[group+1]] = item
		next[group+1]++
	})
	return groups[T]{next[:n+1], items}
}

func (g groups[T]) of(group int) []T { return g.items[g.starts[group]:g.starts[group+1]] }
