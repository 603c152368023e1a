package term

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrase"
)

// ErrNoTags reports that a [Pattern] names parts of speech and the text has none.
var ErrNoTags = errors.New("term: the pattern needs parts of speech; read the text from CoNLL-U, or analyse it with a tagger or dictionary")

// A Pattern is a [Finder] of the phrases whose parts of speech match an
// expression. It finds every match, also inside a longer one. A phrase's Count
// is of all its occurrences, however they are tagged.
type Pattern struct {
	// Expr is a regular expression over tokens, with |, *, +, ? and parentheses,
	// such as
	//
	//	(A|N)+ N | N "of" D? N
	//
	// N, A, V, R, P and D stand for nouns, adjectives, verbs, adverbs,
	// prepositions and determiners in the tags of Universal Dependencies, the
	// Penn Treebank or DELAF. Any other name is a tag as the text has it, and a
	// word in double quotes is a form or lemma in any letter case. A token with
	// several analyses matches if one does. An expression has at most 64 distinct
	// names and words. The default is that of [JustesonKatz].
	Expr string
	// MinWords and MaxWords bound the number of tokens. The defaults are 2 and
	// the constant MaxWords, which is also the limit.
	MinWords, MaxWords int
	// MinCount is the least number of matches. The default is 2.
	MinCount int
	// Measure ranks the phrases, as for [Recurrent]. If it is nil, a phrase's
	// Score is its number of matches.
	Measure extract.AssocMeasure
}

// JustesonKatz returns the pattern of Justeson and Katz (1995) for English:
// adjectives and nouns that end in a noun, with at most one preposition.
func JustesonKatz() Pattern { return Pattern{Expr: `((A|N)+ | (A|N)* (N P)? (A|N)*) N`} }

// Daille returns the patterns of Daille (1996) for French, which suit the other
// Romance languages too: a noun with an adjective, a noun, or a preposition and a
// noun. They are ranked by G², and meant for a corpus counted by lemma.
func Daille() Pattern { return Pattern{Expr: `N (A | N | P D? N)`, Measure: extract.LogLikelihood} }

// NounSequences returns the pattern of Termight (Dagan and Church 1994): two or
// more nouns in a row, however rare.
func NounSequences() Pattern { return Pattern{Expr: `N N+`, MinCount: 1} }

// Validate reports a fault in the expression.
func (f Pattern) Validate() error {
	_, err := f.compile()
	return err
}

func (f Pattern) compile() (*automaton, error) {
	if f.Expr == "" {
		f.Expr = JustesonKatz().Expr
	}
	return compile(f.Expr)
}

// Find implements [Finder].
func (f Pattern) Find(ctx context.Context, x *Index) ([]Phrase, error) {
	a, err := f.compile()
	if err != nil {
		return nil, err
	}
	if !x.side.Analyzed() && x.side.NumTokens() > 0 && slices.ContainsFunc(a.symbols, func(s symbol) bool { return !s.quoted }) {
		return nil, ErrNoTags
	}
	lengths, err := f.match(ctx, x, a)
	if err != nil {
		return nil, err
	}
	shortest, least := cmp.Or(max(f.MinWords, 0), 2), cmp.Or(max(f.MinCount, 0), 2)
	return x.collect(ctx, func(w corpus.WordID, found []Phrase) []Phrase {
		var matches []phrase.Pos
		x.phrases.Walk(w, least, func(words []corpus.WordID, at []phrase.Pos) bool {
			n, longer := len(words), false
			matches = matches[:0]
			for _, p := range at {
				if lengths[p]>>n&1 != 0 {
					matches = append(matches, p)
				}
				longer = longer || lengths[p]>>n > 1
			}
			if n >= shortest && len(matches) >= least {
				p := x.phraseAt(words, matches, x.score(f.Measure, words, len(matches)))
				p.Count = len(at)
				found = append(found, p)
			}
			return longer
		})
		return found
	})
}

// match returns for each token the lengths of the matches that start there, as bits.
func (f Pattern) match(ctx context.Context, x *Index, a *automaton) ([]uint16, error) {
	longest := min(cmp.Or(max(f.MaxWords, 0), MaxWords), MaxWords)
	lengths := make([]uint16, len(x.roles))
	err := par.For(ctx, par.Workers(), x.side.Len(), 128, func(_, lo, hi int) {
		var masks []uint64
		m := matcher{automaton: a}
		for i := lo; i < hi; i++ {
			masks = masks[:0]
			for _, t := range x.side.Tokens(i) {
				masks = append(masks, a.mask(t, x.side.Text(i)))
			}
			for k := range masks {
				lengths[int(x.phrases.Start(i))+k] = m.lengths(masks[k:min(len(masks), k+longest)])
			}
		}
	})
	return lengths, err
}
