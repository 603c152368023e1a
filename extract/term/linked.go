package term

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrase"
)

// Linked is the default [Translator], and the most accurate. It needs word links.
//
// Links show roughly where each occurrence of a term is translated, but often
// miss a word. So Linked weighs every stretch of text around them: by the links
// themselves, by how the corpus translates the term's words and the parts of
// closed compounds, by how the whole stretch is associated with
// the term, by its length, and by whether it ends in a function word or cuts a
// phrase in two. Each occurrence then shares one vote among its stretches. A
// translation's Score is its share of the votes, from 0 to 1.
type Linked struct {
	// MaxOccurrences is how many of a term's occurrences vote, spread evenly
	// over the corpus. The default is 60. If eight agree, no more are asked.
	MaxOccurrences int
	// Progress, if not nil, is told how many terms are done.
	Progress func(done, total int)
}

// Translate implements [Translator].
func (m Linked) Translate(ctx context.Context, c *Corpus, phrases []Phrase) ([]Term, error) {
	if c.links == nil {
		return nil, ErrNoLinks
	}
	return c.translateEach(ctx, phrases, m.Progress, func() func(query) []candidate {
		v := &voter{Corpus: c, limit: cmp.Or(max(m.MaxOccurrences, 0), 60)}
		return v.translate
	})
}

// A voter holds the work on one term at a time.
type voter struct {
	*Corpus
	limit      int
	exhaustive bool // keep every stretch, to fit the weights

	query
	voters    []phrase.Pos // the places that vote
	weights   []float32    // for each word of the term, how much it needs translating
	termStems []int32
	bound     float32   // the lesser of the bounds at the term's two ends
	near      tally     // for each target stem, how many voters' pairs hold it
	support   []float32 // for each target word, one more than the result of supportOf; 0 is unknown
	supported []corpus.WordID

	ballot    ballot
	stretches []stretch
	ends      []int // of each voter's stretches
	pair      pairView
}

func (v *voter) translate(q query) []candidate {
	const few, settled = 8, 0.8
	top := v.poll(q, min(few, v.limit))
	if len(q.at) > few && v.limit > few && top < settled {
		top = v.poll(q, v.limit)
	}
	all := v.ballot.candidates(max(top/12, math.SmallestNonzeroFloat64))
	rankCandidates(all)
	return withoutVariants(all)
}

// poll fills the ballot with the votes of up to n occurrences, and returns the highest share.
func (v *voter) poll(q query, n int) (top float64) {
	v.propose(q, n)
	start := 0
	for _, end := range v.ends {
		v.vote(v.stretches[start:end])
		start = end
	}
	for _, e := range v.ballot.entries {
		top = max(top, e.score)
	}
	return top
}

// propose lists the stretches of each voter, with all their features.
func (v *voter) propose(q query, n int) {
	v.begin(q, n)
	for i, p := range v.voters {
		first := len(v.stretches)
		v.view(p)
		v.listStretches()
		v.prune(first)
		for k := first; k < len(v.stretches); k++ {
			s := &v.stretches[k]
			s.slot = v.ballot.add(v.tgt.phrases.Words(s.at, s.n), int32(i), 0)
		}
		v.ends = append(v.ends, len(v.stretches))
	}
	others, scale := float32(len(v.voters)-1), float32(len(q.at))/float32(len(v.voters))
	counts := make([]float32, len(v.ballot.entries))
	for k := range v.stretches {
		s := &v.stretches[k]
		e := v.ballot.entries[s.slot]
		if e.groups < 2 {
			continue
		}
		if counts[s.slot] == 0 {
			counts[s.slot] = float32(len(v.tgt.phrases.Find(e.words)))
		}
		share := float32(e.groups-1) / (others + 0.5)
		s.features[phraseCosine] = sqrt(share * min(1, scale*float32(e.groups)/counts[s.slot]))
	}
}

// prune drops the stretches from first on that are too far behind for
// association to save them.
func (v *voter) prune(first int) {
	const hopeless = 8
	best := float32(math.Inf(-1))
	for k := first; k < len(v.stretches); k++ {
		s := &v.stretches[k]
		s.score = s.features.dot(&stretchWeights)
		best = max(best, s.score)
	}
	kept := slices.DeleteFunc(v.stretches[first:], func(s stretch) bool { return s.score < best-hopeless && !v.exhaustive })
	v.stretches = v.stretches[:first+len(kept)]
}

