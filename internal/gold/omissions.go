package gold

import (
	"math/rand/v2"
	"slices"

	"github.com/bitext/bitext/corpus"
)

// A Planted text is one with runs of sentences cut from its translation.
type Planted struct {
	Src, Tgt *corpus.Document
	planted  []int     // for each source sentence, the number from 1 of the cut that it lost its translation to
	unpaired [2][]bool // whether each sentence had no counterpart even before
}

// Plant cuts ten runs of 3 to 50 beads from the target of a text of some
// thousand beads, one in each tenth. The shortest and the longest always occur.
func Plant(t Text, seed uint64) Planted {
	random := rand.New(rand.NewPCG(seed, 0))
	p := Planted{Src: t.Src, planted: make([]int, len(t.Src.Sentences))}
	cut := make([]bool, len(t.Tgt.Sentences))
	tenth := len(t.Gold) / 10
	for n, place := range random.Perm(10) {
		size := 3 + random.IntN(48)
		if n < 2 {
			size = 3 + 47*n
		}
		for _, b := range t.Gold[place*tenth+20+random.IntN(tenth-size-40):][:size] {
			for _, i := range b.Src {
				p.planted[i] = n + 1
			}
			for _, j := range b.Tgt {
				cut[j] = true
			}
		}
	}
	p.unpaired[0] = slices.Repeat([]bool{true}, len(t.Src.Sentences))
	lone := slices.Repeat([]bool{true}, len(cut))
	for _, b := range t.Gold {
		if b.Shape().Paired() {
			for _, i := range b.Src {
				p.unpaired[0][i] = false
			}
			for _, j := range b.Tgt {
				lone[j] = false
			}
		}
	}
	var kept []string
	for j := range cut {
		if !cut[j] {
			kept, p.unpaired[1] = append(kept, t.Tgt.Sentence(j)), append(p.unpaired[1], lone[j])
		}
	}
	p.Tgt = corpus.NewDocument(t.Tgt.Lang, kept)
	return p
}

// Found returns how many of the ten cuts a report of n entries lists before its
// first false alarm. entry gives the sentences of each, and whether they are the
// target's. An entry that holds a sentence which the reference leaves unpaired is
// no false alarm, nor is a second one for the same cut.
func (p Planted) Found(n int, entry func(k int) (sentences []int, inTarget bool)) int {
	found := map[int]bool{}
	for k := range n {
		sentences, inTarget := entry(k)
		genuine := false
		for _, i := range sentences {
			switch {
			case inTarget:
				genuine = genuine || p.unpaired[1][i]
			case p.planted[i] > 0:
				genuine, found[p.planted[i]] = true, true
			default:
				genuine = genuine || p.unpaired[0][i]
			}
		}
		if !genuine {
			break
		}
	}
	return len(found)
}
