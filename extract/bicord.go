package extract

import (
	"cmp"
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/cooc"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrasekey"
)

// BICORD extends a dictionary from a corpus (Klavans and Tzoukermann 1990, "The
// BICORD System"). It gives each listed translation its count and examples, and
// proposes single words that the corpus uses and the dictionary lacks. For a
// dictionary of lemmas, lemmatise the corpus with package segment/morph.
type BICORD struct {
	// Measure scores the translations; nil means [LogLikelihood].
	Measure AssocMeasure
	// MinCount is the least Count of a new translation; 0 means 3.
	MinCount int
	// MinProb is the least Prob of a new translation; 0 means 0.05.
	MinProb float64
	// Top is the most new translations of a headword; 0 means 3, and a negative
	// number all.
	Top int
	// Examples is the most examples of a translation; 0 means 2, and a negative
	// number none.
	Examples int
}

// Extend returns every headword of dict, in order, with its translations by
// falling Count. That is the pairs that support a translation (see
// [NewEvidence]), and Prob is their share of the headword's pairs.
//
// New translations are sought one at a time, in the pairs that no translation
// so far explains, which keeps out the headword's mere companions. Evidence with
// links makes them much more reliable.
func (bc BICORD) Extend(ctx context.Context, ev *Evidence, dict *Table) ([]Headword, error) {
	if bc.Measure == nil {
		bc.Measure = LogLikelihood
	}
	bc.MinCount, bc.MinProb = cmp.Or(bc.MinCount, 3), cmp.Or(bc.MinProb, 0.05)
	bc.Top, bc.Examples = cmp.Or(bc.Top, 3), max(0, cmp.Or(bc.Examples, 2))
	words, err := ev.withTargetWords(ctx)
	if err != nil {
		return nil, err
	}
	glossary := dict.Glossary()
	tallies := make([]cooc.Tally, par.Workers())
	err = par.For(ctx, len(tallies), len(glossary), 4, func(worker, lo, hi int) {
		for i := lo; i < hi; i++ {
			a := article{BICORD: bc, ev: ev, words: words, Headword: &glossary[i], tally: &tallies[worker]}
			a.extend(ctx)
		}
	})
	if err != nil {
		return nil, err
	}
	return glossary, nil
}

// An article is a headword while BICORD works on it.
type article struct {
	BICORD
	*Headword
	ev          *Evidence
	words       *Evidence // ev as new translations are sought in it
	tally       *cooc.Tally
	src         phrase
	unexplained []int32         // pairs that hold the headword and support no translation
	used        []corpus.WordID // the words of the translations, numbered as in words
}

func (a *article) extend(ctx context.Context) {
	a.src = a.ev.source(a.Src)
	a.unexplained = slices.Clone(a.src.segments(a.ev.b.Src()))
	a.Count = len(a.unexplained)
	for i := range a.Translations {
		a.attest(&a.Translations[i])
	}
	for n := 0; n != a.Top && ctx.Err() == nil; n++ {
		word, ok := a.propose()
		if !ok {
			break
		}
		t := Translation{Entry: Entry{Src: a.Src, Tgt: a.words.b.Tgt().Spelling(word)}, New: true}
		a.used = append(a.used, word)
		a.attest(&t)
		a.Translations = append(a.Translations, t)
	}
	slices.SortStableFunc(a.Translations, func(x, y Translation) int { return y.Count - x.Count })
}

// attest fills in what the corpus says of t.
func (a *article) attest(t *Translation) {
	t.Count, t.Prob, t.Score = 0, 0, 0
	if a.Count == 0 {
		return
	}
	tgt := a.ev.target(t.Tgt)
	pairs := a.ev.support(a.src, tgt)
	if len(pairs) == 0 {
		return
	}
	a.used = append(a.used, slices.Concat(phrasekey.Spell(a.words.b.Tgt(), t.Tgt)...)...)
	a.unexplained = slices.DeleteFunc(a.unexplained, func(i int32) bool {
		_, found := slices.BinarySearch(pairs, int(i))
		return found
	})
	t.Count, t.Prob = len(pairs), float64(len(pairs))/float64(a.Count)
	if table := NewContingency(t.Count, a.Count, len(tgt.segments(a.ev.b.Tgt())), a.ev.b.Len()); table.Positive() {
		t.Score = a.Measure.Score(table)
	}
	t.Examples = a.ev.examples(pairs, a.Examples)
}

// propose returns the word that best explains the pairs that are left.
func (a *article) propose() (best corpus.WordID, found bool) {
	// A G² that chance gives once in a thousand times.
	const significant = 10.83
	least := max(a.MinCount, 1, int(a.MinProb*float64(a.Count)+0.999))
	if len(a.unexplained) < least {
		return 0, false
	}
	bestScore := 0.0
	for _, c := range a.candidates(least) {
		word := corpus.WordID(c.Item)
		table := NewContingency(int(c.Count), len(a.unexplained), a.words.tgt.Freq(c.Item), a.ev.b.Len())
		if !table.Positive() || LogLikelihood.Score(table) < significant ||
			slices.Contains(a.used, word) || !phrasekey.IsLexical(a.words.b.Tgt().Word(word)) {
			continue
		}
		if score := a.Measure.Score(table); !found || score > bestScore {
			best, bestScore, found = word, score, true
		}
	}
	return best, found
}

// candidates counts the target words of the unexplained pairs or, given links,
// the words that the headword is linked to there.
func (a *article) candidates(least int) []cooc.Cell {
	if a.ev.links == nil {
		return a.tally.Count(a.ev.tgt, a.unexplained, least)
	}
	src := a.words.source(a.Src)
	cells := a.tally.CountFunc(a.words.tgt.NumItems(), a.unexplained, func(words []int32, pair int32) []int32 {
		return a.words.appendLinked(words, int(pair), src)
	})
	return slices.DeleteFunc(cells, func(c cooc.Cell) bool { return int(c.Count) < least })
}
