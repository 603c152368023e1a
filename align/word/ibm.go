package word

import (
	"context"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/em"
	"github.com/bitext/bitext/internal/par"
)

// IBM1 is IBM Model 1 (Brown et al. 1993, "The Mathematics of Statistical
// Machine Translation"): each word comes from the word of the other side that
// most likely translates to it, wherever that stands. Rare words attract false
// links.
type IBM1 struct {
	// Iterations is the number of rounds of EM; 0 means 5.
	Iterations int
	// Symmetrize joins the links of the two directions; nil means
	// [GrowDiagFinalAnd]. In forward each target token has at most one link, and
	// in reverse each source token. It is called concurrently.
	Symmetrize func(forward, reverse []corpus.Link) []corpus.Link
	// Progress, if not nil, is told of the work done.
	Progress func(done, total int)
}

// Align implements [Aligner].
func (a IBM1) Align(ctx context.Context, b *corpus.Bitext) ([][]corpus.Link, error) {
	return alignIBM(ctx, b, em.Options{Model1: positive(a.Iterations, 5), Progress: a.Progress}, a.Symmetrize)
}

// IBM2 is IBM Model 2: it starts from [IBM1], and also learns which positions
// go together in pairs of given lengths. That needs a large corpus.
type IBM2 struct {
	// Iterations is the number of rounds of EM for each of the two models; 0 means 5.
	Iterations int
	// Symmetrize is as in [IBM1].
	Symmetrize func(forward, reverse []corpus.Link) []corpus.Link
	// Progress, if not nil, is told of the work done.
	Progress func(done, total int)
}

// Align implements [Aligner].
func (a IBM2) Align(ctx context.Context, b *corpus.Bitext) ([][]corpus.Link, error) {
	n := positive(a.Iterations, 5)
	return alignIBM(ctx, b, em.Options{Model1: n, Model2: n, Progress: a.Progress}, a.Symmetrize)
}

// positive returns a parameter, or its default if it is not above zero.
func positive[T int | float64](value, fallback T) T {
	if value > 0 {
		return value
	}
	return fallback
}

func alignIBM(ctx context.Context, b *corpus.Bitext, o em.Options, join func(_, _ []corpus.Link) []corpus.Link) ([][]corpus.Link, error) {
	if join == nil {
		join = GrowDiagFinalAnd
	}
	var origins [2][][]int32
	report := o.Progress
	for direction, b := range []*corpus.Bitext{b, b.Swap()} {
		if report != nil {
			o.Progress = func(done, total int) { report(direction*total+done, 2*total) }
		}
		m, err := em.Train(ctx, sequences(b), o)
		if err != nil {
			return nil, err
		}
		if origins[direction], err = m.Best(ctx); err != nil {
			return nil, err
		}
	}
	links := make([][]corpus.Link, b.Len())
	err := par.For(ctx, par.Workers(), b.Len(), 64, func(_, lo, hi int) {
		for p := lo; p < hi; p++ {
			links[p] = tidy(join(fromOrigins(origins[0][p], false), fromOrigins(origins[1][p], true)))
		}
	})
	if err != nil {
		return nil, err
	}
	return links, nil
}

func sequences(b *corpus.Bitext) em.Corpus[corpus.WordID] {
	sides := make([][2][]corpus.WordID, b.Len())
	for p := range sides {
		sides[p][0], sides[p][1] = words(b, p)
	}
	return em.Corpus[corpus.WordID]{
		Len: b.Len(), SrcWords: b.Src().NumWords(), TgtWords: b.Tgt().NumWords(),
		Src: func(p int) []corpus.WordID { return sides[p][0] },
		Tgt: func(p int) []corpus.WordID { return sides[p][1] },
	}
}

func fromOrigins(origins []int32, reversed bool) []corpus.Link {
	links := make([]corpus.Link, 0, len(origins))
	for j, i := range origins {
		switch {
		case i < 0:
		case reversed:
			links = append(links, corpus.Link{Src: j, Tgt: int(i)})
		default:
			links = append(links, corpus.Link{Src: int(i), Tgt: j})
		}
	}
	return links
}
