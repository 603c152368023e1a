package align

import (
	"context"
	"sort"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/chars"
	"github.com/bitext/bitext/internal/lattice"
	"github.com/bitext/bitext/internal/length"
)

// GSA is geometric segment alignment (Melamed 1999), which turns any bitext map
// into beads. Sentences that points join form blocks, as do the gaps between
// them, and the blocks are then aligned again by sentence length.
//
// In the paper, a block is cut only where the lengths leave no doubt. Here each
// point that a cut parts has a price, so one stray point cannot merge two
// beads, and a sentence with no points can join its neighbour's bead. Beads
// are 2:2 or up to 1:4 and 4:1. The zero value is ready to use.
type GSA struct{}

// Beads returns the alignment that follows a map.
func (GSA) Beads(ctx context.Context, src, tgt *corpus.Document, m Map) (corpus.Alignment, error) {
	if err := Check(src, tgt); err != nil {
		return nil, err
	}
	m = NewMap(src, tgt, m)
	cells := cellsOf(m, src, tgt)
	lengths := length.Of(src, tgt)
	ratio := lengths.Ratio()
	if space, line := measure(m, src, tgt); len(cells) > 0 {
		ratio = space.Along(line).Slope
	}
	const width = 6 // how far from the map the search starts, in sentences
	return lengths.Align(ctx, ratio, blockCorners(cells, lengths.End()), width, reward(cells, lengths.End()))
}

// measure returns the rectangle of two documents and a map's points in characters.
func measure(m Map, src, tgt *corpus.Document) (chain.Space, []chain.Dot) {
	x, y := chars.NewCursor(src.Text), chars.NewCursor(tgt.Text)
	line := make([]chain.Dot, len(m))
	for k, p := range m {
		line[k] = chain.Dot{X: int32(x.Pos(p.Src)), Y: int32(y.Pos(p.Tgt))}
	}
	return chain.NewSpace(x.Pos(len(src.Text)), y.Pos(len(tgt.Text))), line
}

// cellsOf returns the pair of sentences that each point joins. The ends of the
// map are no evidence.
func cellsOf(m Map, src, tgt *corpus.Document) []lattice.Node {
	if len(m) <= 2 || len(src.Sentences) == 0 || len(tgt.Sentences) == 0 {
		return nil
	}
	sentence := func(d *corpus.Document, offset int) int {
		return sort.Search(len(d.Sentences)-1, func(i int) bool { return d.Sentences[i+1].Start > offset })
	}
	cells := make([]lattice.Node, len(m)-2)
	for k, p := range m[1 : len(m)-1] {
		cells[k] = lattice.Node{Src: sentence(src, p.Src), Tgt: sentence(tgt, p.Tgt)}
	}
	return cells
}

// blockCorners closes rising cells into blocks that share no sentence, and
// returns the corners of the blocks and of the gaps between them.
func blockCorners(cells []lattice.Node, end lattice.Node) lattice.Path {
	corners := lattice.Path{{}}
	add := func(n lattice.Node) {
		if n != corners[len(corners)-1] {
			corners = append(corners, n)
		}
	}
	apart := func(k int) bool { return cells[k-1].Src < cells[k].Src && cells[k-1].Tgt < cells[k].Tgt }
	for k, c := range cells {
		if k == 0 || apart(k) {
			add(c)
		}
		if k+1 == len(cells) || apart(k+1) {
			add(lattice.Node{Src: c.Src + 1, Tgt: c.Tgt + 1})
		}
	}
	if add(end); len(corners) == 1 {
		return append(corners, end)
	}
	return corners
}

// pointWorth is the evidence of one point, as a log-likelihood ratio.
const pointWorth = 1.5

// reward returns a function that rewards beads for the points that they hold.
func reward(cells []lattice.Node, end lattice.Node) lattice.Costs {
	srcBefore, tgtBefore := make([]int, end.Src+1), make([]int, end.Tgt+1) // points before each sentence
	for _, c := range cells {
		srcBefore[c.Src+1]++
		tgtBefore[c.Tgt+1]++
	}
	for _, counts := range [][]int{srcBefore, tgtBefore} {
		for i := 1; i < len(counts); i++ {
			counts[i] += counts[i-1]
		}
	}
	return func(s lattice.Step, i, j int, out []float64) {
		first, last := srcBefore[i-s.Src], srcBefore[i]
		for k := range out {
			if held := min(last, tgtBefore[j+k]) - max(first, tgtBefore[j+k-s.Tgt]); held > 0 {
				out[k] -= pointWorth * float64(held)
			}
		}
	}
}
