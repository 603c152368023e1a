// Package anchor aligns sentences by a list of anchor words, as in Hofland and
// Johansson, "The Translation Corpus Aligner" (1998).
//
// Use it where you have a short bilingual list of common words whose
// translation is dependable, or a dictionary. Names, numbers, cognates, marks
// such as ? and %, and sentence lengths are evidence as well, so between related
// languages it works with no list at all.
//
// Each bead scores for the anchors that its sides share. The original moves a
// window of 15 sentences through the texts, and loses its way at a longer
// omission. Here a band of that width follows a rough line through the rarest
// anchors, and an anchor counts for less the more sentences hold it.
package anchor

import (
	"cmp"
	"context"
	"math"
	"sort"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/lattice"
	"github.com/bitext/bitext/internal/length"
	"github.com/bitext/bitext/internal/mapping"
	"github.com/bitext/bitext/internal/tokens"
)

// An Aligner is an [align.Aligner] that counts shared anchors. Its error wraps
// [align.ErrNoEvidence] if the texts have 20 sentences or more, and their
// anchors line up no better than by chance.
type Aligner struct {
	// Lexicon is the anchor list, or nil. A word that ends in an asterisk is a
	// stem, and stands for all words that start with it. See [ReadList].
	Lexicon extract.Lexicon
	// Cognates says which words are anchors by their spelling. Here a MinScore
	// of 0 means 0.71.
	Cognates cognate.Matcher
}

// window is the width of the band, in sentences.
const window = 15

// Align implements [align.Aligner].
func (a Aligner) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	if err := align.Check(src, tgt); err != nil {
		return nil, err
	}
	p, err := tokens.Read(ctx, src, tgt)
	if err != nil {
		return nil, err
	}
	a.Cognates.MinScore = cmp.Or(a.Cognates.MinScore, 0.71)
	m := tokens.NewMatching(p)
	if err := cmp.Or(m.AddCognates(ctx, a.Cognates), m.AddLexicon(ctx, a.Lexicon)); err != nil {
		return nil, err
	}
	xs, ys := m.Marks()
	plot := chain.NewPlot(p.Space(), xs, ys)
	rough, err := plot.Rough(ctx)
	if err != nil {
		return nil, err
	}
	if !rough.Significant {
		rough.Dots = nil
	}
	if !rough.Significant && min(len(src.Sentences), len(tgt.Sentences)) >= 20 {
		return nil, mapping.NoEvidence("anchor", "an anchor list or dictionary that fits the texts, or names and numbers in them")
	}
	lengths := length.Of(src, tgt)
	srcStarts, tgtStarts := p.Src.SentenceStarts(src), p.Tgt.SentenceStarts(tgt)
	bags := tokens.NewBags(xs, ys, srcStarts, tgtStarts)
	weigh(bags.Weights, xs, ys, max(len(src.Sentences), len(tgt.Sentences)))
	return lengths.Align(ctx, plot.Slope, nodes(plot.Closed(rough.Dots), srcStarts, tgtStarts), window/2, bags.Reward)
}

// weigh sets the weight of each key from the share of sentences that hold it.
func weigh(weights []float64, src, tgt []chain.Mark, sentences int) {
	counts := make([][2]float64, len(weights))
	for side, marks := range [][]chain.Mark{src, tgt} {
		for _, m := range marks {
			counts[m.Key][side]++
		}
	}
	const scale, most = 0.6, 3 // anchors are not independent, so their evidence is discounted
	for key, n := range counts {
		weights[key] = min(scale*math.Log(1+float64(sentences+20)/(2*max(n[0], n[1], 1))), most)
	}
}

// nodes returns the node before each dot of a closed line, and the last node.
func nodes(line []chain.Dot, srcStarts, tgtStarts []int32) lattice.Path {
	sentence := func(starts []int32, pos int32) int {
		return sort.Search(len(starts)-1, func(i int) bool { return starts[i+1] > pos })
	}
	path := make(lattice.Path, len(line))
	for k, d := range line[1:] {
		path[k+1] = lattice.Node{Src: sentence(srcStarts, d.X), Tgt: sentence(tgtStarts, d.Y)}
	}
	return path
}
