package eval

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
)

// ArcadeScores are the measures of the ARCADE campaign. The finer levels give
// credit for beads that are partly right.
type ArcadeScores struct {
	Bead     Score // exact beads, unpaired ones included
	Sentence Score // the pairs of sentences that the beads join
	Char     Score // the same, each weighted by the product of its two lengths
}

// Add returns the scores of two sets taken as one.
func (s ArcadeScores) Add(t ArcadeScores) ArcadeScores {
	return ArcadeScores{s.Bead.Add(t.Bead), s.Sentence.Add(t.Sentence), s.Char.Add(t.Char)}
}

// Arcade scores got against gold. The documents give the lengths for the
// character level, which stays zero if either is nil. A bead that points outside
// them is an error.
func Arcade(src, tgt *corpus.Document, gold, got corpus.Alignment) (ArcadeScores, error) {
	want, have := newBeadSet(gold), newBeadSet(got)
	exact := Beads(gold, got).Strict.Correct
	count := func(sentences []int) float64 { return float64(len(sentences)) }
	s := ArcadeScores{
		Bead:     Score{Proposed: float64(len(have.beads)), Correct: exact, Gold: float64(len(want.beads)), Found: exact},
		Sentence: overlap(want, have, count, count),
	}
	if src == nil || tgt == nil {
		return s, nil
	}
	for _, err := range slices.Concat(gold, got).Pairs(src, tgt) {
		if err != nil {
			return ArcadeScores{}, fmt.Errorf("eval: the beads do not fit the documents: %w", err)
		}
	}
	s.Char = overlap(want, have, characters(src), characters(tgt))
	return s, nil
}

func characters(d *corpus.Document) func([]int) float64 {
	return func(sentences []int) float64 {
		n := 0
		for _, i := range sentences {
			n += utf8.RuneCountInString(d.Sentence(i))
		}
		return float64(n)
	}
}

// overlap compares the areas that the beads cover in the plane of the two texts.
func overlap(want, have beadSet, width, height func([]int) float64) Score {
	var s Score
	for _, b := range want.beads {
		s.Gold += width(b.Src) * height(b.Tgt)
	}
	for _, b := range have.beads {
		s.Proposed += width(b.Src) * height(b.Tgt)
		for _, g := range want.touching(b) {
			s.Correct += width(common(b.Src, g.Src)) * height(common(b.Tgt, g.Tgt))
		}
	}
	s.Found = s.Correct
	return s
}
