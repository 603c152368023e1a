package term

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/spell"
)

// A Glossary finds the terms of a corpus and translates them.
//
// It ranks them by the evidence of both languages. A term rises with its Finder's
// rank, and when it mostly has one translation that is itself a whole noun phrase and
// mostly translates this term. It sinks if it is left untranslated, as names are.
type Glossary struct {
	// Finder lists the source terms. The default is [Whole].
	Finder Finder
	// Translator translates them. The default is [Linked].
	Translator Translator
	// MinCount is the least number of pairs that hold a term and its best
	// translation. The default is 2.
	MinCount int
	// Limit, if positive, is the most terms to return.
	Limit int
	// SingleWords keeps the terms that are one word in both languages.
	SingleWords bool
}

// Extract returns the terms of c, best first. A term's Score is its Finder's,
// lowered by what speaks against it. Its alternative translations are only those
// that reach MinCount and a fifth of the best one's Score.
func (g Glossary) Extract(ctx context.Context, c *Corpus) ([]Term, error) {
	g.MinCount = cmp.Or(max(g.MinCount, 0), 2)
	if g.Finder == nil {
		g.Finder = Whole{MinCount: g.MinCount, SingleWords: g.SingleWords}
	}
	if g.Translator == nil {
		if g.Translator = (Linked{}); c.links == nil {
			return nil, ErrNoLinks
		}
	}
	phrases, err := g.Finder.Find(ctx, c.src)
	if err != nil {
		return nil, err
	}
	choosy := *c
	choosy.choose = func(term []corpus.WordID, ranked []candidate) []candidate {
		if len(ranked) == 0 || !g.SingleWords && !c.multiword(term, ranked[0].words) {
			return nil
		}
		least := lowered(ranked[0].score, 0.2)
		return slices.DeleteFunc(ranked, func(cand candidate) bool { return cand.score < least })
	}
	terms, err := g.Translator.Translate(ctx, &choosy, phrases)
	if err != nil {
		return nil, err
	}
	kept := terms[:0]
	for _, t := range terms {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(t.Translations) == 0 || t.Translations[0].Pairs < g.MinCount {
			continue
		}
		best := t.Translations[0]
		if g.SingleWords || c.multiword(t.Words, best.Words) {
			t.Score = lowered(t.Score, c.agreement(t.Phrase, best))
			t.Translations = g.alternatives(c.tgt, t.Translations)
			kept = append(kept, t)
		}
	}
	best := make([]Phrase, len(kept))
	for i, t := range kept {
		best[i] = t.Translations[0].Phrase
	}
	likeness, err := c.tgt.nounLikeness(ctx, best)
	if err != nil {
		return nil, err
	}
	for i := range kept {
		kept[i].Score = lowered(kept[i].Score, math.Sqrt(min(1, 3*likeness[i])))
	}
	c.src.rankTerms(kept)
	if g.Limit > 0 {
		kept = kept[:min(len(kept), g.Limit)]
	}
	return slices.Clip(kept), nil
}

// lowered weakens a score, which some measures make negative, by a factor up to 1.
func lowered(score, factor float64) float64 { return min(score*factor, score/factor) }

// alternatives keeps the translations that are worth a place in a glossary: the
// best, and those that are well attested and not just another form of a better one.
func (g Glossary) alternatives(tgt *Index, all []Translation) []Translation {
	kept := all[:1]
	for _, tr := range all[1:] {
		variant := func(better Translation) bool { return slices.EqualFunc(better.Words, tr.Words, tgt.inflects) }
		if tr.Pairs >= g.MinCount && tr.Score >= all[0].Score/5 && !slices.ContainsFunc(kept, variant) {
			kept = append(kept, tr)
		}
	}
	return kept
}

// multiword reports whether a term or its translation has several words. A side
// that is cut into characters decides only if both are.
func (c *Corpus) multiword(src, tgt []corpus.WordID) bool {
	s, t := c.src.size(src), c.tgt.size(tgt)
	srcCut, tgtCut := s < float64(c.src.contentWords(src)), t < float64(c.tgt.contentWords(tgt))
	return s > 1 && (!srcCut || tgtCut) || t > 1 && (!tgtCut || srcCut)
}

