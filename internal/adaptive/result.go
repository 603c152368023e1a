package adaptive

import (
	"math"
	"slices"

	"github.com/bitext/bitext/corpus"
)

// A group is a paired bead whose sentences need not be consecutive.
type group struct {
	sentences [2][]int // none if the group has been dissolved
	p, gain   float32
	moved     bool
}

// A result is the pairing of a job's only document, in any order.
type result struct {
	groups  []group
	groupOf [2][]int32   // of each sentence, or -1
	alone   [2][]float32 // the chance that an unpaired sentence has no translation
	inGap   [2][]bool
}

// collect gathers the beads of all sections.
func (j *job) collect() *result {
	d := j.documents[0]
	r := &result{groups: make([]group, 0, len(d.path))}
	var indices [2][]int
	for side := range 2 {
		n := d.size(side)
		r.groupOf[side], r.alone[side], r.inGap[side] = filled[int32](nil, n, -1), make([]float32, n), make([]bool, n)
		indices[side] = make([]int, n)
		for i := range indices[side] {
			indices[side][i] = i
		}
	}
	for _, s := range j.sections {
		related := float32(j.relatedChance(s))
		for _, b := range s.path {
			from, to := b.start(), b.end()
			if side := int(b.n[tgt]); !b.paired() {
				r.alone[side][from[side]], r.inGap[side][from[side]] = calibrated(b.p), b.gap
				continue
			}
			g := group{p: calibrated(b.p) * related, gain: b.gain, moved: s.moved}
			for side := range 2 {
				g.sentences[side] = indices[side][from[side]:to[side]:to[side]]
			}
			if !s.moved || r.isFree(g) { // The boxes of moved sections can overlap.
				r.add(g)
			}
		}
	}
	return r
}

// calibrated turns a probability of the model, which is too sure of itself, into
// the share of such beads that references agree with.
func calibrated(p float32) float32 {
	const slope, shift, surest = 0.58, 0.1, 1 - 1e-5
	q := clamp(float64(p), 1-surest, surest)
	return float32(1 / (1 + math.Exp(-shift-slope*ln(q/(1-q)))))
}

func (r *result) isFree(g group) bool {
	for side, list := range g.sentences {
		for _, i := range list {
			if r.groupOf[side][i] >= 0 {
				return false
			}
		}
	}
	return true
}

func (r *result) add(g group) {
	r.groups = append(r.groups, group{})
	r.set(int32(len(r.groups)-1), g)
}

// set replaces group k. One with an empty side is dissolved.
func (r *result) set(k int32, g group) {
	if len(g.sentences[src]) == 0 || len(g.sentences[tgt]) == 0 {
		g = group{}
	}
	for side := range 2 {
		for _, i := range r.groups[k].sentences[side] {
			r.groupOf[side][i], r.alone[side][i] = -1, unsure
		}
		for _, i := range g.sentences[side] {
			r.groupOf[side][i] = k
		}
	}
	r.groups[k] = g
}

// unsure is the confidence of a sentence that has lost its bead.
const unsure = 0.6

// alignment returns the beads in the order of the source. An unpaired target
// sentence follows the bead of the one before it, after any unpaired source
// sentences there.
func (r *result) alignment() corpus.Alignment {
	beads := make(corpus.Alignment, 0, len(r.groups)+len(r.groups)/8)
	confidence := func(p float32) float64 { return clamp(float64(p), 0.01, 1) }
	var waiting []int // target sentences after which unpaired ones may follow
	flush := func() {
		for _, last := range waiting {
			for k := last + 1; k < len(r.groupOf[tgt]) && r.groupOf[tgt][k] < 0; k++ {
				beads = append(beads, corpus.Bead{Tgt: []int{k}, Confidence: confidence(r.alone[tgt][k])})
			}
		}
		waiting = waiting[:0]
	}
	waiting = append(waiting, -1)
	for i, k := range r.groupOf[src] {
		if k < 0 {
			beads = append(beads, corpus.Bead{Src: []int{i}, Confidence: confidence(r.alone[src][i])})
		} else if g := &r.groups[k]; g.sentences[src][0] == i {
			flush()
			beads = append(beads, corpus.Bead{Src: slices.Clip(g.sentences[src]), Tgt: slices.Clip(g.sentences[tgt]), Confidence: confidence(g.p)})
			waiting = append(waiting, g.sentences[tgt]...)
		}
	}
	flush()
	return beads
}
