package galechurch

import (
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/lattice"
	"github.com/bitext/bitext/internal/length"
)

// sure is the confidence that two beads of blocks need for a cut between them.
const sure = 0.9

// regions returns the corners of the hard regions, given the sentence that
// starts each block.
func regions(ctx context.Context, m length.Model, l length.Lengths, src, tgt []int) (lattice.Path, error) {
	blocks := length.Lengths{Src: pick(l.Src, src), Tgt: pick(l.Tgt, tgt)}
	beads, err := between(ctx, m.Lattice(blocks, length.Steps()), blocks, lattice.Node{}, blocks.End())
	if err != nil {
		return nil, err
	}
	single := func(b corpus.Bead) bool { return len(b.Src) == 1 && len(b.Tgt) == 1 }
	shifted := func(b corpus.Bead) bool { return single(b) && b.Src[0] != b.Tgt[0] }
	cuts := lattice.Path{{}}
	if len(src) == len(tgt) && !slices.ContainsFunc(beads, shifted) {
		for k := 1; k < len(src)-1; k++ {
			cuts = append(cuts, lattice.Node{Src: src[k], Tgt: tgt[k]})
		}
		return append(cuts, l.End()), nil
	}
	for k := 1; k < len(beads); k++ {
		if p, q := beads[k-1], beads[k]; single(p) && single(q) && min(p.Confidence, q.Confidence) >= sure {
			cuts = append(cuts, lattice.Node{Src: src[q.Src[0]], Tgt: tgt[q.Tgt[0]]})
		}
	}
	return append(cuts, l.End()), nil
}

func pick(values, at []int) []int {
	out := make([]int, len(at))
	for k, i := range at {
		out[k] = values[i]
	}
	return out
}

// blockStarts returns the first sentence of each block that has any, and then
// the number of sentences.
func blockStarts(d *corpus.Document) []int {
	starts, i := []int{0}, 0
	for _, b := range d.Blocks {
		for i < len(d.Sentences) && d.Sentences[i].Start < b.Start {
			i++
		}
		starts = append(starts, i)
	}
	return slices.Compact(append(starts, len(d.Sentences)))
}
