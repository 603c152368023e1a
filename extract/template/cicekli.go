package template

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/phrase"
	"github.com/bitext/bitext/internal/phrasekey"
)

// CicekliGuvenir is the [Learner] of Cicekli and Güvenir (1996).
//
// It splits two similar pairs into what they share and what differs. If each side
// differs in one place, the shared parts are a template and the differences two
// lexical pairs. With up to four differences a side, all but one must be known
// lexical pairs already, since order does not tell which is which. It repeats
// until it learns nothing new.
//
// Given word links, it takes only the differences that they tie together, however
// many there are.
//
// Unlike the paper, it compares a pair only with its neighbours in six orders that
// bring similar pairs together, so its time is about linear in the corpus.
type CicekliGuvenir struct {
	// Lexicon, if not nil, holds lexical pairs that are known from the start. It
	// is not used with links.
	Lexicon extract.Lexicon
	// MaxWords is the most tokens in a difference. The default is 8.
	MaxWords int
	// Neighbors is how many pairs before and after it a pair is compared with in
	// each order. The default is 4; the number of pairs makes it compare all.
	Neighbors int
	// MinCount is the least Count of a result. The default is 1.
	MinCount int
	// Progress, if not nil, is told how many distinct pairs are done.
	Progress func(done, total int)
}

// Learn implements [Learner].
func (l CicekliGuvenir) Learn(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link) ([]Template, error) {
	e, err := newExampleSet(ctx, b, links)
	if err != nil {
		return nil, err
	}
	longest := min(cmp.Or(max(l.MaxWords, 0), 8), MaxTokens)
	pending, err := e.compareNeighbors(ctx, l.Neighbors, longest, l.Progress, func(_ int, m *match) bool { return e.slotted(m) })
	if err != nil {
		return nil, err
	}
	known := knowledge{exampleSet: e, lexicon: l.Lexicon, learnt: map[uint64]bool{}}
	tied := func(a, b filling) bool { return known.has(a) && known.has(b) }
	var cuts []cut
	for learnt := -1; learnt < len(known.learnt); {
		learnt = len(known.learnt)
		later := pending[:0]
		for i := range pending {
			if i%1024 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			m := &pending[i]
			to, ok := e.assign(m, tied)
			if !ok {
				later = append(later, *m)
			} else if cuts, ok = e.appendCuts(cuts, m, to); ok && links == nil {
				known.add(m, to)
			}
		}
		pending = later
	}
	return e.templatesOf(ctx, cuts, l.MinCount)
}

// A knowledge is the lexical pairs that are known so far.
type knowledge struct {
	*exampleSet
	lexicon extract.Lexicon
	learnt  map[uint64]bool
}

func (k *knowledge) key(f filling) uint64 {
	return phrase.Hash(phrase.Hash(0, k.words(f, source)), k.words(f, target))
}

func (k *knowledge) add(m *match, to assignment) {
	for i := range m.gaps[source].all() {
		k.learnt[k.key(m.filling(0, i, to[i]))], k.learnt[k.key(m.filling(1, i, to[i]))] = true, true
	}
}

func (k *knowledge) has(f filling) bool {
	if learnt := k.learnt[k.key(f)]; learnt || k.lexicon == nil {
		return learnt
	}
	return slices.ContainsFunc(k.lexicon.Lookup(k.folded(f, source)), func(entry extract.Entry) bool {
		return phrasekey.Of(entry.Tgt) == phrasekey.Of(k.folded(f, target))
	})
}

// folded returns one side of a filling as a Lexicon takes it.
func (e *exampleSet) folded(f filling, s int) string {
	var words []string
	for _, w := range e.words(f, s) {
		words = append(words, e.sides[s].Word(w))
	}
	return strings.Join(words, " ")
}
