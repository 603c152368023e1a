package morph

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/internal/spell"
)

// An observation counts one form with one tag and lemma in a tagger's training text.
type observation struct {
	form, lemma string
	tag         value
	count       int64
}

// A lexicon gives a word its first tag, before any rule looks at its context,
// and its lemma once the tag is final.
type lexicon struct {
	exact, folded map[string]tagCounts
	endings       map[string]tagCounts // of rare words, by shape and last letters
	numTags       int
	lemmas        map[tagged]string      // by folded form
	rewrites      map[tagged]lemmaChange // by shape and last letters
}

type tagged struct {
	text string
	tag  value
}

type tagCounts []tagCount

type tagCount struct {
	tag   value
	count float64
}

func (c tagCounts) add(tag value, count float64) tagCounts {
	if i := slices.IndexFunc(c, func(t tagCount) bool { return t.tag == tag }); i >= 0 {
		c[i].count += count
		return c
	}
	return append(c, tagCount{tag, count})
}

func (c tagCounts) total() (n float64) {
	for _, t := range c {
		n += t.count
	}
	return n
}

const (
	maxEnding = 5  // letters
	rareCount = 10 // Unknown words behave like those seen at most this often.
)

// newLexicon counts the tags of words; learnLemmas does the rest.
func newLexicon(seen []observation, numTags int) *lexicon {
	l := &lexicon{exact: map[string]tagCounts{}, folded: map[string]tagCounts{}, endings: map[string]tagCounts{}, numTags: numTags}
	for _, o := range seen {
		key := cognate.FoldCase(o.form)
		l.exact[o.form] = l.exact[o.form].add(o.tag, float64(o.count))
		l.folded[key] = l.folded[key].add(o.tag, float64(o.count))
	}
	for _, o := range seen {
		if key := cognate.FoldCase(o.form); l.folded[key].total() <= rareCount {
			for _, ending := range endings(o.form, key) {
				l.endings[ending] = l.endings[ending].add(o.tag, 1)
			}
		}
	}
	return l
}

// endings returns "" and then the shape of a word with ever more of its last letters.
func endings(form, key string) []string {
	prefix := string(rune('a' + shape(form)))
	all := append(make([]string, 0, maxEnding+2), "")
	for n := range min(maxEnding, utf8.RuneCountInString(key)) + 1 {
		all = append(all, prefix+spell.LastLetters(key, n))
	}
	return all
}

// The shapes of words.
const (
	numeral value = iota + 1
	symbol
	allCapitals
	capitalized
	hyphenated
	small
)

func shape(form string) value {
	first, _ := utf8.DecodeRuneInString(form)
	switch {
	case unicode.IsDigit(first):
		return numeral
	case !unicode.IsLetter(first):
		return symbol
	case unicode.IsUpper(first) && len(form) > 1 && !strings.ContainsFunc(form, unicode.IsLower):
		return allCapitals
	case unicode.IsUpper(first):
		return capitalized
	case strings.Contains(form, "-"):
		return hyphenated
	}
	return small
}

// guess returns the likeliest tag of a word, its rival or none, and how well
// the word is known: 0 not at all, 1 from a few occurrences, or 2.
func (l *lexicon) guess(form, key string, first bool) (best, rival, known value) {
	// Each more specific count refines the estimate so far, and outweighs it as it grows.
	probs := make([]float64, l.numTags+1)
	refine := func(counts tagCounts, prior float64) {
		total := counts.total() + prior
		for tag := range probs {
			probs[tag] *= prior / total
		}
		for _, t := range counts {
			probs[t.tag] += t.count / total
		}
	}
	own := l.exact[form]
	if first || own == nil && shape(form) != capitalized {
		own = l.folded[key]
	}
	seen := own.total()
	if seen <= rareCount {
		for _, ending := range endings(form, key) {
			refine(l.endings[ending], 4)
		}
		refine(l.folded[key], 3)
	}
	refine(own, 0.5)
	for tag := value(1); int(tag) < len(probs); tag++ {
		if best == none || probs[tag] > probs[best] {
			best, rival = tag, best
		} else if rival == none || probs[tag] > probs[rival] {
			rival = tag
		}
	}
	if probs[rival] < 0.04 {
		rival = none
	}
	return best, rival, value(min(seen, 1) + min(max(seen-3, 0), 1))
}

// A lemmaChange turns a form into its lemma.
type lemmaChange struct {
	fold     bool
	cut, add string // at the end
}

func newLemmaChange(form, lemma string) lemmaChange {
	c := lemmaChange{fold: lemma == cognate.FoldCase(lemma)}
	if c.fold {
		form = cognate.FoldCase(form)
	}
	shared := 0
	for shared < min(len(form), len(lemma)) && form[shared] == lemma[shared] {
		shared++
	}
	for shared > 0 && shared < len(form) && !utf8.RuneStart(form[shared]) {
		shared--
	}
	c.cut, c.add = form[shared:], lemma[shared:]
	return c
}

func (l *lexicon) learnLemmas(seen []observation) {
	var lemmas votes[string]
	var rewrites votes[lemmaChange]
	for _, o := range seen {
		if o.lemma == "" {
			continue
		}
		key := cognate.FoldCase(o.form)
		lemmas.add(tagged{key, o.tag}, o.lemma, o.count)
		change := newLemmaChange(o.form, o.lemma)
		for _, ending := range endings(o.form, key)[1:] {
			if len(ending)-1 >= len(change.cut) {
				rewrites.add(tagged{ending, o.tag}, change, 1)
			}
		}
	}
	l.lemmas, l.rewrites = lemmas.winners, rewrites.winners
}

// votes keeps the choice that has most votes, and the earlier on a tie.
type votes[T comparable] struct {
	counts  map[ballot[T]]int64
	winners map[tagged]T
}

type ballot[T comparable] struct {
	tagged
	choice T
}

func (v *votes[T]) add(on tagged, choice T, n int64) {
	if v.counts == nil {
		v.counts, v.winners = map[ballot[T]]int64{}, map[tagged]T{}
	}
	v.counts[ballot[T]{on, choice}] += n
	if winner, ok := v.winners[on]; !ok || v.counts[ballot[T]{on, choice}] > v.counts[ballot[T]{on, winner}] {
		v.winners[on] = choice
	}
}

// lemma returns the lemma seen with a form and tag, or else changes the form as
// the words with its tag and longest ending change.
func (l *lexicon) lemma(form, key string, tag value) string {
	if lemma, ok := l.lemmas[tagged{key, tag}]; ok {
		return lemma
	}
	for _, ending := range slices.Backward(endings(form, key)) {
		change, ok := l.rewrites[tagged{ending, tag}]
		base := form
		if change.fold {
			base = key
		}
		if stem, fits := strings.CutSuffix(base, change.cut); ok && fits {
			return cmp.Or(stem+change.add, form)
		}
	}
	return form
}
