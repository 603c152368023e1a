package term

import (
	"cmp"
	"context"
	"slices"

	"github.com/bitext/bitext/internal/em"
	"github.com/bitext/bitext/internal/phrase"
)

// Kupiec is the [Translator] of Kupiec (1993). It needs no word links.
//
// It cuts both sides into terms, taking the longest from left to right, and
// estimates the probability of each target term given each source term by
// expectation maximisation, as IBM Model 1 does for words. That is a
// translation's Score. Every call trains on the whole corpus, so pass all the
// terms at once.
type Kupiec struct {
	// Targets lists the target terms, as for [VanDerEijk].
	Targets Finder
	// Iterations is the number of rounds of re-estimation. The default is 5.
	Iterations int
	// Progress, if not nil, is told how much of the training is done.
	Progress func(done, total int)
}

// Translate implements [Translator].
func (m Kupiec) Translate(ctx context.Context, c *Corpus, phrases []Phrase) ([]Term, error) {
	targets, err := c.tgt.chunker(ctx, m.Targets)
	if err != nil {
		return nil, err
	}
	src, tgt := newChunked(c), newChunked(c)
	ids := make([]int32, len(phrases))
	taken := make([]bool, len(c.src.roles))
	for i, p := range phrases {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		ids[i] = src.terms.add(p.Words, 0, 0)
		if src.terms.entries[ids[i]].score++; src.terms.entries[ids[i]].score > 1 {
			continue // listed twice
		}
		for _, at := range c.query(i, p).at {
			pair := c.src.phrases.Segment(at)
			src.segments[pair] = append(src.segments[pair], ids[i])
			for k := range p.Words {
				taken[int(at)+k] = true
			}
		}
	}
	// The other source terms compete for the target terms.
	if err := src.cut(ctx, c, chunker{Index: c.src, longest: maxChunkWords}, taken); err != nil {
		return nil, err
	}
	if err := tgt.cut(ctx, c, targets, make([]bool, len(c.tgt.roles))); err != nil {
		return nil, err
	}
	model, err := em.Train(ctx, em.Corpus[int32]{
		Len: c.bitext.Len(), SrcWords: len(src.terms.entries), TgtWords: len(tgt.terms.entries),
		Src: func(i int) []int32 { return src.segments[i] },
		Tgt: func(i int) []int32 { return tgt.segments[i] },
	}, em.Options{Model1: cmp.Or(max(m.Iterations, 0), 5), Progress: m.Progress})
	if err != nil {
		return nil, err
	}
	rows := model.Rows(0.01)
	return c.translateEach(ctx, phrases, nil, func() func(query) []candidate {
		return func(q query) (all []candidate) {
			for _, e := range rows[ids[q.index]] {
				if words := tgt.terms.entries[e.Tgt].words; c.fits(targets, q.words, words) {
					all = append(all, candidate{words: words, score: e.Prob})
				}
			}
			return all
		}
	})
}

// A chunked is one side of a corpus as sequences of numbered terms.
type chunked struct {
	terms    ballot
	segments [][]int32
}

func newChunked(c *Corpus) *chunked {
	s := &chunked{segments: make([][]int32, c.bitext.Len())}
	s.terms.reset()
	return s
}

// cut adds the terms among the tokens that are not taken.
func (s *chunked) cut(ctx context.Context, c *Corpus, chunks chunker, taken []bool) error {
	for i := range s.segments {
		if i%64 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if !c.usable(i) {
			continue
		}
		p := chunks.phrases.Start(i)
		for end := p + phrase.Pos(len(chunks.side.Words(i))); p < end; {
			limit := min(int(end-p), chunks.longest)
			if k := slices.Index(taken[p:][:limit], true); k >= 0 {
				limit = k
			}
			n := chunks.longestAt(p, limit)
			if n > 0 {
				s.segments[i] = append(s.segments[i], s.terms.add(chunks.phrases.Words(p, n), 0, 0))
			}
			p += phrase.Pos(max(n, 1))
		}
	}
	return nil
}
