package word

import (
	"context"
	"math"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/cooc"
)

// Competitive is competitive linking (Melamed 1997, "A Word-to-Word Model of
// Translational Equivalence"). In each pair it links the two words that are most
// strongly associated, removes them, and goes on. Later rounds score two words
// by how often they were linked when they could have been. That weeds out a
// word's mere companions, but every link is one to one.
type Competitive struct {
	// Measure gives the first round's scores; nil means [extract.LogLikelihood].
	// It is called concurrently.
	Measure extract.AssocMeasure
	// MinScore is the least such score of two words that may be linked; 0 means 2
	// if Measure is nil, and otherwise no limit.
	MinScore float64
	// Iterations is the number of rounds of linking; 0 means 3.
	Iterations int
	// Progress, if not nil, is told of the work done.
	Progress func(done, total int)
}

// Align implements [Aligner].
func (a Competitive) Align(ctx context.Context, b *corpus.Bitext) ([][]corpus.Link, error) {
	l, rounds := newLinker(b), positive(a.Iterations, 3)
	step := steps(a.Progress, rounds)
	s := newScorer(l.freeSets(ctx, nil), b.Len(), a.Measure, a.MinScore, extract.LogLikelihood, 2)
	table, err := s.table(ctx, 1, nil)
	for round := 0; round < rounds && err == nil; round++ {
		if round > 0 {
			table = rescore(table, l.matches)
			l.reset()
		}
		_, err = l.link(ctx, func(w *bench) { w.offerAll(table.score) })
		step()
	}
	if err != nil {
		return nil, err
	}
	return l.links(), nil
}

// A trial is how often two words were linked, of the pairs that they share.
type trial struct{ linked, met int32 }

// logLikelihood returns the log of Binom(linked; met, rate), less its coefficient.
func (t trial) logLikelihood(rate float64) float64 {
	return float64(t.linked)*math.Log(rate) + float64(t.met-t.linked)*math.Log1p(-rate)
}

// logRatio returns the log of how much likelier t is for translations, which
// link at the rate plus, than for other words, which link at the rate minus.
func (t trial) logRatio(plus, minus float64) float64 {
	return t.logLikelihood(plus) - t.logLikelihood(minus)
}

// rescore returns the pairs of words that matches show to be translations.
func rescore(old *scores, matches [][]match) *scores {
	trials, lastPair := make([]trial, len(old.Cells)), make([]int32, len(old.Cells))
	for k, c := range old.Cells {
		trials[k].met = c.Count
	}
	for pair, list := range matches {
		for _, m := range list {
			if k := old.Index(m.src.item, m.tgt.item); lastPair[k] != int32(pair+1) {
				lastPair[k] = int32(pair + 1)
				trials[k].linked++
			}
		}
	}
	if old.plus == 0 {
		// Later tables hold only the winners, which show nothing of the losers' rate.
		old.plus, old.minus = fitRates(trials)
	}
	t := &scores{Matrix: &cooc.Matrix{Starts: make([]int, len(old.Starts))}, plus: old.plus, minus: old.minus}
	for src := range len(old.Starts) - 1 {
		for k := old.Starts[src]; k < old.Starts[src+1]; k++ {
			if score := trials[k].logRatio(t.plus, t.minus); score > 0 {
				t.Cells, t.values = append(t.Cells, old.Cells[k]), append(t.values, float32(score))
			}
		}
		t.Starts[src+1] = len(t.Cells)
	}
	return t
}

// fitRates fits a mixture of two binomials to the trials by EM, and returns
// their rates.
func fitRates(trials []trial) (plus, minus float64) {
	var distinct []trial
	counts := map[trial]float64{}
	for _, t := range trials {
		if counts[t]++; counts[t] == 1 {
			distinct = append(distinct, t)
		}
	}
	plus, minus = 0.9, 0.01
	odds := 0.1
	for range 50 {
		// One imagined trial of each kind keeps the rates off 0 and 1.
		linked, met, mass := [2]float64{0.9, 0.01}, [2]float64{1, 1}, [2]float64{1, 1}
		for _, t := range distinct {
			p := 1 / (1 + math.Exp(-t.logRatio(plus, minus))/odds)
			for k, share := range [2]float64{p * counts[t], (1 - p) * counts[t]} {
				linked[k] += share * float64(t.linked)
				met[k] += share * float64(t.met)
				mass[k] += share
			}
		}
		plus, minus, odds = linked[0]/met[0], linked[1]/met[1], mass[0]/mass[1]
	}
	return plus, minus
}
