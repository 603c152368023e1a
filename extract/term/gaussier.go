package term

import (
	"context"
	"math"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

// GaussierLange is the [Translator] of Gaussier and Langé (1997). It needs no
// word links. Terms are found on each side, and a translation's Score is the
// association of the two terms, or of their words. Of equals, the one nearest the
// source term's relative position wins.
type GaussierLange struct {
	// Targets lists the target terms, as for [VanDerEijk].
	Targets Finder
	// Measure scores the association. The default is extract.LogLikelihood.
	Measure extract.AssocMeasure
	// ByWords scores the 20 best pairs of terms again by their content words:
	// each word scores its best association with a word of the other term, and
	// the sum is divided by the number of words.
	ByWords bool
	// Progress, if not nil, is told how many terms are done.
	Progress func(done, total int)
}

// Translate implements [Translator].
func (m GaussierLange) Translate(ctx context.Context, c *Corpus, phrases []Phrase) ([]Term, error) {
	m.Measure = measureOr(m.Measure, extract.LogLikelihood)
	targets, err := c.tgt.chunker(ctx, m.Targets)
	if err != nil {
		return nil, err
	}
	return c.translateEach(ctx, phrases, m.Progress, func() func(query) []candidate {
		var b ballot
		counter := segmentCounter{Index: c.tgt}
		return func(q query) []candidate {
			pairs := c.poll(ctx, &b, targets, q, true)
			b.rank()
			all := c.associate(&b, pairs, m.Measure, &counter)
			if m.ByWords {
				rankCandidates(all)
				all = all[:min(len(all), 20)]
				known := map[[2]corpus.WordID]float64{}
				for i := range all {
					all[i].score = m.wordScore(c, q.words, all[i].words, known)
				}
			}
			return all
		}
	})
}

// associate scores the entries of b against a term that is in the given number
// of pairs. It leaves out those that are in less than 2% of them.
func (c *Corpus) associate(b *ballot, pairs int, m extract.AssocMeasure, counter *segmentCounter) []candidate {
	var all []candidate
	for _, e := range b.entries {
		if int(e.groups) < pairs/50 {
			continue
		}
		if table := extract.NewContingency(int(e.groups), pairs, counter.count(e.words), c.bitext.Len()); !avoids(table) {
			all = append(all, candidate{words: e.words, score: m.Score(table)})
		}
	}
	return all
}

func (m GaussierLange) wordScore(c *Corpus, src, tgt []corpus.WordID, known map[[2]corpus.WordID]float64) float64 {
	src, tgt = c.src.withoutFillers(src), c.tgt.withoutFillers(tgt)
	best := make([]float64, len(src)+len(tgt))
	for k := range best {
		best[k] = math.Inf(-1)
	}
	for i, s := range src {
		for j, t := range tgt {
			score, ok := known[[2]corpus.WordID{s, t}]
			if !ok {
				a, b := c.src.postings()[s], c.tgt.postings()[t]
				table := extract.NewContingency(len(intersect(a, b)), len(a), len(b), c.bitext.Len())
				if score = m.Measure.Score(table); avoids(table) {
					score = min(score, 0)
				}
				known[[2]corpus.WordID{s, t}] = score
			}
			best[i], best[len(src)+j] = max(best[i], score), max(best[len(src)+j], score)
		}
	}
	sum := 0.0
	for _, score := range best {
		sum += score
	}
	return sum / float64(len(best))
}

// withoutFillers returns the content words of a phrase, or its first word if it
// has none.
func (x *Index) withoutFillers(words []corpus.WordID) []corpus.WordID {
	var kept []corpus.WordID
	for _, w := range words {
		if x.isContent(w) {
			kept = append(kept, w)
		}
	}
	if kept == nil {
		return words[:1]
	}
	return kept
}
