package concord

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/phrasekey"
)

// A Collocate is a word that keeps company with the hits.
type Collocate struct {
	Word  string // in its commonest spelling near the hits
	Count int    // how often it is near a hit
	Score float64
}

// Collocates returns the words that are commoner within window tokens of a hit
// than elsewhere on its side, strongest first. Words are counted without case
// and accents, and punctuation is left out. A nil measure is
// extract.LogLikelihood; it is given a table of tokens, by whether they are near
// a hit and whether they are the word.
func (r *Results) Collocates(ctx context.Context, window int, measure extract.AssocMeasure) ([]Collocate, error) {
	if r.text == nil {
		return nil, nil
	}
	if measure == nil {
		measure = extract.LogLikelihood
	}
	near, total := make([]int, len(r.side.Forms)), 0
	err := r.each(ctx, func(s *scan, _ int, found []tokenRange) bool {
		counted := 0 // A token near two hits counts once, and a hit's own not at all.
		reach := max(0, min(window, len(s.tokens)))
		for i, m := range found {
			end := len(s.tokens)
			if i+1 < len(found) {
				end = found[i+1].start
			}
			before := s.tokens[max(counted, m.start-reach):m.start]
			counted = min(end, m.end+reach)
			for _, tokens := range [][]int32{before, s.tokens[m.end:counted]} {
				for _, form := range tokens {
					near[form]++
				}
				total += len(tokens)
			}
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	var list []Collocate
	tokens := r.side.NumTokens()
	for term, c := range r.byTerm(near) {
		count := r.side.Count(term)
		if float64(c.Count)*float64(tokens) > float64(count)*float64(total) && phrasekey.IsLexical(c.Word) {
			c.Score = measure.Score(extract.NewContingency(c.Count, total, count, tokens))
			list = append(list, c)
		}
	}
	slices.SortFunc(list, func(a, b Collocate) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), b.Count-a.Count, strings.Compare(a.Word, b.Word))
	})
	return list, nil
}

// byTerm adds up the counts of forms.
func (r *Results) byTerm(counts []int) map[int32]Collocate {
	terms, most := map[int32]Collocate{}, map[int32]int{}
	for form, count := range counts {
		if count == 0 {
			continue
		}
		term := r.side.Terms[form]
		c := terms[term]
		if c.Count += count; count > most[term] {
			c.Word, most[term] = r.side.Forms[form].Text(), count
		}
		terms[term] = c
	}
	return terms
}
