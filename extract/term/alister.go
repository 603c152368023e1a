package term

import (
	"cmp"
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

// Alister is the [Translator] of MARK ALISTeR (Paskaleva and Mihov 1997). It
// needs no word links, and was meant for a corpus counted by lemma.
//
// It takes the target words that a likelihood-ratio test ties to the term, and
// joins those that are neighbours, or parted only by function words, into phrases
// of up to 2k+1 tokens for a term of k. A translation's Score is its own G² with
// the term, and the longer wins a tie.
type Alister struct {
	// MinScore is the least G² of a word or phrase. The default is 10.83, which
	// chance exceeds once in a thousand times.
	MinScore float64
	// Progress, if not nil, is told how many terms are done.
	Progress func(done, total int)
}

// Translate implements [Translator].
func (m Alister) Translate(ctx context.Context, c *Corpus, phrases []Phrase) ([]Term, error) {
	least := cmp.Or(max(m.MinScore, 0), 10.83)
	return c.translateEach(ctx, phrases, m.Progress, func() func(query) []candidate {
		var b ballot
		var near tally
		counter := segmentCounter{Index: c.tgt}
		tied := make([]bool, len(c.tgt.words))
		return func(q query) []candidate {
			pairs := c.src.segments(q.at)
			c.tgt.countWords(&near, pairs)
			for _, w := range near.items {
				table := extract.NewContingency(int(near.counts[w]), len(pairs), len(c.tgt.postings()[w]), c.bitext.Len())
				tied[w] = c.tgt.words[w].kind <= digits && table.Positive() && extract.LogLikelihood.Score(table) >= least
			}
			b.reset()
			for _, pair := range pairs {
				c.tgt.joinNeighbors(&b, pair, tied, 2*len(q.words)+1)
			}
			all := c.associate(&b, len(pairs), extract.LogLikelihood, &counter)
			slices.SortStableFunc(all, func(a, b candidate) int { return len(b.words) - len(a.words) })
			return slices.DeleteFunc(all, func(c candidate) bool { return c.score < least })
		}
	})
}

// joinNeighbors adds to b each stretch of a segment that starts and ends with a
// tied content word, and holds nothing but tied words and fillers.
func (x *Index) joinNeighbors(b *ballot, segment int32, tied []bool, longest int) {
	words := x.side.Words(int(segment))
	roles := x.roles[x.phrases.Start(int(segment)):]
	edge := func(k int, w corpus.WordID) bool { return tied[w] && roles[k] == content }
	for i, first := range words {
		for j := i; edge(i, first) && j < min(len(words), i+longest); j++ {
			if edge(j, words[j]) {
				b.add(words[i:j+1], segment, 1)
			} else if roles[j] != filler {
				break
			}
		}
	}
}
