package concord

import (
	"context"
	"slices"

	"github.com/bitext/bitext/concord/internal/store"
	"github.com/bitext/bitext/internal/phrasekey"
)

// Parameters of guessing.
const (
	guessPairs   = 400 // the most hit pairs that are learnt from
	guessLength  = 6   // the longest translation, in tokens
	guessTokens  = 200 // a longer segment is not learnt from
	guessMinDice = 0.08
)

// A gram is the terms of a run of tokens, each plus one, and then zeros.
type gram [guessLength]int32

// guesses scores the runs of tokens that may translate a query, by Dice's
// coefficient between the pairs that have a hit and those that have the run.
type guesses struct {
	scores map[gram]float64 // has every start of a scored run too
}

// learnGuesses returns the guesses of r, which it makes once. If ctx ends first,
// there are none.
func (r *Results) learnGuesses(ctx context.Context) *guesses {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.guesses != nil {
		return r.guesses
	}
	// Conditions on the other side would skew the counts.
	plain := &Results{view: r.view, side: r.side, text: r.text, candidates: r.text.root.candidates(ctx, r.side)}
	var pairs []int
	err := plain.newScan(ctx).run(func(_ *scan, pair int, _ []tokenRange) bool {
		if r.other.Lengths[pair] <= guessTokens {
			pairs = append(pairs, pair)
		}
		return true
	})
	if err != nil {
		return new(guesses)
	}
	sample := make([][]int32, min(len(pairs), guessPairs))
	for i := range sample {
		sample[i] = r.other.Tokens(nil, pairs[int(int64(i)*int64(len(pairs))/int64(len(sample)))])
	}
	g := &guesses{scores: map[gram]float64{}}
	hits := float64(len(pairs))
	for run, count := range commonGrams(r.other, sample) {
		g.scores[run] = 0
		both := float64(count) * hits / float64(len(sample))
		if 2*both/(hits+both) < guessMinDice || ctx.Err() != nil {
			continue
		}
		all := max(both, frequency(ctx, r.other, run))
		g.scores[run] = 2 * both / (hits + all)
		// Dice's coefficient is low for a common word, however often it translates a
		// rare phrase. Such a word is the last resort.
		if share := both / hits; count >= 5 && share >= 0.4 && share >= 4*all/float64(r.other.Len()) {
			g.scores[run] = max(g.scores[run], guessMinDice*(1+share/10))
		}
	}
	if ctx.Err() != nil {
		return new(guesses)
	}
	r.guesses = g
	return g
}

// commonGrams counts the segments that have each run, if there are at least two.
func commonGrams(s *store.Side, segments [][]int32) map[gram]int {
	type tally struct{ count, last int }
	common := map[gram]int{}
	for length := 1; length <= guessLength; length++ {
		tallies := map[gram]tally{}
		for i, tokens := range segments {
			for start := 0; start+length <= len(tokens); start++ {
				var run gram
				for k, form := range tokens[start : start+length-1] {
					run[k] = s.Terms[form] + 1
				}
				if length > 1 && common[run] == 0 {
					continue
				}
				run[length-1] = s.Terms[tokens[start+length-1]] + 1
				if t := tallies[run]; t.last != i+1 {
					tallies[run] = tally{t.count + 1, i + 1}
				}
			}
		}
		for run, t := range tallies {
			if t.count >= 2 {
				common[run] = t.count
			}
		}
	}
	return common
}

// frequency estimates the number of segments that have a run, from a sample of
// those that have all its terms.
func frequency(ctx context.Context, s *store.Side, run gram) float64 {
	const sampleSize = 200
	var phrase sequence
	for _, term := range run {
		if term > 0 {
			phrase = append(phrase, &class{terms: []int32{term - 1}})
		}
	}
	candidates := phrase.candidates(ctx, s)
	total := candidates.Len()
	if len(phrase) == 1 || total == 0 {
		return float64(total)
	}
	m, step := newPattern(s, phrase).matcher(ctx), 1+total/sampleSize
	var tokens []int32
	seen, tried, found := 0, 0, 0
	for pair := range candidates.All() {
		if seen++; (seen-1)%step == 0 {
			tokens, tried = s.Tokens(tokens[:0], pair), tried+1
			found += min(1, len(m.find(tokens)))
		}
	}
	return float64(total) * float64(found) / float64(tried)
}

// find appends the best run of tokens, if any is good enough. Of runs that score
// about the same it takes the longest, as the parts of a phrase go with it.
func (g *guesses) find(pieces []tokenRange, s *store.Side, tokens []int32) []tokenRange {
	const bonus = 1.03 // for each further token
	var best tokenRange
	bestScore := 0.0
	for start := range tokens {
		var run gram
		weight := 1.0
		for k, form := range tokens[start:min(len(tokens), start+guessLength)] {
			run[k] = s.Terms[form] + 1
			score, ok := g.scores[run]
			if !ok {
				break
			}
			if score >= guessMinDice && score*weight > bestScore {
				best, bestScore = tokenRange{start, start + k + 1}, score*weight
			}
			weight *= bonus
		}
	}
	if bestScore == 0 || !slices.ContainsFunc(tokens[best.start:best.end], func(f int32) bool { return phrasekey.IsLexical(s.Forms[f].Text()) }) {
		return pieces
	}
	return append(pieces, best)
}
