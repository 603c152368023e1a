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

	usualGain  float64 // of a paired bead, for each token
	settling   bool    // the lexicon is good enough to settle beads
	oneStart   bool    // escapeChance is not worth its time
	consulting bool    // the caller's evidence is in use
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
	if ctx.Err() == nil && !opt.Monotone {
		j.alignMoved(j.documents[0])
		j.alignAfresh(j.documents[0], [2]*corpus.Document{source, target})
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r := j.collect()
	// Lone sentences that match in otherwise unrelated texts are set phrases.
	if !opt.Monotone && 8*len(r.groups) > min(len(source.Sentences), len(target.Sentences)) {
		j.mendStrays(r)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	j.judgeShort(r)
	beads := r.alignment()
	j.giveBack()
	j.report(totalSteps)
	return beads, nil
}

func newJob(ctx context.Context, m *Model, opt Options, docs [2][]*corpus.Document) *job {
	if m == nil {
		m = new(Model)
	}
	j := &job{Options: opt, ctx: ctx, model: m, usual: m.proportion(), workers: make([]*worker, par.Workers())}
	j.borrow()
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

// totalSteps is the total that Progress is told.
const totalSteps = 10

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
		f(j.worker(id), k)
	})
}

func (j *job) worker(id int) *worker {
	if j.workers[id] == nil {
		j.workers[id] = &worker{job: j}
	}
	return j.workers[id]
}

// both calls f for each side, at the same time if the work, in sentences, is worth it.
func (j *job) both(work int, f func(side int)) {
	if work < 200 {
		f(src)
		f(tgt)
		return
	}
	par.Both(func() { f(src) }, func() { f(tgt) })
}
