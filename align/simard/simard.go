// Package simard aligns sentences by their lengths and their cognates, as in
// Simard, Foster and Isabelle, "Using Cognates to Align Sentences in Bilingual
// Corpora" (1992).
//
// Use it on close translations between languages that share vocabulary, names
// or numbers. It mends many of the slips of package galechurch, but not those
// around long omissions.
//
// A first pass aligns by length. A second searches the alignments near that one,
// and weighs each bead's cognateness (see [cognate.Cognateness]) by how much
// likelier it is in a translation than by chance. Unlike in the paper, the
// second pass keeps the cost of the lengths, and covers the whole text.
package simard

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/lattice"
	"github.com/bitext/bitext/internal/length"
	"github.com/bitext/bitext/internal/mapping"
	"github.com/bitext/bitext/internal/tokens"
)

// An Aligner is an [align.Aligner] that counts cognates. Its error wraps
// [align.ErrNoEvidence] if the texts have 20 sentences or more, and their
// cognates line up no better than by chance.
type Aligner struct {
	// Translated and Chance are the shares of tokens that have a cognate in a
	// translation and in an unrelated sentence. 0 means 0.3 and 0.09, as
	// measured on French and English.
	Translated, Chance float64
}

// cognateWidth is how far from the first pass the second starts, in sentences.
const cognateWidth = 8

// Align implements [align.Aligner].
func (a Aligner) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	if err := align.Check(src, tgt); err != nil {
		return nil, err
	}
	translated, chance := cmp.Or(a.Translated, 0.3), cmp.Or(a.Chance, 0.09)
	if !(0 < chance && chance < translated && translated < 1) {
		return nil, fmt.Errorf("simard: Chance is %v and Translated %v, but 0 < Chance < Translated < 1 must hold", chance, translated)
	}
	p, err := tokens.Read(ctx, src, tgt)
	if err != nil {
		return nil, err
	}
	xs, ys := marks(p)
	if min(len(src.Sentences), len(tgt.Sentences)) >= 20 {
		if line, err := chain.NewPlot(p.Space(), xs, ys).Rough(ctx); !line.Significant {
			return nil, cmp.Or(err, mapping.NoEvidence("simard", "texts with cognates, names or numbers in common"))
		}
	}
	lengths := length.Of(src, tgt)
	first := length.NewModel(lengths.Ratio()).Lattice(lengths, length.Steps())
	path, err := lengths.Search(ctx, first, lattice.Node{}, lengths.End())
	if err != nil {
		return nil, err
	}
	starts := [2][]int32{p.Src.SentenceStarts(src), p.Tgt.SentenceStarts(tgt)}
	matches := tokens.NewBags(xs, ys, starts[0], starts[1])
	second := secondPass(first, matches, p.Src.TokensBefore(starts[0]), p.Tgt.TokensBefore(starts[1]), translated, chance)
	if path, err = second.Search(ctx, path, cognateWidth); err != nil {
		return nil, err
	}
	return second.Beads(ctx, path)
}

// marks returns the tokens that match by the prefix rule.
func marks(p tokens.Pair) (src, tgt []chain.Mark) {
	m := tokens.NewMatching(p)
	m.AddClasses(func(t *tokens.Text, w tokens.Word) string {
		if w.IsLexical() {
			return cognate.Prefix(w.Key)
		}
		return tokens.Verbatim(t, w)
	})
	return m.Marks()
}

// secondPass adds to the cost of lengths the negative logarithm of the ratio of
// two binomial probabilities, which is linear in the tokens and their matches.
// src and tgt hold the number of tokens before each sentence.
func secondPass(lengths lattice.Model, matches *tokens.Bags, src, tgt []int, translated, chance float64) lattice.Model {
	miss := math.Log((1 - chance) / (1 - translated))
	for key := range matches.Weights {
		matches.Weights[key] = math.Log(translated/chance) + miss
	}
	return lattice.Model{Steps: lengths.Steps, Costs: func(s lattice.Step, i, j int, out []float64) {
		if lengths.Costs(s, i, j, out); s.Src == 0 || s.Tgt == 0 {
			return
		}
		matches.Reward(s, i, j, out)
		for k := range out {
			out[k] += miss * float64(src[i]-src[i-s.Src]+tgt[j+k]-tgt[j+k-s.Tgt]) / 2
		}
	}}
}
