package word

import (
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/hmm"
)

// HMM is the default aligner: two hidden Markov models, one for each direction
// (Vogel, Ney and Tillmann 1996, "HMM-Based Word Alignment in Statistical
// Translation"), that are trained to agree (Liang, Taskar and Klein 2006,
// "Alignment by Agreement"). It learns from words, their beginnings and endings,
// and their spelling, so it needs no stemmer. Its links need no symmetrisation.
//
// It uses every core and gives the same links on any number. Time is linear in
// the corpus. So that memory is bounded, a corpus of more than about ten million
// tokens is aligned in consecutive parts, each of which learns from itself.
// Results may improve between releases.
type HMM struct {
	// Lexicon, if not nil, gives translations that are likely before any is seen.
	// It helps most on a small corpus.
	Lexicon extract.Lexicon
	// Trained, if not nil, is given the model that each part is aligned with. That
	// saves a call of Train where the corpus is one part.
	Trained func(*Model)
	// Progress, if not nil, is told of the work done.
	Progress func(done, total int)
}

// A Result is the alignment of one pair, with how sure the aligner is of it.
type Result struct {
	// Links are sorted by source position and then by target position.
	Links []corpus.Link
	// Posteriors holds the probability of each link.
	Posteriors []float64
	// Score is from 0 to 1, and tells how likely the sides are to translate each
	// other. See [MinScore]. It is 0 for a pair that cannot be aligned.
	Score float64
}

// MinScore is the [Result.Score] that best parts translations from unrelated
// sentences.
const MinScore = 0.5

// Align implements [Aligner].
func (a HMM) Align(ctx context.Context, b *corpus.Bitext) ([][]corpus.Link, error) {
	return collect(ctx, b, a.run, linksOf)
}

// Results is Align with posteriors and scores. A pair is judged by the rest of
// the corpus alone, so a bad pair cannot vouch for itself, even if it is repeated.
func (a HMM) Results(ctx context.Context, b *corpus.Bitext) ([]Result, error) {
	return collect(ctx, b, a.run, resultOf)
}

// Train learns a model from b, or from an even sample of about ten million of
// its tokens. To train on a stream, make b of a [Sample].
func (a HMM) Train(ctx context.Context, b *corpus.Bitext) (*Model, error) {
	hints, err := a.hints(ctx, b)
	if err != nil {
		return nil, err
	}
	parts := split(b, hmm.FirstCopies(b), partCost)
	var pairs []int32
	for k, p := range slices.Concat(parts...) {
		// Pairs that alternate, as titles and texts may, must not fall in step.
		if (uint64(k)*0x9E3779B97F4A7C15>>32)*uint64(len(parts))>>32 == 0 {
			pairs = append(pairs, p)
		}
	}
	m, err := hmm.Train(ctx, hmm.Job{Corpus: b, Pairs: pairs, Hints: hints, Step: steps(a.Progress, hmm.Steps)})
	if err != nil {
		return nil, err
	}
	return &Model{m}, nil
}

// A visitor is given the result of a pair, which it must not keep, and a pair
// with the same words that was visited earlier, or the pair itself.
type visitor func(pair, like int, r *hmm.Result)

func (a HMM) run(ctx context.Context, b *corpus.Bitext, visit visitor) error {
	hints, err := a.hints(ctx, b)
	if err != nil {
		return err
	}
	firsts := hmm.FirstCopies(b)
	parts := split(b, firsts, partCost)
	job := hmm.Job{Corpus: b, Hints: hints, Step: steps(a.Progress, len(parts)*hmm.Steps)}
	job.Each = func(pair int, r *hmm.Result) { visit(pair, pair, r) }
	for _, job.Pairs = range parts {
		m, err := hmm.Train(ctx, job)
		if err != nil {
			return err
		}
		if a.Trained != nil {
			a.Trained(&Model{m})
		}
	}
	for pair, first := range firsts {
		if int(first) != pair {
			visit(pair, int(first), nil)
		}
	}
	return nil
}

// collect returns what keep makes of the result of each pair.
func collect[T any](ctx context.Context, b *corpus.Bitext, run func(context.Context, *corpus.Bitext, visitor) error, keep func(*hmm.Result, T) T) ([]T, error) {
	all := make([]T, b.Len())
	if err := run(ctx, b, func(pair, like int, r *hmm.Result) { all[pair] = keep(r, all[like]) }); err != nil {
		return nil, err
	}
	return all, nil
}

// linksOf returns a copy of the links of r, or of like if r is nil.
func linksOf(r *hmm.Result, like []corpus.Link) []corpus.Link {
	if r != nil {
		like = r.Links
	}
	return append([]corpus.Link(nil), like...)
}

// resultOf returns a copy of r, or of like if r is nil.
func resultOf(r *hmm.Result, like Result) Result {
	if r != nil {
		like = Result(*r)
	}
	return Result{linksOf(nil, like.Links), append([]float64(nil), like.Posteriors...), like.Score}
}

// partCost bounds the memory of training, in units of what a token takes.
const partCost = 16_000_000

// split returns the pairs that can be aligned and are not copies, in one or more
// runs of equal cost that is at most about limit.
func split(b *corpus.Bitext, firsts []int32, limit int64) [][]int32 {
	cost := func(pair int) int64 {
		src, tgt := words(b, pair)
		if len(src) == 0 || int(firsts[pair]) != pair {
			return 0
		}
		// The constant keeps a part within hmm.MaxPairs.
		return int64(8 + len(src) + len(tgt) + len(src)*len(tgt)/32)
	}
	total := int64(0)
	for pair := range firsts {
		total += cost(pair)
	}
	parts, done := make([][]int32, 1+total/limit), int64(0)
	for pair := range firsts {
		if c := cost(pair); c > 0 {
			k := done * int64(len(parts)) / total
			parts[k], done = append(parts[k], int32(pair)), done+c
		}
	}
	return parts
}
