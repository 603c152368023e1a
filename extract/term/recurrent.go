package term

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrase"
)

// Recurrent is a [Finder] of recurrent phrases, after FRASSE (Merkel et al. 1994).
// A phrase neither starts nor ends with a function word, holds no punctuation,
// and is left out if a longer result that holds it is as frequent. Give a stop
// list with [Index.WithStopWords].
type Recurrent struct {
	// MinWords and MaxWords bound the number of tokens. The defaults are 2 and
	// the constant MaxWords, which is also the limit.
	MinWords, MaxWords int
	// MinCount is the least number of occurrences. The default is 2.
	MinCount int
	// Measure ranks a phrase by the association of its two parts, where they are
	// least associated. If it is nil, a phrase's Score is its Count.
	Measure extract.AssocMeasure
}

// Find implements [Finder].
func (f Recurrent) Find(ctx context.Context, x *Index) ([]Phrase, error) {
	shortest, longest := cmp.Or(max(f.MinWords, 0), 2), min(cmp.Or(max(f.MaxWords, 0), MaxWords), MaxWords)
	return x.collect(ctx, func(w corpus.WordID, found []Phrase) []Phrase {
		if !x.isContent(w) {
			return found
		}
		x.phrases.Walk(w, cmp.Or(max(f.MinCount, 0), 2), func(words []corpus.WordID, at []phrase.Pos) bool {
			n := len(words)
			if !slices.ContainsFunc(at, func(p phrase.Pos) bool { return !slices.Contains(x.roles[p:][:n], barrier) }) {
				return false
			}
			if n >= shortest && x.isContent(words[n-1]) && !x.alwaysExtends(at, -1, -1, longest-n) && !x.alwaysExtends(at, n, +1, longest-n) {
				found = append(found, x.phraseAt(words, at, x.score(f.Measure, words, len(at))))
			}
			return n < longest
		})
		return found
	})
}

// collect calls find on each word in parallel, and ranks all that it appends.
func (x *Index) collect(ctx context.Context, find func(w corpus.WordID, found []Phrase) []Phrase) ([]Phrase, error) {
	parts := make([][]Phrase, par.Workers())
	err := par.For(ctx, len(parts), len(x.words), 1, func(worker, w, _ int) {
		parts[worker] = find(corpus.WordID(w), parts[worker])
	})
	if err != nil {
		return nil, err
	}
	all := slices.Concat(parts...)
	rankPhrases(all)
	return all, nil
}

// alwaysExtends reports whether the text is the same at all places from the
// given offset on, in the direction of step, up to a content word at most room
// tokens away.
func (x *Index) alwaysExtends(at []phrase.Pos, offset, step, room int) bool {
	for ; room > 0; room, offset = room-1, offset+step {
		w := x.phrases.At(at[0] + phrase.Pos(offset))
		for _, p := range at {
			if q := p + phrase.Pos(offset); x.phrases.At(q) != w || x.roles[q] == barrier {
				return false
			}
		}
		if x.isContent(w) {
			return true
		}
	}
	return false
}

// score returns the association of the two parts of a phrase where it is weakest,
// or the count if m is nil. The function words between the parts belong to
// neither. A single word scores as two parts that always meet.
func (x *Index) score(m extract.AssocMeasure, words []corpus.WordID, count int) float64 {
	if m == nil {
		return float64(count)
	}
	cuts := make([]int, 0, len(words))
	for k, w := range words {
		if w != Gap && (k == 0 || k == len(words)-1 || x.isContent(w)) {
			cuts = append(cuts, k)
		}
	}
	total := x.side.NumTokens()
	if len(cuts) < 2 {
		return m.Score(extract.NewContingency(count, count, count, total))
	}
	weakest := math.Inf(1)
	for i := 1; i < len(cuts); i++ {
		left, right := len(x.find(words[:cuts[i-1]+1])), len(x.find(words[cuts[i]:]))
		table := extract.NewContingency(count, left, right, max(total, left+right-count))
		score := m.Score(table)
		if avoids(table) {
			score = min(score, 0)
		}
		weakest = min(weakest, score)
	}
	return weakest
}
