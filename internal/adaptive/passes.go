package adaptive

import "slices"

// run aligns the documents, and learns from them until little changes.
func (j *job) run() {
	if j.ctx.Err() != nil {
		return
	}
	j.report(1)
	if guessed := j.begin(0); guessed != 0 && !j.oneStart {
		j.escapeChance(guessed)
	}
	j.improve(mostPasses - 1)

	if j.openGaps(j.sections) > 0 {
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
	if j.worthLearning() && j.sides[src].sentences() < seedPassBelow {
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
		if pass < relocatingPasses {
			j.relocate(pass == 0)
		}
		if changed := j.refine(j.sections); changed <= j.sides[src].sentences()/stopAt ||
			pass > 0 && !slices.ContainsFunc(j.sections, j.seemsRelated) {
			break
		}
	}
}

// lessonSize returns the tokens that are worth learning from, for the beads still in doubt.
func (j *job) lessonSize() int {
	open, doubtful := 0, 0
	for _, s := range j.sections {
		for _, b := range s.path {
			if !b.settled && !b.gap {
				open++
				doubtful += int(one(b.p < doubtfulBelow))
			}
		}
	}
	if doubtful < j.sides[src].sentences()/fewDoubts && !slices.ContainsFunc(j.sections, (*section).hasLongGap) {
		return 0
	}
	return clamp(min(open, largestLesson)*tokensPerDoubt, laterLesson, largestLesson)
}

// learn estimates all that the next pass needs from the current paths.
func (j *job) learn(tokens int) {
	j.report(min(j.reported+1, totalSteps-1))
	if j.ctx.Err() != nil {
		return
	}
	j.learnHabits()
	if j.worthLearning() && tokens > 0 {
		j.learnWords(tokens)
		j.buildLexicon()
	}
}

// worthLearning reports whether the documents have enough to add to the model.
func (j *job) worthLearning() bool {
	return j.model.sentences == 0 || j.sides[src].sentences() > 100 && j.sides[src].sentences() > j.model.sentences/4
}