// agreement says from 0 to 1 how well a translation bears out a term.
func (c *Corpus) agreement(t Phrase, tr Translation) float64 {
	forward := float64(tr.Pairs) / float64(max(t.Count, tr.Pairs))
	backward := float64(tr.Pairs) / float64(max(tr.Count, tr.Pairs))
	at, n := sample(c.tgt.find(tr.Words), 100), len(tr.Words)
	free := c.tgt.appendFree(nil, at, n)
	whole := 0.02
	if len(free) > 0 && !c.tgt.fragment(at, n) {
		whole = max(whole, math.Sqrt(float64(len(free))/float64(len(at)))*float64(c.tgt.weight(tr.Words[0])*c.tgt.weight(tr.Words[n-1]))*c.tgt.closure(free, n))
	}
	// A translation that is far shorter than the term has probably lost a word.
	length := min(1, 1.5*(c.tgt.length(tr.Words)+2)/(c.ratio*c.src.length(t.Words)+2))
	return math.Sqrt(forward*backward) * whole * length * length * length * c.translated(t, tr.Words)
}

// translated is near 0 if most of a term stands unchanged in its translation,
// and low if half of it does and it looks like a title with a name.
func (c *Corpus) translated(t Phrase, tgt []corpus.WordID) float64 {
	var kept, all float64
	for _, s := range c.src.withoutFillers(t.Words) {
		word := cognate.Fold(c.src.side.Word(s))
		if all++; slices.ContainsFunc(tgt, func(w corpus.WordID) bool { return w != Gap && cognate.Fold(c.tgt.side.Word(w)) == word }) {
			kept++
		}
	}
	common := func(word string) bool { return !spell.StartsUpper(word) || word == strings.ToUpper(word) }
	switch {
	case kept == all:
		return 0.02
	case kept > all/2:
		return 0.1
	case kept == all/2 && !slices.ContainsFunc(strings.Fields(t.Text), common):
		return 0.25
	}
	return 1
}

// rankTerms sorts terms by falling score. A term that only inflects a better one
// adds little, and sinks.
func (x *Index) rankTerms(terms []Term) {
	const compared = 16
	byScore := func(a, b Term) int { return cmp.Compare(b.Score, a.Score) }
	slices.SortStableFunc(terms, byScore)
	alike := map[string][][]corpus.WordID{}
	for i, t := range terms {
		var key []rune
		for _, w := range t.Words {
			if w != Gap {
				letters := []rune(x.side.Word(w))
				key = append(append(key, letters[:min(3, len(letters))]...), ' ')
			}
		}
		better := alike[string(key)]
		if slices.ContainsFunc(better, func(words []corpus.WordID) bool { return slices.EqualFunc(words, t.Words, x.inflects) }) {
			terms[i].Score = lowered(t.Score, 0.2)
		} else if len(better) < compared {
			alike[string(key)] = append(better, t.Words)
		}
	}
	slices.SortStableFunc(terms, byScore)
}

// inflects reports whether two words differ at most in their last two letters.
func (x *Index) inflects(a, b corpus.WordID) bool {
	if a == b || a == Gap || b == Gap {
		return a == b
	}
	s, t := []rune(x.side.Word(a)), []rune(x.side.Word(b))
	n := max(len(s), len(t)) - 2
	return n > 1 && min(len(s), len(t)) >= n && slices.Equal(s[:n], t[:n])
}

// Headwords returns terms of c as the articles of a glossary, for package tbx to
// write. Each translation gets up to the given number of its examples; one with
// no ID of its own gets the number of its pair, from 1. Terms with no translation
// are left out.
func Headwords(c *Corpus, terms []Term, examples int) []extract.Headword {
	var glossary []extract.Headword
	for _, t := range terms {
		if len(t.Translations) == 0 {
			continue
		}
		h := extract.Headword{Src: t.Text, Count: len(c.src.segments(c.src.sorted(t.Words)))}
		for _, tr := range t.Translations {
			out := extract.Translation{Entry: t.entry(tr)}
			for _, e := range tr.Examples[:max(0, min(len(tr.Examples), examples))] {
				pair := c.bitext.Pair(e.Pair)
				pair.ID = cmp.Or(pair.ID, strconv.Itoa(e.Pair+1))
				out.Examples = append(out.Examples, pair)
			}
			h.Translations = append(h.Translations, out)
		}
		glossary = append(glossary, h)
	}
	return glossary
}
