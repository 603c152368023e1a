package gold

import (
	"slices"

	"github.com/bitext/bitext/corpus"
)

// The sides of a Text.
const (
	Source = iota
	Target
)

// Range returns the numbers from one up to another.
func Range(from, to int) []int {
	numbers := make([]int, to-from)
	for k := range numbers {
		numbers[k] = from + k
	}
	return numbers
}

func (t *Text) side(side int) **corpus.Document { return [...]**corpus.Document{&t.Src, &t.Tgt}[side] }

// Rearrange returns t with only the given sentences on one side, in the given
// order. Sentences that lose their translation are unpaired in the reference.
func (t Text) Rearrange(side int, order []int) Text {
	d := *t.side(side)
	sentences, moved := make([]string, len(order)), map[int]int{}
	for k, i := range order {
		sentences[k], moved[i] = d.Sentences[i].Of(d.Text), k
	}
	*t.side(side) = corpus.NewDocument(d.Lang, sentences)
	var beads corpus.Alignment
	add := func(own, other []int) {
		if side == Target {
			own, other = other, own
		}
		beads = append(beads, corpus.Bead{Src: own, Tgt: other})
	}
	for _, b := range t.Gold {
		sides := [2][]int{b.Src, b.Tgt}
		var kept []int
		for _, i := range sides[side] {
			if k, ok := moved[i]; ok {
				kept = append(kept, k)
			}
		}
		if slices.Sort(kept); len(kept) > 0 {
			add(kept, sides[1-side])
			continue
		}
		for _, i := range sides[1-side] {
			add(nil, []int{i})
		}
	}
	t.Gold = beads
	return t
}

// Edge returns the first sentence, on one side, of the first paired bead past a
// share of the reference, or the number of sentences if there is none.
func (t Text) Edge(side int, share float64) int {
	for _, b := range t.Gold[int(share*float64(len(t.Gold))):] {
		if b.Shape().Paired() {
			return [2][]int{b.Src, b.Tgt}[side][0]
		}
	}
	return len((*t.side(side)).Sentences)
}

// Cut returns t without the sentences of one side between two shares of the reference.
func (t Text) Cut(side int, from, to float64) Text {
	return t.Rearrange(side, slices.Concat(Range(0, t.Edge(side, from)), Range(t.Edge(side, to), t.Edge(side, 1))))
}

// Swap returns t with two stretches of the target exchanged: that between the
// shares a and b of the reference, and that between c and d.
func (t Text) Swap(a, b, c, d float64) Text {
	part := func(from, to float64) []int { return Range(t.Edge(Target, from), t.Edge(Target, to)) }
	return t.Rearrange(Target, slices.Concat(Range(0, t.Edge(Target, a)), part(c, d), part(b, c), part(a, b), part(d, 1)))
}
