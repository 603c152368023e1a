package corpus

import (
	"fmt"
	"iter"
	"strconv"
)

// A Bead joins the sentences that translate each other, by their indices in
// increasing order. Either side may be empty. The indices of a side need not be
// consecutive: a caption can interrupt a sentence.
type Bead struct {
	Src, Tgt   []int
	Confidence float64 // the chance that the bead is right, in [0, 1]; 0 is unknown
}

// Shape returns the numbers of sentences in b.
func (b Bead) Shape() Shape { return Shape{len(b.Src), len(b.Tgt)} }

// Doubtful reports whether a person should check b: its confidence is known
// and below 0.7.
func (b Bead) Doubtful() bool { return b.Confidence > 0 && b.Confidence < 0.7 }

// A Shape is the number of sentences on each side of a bead.
type Shape struct{ Src, Tgt int }

// Paired reports whether both sides have a sentence.
func (s Shape) Paired() bool { return s.Src > 0 && s.Tgt > 0 }

// String returns the shape as in "2:1".
func (s Shape) String() string { return strconv.Itoa(s.Src) + ":" + strconv.Itoa(s.Tgt) }

// An Alignment is the beads of two documents, in the order of the source.
type Alignment []Bead

// Validate reports an error unless every sentence of src and tgt is in exactly
// one bead, no bead is empty on both sides, and confidences lie in [0, 1].
func (a Alignment) Validate(src, tgt *Document) error {
	for k, b := range a {
		if len(b.Src)+len(b.Tgt) == 0 {
			return fmt.Errorf("corpus: bead %d is empty on both sides", k)
		}
		if !(b.Confidence >= 0 && b.Confidence <= 1) {
			return fmt.Errorf("corpus: bead %d has confidence %v, outside [0, 1]", k, b.Confidence)
		}
	}
	if err := a.covers("source", len(src.Sentences), func(b Bead) []int { return b.Src }); err != nil {
		return err
	}
	return a.covers("target", len(tgt.Sentences), func(b Bead) []int { return b.Tgt })
}

func (a Alignment) covers(name string, n int, side func(Bead) []int) error {
	seen := make([]bool, n)
	for k, b := range a {
		if err := inRange(k, name, side(b), n); err != nil {
			return err
		}
		for _, i := range side(b) {
			if seen[i] {
				return fmt.Errorf("corpus: bead %d repeats %s sentence %d", k, name, i)
			}
			seen[i] = true
		}
	}
	for i, ok := range seen {
		if !ok {
			return fmt.Errorf("corpus: %s sentence %d is in no bead", name, i)
		}
	}
	return nil
}

func inRange(bead int, name string, sentences []int, n int) error {
	for _, i := range sentences {
		if i < 0 || i >= n {
			return fmt.Errorf("corpus: bead %d has %s sentence %d, but the document has %d sentences", bead, name, i, n)
		}
	}
	return nil
}

// Monotone reports whether the beads take the sentences of both sides in order.
func (a Alignment) Monotone() bool {
	last := [2]int{-1, -1}
	for _, b := range a {
		for side, sentences := range [2][]int{b.Src, b.Tgt} {
			for _, i := range sentences {
				if i <= last[side] {
					return false
				}
				last[side] = i
			}
		}
	}
	return true
}

// Pairs returns the text of each bead, those with an empty side included. A
// pair's ID is the number of its bead, from 1, and its Doc is src.ID. A bead
// that points outside the documents ends the stream with an error.
func (a Alignment) Pairs(src, tgt *Document) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		for k, b := range a {
			err := inRange(k, "source", b.Src, len(src.Sentences))
			if err == nil {
				err = inRange(k, "target", b.Tgt, len(tgt.Sentences))
			}
			if err != nil {
				yield(Pair{}, err)
				return
			}
			p := Pair{
				ID: strconv.Itoa(k + 1), Src: src.Join(b.Src), Tgt: tgt.Join(b.Tgt),
				Confidence: b.Confidence, Shape: b.Shape(), Doc: src.ID,
			}
			if !yield(p, nil) {
				return
			}
		}
	}
}
