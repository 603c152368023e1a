package adaptive

import (
	"context"
	"math"
)

// A Model is what training has learnt. It never changes. The zero Model knows nothing.
type Model struct {
	sentences int // of the source, in training
	usual     proportion
	observed  observations
	words     [2]modelWords
	pairs     pairTable
}

type modelWords struct {
	vocabulary
	tokens int64
	count  []int32
	seen   []float32 // as in counts
	linked []float32 // the sum of each word's pairs
}

func (m *Model) proportion() proportion {
	if m.usual.ratio == 0 {
		return proportion{ratio: 1, variance: usualVariance}
	}
	return m.usual
}

// modelBeads is the most beads that a model's habits are worth, so that a
// document of another kind can outweigh them.
const modelBeads = 1500

// Train learns a model from a sample.
func Train(ctx context.Context, opt Options, sample *Sample) (*Model, error) {
	j := newJob(ctx, nil, opt, sample.documents())
	j.run()
	if ctx.Err() == nil {
		j.learnHabits()
		j.learnWords(2 * largestLesson)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m := &Model{sentences: j.sides[src].sentences(), observed: j.observed}
	var beads, logRatio, variance float64
	for _, s := range j.sections {
		for _, b := range s.path {
			if b.paired() {
				beads++
				logRatio += ln(s.ratio)
				variance += s.variance
			}
		}
	}
	if beads == 0 {
		j.report(totalSteps)
		return new(Model), nil
	}
	m.usual = proportion{ratio: stored(math.Exp(logRatio / beads)), variance: stored(variance / beads)}
	m.observed.each(func(n *float64) { *n = stored(*n * min(1, modelBeads/beads)) })
	for side, s := range j.sides {
		m.words[side] = modelWords{vocabulary: s.vocabulary, count: s.count, seen: j.learnt.seen[side]}
		for w, n := range m.words[side].seen {
			m.words[side].seen[w] = float32(stored(float64(n)))
		}
	}
	m.pairs.start = make([]int32, len(j.learnt.start))
	for e := range int32(len(j.sides[src].keys)) {
		for _, p := range j.learnt.of(e) {
			// The documents to align may be those of the sample, and none should support itself.
			if count := stored(float64(p.count - modelDiscount*p.own)); count > 0.02 {
				m.pairs.pairs = append(m.pairs.pairs, pair{f: p.f, count: float32(count)})
			}
		}
		m.pairs.start[e+1] = int32(len(m.pairs.pairs))
	}
	m.sum()
	j.report(totalSteps)
	return m, nil
}

// sum sets what follows from the rest of the model.
func (m *Model) sum() {
	for side := range m.words {
		words := &m.words[side]
		words.linked = make([]float32, len(words.keys))
		for _, n := range words.count {
			words.tokens += int64(n)
		}
	}
	for e := range int32(len(m.words[src].keys)) {
		for _, p := range m.pairs.of(e) {
			m.words[src].linked[e] += p.count
			m.words[tgt].linked[p.f] += p.count
		}
	}
}

// knowledge is the part of a model that is about the words of a job.
type knowledge struct {
	counts
	elsewhere [2][]float32 // each word's links to words that the job lacks
}

// recall looks up the job's words in the model, and sets their rarity.
func (j *job) recall() {
	// A document's own frequencies count as much as the model's once it has so many tokens.
	const halfWay = 3000
	m := j.model
	var inModel [2][]int32
	for side, s := range j.sides {
		words, tokens := &m.words[side], float64(len(s.words))
		j.rarity[side] = make([]float32, len(s.keys))
		inModel[side] = make([]int32, len(s.keys))
		borrowed := min(float64(words.tokens), halfWay)
		if m.sentences > 0 {
			j.known.seen[side], j.known.elsewhere[side] = make([]float32, len(s.keys)), make([]float32, len(s.keys))
		}
		for w, k := range s.keys {
			n, id := float64(s.count[w]), words.find(k)
			if inModel[side][w] = id; id >= 0 {
				n += borrowed * float64(words.count[id]) / float64(words.tokens)
				j.known.seen[side][w], j.known.elsewhere[side][w] = words.seen[id], words.linked[id]
			}
			j.rarity[side][w] = float32((tokens + borrowed) / n)
		}
	}
	if m.sentences == 0 {
		return
	}
	j.known.start = make([]int32, len(inModel[src])+1)
	for e, id := range inModel[src] {
		if id >= 0 {
			for _, p := range m.pairs.of(id) {
				if f := j.sides[tgt].find(m.words[tgt].keys[p.f]); f >= 0 {
					j.known.pairs = append(j.known.pairs, pair{f: f, count: p.count})
					j.known.elsewhere[src][e] -= p.count
					j.known.elsewhere[tgt][f] -= p.count
				}
			}
		}
		j.known.start[e+1] = int32(len(j.known.pairs))
	}
}
