package tokens

import (
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/lattice"
)

// Bags count the matches within beads. They are not safe for concurrent use.
type Bags struct {
	src, tgt bag
	// Weights is what a match of each key counts for, at first 1.
	Weights []float64
	left    []int32 // how many marks of each key the source side has left to match
}

// A bag is the keys of one text's marks, by sentence.
type bag struct {
	keys   []int32
	starts []int32
}

// NewBags sorts marks into sentences, given [Text.SentenceStarts].
func NewBags(src, tgt []chain.Mark, srcStarts, tgtStarts []int32) *Bags {
	b := &Bags{src: newBag(src, srcStarts), tgt: newBag(tgt, tgtStarts)}
	for _, marks := range [][]chain.Mark{src, tgt} {
		for _, m := range marks {
			for int(m.Key) >= len(b.Weights) {
				b.Weights = append(b.Weights, 1)
			}
		}
	}
	b.left = make([]int32, len(b.Weights))
	return b
}

func newBag(marks []chain.Mark, sentences []int32) bag {
	b := bag{make([]int32, len(marks)), make([]int32, len(sentences))}
	for k, m := range marks {
		b.keys[k] = m.Key
	}
	k := 0
	for i := 1; i < len(sentences); i++ {
		for k < len(marks) && marks[k].Pos < sentences[i] {
			k++
		}
		b.starts[i] = int32(k)
	}
	return b
}

func (b bag) of(end, n int) []int32 { return b.keys[b.starts[end-n]:b.starts[end]] }

// Reward takes from each cost, as a [lattice.Model] lays them out, the weight of
// the largest one-to-one matching within its bead.
func (b *Bags) Reward(s lattice.Step, i, j int, costs []float64) {
	src := b.src.of(i, s.Src)
	if len(src) == 0 || s.Tgt == 0 {
		return
	}
	for _, key := range src {
		b.left[key]++
	}
	var buf [64]int32
	for k := range costs {
		taken := buf[:0]
		for _, key := range b.tgt.of(j+k, s.Tgt) {
			if b.left[key] > 0 {
				b.left[key]--
				taken = append(taken, key)
			}
		}
		for _, key := range taken {
			b.left[key]++
			costs[k] -= b.Weights[key]
		}
	}
	for _, key := range src {
		b.left[key] = 0
	}
}
