package morph

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
)

// A Tagger gives each word one part of speech and lemma, chosen in context.
// [Brill.Train] makes one. It never changes, and is safe for concurrent use. The
// zero value knows no tags and leaves tokens alone.
type Tagger struct {
	tags    []string // tag n is tags[n-1]
	strings []string // likewise, for the words and endings in rules
	seen    []observation
	rules   []rule

	lexicon  *lexicon
	numbers  map[string]value
	general  []uint64  // a bit for each rule that names no string
	byString [][]int32 // the other rules, under one string that each needs
	words    *memo[*taggerWord]
}

// A taggerWord is what a Tagger knows of a form out of context.
type taggerWord struct {
	form, key     string
	first, inside position // at the start of a sentence, and elsewhere
	readings      atomic.Pointer[reading]
}

// A reading is the analysis of a form under one tag, in a list of those met so far.
type reading struct {
	tag      value
	analysis [1]corpus.Analysis
	next     *reading
}

// prepare derives the rest of t from what is saved.
func (t *Tagger) prepare() {
	t.lexicon, t.numbers, t.words = newLexicon(t.seen, len(t.tags)), numbered(t.strings), &memo[*taggerWord]{}
	t.lexicon.learnLemmas(t.seen)
	t.general, t.byString = make([]uint64, (len(t.rules)+63)/64), make([][]int32, len(t.strings)+1)
	for n, r := range t.rules {
		k := slices.IndexFunc(r.template().slots, func(s slot) bool { return s.feature.isString() })
		if k < 0 {
			t.general[n/64] |= 1 << (n % 64)
		} else {
			t.byString[r.value(k)] = append(t.byString[r.value(k)], int32(n))
		}
	}
}

func (t *Tagger) newWord(form string) *taggerWord {
	key := cognate.FoldCase(form)
	return &taggerWord{
		form: form, key: key,
		first:  describe(t.lexicon, t.numbers, form, key, true),
		inside: describe(t.lexicon, t.numbers, form, key, false),
	}
}

// Analyze implements [Analyzer]. It works best on text that is cut into tokens
// as the training text was.
func (t *Tagger) Analyze(tokens []corpus.Token) {
	if len(t.tags) == 0 {
		return
	}
	words, text := make([]*taggerWord, len(tokens)), make([]position, len(tokens)+2*reach)
	for i, token := range tokens {
		words[i] = t.words.get(token.Form, t.newWord)
		if text[reach+i] = words[i].inside; i == 0 {
			text[reach] = words[i].first
		}
	}
	for start := 0; start < len(tokens); start += window {
		t.retag(text[start:min(len(text), start+window+2*reach)])
	}
	for i, w := range words {
		tokens[i].Analyses = t.analysis(w, text[reach+i][tagOf])
	}
}

// window is the number of words that retag takes: one bit each in a mask. A
// longer sentence is tagged in parts, each of which sees its neighbours.
const window = 64

// retag applies the rules in order to the words of text inside its margins.
func (t *Tagger) retag(text []position) {
	wanted := slices.Clone(t.general)
	for _, p := range text {
		for _, f := range [...]feature{wordOf, last2Of, last3Of} {
			for _, n := range t.byString[p[f]] {
				wanted[n/64] |= 1 << (n % 64)
			}
		}
	}
	tagged := make([]uint64, len(t.tags)+1) // for each tag, the words that have it
	for i, p := range text[reach : len(text)-reach] {
		tagged[p[tagOf]] |= 1 << i
	}
	for block, mask := range wanted {
		for ; mask != 0; mask &= mask - 1 {
			r := t.rules[64*block+bits.TrailingZeros64(mask)]
			var changed uint64
			for words := tagged[r.from()]; words != 0; words &= words - 1 {
				if r.holds(text, reach+bits.TrailingZeros64(words)) {
					changed |= words & -words
				}
			}
			tagged[r.from()] &^= changed
			tagged[r.to] |= changed
			for ; changed != 0; changed &= changed - 1 {
				text[reach+bits.TrailingZeros64(changed)][tagOf] = r.to
			}
		}
	}
}

func (t *Tagger) analysis(w *taggerWord, tag value) []corpus.Analysis {
	head := w.readings.Load()
	for r := head; r != nil; r = r.next {
		if r.tag == tag {
			return r.analysis[:]
		}
	}
	r := &reading{tag: tag, next: head}
	r.analysis[0] = corpus.Analysis{Lemma: t.lexicon.lemma(w.form, w.key, tag), POS: t.tags[tag-1]}
	w.readings.Store(r) // A reading that a race loses is only made again.
	return r.analysis[:]
}
