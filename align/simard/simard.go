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
	"github.com/bitext/bitext/internal/chars"
	"github.com/bitext/bitext/internal/lattice"
	"github.com/bitext/bitext/internal/length"
	"github.com/bitext/bitext/internal/mapping"
	"github.com/bitext/bitext/internal/tokens"
)

// An Aligner is an [align.Aligner] that counts cognates. Its error wraps
// [align.ErrNoEvidence] if the texts have 20 beads or more, and under one in 50
// holds a matching word or number.
type Aligner struct {
	// Translated and Chance are the shares of tokens that have a cognate in a
	// translation and in an unrelated sentence. 0 means 0.3 and 0.09, as
	// measured on French and English.
	Translated, Chance float64
}

// How far the two passes search at first, in sentences.
const lengthWidth, cognateWidth = 48, 8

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
	lengths := length.New(chars.Sentences(src), chars.Sentences(tgt), 0)
	path, err := lengths.Lattice().Search(ctx, lengths.Diagonal(lattice.Node{}, lengths.End()), lengthWidth)
	if err != nil {
		return nil, err
	}
	starts := [2][]int32{p.Src.SentenceStarts(src), p.Tgt.SentenceStarts(tgt)}
	model := secondPass(p, starts, lengths, translated, chance)
	if path, err = model.Search(ctx, path, cognateWidth); err != nil {
		return nil, err
	}
	if !mapping.Blank(src, tgt) && bags(p, starts, false).Scarce(path) {
		return nil, mapping.NoEvidence("simard", "texts with cognates, names or numbers in common")
	}
	return model.Beads(ctx, path)
}

// bags returns the tokens that match by the prefix rule.
func bags(p tokens.Pair, starts [2][]int32, punctuation bool) *tokens.Bags {
	m := tokens.NewMatching(p)
	m.AddClasses(func(t *tokens.Text, w tokens.Word) string {
		if w.IsLexical() {
			return cognate.Prefix(w.Key)
		} else if punctuation {
			return tokens.Verbatim(t, w)
		}
		return ""
	})
	src, tgt := m.Marks()
	return tokens.NewBags(src, tgt, starts[0], starts[1])
}

// secondPass adds to the cost of lengths the negative logarithm of the ratio of
// two binomial probabilities, which is linear in the tokens and their matches.
func secondPass(p tokens.Pair, starts [2][]int32, lengths *length.Model, translated, chance float64) lattice.Model {
	miss := math.Log((1 - chance) / (1 - translated))
	matches := bags(p, starts, true)
	for key := range matches.Weights {
		matches.Weights[key] = math.Log(translated/chance) + miss
	}
	src, tgt := p.Src.TokensBefore(starts[0]), p.Tgt.TokensBefore(starts[1])
	steps := length.Steps()
	if 0.0 > 0 {
		steps = length.WideSteps()
	}
	return lattice.Model{Steps: steps, Costs: func(s lattice.Step, i, j int, out []float64) {
		if lengths.Costs(s, i, j, out); s.Src == 0 || s.Tgt == 0 {
			return
		}
		matches.Reward(s, i, j, out)
		for k := range out {
			out[k] += miss * float64(src[i]-src[i-s.Src]+tgt[j+k]-tgt[j+k-s.Tgt]) / 2
		}
	}}
}
