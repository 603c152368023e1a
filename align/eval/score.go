package eval

import "fmt"

// A Score holds the counts behind precision and recall.
type Score struct {
	Proposed, Correct float64 // items proposed, and how many of them are right
	Gold, Found       float64 // items in the reference, and how many were proposed
}

// Precision returns the share of the proposed items that are right.
func (s Score) Precision() float64 { return share(s.Correct, s.Proposed) }

// Recall returns the share of the reference's items that were proposed.
func (s Score) Recall() float64 { return share(s.Found, s.Gold) }

// F1 returns the harmonic mean of precision and recall.
func (s Score) F1() float64 {
	p, r := s.Precision(), s.Recall()
	return share(2*p*r, p+r)
}

// Add returns the score of two sets taken as one.
func (s Score) Add(t Score) Score {
	return Score{s.Proposed + t.Proposed, s.Correct + t.Correct, s.Gold + t.Gold, s.Found + t.Found}
}

// String returns the score as in "P=0.5000 R=1.0000 F1=0.6667".
func (s Score) String() string {
	return fmt.Sprintf("P=%.4f R=%.4f F1=%.4f", s.Precision(), s.Recall(), s.F1())
}

// share returns part/whole, or 0 of nothing.
func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}
