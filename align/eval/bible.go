package eval

import (
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/cooc"
	"github.com/bitext/bitext/internal/phrasekey"
)

// A LexiconScore is the result of [BiBLE].
type LexiconScore struct {
	Words int // distinct source words in the text
	Known int // those that the lexicon has
	// Hits[k-1] is the sum over the known words of their k-th hit rate: the share
	// of a word's pairs whose target holds one of its k best translations.
	Hits []float64
}

// Precision returns the mean k-th hit rate of the words that the lexicon has,
// for k from 1 to len(s.Hits).
func (s LexiconScore) Precision(k int) float64 { return share(s.Hits[k-1], float64(s.Known)) }

// Correct returns the mean k-th hit rate of all words, Melamed's "percent
// correct", as a share from 0 to 1.
func (s LexiconScore) Correct(k int) float64 { return share(s.Hits[k-1], float64(s.Words)) }

// BiBLE scores the top best translations of each word against pairs that the
// lexicon was not learnt from (Melamed 1995, "Automatic Evaluation and Uniform
// Filter Cascades for Inducing N-Best Translation Lexicons"). It needs no gold
// dictionary. Translators paraphrase, so even a perfect lexicon scores well below
// 1: compare lexicons on one text.
//
// Each distinct source word counts once, and punctuation not at all. A
// translation of several words must occur whole. Pairs with an empty side are
// left out.
func BiBLE(heldOut *corpus.Bitext, lexicon extract.Lexicon, top int) LexiconScore {
	src, tgt := heldOut.Src(), heldOut.Tgt()
	sets := cooc.NewSets(src.Len(), src.NumWords(), func(i int) []corpus.WordID {
		if len(tgt.Words(i)) == 0 {
			return nil
		}
		return src.Words(i)
	})
	s := LexiconScore{Hits: make([]float64, max(0, top))}
	for id := range corpus.WordID(src.NumWords()) {
		pairs := sets.Segments(int32(id))
		if len(pairs) == 0 || !phrasekey.IsLexical(src.Word(id)) {
			continue
		}
		s.Words++
		entries := lexicon.Lookup(src.Word(id))
		if len(entries) == 0 {
			continue
		}
		s.Known++
		missed := slices.Clone(pairs)
		for k := range s.Hits {
			if k < len(entries) {
				ways := phrasekey.Spell(tgt, entries[k].Tgt)
				missed = slices.DeleteFunc(missed, func(i int32) bool { return phrasekey.Holds(tgt.Words(int(i)), ways) })
			}
			s.Hits[k] += 1 - float64(len(missed))/float64(len(pairs))
		}
	}
	return s
}
