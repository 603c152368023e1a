package eval

import (
	"encoding/binary"
	"slices"

	"github.com/bitext/bitext/corpus"
)

// BeadScores are the usual measures of a sentence alignment. Precision is over
// all proposed beads, and recall over the gold beads that have both sides.
type BeadScores struct {
	Strict Score // a bead is right if the other alignment has the very same bead
	Lax    Score // or if one of its beads shares a sentence with it on both sides
}

// Add returns the scores of two sets taken as one.
func (s BeadScores) Add(t BeadScores) BeadScores {
	return BeadScores{s.Strict.Add(t.Strict), s.Lax.Add(t.Lax)}
}

// Beads scores got against gold. Neither has to be monotone or complete.
func Beads(gold, got corpus.Alignment) BeadScores {
	want, have := newBeadSet(gold), newBeadSet(got)
	var s BeadScores
	for _, b := range have.beads {
		strict, lax := want.match(b)
		s.Strict = s.Strict.Add(Score{Proposed: 1, Correct: strict})
		s.Lax = s.Lax.Add(Score{Proposed: 1, Correct: lax})
	}
	for _, b := range want.beads {
		if b.Shape().Paired() {
			strict, lax := have.match(b)
			s.Strict = s.Strict.Add(Score{Gold: 1, Found: strict})
			s.Lax = s.Lax.Add(Score{Gold: 1, Found: lax})
		}
	}
	return s
}

// A beadSet is the distinct, non-empty beads of an alignment.
type beadSet struct {
	beads []corpus.Bead
	keys  map[string]bool
	bySrc map[int][]int // source sentence to indices in beads
}

func newBeadSet(a corpus.Alignment) beadSet {
	s := beadSet{keys: make(map[string]bool, len(a)), bySrc: make(map[int][]int, len(a))}
	for _, b := range a {
		key := beadKey(b)
		if s.keys[key] || b.Shape() == (corpus.Shape{}) {
			continue
		}
		s.keys[key] = true
		for _, i := range b.Src {
			s.bySrc[i] = append(s.bySrc[i], len(s.beads))
		}
		s.beads = append(s.beads, b)
	}
	return s
}

func beadKey(b corpus.Bead) string {
	key := binary.AppendVarint(nil, int64(len(b.Src)))
	for _, i := range slices.Concat(b.Src, b.Tgt) {
		key = binary.AppendVarint(key, int64(i))
	}
	return string(key)
}

// match returns 1 or 0 for whether b is a strict and a lax hit in s.
func (s beadSet) match(b corpus.Bead) (strict, lax float64) {
	if s.keys[beadKey(b)] {
		return 1, 1
	}
	for _, other := range s.touching(b) {
		if len(common(b.Tgt, other.Tgt)) > 0 {
			return 0, 1
		}
	}
	return 0, 0
}

// touching returns the beads of s that share a source sentence with b.
func (s beadSet) touching(b corpus.Bead) []corpus.Bead {
	var indices []int
	for _, i := range b.Src {
		indices = append(indices, s.bySrc[i]...)
	}
	slices.Sort(indices)
	var beads []corpus.Bead
	for _, k := range slices.Compact(indices) {
		beads = append(beads, s.beads[k])
	}
	return beads
}

// common returns the sentences that two sides, each in increasing order, share.
func common(a, b []int) []int {
	if len(a) > len(b) {
		a, b = b, a
	}
	var both []int
	for _, i := range a {
		if _, ok := slices.BinarySearch(b, i); ok {
			both = append(both, i)
		}
	}
	return both
}
