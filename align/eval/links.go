package eval

import (
	"fmt"
	"slices"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
)

// A LinkScore holds the counts behind the scores of word links. A proposed link
// is correct if the reference has it as sure or possible, and recall counts only
// the sure links.
type LinkScore struct{ Score }

// Links scores the links of one pair. Repeated links count once.
func Links(gold word.Graded, got []corpus.Link) LinkScore {
	count := func(links []corpus.Link) float64 { return float64(len(links)) }
	return LinkScore{Score{
		Proposed: count(word.Union(got, nil)), Correct: count(word.Intersection(got, gold.All())),
		Gold: count(word.Union(gold.Sure, nil)), Found: count(word.Intersection(got, gold.Sure)),
	}}
}

// AER returns the alignment error rate, from 0 for the best to 1 (Och and Ney
// 2003, "A Systematic Comparison of Various Statistical Alignment Models").
func (s LinkScore) AER() float64 {
	return share(s.Proposed+s.Gold-s.Correct-s.Found, s.Proposed+s.Gold)
}

// Add returns the score of two sets taken as one.
func (s LinkScore) Add(t LinkScore) LinkScore { return LinkScore{s.Score.Add(t.Score)} }

// String returns the score as in "P=0.6667 R=0.5000 AER=0.4000".
func (s LinkScore) String() string {
	return fmt.Sprintf("P=%.4f R=%.4f AER=%.4f", s.Precision(), s.Recall(), s.AER())
}

// PLUG scores the units of one pair, giving credit for those that are partly
// right (Ahrenberg, Merkel, Sågvall Hein and Tiedemann 2000, "Evaluation of Word
// Alignment Systems"). [word.Units] makes units of links.
//
// Each gold unit is compared with all the proposed units that touch it. Its
// credit is the number of its tokens in those that touch it on both sides,
// divided by the sum, over the sides, of the larger of the gold and the proposed
// size. A gold unit with an empty side earns 1 if nothing touches it. Precision
// is the mean credit of the gold units that were answered, and recall that of
// all, so the reference may cover just a sample of the words.
func PLUG(gold, got []word.Unit) Score {
	got = slices.DeleteFunc(slices.Clone(got), func(u word.Unit) bool { return len(u.Src) == 0 || len(u.Tgt) == 0 })
	s := Score{Gold: float64(len(gold))}
	for _, g := range gold {
		var proposed, correct word.Unit
		for _, u := range got {
			src, tgt := within(u.Src, g.Src), within(u.Tgt, g.Tgt)
			if len(src)+len(tgt) > 0 {
				proposed = word.Unit{Src: append(proposed.Src, u.Src...), Tgt: append(proposed.Tgt, u.Tgt...)}
			}
			if len(src) > 0 && len(tgt) > 0 {
				correct = word.Unit{Src: append(correct.Src, src...), Tgt: append(correct.Tgt, tgt...)}
			}
		}
		switch {
		case len(proposed.Src) > 0:
			size := max(numDistinct(proposed.Src), len(g.Src)) + max(numDistinct(proposed.Tgt), len(g.Tgt))
			s.Proposed++
			s.Correct += float64(numDistinct(correct.Src)+numDistinct(correct.Tgt)) / float64(size)
		case len(g.Src) == 0 || len(g.Tgt) == 0:
			s.Proposed++
			s.Correct++
		}
	}
	s.Found = s.Correct
	return s
}

// within returns the positions that are also in bounds.
func within(positions, bounds []int) (both []int) {
	for _, i := range positions {
		if slices.Contains(bounds, i) {
			both = append(both, i)
		}
	}
	return both
}

func numDistinct(positions []int) int {
	slices.Sort(positions)
	return len(slices.Compact(positions))
}
