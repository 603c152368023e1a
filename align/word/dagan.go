package word

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/em"
	"github.com/bitext/bitext/segment"
)

// Dagan is word_align (Dagan, Church and Gale 1993, "Robust Bilingual Word
// Alignment for Machine Aided Translation"): IBM Model 2 without sentences. It
// needs only a rough bitext map, so it suits text whose sentence marks are lost,
// as after OCR. It links each target word to at most one source word near the
// map, and leaves out rare words and the commonest ones. It cannot recover
// where the map is off by more than the window.
type Dagan struct {
	// Window is how many source tokens a link may be from the map; 0 means 20.
	// More than [MaxTokens] is taken as that.
	Window int
	// Iterations is the number of rounds of EM; 0 means 10.
	Iterations int
	// MinCount is the least count of a word that is linked; 0 means 3.
	MinCount int
	// MaxCount is the highest; 0 means a hundredth of its text's tokens, and at least 50.
	MaxCount int
	// MinProb is the least translation probability of a link; 0 means 0.005.
	MinProb float64
	// MinScore is the least product of that and the probability of the link's
	// offset from the link before; 0 means 0.005.
	MinScore float64
	// Src and Tgt cut documents into tokens; nil means [segment.Words].
	Src, Tgt segment.Segmenter
	// Progress, if not nil, is told of the work done.
	Progress func(done, total int)
}

// A SpanLink joins two words by their places in the texts of two documents.
type SpanLink struct{ Src, Tgt corpus.Span }

// AlignDocuments links the words of two documents, given a map such as an
// [align.Mapper] finds. It reads only their text and language. The links are in
// the order of the target. An empty map is taken as the diagonal.
func (a Dagan) AlignDocuments(ctx context.Context, src, tgt *corpus.Document, m align.Map) ([]SpanLink, error) {
	if a.Src == nil {
		a.Src = segment.Words(src.Lang)
	}
	if a.Tgt == nil {
		a.Tgt = segment.Words(tgt.Lang)
	}
	b, err := segment.Bitext(corpus.Stream([]corpus.Pair{{Src: src.Text, Tgt: tgt.Text}}), a.Src, a.Tgt)
	if err != nil {
		return nil, err
	}
	srcSpans, tgtSpans, back := b.Src().Spans(0), b.Tgt().Spans(0), align.NewMap(src, tgt, m).Swap()
	centres := make([]int32, len(tgtSpans))
	for j, span := range tgtSpans {
		offset := back.At((span.Start + span.End) / 2)
		centres[j] = int32(sort.Search(len(srcSpans), func(i int) bool { return srcSpans[i].End > offset }))
	}
	found, err := a.run(ctx, b, b.Src().Words(0), b.Tgt().Words(0), centres)
	if err != nil {
		return nil, err
	}
	links := make([]SpanLink, len(found))
	for k, l := range found {
		links[k] = SpanLink{srcSpans[l.Src], tgtSpans[l.Tgt]}
	}
	return links, nil
}

// Align implements [Aligner]. It runs the pairs together, takes their corners as
// the map, and keeps the links that stay inside a pair.
func (a Dagan) Align(ctx context.Context, b *corpus.Bitext) ([][]corpus.Link, error) {
	var src, tgt []corpus.WordID
	var centres []int32
	starts := make([]corpus.Link, b.Len()+1)
	for pair := range b.Len() {
		s, t := words(b, pair)
		for j := range t {
			centres = append(centres, int32(len(src)+(2*j+1)*len(s)/(2*len(t))))
		}
		src, tgt = append(src, s...), append(tgt, t...)
		starts[pair+1] = corpus.Link{Src: len(src), Tgt: len(tgt)}
	}
	found, err := a.run(ctx, b, src, tgt, centres)
	if err != nil {
		return nil, err
	}
	links := make([][]corpus.Link, b.Len())
	for pair := range links {
		from, to := starts[pair], starts[pair+1]
		for ; len(found) > 0 && found[0].Tgt < to.Tgt; found = found[1:] {
			if l := found[0]; l.Src >= from.Src && l.Src < to.Src {
				links[pair] = append(links[pair], corpus.Link{Src: l.Src - from.Src, Tgt: l.Tgt - from.Tgt})
			}
		}
		links[pair] = tidy(links[pair])
	}
	return links, nil
}

// run links two texts, given the source position that the map gives each target
// token. For EM, each target token is a pair of its own with a window of the source.
func (a Dagan) run(ctx context.Context, b *corpus.Bitext, src, tgt []corpus.WordID, centres []int32) ([]corpus.Link, error) {
	if len(src) == 0 || len(tgt) == 0 {
		return nil, ctx.Err()
	}
	window := min(positive(a.Window, 20), MaxTokens)
	edge := slices.Repeat([]corpus.WordID{-1}, window+1)
	padded, targets := slices.Concat(edge[1:], a.sieve(b.Src(), src), edge), a.sieve(b.Tgt(), tgt)
	c := em.Corpus[corpus.WordID]{
		Len: len(tgt), SrcWords: b.Src().NumWords(), TgtWords: b.Tgt().NumWords(),
		Src: func(j int) []corpus.WordID { return padded[centres[j]:][:2*window+1] },
		Tgt: func(j int) []corpus.WordID { return targets[j : j+1] },
	}
	model, err := em.Train(ctx, c, em.Options{Model1: 1, Model2: positive(a.Iterations, 10) - 1, NoNull: true, Progress: a.Progress})
	if err != nil {
		return nil, err
	}
	p := daganPath{window: window, ratio: float64(len(src)) / float64(len(tgt)), nodes: []daganNode{{}}}
	for offset := range 2*window + 1 {
		p.offsets = append(p.offsets, math.Log(model.Position(offset, 0, 2*window+1, 1)/positive(a.MinScore, 0.005)))
	}
	least := positive(a.MinProb, 0.005)
	for j, f := range targets {
		if j%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if f < 0 {
			continue
		}
		p.advance(j)
		for k, e := range c.Src(j) {
			if e < 0 {
				continue
			}
			if t := model.Prob(e, f); t >= least {
				p.try(corpus.Link{Src: int(centres[j]) + k - window, Tgt: j}, k, math.Log(t))
			}
		}
	}
	return p.links(), nil
}

// sieve returns words with -1 for those that are too rare or too common.
func (a Dagan) sieve(side *corpus.Side, words []corpus.WordID) []corpus.WordID {
	least, most := positive(a.MinCount, 3), positive(a.MaxCount, commonCount(side, 100))
	kept := slices.Clone(words)
	for i, w := range words {
		if n := side.Count(w); n < least || n > most {
			kept[i] = -1
		}
	}
	return kept
}
