package adaptive

import (
	"cmp"
	"slices"

	"github.com/bitext/bitext/corpus"
)

// A short, free translation with much of its text out of order teaches a poor
// lexicon, which finds no moved part and confirms wrong beads beside the gaps.
// This file aligns what is left on each side as texts of their own.

// A span is the sentences of one side from one index up to another.
type span [2]int

func (s span) size() int { return s[1] - s[0] }

func (s span) halves() [2]span { return [2]span{{s[0], s[0] + s.size()/2}, {s[1] - s.size()/2, s[1]}} }

// alignAfresh pairs the longest stretches of d that have no good partner.
func (j *job) alignAfresh(d *section, docs [2]*corpus.Document) {
	if j.model.sentences > 0 || len(j.Evidence) > 0 || max(d.size(src), d.size(tgt)) > mostRestarted {
		return
	}
	const rounds = 3
	tried := map[box]bool{d.box: true}
	for range rounds {
		if !j.adopt(d, j.tryLeftovers(d, docs, tried)) {
			break
		}
	}
}

// A trial is a moved section, and the log odds that it is a translation.
type trial struct {
	*section
	odds float64
}

// tryLeftovers returns the pairs of leftovers that are translations, apart from those already tried.
func (j *job) tryLeftovers(d *section, docs [2]*corpus.Document, tried map[box]bool) (trials []trial) {
	try := func(x, y span) bool {
		in := box{point{x[0], y[0]}, point{x[1], y[1]}}
		if tried[in] || j.ctx.Err() != nil || j.isAligned(in) {
			return false
		}
		tried[in] = true
		s, odds := j.alignAlone(in, docs)
		if odds > afreshOdds {
			trials = append(trials, trial{s, odds})
		}
		return odds > afreshOdds
	}
	left := j.leftovers(d)
	for _, x := range left[src] {
		for _, y := range left[tgt] {
			if try(x, y) || min(x.size(), y.size()) < halvedLeftover {
				continue
			}
			// Neighbouring parts that have changed places make one leftover.
			for _, a := range x.halves() {
				for _, b := range y.halves() {
					try(a, b)
				}
			}
		}
	}
	return trials
}

// isAligned reports whether most of each side of a box is paired within it.
func (j *job) isAligned(in box) bool {
	var inside [2]int
	for _, s := range j.sections {
		for _, b := range s.path {
			if at := b.start(); b.paired() && at[src] >= in.from[src] && at[src] < in.to[src] && at[tgt] >= in.from[tgt] && at[tgt] < in.to[tgt] {
				inside[src] += int(b.n[src])
				inside[tgt] += int(b.n[tgt])
			}
		}
	}
	return 2*inside[src] > in.size(src) && 2*inside[tgt] > in.size(tgt)
}

// adopt gives trials their sentences, the likeliest first, and learns from them.
// It reports whether there were any.
func (j *job) adopt(d *section, trials []trial) bool {
	if len(trials) == 0 || j.ctx.Err() != nil {
		return false
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(b.odds, a.odds) })
	var found []*section
	for _, t := range trials {
		taken := pairedIn(found, d)
		t.unpair(&taken)
		found = append(found, t.section)
	}
	taken := pairedIn(found, d)
	for _, s := range j.sections {
		s.unpair(&taken)
	}
	j.sections = append(j.sections, found...)
	for range 2 {
		j.learn(j.lessonSize())
		j.refine(j.sections[1:])
	}
	j.usualGain = j.meanGain(j.sections)
	return true
}

// leftovers returns the few longest stretches of each side that are unpaired or
// weakly paired.
func (j *job) leftovers(d *section) (left [2][]span) {
	const tried = 3
	strong := pairedIn(j.sections, d)
	for _, s := range j.sections {
		j.weakStretches(s.path, leftoverChance*j.chanceGain(), doubtEnd, func(from, to int) {
			for _, b := range s.path[from:to] {
				for side := 0; side < 2 && b.paired(); side++ {
					clear(strong[side][b.start()[side]:b.end()[side]])
				}
			}
		})
	}
	for side, strong := range strong {
		runs(len(strong), func(i int) bool { return !strong[i] }, func(from, to int) {
			if to-from >= fewSentences {
				left[side] = append(left[side], span{from, to})
			}
		})
		slices.SortStableFunc(left[side], func(a, b span) int { return cmp.Compare(b.size(), a.size()) })
		left[side] = left[side][:min(len(left[side]), tried)]
	}
	return left
}

// alignAlone aligns a box with none of the words that j has learnt. It returns the result
// as a moved section of j, and the log odds that it is a translation.
func (j *job) alignAlone(in box, docs [2]*corpus.Document) (*section, float64) {
	var parts [2][]*corpus.Document
	for side, d := range docs {
		parts[side] = []*corpus.Document{{Lang: d.Lang, Text: d.Text, Sentences: d.Sentences[in.from[side]:in.to[side]]}}
	}
	alone := newJob(j.ctx, nil, Options{Lexicon: j.Lexicon, MaxShape: j.MaxShape}, parts)
	s := alone.documents[0]
	alone.usual.ratio = j.documents[0].ratio
	alone.oneStart = min(in.size(src), in.size(tgt)) > restartedTrial
	if alone.run(); j.ctx.Err() != nil {
		return nil, 0
	}
	odds := alone.relatedOdds(s)
	if !slices.ContainsFunc(s.path, bead.paired) {
		odds = 0
	}
	alone.giveBack()
	for k := range s.path {
		b := &s.path[k]
		b.at, b.settled = [2]int32{b.at[src] + int32(in.from[src]), b.at[tgt] + int32(in.from[tgt])}, false
	}
	s.box, s.moved = in, true
	return s, odds
}

// pairedIn marks the sentences of document d that some sections pair.
func pairedIn(sections []*section, d *section) (paired [2][]bool) {
	for side := range paired {
		paired[side] = make([]bool, d.to[side])
		for _, s := range sections {
			for _, b := range s.path {
				for i := b.start()[side]; i < b.end()[side] && b.paired(); i++ {
					paired[side][i] = true
				}
			}
		}
	}
	return paired
}

// unpair turns the beads of s that have a taken sentence into gaps.
func (s *section) unpair(taken *[2][]bool) {
	var path []bead
	next := 0
	runs(len(s.path), func(k int) bool {
		from, to := s.path[k].start(), s.path[k].end()
		return s.path[k].gap || slices.Contains(taken[src][from[src]:to[src]], true) || slices.Contains(taken[tgt][from[tgt]:to[tgt]], true)
	}, func(from, to int) {
		path, next = appendGap(append(path, s.path[next:from]...), boxOf(s.path[from:to])), to
	})
	s.path = append(path, s.path[next:]...)
}
