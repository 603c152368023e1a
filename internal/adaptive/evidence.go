package adaptive

import (
	"math"

	"github.com/bitext/bitext/corpus"
)

// weighEvidence searches all of the paths again with the caller's evidence, and
// goes on where that moves them.
func (j *job) weighEvidence() {
	const passes = 12
	d := j.documents[0]
	if !d.mostlyPaired() { // The caller may know better.
		j.forget()
		j.settling, d.ratio = true, j.totalRatio(d.box)
		d.path = diagonal(d.box)
	}
	j.consulting, j.opinions = true, map[[2][maxSide + 1]int32]float32{}
	for k := range d.path {
		d.path[k].settled = false
	}
	for pass := range passes {
		if j.refine(j.sections) == 0 && pass > 0 {
			break
		}
	}
	j.openGaps(j.sections)
}

// diagonal returns a path of unpaired beads straight through a box.
func diagonal(in box) []bead {
	path := make([]bead, 0, in.size(src)+in.size(tgt))
	for p := in.from; p != in.to; {
		side := src
		if p[src] == in.to[src] || float64(p[src]-in.from[src])*float64(in.size(tgt)) > float64(p[tgt]-in.from[tgt])*float64(in.size(src)) {
			side = tgt
		}
		path = append(path, beadAt(p, 1-side, side))
		p[side]++
	}
	return path
}

// consult returns the sum of the caller's evidence for a bead. It asks only once.
func (j *job) consult(x, y *part) float32 {
	const certain = 1000
	var id [2][maxSide + 1]int32
	for side, p := range [2]*part{x, y} {
		id[side][maxSide] = int32(p.n)
		copy(id[side][:], p.sentences[:p.n])
	}
	if opinion, ok := j.opinions[id]; ok || j.ctx.Err() != nil {
		return opinion
	}
	sum := 0.0
	for _, evidence := range j.Evidence {
		switch v := evidence(corpus.Bead{Src: x.indices(), Tgt: y.indices()}); {
		case math.IsInf(v, -1):
			sum = v
		case !math.IsNaN(v):
			sum += clamp(v, -certain, certain)
		}
	}
	j.opinions[id] = float32(sum)
	return float32(sum)
}

func (p *part) indices() []int {
	indices := make([]int, p.n)
	for k := range indices {
		indices[k] = int(p.sentences[k])
	}
	return indices
}
