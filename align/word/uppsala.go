package word

import (
	"context"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/phrasekey"
)

// A Principle is one of the ways in which [Uppsala] finds translations. Several
// combine with |.
type Principle uint8

// The six principles.
const (
	// SizeReduction takes the safe cases: entries of the dictionary, a side of one
	// word, and one word left on each side once the rest are removed.
	SizeReduction Principle = 1 << iota
	// Similarity pairs words that are spelt alike.
	Similarity
	// Cooccurrence pairs words and phrases that share many pairs.
	Cooccurrence
	// LowFrequency removes all but the rare words, and pairs those if one is left
	// on each side.
	LowFrequency
	// Compounds pairs a long word with two or three words that spell it, in
	// themselves or in translation.
	Compounds
	// PartOfSpeech pairs the only words of a class that are left on each side. It
	// needs a corpus with analyses.
	PartOfSpeech
)

// Uppsala is the Uppsala Word Aligner (Tiedemann 1998, "Extraction of
// Translation Equivalents from Parallel Corpora"). It gathers translations by
// six principles, from the safest on, each working on what the others left. It
// then filters them, with [DropSubsumed] among others, and links their
// instances. Its commonest error is to link only a part of a phrase.
type Uppsala struct {
	// Src and Tgt describe the languages. Function words are paired only by
	// Lexicon and Cooccurrence.
	Src, Tgt Resources
	// Lexicon, if not nil, gives known translations and phrases.
	Lexicon extract.Lexicon
	// MinPhraseCount, if positive, makes a candidate of each phrase of up to four
	// words that occurs so often.
	MinPhraseCount int
	// Without names the principles that are not used.
	Without Principle
	// Measure scores co-occurrence; nil means [extract.Dice]. It is called
	// concurrently.
	Measure extract.AssocMeasure
	// MinScore is the least such score; 0 means 0.2 if Measure is nil, and
	// otherwise no limit.
	MinScore float64
	// MinCount is the least number of shared pairs; 0 means 2.
	MinCount int
	// MinSimilarity is the least [cognate.LCSR] of similar words; 0 means 0.4.
	MinSimilarity float64
	// MinLength is the least length of similar words that are not equal; 0 means 3.
	MinLength int
	// Progress, if not nil, is told of the work done.
	Progress func(done, total int)
}

// Align implements [Aligner]. Each token of a phrase is linked to each token of
// its translation; [Units] groups them again.
func (a Uppsala) Align(ctx context.Context, b *corpus.Bitext) ([][]corpus.Link, error) {
	r, err := a.run(ctx, b)
	if err != nil {
		return nil, err
	}
	return r.links(), nil
}

// Extract returns the words and phrases that Align links. An entry's Count and
// Score are the number of times that it is linked.
func (a Uppsala) Extract(ctx context.Context, b *corpus.Bitext) (*extract.Table, error) {
	r, err := a.run(ctx, b)
	if err != nil {
		return nil, err
	}
	return r.lexicon(), nil
}

type uppsalaRun struct {
	Uppsala
	*linker
	known accepted    // from the dictionary
	latin [2][]string // by word
}

// safeSimilarity is the similarity that outranks co-occurrence.
const safeSimilarity = 0.75

func (a Uppsala) run(ctx context.Context, b *corpus.Bitext) (*uppsalaRun, error) {
	a.MinCount, a.MinSimilarity, a.MinLength = positive(a.MinCount, 2), positive(a.MinSimilarity, 0.4), positive(a.MinLength, 3)
	r := &uppsalaRun{Uppsala: a, linker: newLinker(b)}
	if err := r.prepare(ctx); err != nil {
		return nil, err
	}
	stages := []struct {
		principle Principle
		run       func(context.Context) error
	}{
		{SizeReduction, r.reduce},
		{Similarity, r.offering(r.similar(max(a.MinSimilarity, safeSimilarity)))},
		{Cooccurrence, r.cooccurring},
		{Similarity, r.offering(r.similar(a.MinSimilarity))},
		{LowFrequency, r.offering(r.rare)},
		{PartOfSpeech, r.offering(r.sameClass)},
		{SizeReduction, r.offering(r.lastLeft)},
		{Compounds, r.compounds},
	}
	step := steps(a.Progress, len(stages)+1)
	for k, stage := range stages {
		if a.Without&stage.principle == 0 {
			before := r.sizes()
			if err := stage.run(ctx); err != nil {
				return nil, err
			}
			r.rank(before, stage.principle, len(stages)-k)
		}
		step()
	}
	kept := r.filter(tallies(r.matches))
	r.reset()
	_, err := r.link(ctx, func(w *bench) {
		w.offerAll(func(src, tgt piece) (float64, bool) {
			score, ok := kept[itemPair{src.item, tgt.item}]
			return float64(score), ok
		})
	})
	step()
	return r, err
}

func (r *uppsalaRun) prepare(ctx context.Context) error {
	for side, resources := range [2]Resources{r.Src, r.Tgt} {
		inv := r.sides[side]
		if err := inv.prepare(ctx, resources, r.MinPhraseCount); err != nil {
			return err
		}
		r.latin[side] = make([]string, inv.side.NumWords())
		for w := range r.latin[side] {
			r.latin[side][w] = cognate.Latin(inv.side.Word(corpus.WordID(w)))
		}
	}
	known := map[int32][]translation{}
	err := lookUp(ctx, r.Lexicon, r.b.Src(), func(src []corpus.WordID, entries []extract.Entry) {
		for _, e := range entries {
			for _, tgt := range phrasekey.Spell(r.b.Tgt(), e.Tgt) {
				item := r.sides[0].add(src, optional)
				known[item] = append(known[item], translation{r.sides[1].add(tgt, optional), 1})
			}
		}
	})
	r.known = make(accepted, r.sides[0].len())
	for item, translations := range known {
		r.known[item] = translations
	}
	return err
}

// offering returns a stage that links what offer offers.
func (r *uppsalaRun) offering(offer func(*bench)) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := r.link(ctx, offer)
		return err
	}
}

func (r *uppsalaRun) sizes() []int {
	sizes := make([]int, len(r.matches))
	for pair, matches := range r.matches {
		sizes[pair] = len(matches)
	}
	return sizes
}

// rank makes the scores of a stage's matches comparable with those of the other
// stages: each stage has a band of its own. Compounds come last only because
// they need the translations of their parts, and outrank those.
func (r *uppsalaRun) rank(before []int, p Principle, band int) {
	if p == Compounds {
		band = 10
	}
	for pair, matches := range r.matches {
		for k := before[pair]; k < len(matches); k++ {
			s := matches[k].score
			matches[k].score = float32(2*band) + 1 - 1/(1+max(s, 0))
		}
	}
}
