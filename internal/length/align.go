package length

import (
	"context"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/lattice"
)

// Align returns the beads that best suit the lengths and some other evidence,
// which reward takes off their costs. It starts within width sentences of a line
// through the given nodes.
func (l Lengths) Align(ctx context.Context, ratio float64, through lattice.Path, width int, reward lattice.Costs) (corpus.Alignment, error) {
	m := NewModel(ratio)
	m.Tolerant = true
	lengths := m.Lattice(l, WideSteps())
	model := lattice.Model{Steps: lengths.Steps, Costs: func(s lattice.Step, i, j int, out []float64) {
		lengths.Costs(s, i, j, out)
		reward(s, i, j, out)
	}}
	path, err := model.Search(ctx, l.Diagonal(through...), width)
	if err != nil {
		return nil, err
	}
	return model.Beads(ctx, path)
}
