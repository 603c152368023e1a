package morph

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// Brill trains a transformation-based tagger (Brill 1995). Each word starts with
// its likeliest tag, and training adds, one at a time, the rule that corrects
// most of the remaining errors, such as "change NOUN to VERB after the word to".
//
// It departs from Brill in two ways. An unknown word starts with the tag that its
// shape and ending suggest, instead of passing through rules of its own. And each
// tenth of the text is first tagged from the other nine, so that the rules meet
// unknown words as they will in new text.
type Brill struct {
	// MinScore is the least number of errors that a rule must remove; 0 means 3.
	MinScore int
	// MaxRules is the most rules; 0 means 2000, and a negative number none.
	MaxRules int
	// Progress, if not nil, is told the number of rules so far.
	Progress func(done, total int)
}

// Train learns the parts of speech and lemmas of the first analyses of the
// tokens, typically those of [ReadCoNLLU]. It skips sentences in which a token
// has no part of speech. The text may have up to 1,023 tags. Training takes about
// 400 bytes a token.
func (b Brill) Train(ctx context.Context, sentences iter.Seq2[Sentence, error]) (*Tagger, error) {
	var s sample
	for sentence, err := range sentences {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = s.add(sentence.Tokens)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(s.sentences) == 0 {
		return nil, errors.New("morph: there is no sentence with a part of speech for every word to train on")
	}
	t := &Tagger{tags: s.tags, seen: s.seen, strings: s.commonStrings()}
	l, err := s.newLearner(ctx, numbered(t.strings))
	if err != nil {
		return nil, err
	}
	if t.rules, err = l.learn(ctx, b); err != nil {
		return nil, err
	}
	t.prepare()
	return t, nil
}

// A sample is a training text.
type sample struct {
	tags      []string // tag n is tags[n-1]
	tagIDs    map[string]value
	seen      []observation
	seenIDs   map[observation]int32 // with a count of 0
	sentences [][]int32             // of observations
}

func (s *sample) add(tokens []corpus.Token) error {
	untagged := func(t corpus.Token) bool { return len(t.Analyses) == 0 || t.Analyses[0].POS == "" }
	if len(tokens) == 0 || slices.ContainsFunc(tokens, untagged) {
		return nil
	}
	if s.tagIDs == nil {
		s.tagIDs, s.seenIDs = map[string]value{}, map[observation]int32{}
	}
	sentence := make([]int32, len(tokens))
	for i, t := range tokens {
		a := t.Analyses[0]
		if s.tagIDs[a.POS] == none {
			if len(s.tags) == maxTags {
				return fmt.Errorf("morph: %w: the text has over %d tags; use a coarser set", corpus.ErrTooLarge, maxTags)
			}
			s.tags = append(s.tags, a.POS)
			s.tagIDs[a.POS] = value(len(s.tags))
		}
		o := observation{form: t.Form, lemma: a.Lemma, tag: s.tagIDs[a.POS]}
		id, ok := s.seenIDs[o]
		if !ok {
			id = int32(len(s.seen))
			s.seenIDs[o], s.seen = id, append(s.seen, o)
		}
		s.seen[id].count++
		sentence[i] = id
	}
	s.sentences = append(s.sentences, sentence)
	return nil
}

// commonStrings returns the words and endings that recur, the commonest first.
func (s *sample) commonStrings() []string {
	counts := map[string]int64{}
	for _, o := range s.seen {
		for _, text := range stringsOf(cognate.FoldCase(o.form)) {
			counts[text] += o.count
		}
	}
	maps.DeleteFunc(counts, func(text string, n int64) bool { return text == "" || n < 2 })
	common := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), strings.Compare(a, b))
	})
	return common[:min(len(common), math.MaxUint16)]
}

// numbered numbers strings from 1.
func numbered(texts []string) map[string]value {
	numbers := make(map[string]value, len(texts))
	for i, text := range texts {
		numbers[text] = value(i + 1)
	}
	return numbers
}

// newLearner gives each tenth of the sample the first tags that the rest suggests.
func (s *sample) newLearner(ctx context.Context, numbers map[string]value) (*learner, error) {
	starts, size := make([]int, len(s.sentences)), reach
	for i, sentence := range s.sentences {
		starts[i], size = size, size+len(sentence)+reach
	}
	l := &learner{text: make([]position, size), gold: make([]value, size)}
	const folds = 10
	foldSize := (len(s.sentences) + folds - 1) / folds
	return l, par.For(ctx, par.Workers(), len(s.sentences), foldSize, func(_, lo, hi int) {
		rest := slices.Clone(s.seen)
		for _, id := range slices.Concat(s.sentences[lo:hi]...) {
			rest[id].count--
		}
		lex := newLexicon(slices.DeleteFunc(rest, func(o observation) bool { return o.count == 0 }), len(s.tags))
		for i := lo; i < hi && ctx.Err() == nil; i++ {
			for k, id := range s.sentences[i] {
				o := s.seen[id]
				l.text[starts[i]+k] = describe(lex, numbers, o.form, cognate.FoldCase(o.form), k == 0)
				l.gold[starts[i]+k] = o.tag
			}
		}
	})
}
