package extract

import (
	"cmp"
	"context"
	"math"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/em"
)

// WuXia builds a lexicon from the translation probabilities of IBM Model 1,
// and keeps only the significant ones (Wu and Xia 1994, "Learning an
// English-Chinese Lexicon from a Parallel Corpus"). It gives a short, precise
// list for frequent words, and nothing for the rest.
//
// An entry's Score and Prob are t(target | source), and its Count is the
// expected number of links, rounded.
type WuXia struct {
	// Iterations is the number of rounds of EM; 0 means 5.
	Iterations int
	// MinCount is the least number of occurrences of a source word; 0 means 25.
	MinCount int
	// Mass ends a word's list once its probabilities add up to this; 0 means 0.75.
	Mass float64
	// MinProb is the least Prob of an entry; 0 means 0.11.
	MinProb float64
	// Top is the most translations of a word; 0 means 7, and a negative number all.
	Top int
	// Progress, if not nil, is told of the work done.
	Progress func(done, total int)
}

// Extract returns the lexicon of b.
func (w WuXia) Extract(ctx context.Context, b *corpus.Bitext) (*Table, error) {
	if err := checkLengths(b); err != nil {
		return nil, err
	}
	model, err := em.Train(ctx, em.Corpus[corpus.WordID]{
		Len: b.Len(), SrcWords: b.Src().NumWords(), TgtWords: b.Tgt().NumWords(),
		Src: b.Src().Words, Tgt: b.Tgt().Words,
	}, em.Options{Model1: cmp.Or(max(0, w.Iterations), 5), Progress: w.Progress})
	if err != nil {
		return nil, err
	}
	src, tgt := newVocabulary(b.Src()), newVocabulary(b.Tgt())
	r := newRanking(&src, &tgt, w.Top)
	for s, row := range model.Rows(cmp.Or(w.MinProb, 0.11)) {
		if !r.srcOK[s] || b.Src().Count(corpus.WordID(s)) < cmp.Or(w.MinCount, 25) {
			continue
		}
		var kept []candidate
		for mass := 0.0; len(row) > 0 && mass < cmp.Or(w.Mass, 0.75); row = row[1:] {
			e := row[0]
			if mass += e.Prob; r.tgtOK[e.Tgt] {
				kept = append(kept, candidate{int32(e.Tgt), int64(math.Round(e.Count)), e.Prob, e.Prob})
			}
		}
		r.set(int32(s), r.prune(int32(s), kept))
	}
	return r.table(), ctx.Err()
}
