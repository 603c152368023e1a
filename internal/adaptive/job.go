package adaptive

import (
	"context"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/par"
)

// Options are the settings of align.Adaptive.
type Options struct {
	Lexicon  extract.Lexicon
	Evidence []func(corpus.Bead) float64
	MaxShape corpus.Shape
	Monotone bool
	Progress func(done, total int)
}

// A job aligns one or more pairs of documents, and learns from them all.
type job struct {
	Options
	ctx   context.Context
	model *Model
	sides [2]*side
	most  [2]int // sentences on each side of a bead

	documents []*section // one for each pair
	sections  []*section // those, and the parts of them that have moved

	usual    proportion   // what to expect of a document before seeing it
	rarity   [2][]float32 // of each word: tokens for each occurrence
	seeds    pairTable
	known    knowledge // from the model
	learnt   counts
	unitOf   [2][]int32 // the unit in which each sentence gave to learnt, or a negative number
	lexicon  lexicon
	telling  telling
	observed observations
	habits   habits

	lesson   lesson
	linkSums [2][]float32
	workers  []*worker

	settling   bool // the lexicon is good enough to settle beads
	consulting bool // the caller's evidence is in use
	opinions   map[[2][maxSide + 1]int32]float32
	reported   int
}

// A worker is the scratch space of one goroutine.
type worker struct {
	*job
	scorer
	searcher
	roughSearcher
	tallies []tally
	met     []int32
}

// Align aligns two documents with what m knows, which may be nil, and what they add to it.
func Align(ctx context.Context, m *Model, opt Options, source, target *corpus.Document) (corpus.Alignment, error) {
	j := newJob(ctx, m, opt, [2][]*corpus.Document{{source}, {target}})
	j.run()
	if ctx.Err() == nil && len(opt.Evidence) > 0 {
		j.weighEvidence()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	beads := j.alignment()
	j.report(totalSteps)
	return beads, nil
}

func newJob(ctx context.Context, m *Model, opt Options, docs [2][]*corpus.Document) *job {
	if m == nil {
		m = new(Model)
	}
	j := &job{Options: opt, ctx: ctx, model: m, usual: m.proportion(), workers: make([]*worker, par.Workers())}
	for side, limit := range [2]int{opt.MaxShape.Src, opt.MaxShape.Tgt} {
		if j.most[side] = maxSide; limit > 0 {
			j.most[side] = min(limit, maxSide)
		}
	}
	var end point
	for k := range docs[src] {
		in := box{end, point{end[src] + len(docs[src][k].Sentences), end[tgt] + len(docs[tgt][k].Sentences)}}
		j.documents = append(j.documents, &section{box: in, proportion: j.usual})
		end = in.to
	}
	j.sections = j.documents
	j.both(end[src], func(side int) { j.sides[side] = readSide(ctx, docs[side]) })
	if ctx.Err() == nil {
		j.recall()
		j.seeds = j.findSeeds(docs[src])
	}
	return j
}

const (
	totalSteps = 10
	// lessonTokens is the most tokens, of both sides, that a pass learns from.
	lessonTokens = 3 << 20
)

// run aligns the documents, and learns from them until little changes.
func (j *job) run() {
	if j.ctx.Err() != nil {
		return
	}
	j.report(1)
	j.observed = j.model.observed
	j.habits.estimate(&j.observed)
	j.buildLexicon()
	whole := make([]piece, len(j.documents))
	for k, s := range j.documents {
		whole[k].box = s.box
	}
	j.locate(whole)
	if j.ctx.Err() != nil {
		return
	}
	beads := 0
	for k, s := range j.documents {
		s.path, s.ratio = whole[k].path, whole[k].ratio
		beads += len(s.path)
	}
	j.report(2)
	j.refine()
	j.settling = true
	for pass := 0; pass < int(tuned.passes) && j.ctx.Err() == nil; pass++ {
		j.report(3 + pass)
		j.learnHabits()
		if j.worthLearning() {
			j.learnWords(lessonTokens)
			j.buildLexicon()
		}
		if changed := j.refine(); changed*100 <= beads && pass > 0 || changed == 0 {
			break
		}
	}
}

// worthLearning reports whether the documents have enough to add to the model.
func (j *job) worthLearning() bool {
	return j.model.sentences == 0 || j.sides[src].sentences() > 100 && j.sides[src].sentences() > j.model.sentences/4
}

func (j *job) report(done int) {
	if done = min(done, totalSteps); j.Progress != nil && done > j.reported {
		j.reported = done
		j.Progress(done, totalSteps)
	}
}

// each calls f for the numbers below n, on every core unless the caller's
// evidence is in use or the job is small. It stops early if the context ends.
func (j *job) each(n int, f func(w *worker, k int)) {
	workers := len(j.workers)
	if j.consulting || j.sides[src].sentences() < 100 {
		workers = 1
	}
	_ = par.For(j.ctx, workers, n, 1, func(id, k, _ int) { // Callers check the context.
		if j.workers[id] == nil {
			j.workers[id] = &worker{job: j}
		}
		f(j.workers[id], k)
	})
}

// alignment returns the beads of the job's only document.
func (j *job) alignment() corpus.Alignment {
	d := j.documents[0]
	beads := make(corpus.Alignment, 0, len(d.path))
	indices := make([]int, 0, d.size(src)+d.size(tgt))
	list := func(from, to int) []int {
		if from == to {
			return nil
		}
		start := len(indices)
		for i := from; i < to; i++ {
			indices = append(indices, i)
		}
		return indices[start:len(indices):len(indices)]
	}
	for _, b := range d.path {
		from, to := b.start(), b.end()
		beads = append(beads, corpus.Bead{Src: list(from[src], to[src]), Tgt: list(from[tgt], to[tgt]), Confidence: clamp(float64(b.p), 0.01, 1)})
	}
	return beads
}