func (v *voter) begin(q query, n int) {
	v.query, v.voters = q, sample(q.at, n)
	v.stretches, v.ends, v.weights, v.termStems = v.stretches[:0], v.ends[:0], v.weights[:0], v.termStems[:0]
	v.ballot.reset()
	for _, w := range q.words {
		v.weights = append(v.weights, v.src.weight(w))
	}
	v.bound = min(v.src.bound(q.words[0], 0), v.src.bound(q.words[len(q.words)-1], 1))
	// A term's fullest word is a content word, whatever was guessed.
	if top := slices.Max(v.weights); top > 0 {
		for i, w := range q.words {
			if v.weights[i] /= top; v.weights[i] > 0.3 {
				v.termStems = v.src.appendStems(v.termStems, w)
			}
		}
	}
	if v.support == nil {
		v.support = make([]float32, len(v.tgt.words))
	}
	for _, w := range v.supported {
		v.support[w] = 0
	}
	v.supported = v.supported[:0]
	v.near.reset(len(v.tgt.words))
	for i, p := range v.voters {
		for _, w := range v.tgt.side.Words(v.src.phrases.Segment(p)) {
			v.near.addOnce(v.tgt.words[w].stem, int32(i))
		}
	}
}

// weight returns the chance that a word is a content word.
func (x *Index) weight(w corpus.WordID) float32 {
	if w < 0 || x.words[w].kind > digits {
		return 0
	}
	return max(0.01, 1-x.words[w].function)
}

func (x *Index) bound(w corpus.WordID, side int) float32 {
	if w < 0 {
		return 0
	}
	return x.words[w].bounds[side]
}

// supportOf says how surely the corpus translates some word of the term, or a
// part of one, by a target word or a part of it.
func (v *voter) supportOf(w corpus.WordID) float32 {
	if v.support[w] == 0 {
		var best float32
		var space [3]int32
		for _, tgt := range v.tgt.appendStems(space[:0], w) {
			for _, src := range v.termStems {
				best = max(best, v.stems.strength(src, tgt))
			}
		}
		v.support[w], v.supported = 1+sqrt(best), append(v.supported, w)
	}
	return v.support[w] - 1
}

// association is the cosine of the term and a target word's stem, leaving out
// the occurrence at hand.
func (v *voter) association(w corpus.WordID) float32 {
	stem, n := v.tgt.words[w].stem, float32(len(v.voters))
	both := float32(v.near.counts[stem])
	return (both - 1) / (n - 0.5) * sqrt(min(1, both*float32(len(v.at))/n/float32(v.stems.counts[1][stem])))
}

// vote shares one occurrence's vote among its stretches. A stretch that leaves
// some of the term unlinked gets much less: it may be a paraphrase, or a part
// that several whole translations have in common.
func (v *voter) vote(stretches []stretch) {
	best := float32(math.Inf(-1))
	for i := range stretches {
		s := &stretches[i]
		s.score += float32(s.features[phraseCosine] * stretchWeights[phraseCosine])
		best = max(best, s.score)
	}
	total := 0.0
	for i := range stretches {
		stretches[i].score = float32(math.Exp(float64(stretches[i].score - best)))
		total += float64(stretches[i].score)
	}
	for _, s := range stretches {
		linked := float64(s.covered)
		v.ballot.entries[s.slot].score += (0.05 + 0.95*linked*linked*linked) * float64(s.score) / total / float64(len(v.voters))
	}
}

// withoutVariants drops the ranked candidates that are only
// a better one cut short or run on.
func withoutVariants(all []candidate) []candidate {
	var kept []candidate
	for _, c := range all {
		if len(kept) == maxTranslations {
			break
		}
		variant := func(better candidate) bool {
			return indexOf(better.words, c.words) >= 0 || indexOf(c.words, better.words) >= 0 && c.score < better.score/2
		}
		if !slices.ContainsFunc(kept, variant) {
			kept = append(kept, c)
		}
	}
	return kept
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
