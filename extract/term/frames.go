package term

import (
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrase"
)

// A frameModel stands in for a tagger. Most of the best phrases of a text are
// noun phrases, so the function words and marks around them, their frames, are
// those of nouns: "the" and "of", but not "to" or "we". For each side, it holds
// the logarithm of how much more often each word is the frame of such a phrase
// than that of any content word. The end of a segment comes first.
type frameModel [2][]float32

// modelPhrases is how many of the best phrases are taken for noun phrases.
const modelPhrases = 2000

// nounLikeness says, from 0 to 1 for each of the ranked phrases, how usual its
// frames and inner function words are. It is 1 for a phrase that does not occur
// or has gaps, and if the side has tags, which tell better.
func (x *Index) nounLikeness(ctx context.Context, phrases []Phrase) ([]float64, error) {
	likeness := slices.Repeat([]float64{1}, len(phrases))
	if x.classes != nil {
		return likeness, nil
	}
	m, joints := x.learnFrames(phrases), x.learnJoints(phrases)
	fits := make([][2]float32, len(x.words)) // of each word, on each side
	err := par.For(ctx, par.Workers(), len(fits), 256, func(_, lo, hi int) {
		for w := corpus.WordID(lo); w < corpus.WordID(hi); w++ {
			if at := x.phrases.Word(w); len(at) > 1 {
				fits[w] = [2]float32{float32(m.fit(x, 0, at, -1, 0)), float32(m.fit(x, 1, at, 1, 0))}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return likeness, par.For(ctx, par.Workers(), len(phrases), 64, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			words := phrases[i].Words
			n, at := len(words), x.phrases.Find(words)
			if len(at) == 0 {
				continue
			}
			// The end words' other places say more about a rare phrase than its own do.
			fit := m.fit(x, 0, at, -1, float64(fits[words[0]][0])) + m.fit(x, 1, at, n, float64(fits[words[n-1]][1]))
			if n > 1 {
				// A verb shows by what follows it elsewhere, though its object follows it here.
				fit += min(0, float64(fits[words[0]][1]))
			}
			likeness[i] = min(1, 2*sigmoid(4*(fit+0.1)))
			for _, run := range x.fillerRuns(words) {
				likeness[i] *= max(0.25, joints[run])
			}
		}
	})
}

func (x *Index) learnFrames(phrases []Phrase) (m frameModel) {
	const places, smoothing = 20, 3
	for side := range m {
		terms, all := make([]float64, len(x.words)+1), make([]float64, len(x.words)+1)
		var termSum, allSum float64
		count := func(counts []float64, at []phrase.Pos, n int) (sum float64) {
			at = sample(at, places)
			for _, p := range at {
				if q := p + phrase.Pos(side*(n+1)-1); x.isFrame(q) {
					counts[x.phrases.At(q)+1]++
					sum++
				}
			}
			return sum
		}
		for _, p := range phrases[:min(len(phrases), modelPhrases)] {
			if x.size(p.Words) > 1 {
				termSum += count(terms, x.phrases.Find(p.Words), len(p.Words))
			}
		}
		for w := range corpus.WordID(len(x.words)) {
			if x.isContent(w) {
				allSum += count(all, x.phrases.Word(w), 1)
			}
		}
		m[side] = make([]float32, len(terms))
		for w := range terms {
			m[side][w] = float32(math.Log((terms[w] + smoothing) / (all[w]*termSum/max(1, allSum) + smoothing)))
		}
	}
	return m
}

func (x *Index) isFrame(p phrase.Pos) bool { return x.roles[p] != content && !x.attach[p] }

// fit returns the mean value of the frames at an offset from some places, drawn
// towards a prior value if they are few.
func (m frameModel) fit(x *Index, side int, at []phrase.Pos, offset int, prior float64) float64 {
	const trust = 4 // The prior is worth so many places.
	sum, n := trust*prior, float64(trust)
	for _, p := range sample(at, 40) {
		if q := p + phrase.Pos(offset); x.isFrame(q) {
			sum, n = sum+float64(m[side][x.phrases.At(q)+1]), n+1
		}
	}
	return sum / n
}

// learnJoints returns how usual each run of function words is inside the best
// phrases, from 0 to 1 for the commonest: "of" is, and "is to" is not.
func (x *Index) learnJoints(phrases []Phrase) map[uint64]float64 {
	joints, most := map[uint64]float64{}, 0.0
	for _, p := range phrases[:min(len(phrases), modelPhrases)] {
		for _, run := range x.fillerRuns(p.Words) {
			joints[run]++
			most = max(most, joints[run])
		}
	}
	for run, n := range joints {
		joints[run] = math.Sqrt(n / most)
	}
	return joints
}

// fillerRuns returns a key for each run of function words between the content
// words of a phrase. Hyphens and the like are no such run.
func (x *Index) fillerRuns(words []corpus.WordID) (runs []uint64) {
	start := 0
	for k, w := range words {
		if x.isContent(w) {
			if k > start && words[start] != Gap && x.words[words[start]].kind == letters {
				runs = append(runs, phrase.Hash(0, words[start:k]))
			}
			start = k + 1
		}
	}
	return runs
}
