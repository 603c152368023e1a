package comparable

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrasekey"
	"github.com/bitext/bitext/segment"
)

// Text tokenises the sentences of one language, up to the stream's first error.
// Either side of any [corpus.Bitext] serves as well, a lemmatised one too.
func Text(sentences iter.Seq2[string, error], words segment.Segmenter) (*corpus.Side, error) {
	b, err := segment.Bitext(func(yield func(corpus.Pair, error) bool) {
		for s, err := range sentences {
			if !yield(corpus.Pair{Src: s}, err) {
				return
			}
		}
	}, words, words)
	if err != nil {
		return nil, err
	}
	return b.Src(), nil
}

// FungYee ranks target words by how much their context vectors resemble a source
// word's. A vector has a weight for each source word of the Lexicon: TF·IDF,
// where TF counts that word, or in the target its translations, in the
// contexts of the word at hand, and IDF is ln(highest frequency/its frequency)+1.
// The k-th translation of a word counts 1/k. The score is the product of the
// vectors' cosine and their Dice coefficient 2u·v/(|u|²+|v|²), from 0 to 1.
//
// Function words, here those above a thousandth of a text and 100 occurrences,
// get no weight. The target's TF is scaled to the length of the source.
type FungYee struct {
	// Lexicon holds the known words, and is needed. Only single words count.
	Lexicon extract.Lexicon
	// Words are the source words to translate; nil means all that the Lexicon
	// lacks and that occur at least MinCount times.
	Words []string
	// MinCount is the least number of occurrences of a word; 0 means 10.
	MinCount int
	// Window is how many tokens on each side of a word are its context, within
	// its sentence; 0 means 25, which is most sentences whole.
	Window int
	// Measure, if not nil, weighs a known word by its association with the word
	// at hand instead of by TF·IDF, as Rapp (1999) does. [extract.TScore] finds
	// more translations than TF·IDF. Weights below 0 count as 0.
	Measure extract.AssocMeasure
	// Spelling favours, among the 300 words with the most similar contexts, those
	// that are spelled like the source: it multiplies the score by a factor that
	// rises from 1/6 to 1 as cognate.LCSR goes from 0.5 to 1. It helps most
	// between related languages, and leaves the order of unlike words as it is.
	Spelling bool
	// Top is the most translations of a word; 0 means 7, and a negative number all.
	Top int
	// Progress, if not nil, is told of the source words done.
	Progress func(done, total int)
}

// ErrNoSeeds reports that no entry of the lexicon occurs in both texts.
var ErrNoSeeds = errors.New("comparable: no entry of the dictionary occurs in both texts; check that it translates from the source to the target language")

// Extract returns translations for the words of src, in the order of Words or
// else the commonest first. An entry has only a Score.
func (f FungYee) Extract(ctx context.Context, src, tgt *corpus.Side) (*extract.Table, error) {
	f.MinCount, f.Window = cmp.Or(f.MinCount, 10), cmp.Or(max(0, f.Window), 25)
	if f.Top = cmp.Or(f.Top, 7); f.Top < 0 {
		f.Top = tgt.NumWords()
	}
	from, to, dimensions := f.spaces(src, tgt)
	if dimensions == 0 {
		return nil, ErrNoSeeds
	}
	targets := frequent(tgt, f.MinCount)
	index, err := newIndex(ctx, to, targets)
	if err != nil {
		return nil, err
	}
	shortlist, spellings := f.Top, []string(nil)
	if f.Spelling {
		shortlist = max(f.Top, 300)
		for _, t := range targets {
			spellings = append(spellings, latin(tgt, t))
		}
	}
	sources := f.sources(src)
	rows := make([][]extract.Entry, len(sources))
	workers := make([]searcher, par.Workers())
	const step = 512 // words between reports
	for done := 0; done < len(sources); done += step {
		n := min(step, len(sources)-done)
		err := par.For(ctx, len(workers), n, 1, func(w, i, _ int) {
			s := sources[done+i]
			hits := workers[w].nearest(index, from.vector(&workers[w].scratch, s), shortlist)
			if f.Spelling {
				favorSpelling(hits, latin(src, s), spellings)
			}
			for _, hit := range hits[:min(len(hits), f.Top)] {
				rows[done+i] = append(rows[done+i], extract.Entry{Src: src.Spelling(s), Tgt: tgt.Spelling(targets[hit.target]), Score: hit.score})
			}
		})
		if err != nil {
			return nil, err
		}
		if f.Progress != nil {
			f.Progress(done+n, len(sources))
		}
	}
	return extract.NewTable(slices.Concat(rows...)), nil
}

// latin returns the start of a word in plain Latin letters.
func latin(side *corpus.Side, id corpus.WordID) string {
	const maxBytes = 200 // Anything longer is no word, and slow to compare.
	word := cognate.Latin(side.Word(id))
	return word[:min(len(word), maxBytes)]
}

// favorSpelling ranks the hits of a word again, given the spellings of all targets.
func favorSpelling(hits []hit, word string, targets []string) {
	for k, h := range hits {
		hits[k].score *= (1 + 10*max(0, cognate.LCSR(word, targets[h.target])-0.5)) / 6
	}
	slices.SortFunc(hits, bestFirst)
}

func (f FungYee) sources(src *corpus.Side) []corpus.WordID {
	if f.Words == nil {
		return slices.DeleteFunc(frequent(src, f.MinCount), func(id corpus.WordID) bool { return len(f.Lexicon.Lookup(src.Word(id))) > 0 })
	}
	var ids []corpus.WordID
	for _, word := range f.Words {
		if id, ok := src.ID(word); ok {
			ids = append(ids, id)
		}
	}
	return ids
}

// frequent returns the words that occur at least minCount times, the commonest first.
func frequent(side *corpus.Side, minCount int) []corpus.WordID {
	var ids []corpus.WordID
	for id := range corpus.WordID(side.NumWords()) {
		if side.Count(id) >= minCount && phrasekey.IsLexical(side.Word(id)) {
			ids = append(ids, id)
		}
	}
	slices.SortStableFunc(ids, func(a, b corpus.WordID) int { return side.Count(b) - side.Count(a) })
	return ids
}

// spaces gives each known source word with a translation in tgt a dimension.
func (f FungYee) spaces(src, tgt *corpus.Side) (from, to *space, dimensions int) {
	if f.Lexicon == nil {
		return nil, nil, 0
	}
	par.Both(func() { from = newSpace(f, src) }, func() { to = newSpace(f, tgt) })
	for _, s := range frequent(src, 1) {
		k := 0
		for _, e := range f.Lexicon.Lookup(src.Word(s)) {
			if t, ok := tgt.ID(e.Tgt); ok && !functionWord(src, s) && !functionWord(tgt, t) {
				k++
				to.seeds[t] = append(to.seeds[t], component{int32(dimensions), 1 / float32(k)})
			}
		}
		if k > 0 {
			from.seeds[s] = []component{{int32(dimensions), 1}}
			dimensions++
		}
	}
	from.dimensions, to.dimensions = dimensions, dimensions
	from.scale, to.scale = 1, float64(src.NumTokens())/float64(tgt.NumTokens())
	return from, to, dimensions
}

// functionWord reports whether a word is too common to say anything of its
// neighbours. Such words would outweigh all others.
func functionWord(side *corpus.Side, id corpus.WordID) bool {
	return side.Count(id) > max(100, side.NumTokens()/1000)
}
