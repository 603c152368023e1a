package kvec

import (
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/tokens"
)

// minT is the t-score that is significant at 95%.
const minT = 1.65

// vectors are the K-vecs of one text, as sparse rows and columns.
type vectors struct {
	pieces [][]int32 // of each word
	words  [][]int32 // of each piece
	size   int       // the number of words that have a vector
}

// vectors cuts a text into k pieces, given each token's place between 0 and 1.
func (a Aligner) vectors(t *tokens.Text, places []float32, k int) vectors {
	k = max(k, 1)
	v := vectors{t.Occurrences(), make([][]int32, k), 0}
	for id, list := range v.pieces {
		if w := t.Words[id]; w.Count < a.MinCount || w.Count > a.MaxCount || !w.IsLexical() {
			v.pieces[id] = nil
			continue
		}
		for n, token := range list {
			list[n] = min(int32(places[token]*float32(k)), int32(k-1))
		}
		// A word in most pieces says nothing, and takes the longest to count.
		if list = slices.Compact(list); len(list) > k/2 {
			list = nil
		}
		if v.pieces[id] = list; list != nil {
			v.size++
		}
		for _, piece := range list {
			v.words[piece] = append(v.words[piece], int32(id))
		}
	}
	return v
}

// pair returns the best significant partner of each source word that has just one.
func pair(ctx context.Context, measure extract.AssocMeasure, src, tgt vectors) ([]tokens.Link, error) {
	links := make([]tokens.Link, len(src.pieces))
	stride := sampling(src, tgt)
	counters := make([]counter, par.Workers())
	err := par.For(ctx, len(counters), len(links), 64, func(worker, lo, hi int) {
		for id := lo; id < hi; id++ {
			if id%stride == 0 && src.pieces[id] != nil {
				links[id] = counters[worker].best(measure, src.pieces[id], tgt)
				links[id].Src = int32(id)
			}
		}
	})
	return slices.DeleteFunc(links, func(l tokens.Link) bool { return l.Count == 0 }), err
}

// sampling returns n such that counting for every nth source word takes time in
// proportion to the text, however large the pieces are.
func sampling(src, tgt vectors) int {
	var work, size int64
	for piece, words := range src.words {
		work += int64(len(words)) * int64(len(tgt.words[piece]))
		size += int64(len(words))
	}
	return 1 + int(work/(1<<25+300*size))
}

// A counter is one worker's scratch space.
type counter struct {
	shared []int32 // pieces, by target word
	seen   []int32
}

// minDice is the least overlap of two vectors that is worth judging.
const minDice = 0.5

func (c *counter) best(measure extract.AssocMeasure, pieces []int32, tgt vectors) tokens.Link {
	if c.shared == nil {
		c.shared = make([]int32, len(tgt.pieces))
	}
	c.seen = c.seen[:0]
	for _, piece := range pieces {
		for _, id := range tgt.words[piece] {
			if c.shared[id]++; c.shared[id] == 3 { // t is under √3 for fewer
				c.seen = append(c.seen, id)
			}
		}
	}
	var best tokens.Link
	tied := false
	chance := 2*math.Log(float64(tgt.size)) + 4 // about the best G² among so many unrelated words
	for _, id := range c.seen {
		both, all := int(c.shared[id]), len(tgt.pieces[id])
		if float64(2*both) < minDice*float64(len(pieces)+all) {
			continue
		}
		t := extract.NewContingency(both, len(pieces), all, len(tgt.words))
		switch score, ok := judge(measure, t); {
		case !ok || best.Count > 0 && score < best.Score || extract.LogLikelihood.Score(t) < chance:
		case best.Count == 0 || score > best.Score || both > best.Count:
			best, tied = tokens.Link{Tgt: id, Score: score, Count: both}, false
		case both == best.Count:
			tied = true
		}
	}
	if tied {
		best = tokens.Link{}
	}
	for _, piece := range pieces {
		for _, id := range tgt.words[piece] {
			c.shared[id] = 0
		}
	}
	return best
}

// judge returns the score of a pair of words, and whether it is significant.
func judge(measure extract.AssocMeasure, t extract.Contingency) (float64, bool) {
	return measure.Score(t), extract.TScore.Score(t) >= minT
}
