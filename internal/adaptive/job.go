package adaptive

import (
	"context"
	"slices"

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
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r := j.collect()
	if !opt.Monotone && len(r.groups) > 0 && tuned.mend > 0 {
		j.mendStrays(r)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	beads := r.alignment()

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
	// The tokens, of both sides, that a pass learns from, if there are so many.
	firstLesson   = 40_000
	laterLesson   = 100_000
	largestLesson = 3_000_000
)

// run aligns the documents, and learns from them until little changes.
func (j *job) run() {
	if j.ctx.Err() != nil {
		return
	}
	j.report(1)
	if guessed := j.begin(0); guessed != 0 {
		j.escapeChance(guessed)
	}
	j.improve(int(tuned.passes) - 1)
	debugValue = j.meanGain(j.sections)
	if j.openGaps(j.sections) {
		j.improve(2)
		j.openGaps(j.sections)
	}
}

// begin forgets what has been learnt, aligns by the seeds and lengths, and makes
// the first pass. A ratio of lengths of 0 is unknown. If begin had to guess that of
// the first document, it returns it.
func (j *job) begin(ratio float64) (guessed float64) {
	j.forget()
	whole := make([]piece, len(j.documents))
	for k, s := range j.documents {
		whole[k] = piece{box: s.box, ratio: ratio}
	}
	if j.locate(whole); j.ctx.Err() != nil || len(whole) == 0 {
		return 0
	}
	for k, s := range j.documents {
		s.path, s.proportion = whole[k].path, proportion{ratio: whole[k].ratio, variance: j.usual.variance}
	}
	j.report(2)
	if j.worthLearning() && j.sides[src].sentences() < int(tuned.seedPassBelow) {
		j.refine(j.sections)
	}
	j.settling = true
	j.learn(clamp(len(j.sides[src].words)/3, firstLesson, largestLesson/2))
	j.refine(j.sections)
	return whole[0].ratio * indicator(whole[0].guessed)
}

// forget drops all that has been learnt from the documents.
func (j *job) forget() {
	j.settling, j.usualGain, j.learnt, j.unitOf, j.observed = false, 0, counts{}, [2][]int32{}, j.model.observed
	j.habits.estimate(&j.observed)
	j.buildLexicon()
	j.findTelling()
}

// improve makes at most so many further passes.
func (j *job) improve(passes int) {
	for pass := 0; pass < passes && j.ctx.Err() == nil; pass++ {
		j.usualGain = j.meanGain(j.sections)
		j.learn(j.lessonSize())
		if pass < int(tuned.relocPasses) {
			j.relocate()
		}
		if changed := j.refine(j.sections); changed*int(tuned.stopAt) <= j.sides[src].sentences() ||
			pass > 0 && !slices.ContainsFunc(j.sections, j.seemsRelated) {
			break
		}
	}
}

// lessonSize returns the tokens that are worth learning from, for the beads still in doubt.
func (j *job) lessonSize() int {
	open := 0
	for _, s := range j.sections {
		for _, b := range s.path {
			if !b.settled && !b.gap {
				open++
			}
		}
	}
	return int(clamp(float64(open)*tuned.perDoubt, laterLesson, largestLesson))
}

// learn estimates all that the next pass needs from the current paths.
func (j *job) learn(tokens int) {
	j.report(min(j.reported+1, totalSteps-1))
	if j.ctx.Err() != nil {
		return
	}
	j.learnHabits()
	if j.worthLearning() {
		j.learnWords(tokens)
		j.buildLexicon()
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
		f(j.worker(id), k)
	})
}

func (j *job) worker(id int) *worker {
	if j.workers[id] == nil {
		j.workers[id] = &worker{job: j}
	}
	return j.workers[id]
}
