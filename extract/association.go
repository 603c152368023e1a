package extract

import (
	"context"
	"math"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/cooc"
	"github.com/bitext/bitext/internal/par"
)

// Association builds a lexicon from the pairs that words share, ranked by any
// measure. It needs no word links, so it is the fastest method, but it mistakes
// a word's constant companions for its translations and is weak on rare words.
//
// It keeps only words that occur together more often than chance predicts. An
// entry's Count is the pairs that hold both words, and its Prob is unknown.
type Association struct {
	// Measure ranks the translations; nil means [LogLikelihood]. It is called
	// concurrently.
	Measure AssocMeasure
	// MinCount is the least Count of an entry; 0 means 1.
	MinCount int
	// MinScore is the least Score of an entry; 0 means no limit.
	MinScore float64
	// Top is the most translations of a word; 0 means 7, and a negative number all.
	Top int
}

// Extract returns the lexicon of b. Its time grows with the sum of the products
// of the pairs' lengths, and its memory only with the size of b.
func (a Association) Extract(ctx context.Context, b *corpus.Bitext) (*Table, error) {
	src, tgt, err := wordSets(b)
	if err != nil {
		return nil, err
	}
	scorers := a.scorers(margins(b, src, tgt))
	err = cooc.Rows(ctx, src, tgt, a.MinCount, func(worker int, s int32, row []cooc.Cell) {
		scorers[worker].rank(s, len(row), func(i int) (int32, int64) { return row[i].Item, int64(row[i].Count) })
	})
	if err != nil {
		return nil, err
	}
	return scorers[0].table(), nil
}

// Rank returns the lexicon of counts of either kind. For the co-occurrences of
// a corpus, it is the lexicon that [Association.Extract] gives.
func (a Association) Rank(ctx context.Context, c *Counts) (*Table, error) {
	scorers := a.scorers(c)
	err := par.For(ctx, len(scorers), len(c.rows), 16, func(worker, lo, hi int) {
		for s := lo; s < hi; s++ {
			row := c.rows[s]
			scorers[worker].rank(int32(s), len(row), func(i int) (int32, int64) { return row[i].tgt, row[i].count })
		}
	})
	if err != nil {
		return nil, err
	}
	return scorers[0].table(), nil
}

// A scorer ranks rows of counts on one goroutine.
type scorer struct {
	*ranking
	Association
	counts     *Counts
	tgtFreqs   []int64 // close together for the cache; 0 for punctuation
	candidates []candidate
}

// scorers returns a scorer for each worker, all with one ranking.
func (a Association) scorers(c *Counts) []*scorer {
	if a.Measure == nil {
		a.Measure = LogLikelihood
	}
	r := newRanking(&c.src, &c.tgt, a.Top)
	tgtFreqs := make([]int64, len(c.tgt.words))
	for t, w := range c.tgt.words {
		if r.tgtOK[t] {
			tgtFreqs[t] = w.freq
		}
	}
	scorers := make([]*scorer, par.Workers())
	for i := range scorers {
		scorers[i] = &scorer{ranking: r, Association: a, counts: c, tgtFreqs: tgtFreqs}
	}
	return scorers
}

// rank finds the best of the n targets of s, which at gives with their counts.
func (sc *scorer) rank(s int32, n int, at func(i int) (tgt int32, count int64)) {
	if !sc.srcOK[s] {
		return
	}
	// At a given count, no built-in measure rises with the target's frequency.
	// So once a target scores too low, commoner ones need no score at all.
	_, monotone := sc.Measure.(Measure)
	var hopeless [32]int64 // for each small count, the least such frequency; 0 if none yet
	floor := math.Inf(-1)
	if sc.MinScore != 0 {
		floor = sc.MinScore
	}
	best, srcFreq := sc.candidates[:0], sc.src.words[s].freq
	for i := range n {
		t, count := at(i)
		freq, small := sc.tgtFreqs[t], count < int64(len(hopeless))
		if freq == 0 || count < int64(sc.MinCount) || small && hopeless[count] != 0 && freq >= hopeless[count] {
			continue
		}
		table := sc.counts.table(count, srcFreq, freq)
		if !table.Positive() {
			continue
		}
		if score := sc.Measure.Score(table); score >= floor {
			best = append(best, candidate{tgt: t, count: count, score: score})
		} else if monotone && small {
			hopeless[count] = freq
		}
		if len(best)/2 >= sc.top && len(best) >= 2*defaultTop {
			best = sc.prune(s, best)
			floor = best[len(best)-1].score
		}
	}
	sc.set(s, sc.prune(s, best))
	sc.candidates = best
}
