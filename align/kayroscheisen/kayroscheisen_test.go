package kayroscheisen

import (
	"testing"

	"github.com/bitext/bitext/align/aligntest"
)

func TestConformance(t *testing.T) { aligntest.Check(t, Aligner{}) }

// The example is the paper's: dog and Hund.
func TestDiceUsesNoOccurrenceTwice(t *testing.T) {
	alignable := &table{lo: make([]int32, 201), hi: make([]int32, 201)}
	for i := range int32(201) {
		alignable.lo[i], alignable.hi[i] = i-20, i-10 // takes in (50, 40), (52, 40) and (200, 180)
	}
	if score, k := alignable.dice([]int32{50, 52, 75, 200}, []int32{40, 180}); k != 2 || score != 2.0/3 {
		t.Errorf("dice = %v from %d pairs, want 2/3 from 2", score, k)
	}
}
