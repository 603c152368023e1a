package extract

// A Contingency counts aligned segments by whether they hold a source item, a
// target item, both or neither.
type Contingency struct{ Both, SrcOnly, TgtOnly, Neither float64 }

// An AssocMeasure scores how strongly two items are associated. Higher is
// stronger; scores of different measures are not comparable.
type AssocMeasure interface {
	Score(t Contingency) float64
}
