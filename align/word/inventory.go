package word

import (
	"context"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrase"
	"github.com/bitext/bitext/internal/phrasekey"
)

// Resources is what [Linkoping] and [Uppsala] may be told of one language. Words
// match in any letter case. Parts of speech come from the analyses in the
// corpus, such as package segment/morph adds.
type Resources struct {
	// Phrases are always linked as a whole. Of two that overlap the earlier wins,
	// and then the longer.
	Phrases []string
	// FunctionWords gives the category, such as "article", of each function word.
	// The two languages must name their categories alike. Punctuation is a
	// category of its own.
	FunctionWords map[string]string
	// FunctionTags gives the category of all words with a part of speech.
	FunctionTags map[string]string
	// Classes gives the class of each part of speech, where the two languages have
	// different tags. A tag that is not listed is its own class. Only Uppsala uses it.
	Classes map[string]string
	// Suffixes lists sets of endings that the forms of one word take, such as
	// {"", "s", "ed", "ing"}. Only Linkoping uses it.
	Suffixes [][]string
}

// An inventory numbers the words and phrases of one side as items. A word is
// the item with its WordID; phrases follow, as the nodes of a trie.
type inventory struct {
	side     *corpus.Side
	roles    []role
	opens    []bool // by item: whether a longer one starts with it
	edges    []edge // by item, less the number of words
	children map[edge]int32
	category []string // by word: "" for a content word
}

// An edge is an item followed by a word.
type edge struct {
	item int32
	word corpus.WordID
}

type role uint8

const (
	prefix   role = iota // only the start of a longer phrase
	optional             // competes with the words that it is made of
	fixed                // replaces them
)

const punctuation = "\x00"

func newInventory(side *corpus.Side) *inventory {
	n := side.NumWords()
	return &inventory{side: side, roles: slices.Repeat([]role{optional}, n), opens: make([]bool, n), children: map[edge]int32{}}
}

func (v *inventory) len() int { return len(v.roles) }

func (v *inventory) isWord(item int32) bool { return int(item) < v.side.NumWords() }

// add returns the item of a sequence of words, and gives it at least a role.
func (v *inventory) add(words []corpus.WordID, r role) int32 {
	item := int32(words[0])
	for _, w := range words[1:] {
		e := edge{item, w}
		next, ok := v.children[e]
		if !ok {
			next, v.opens[item] = int32(v.len()), true
			v.children[e], v.edges = next, append(v.edges, e)
			v.roles, v.opens = append(v.roles, prefix), append(v.opens, false)
		}
		item = next
	}
	if len(words) > 1 {
		v.roles[item] = max(v.roles[item], r)
	}
	return item
}

func (v *inventory) words(item int32) []corpus.WordID {
	if v.isWord(item) {
		return []corpus.WordID{corpus.WordID(item)}
	}
	e := v.edges[int(item)-v.side.NumWords()]
	return append(v.words(e.item), e.word)
}

// text returns the usual spellings of an item's words, joined by spaces.
func (v *inventory) text(item int32) string {
	var parts []string
	for _, w := range v.words(item) {
		parts = append(parts, v.side.Spelling(w))
	}
	return strings.Join(parts, " ")
}

// pieces appends the words and phrases of a sentence, in order of their start.
func (v *inventory) pieces(out []piece, words []corpus.WordID) []piece {
	for start := 0; start < len(words); start++ {
		first, item, ok := len(out), int32(words[start]), true
		var whole piece
		for end := start + 1; ok; end++ {
			switch p := (piece{item, int16(start), int16(end)}); v.roles[item] {
			case optional:
				out = append(out, p)
			case fixed:
				whole = p
			}
			if ok = end < len(words) && v.opens[item]; ok {
				item, ok = v.children[edge{item, words[end]}]
			}
		}
		if whole.len() > 0 {
			// A phrase that started earlier must not take a part of this one.
			out = slices.DeleteFunc(out[:first], func(p piece) bool { return p.end > whole.start })
			out, start = append(out, whole), int(whole.end)-1
		}
	}
	return out
}

// categoryOf returns the category of a function word, and "" for any other item.
func (v *inventory) categoryOf(item int32) string {
	if v.isWord(item) {
		return v.category[item]
	}
	return ""
}

// prepare takes in a side's resources, and the phrases that occur at least
// minCount times, if that is positive.
func (v *inventory) prepare(ctx context.Context, r Resources, minCount int) error {
	v.categorize(r)
	for _, text := range r.Phrases {
		for _, words := range phrasekey.Spell(v.side, text) {
			v.add(words, fixed)
		}
	}
	if minCount <= 0 {
		return nil
	}
	return v.addRecurrent(ctx, max(minCount, 2))
}

// categorize finds the function words. A word goes by the tags of most of its tokens.
func (v *inventory) categorize(r Resources) {
	v.category = make([]string, v.side.NumWords())
	if len(r.FunctionTags) > 0 {
		for w, tag := range usualTags(v.side) {
			v.category[w] = r.FunctionTags[tag]
		}
	}
	for text, category := range r.FunctionWords {
		// Of two spellings of a word, the order of the map must not choose.
		if w, ok := v.side.ID(text); ok && (text == v.side.Word(w) || r.FunctionWords[v.side.Word(w)] == "") {
			v.category[w] = category
		}
	}
	for w := range v.category {
		if !phrasekey.IsLexical(v.side.Word(corpus.WordID(w))) {
			v.category[w] = punctuation
		}
	}
}

// usualTags returns the commonest part of speech of each word, or nil if the
// side has no analyses.
func usualTags(side *corpus.Side) []string {
	if !side.Analyzed() {
		return nil
	}
	type tagged struct {
		word corpus.WordID
		tag  string
	}
	counts := map[tagged]int{}
	tags, most := make([]string, side.NumWords()), make([]int, side.NumWords())
	for pair := range side.Len() {
		for i, t := range side.Tokens(pair) {
			for _, a := range t.Analyses {
				k := tagged{side.Words(pair)[i], a.POS}
				if counts[k]++; counts[k] > most[k.word] {
					tags[k.word], most[k.word] = k.tag, counts[k]
				}
			}
		}
	}
	return tags
}

// maxPhrase is the most words of a phrase that is found by recurrence.
const maxPhrase = 4

// addRecurrent adds the recurrent phrases that hold no punctuation, and neither
// start nor end with a function word or one of the commonest words.
func (v *inventory) addRecurrent(ctx context.Context, minCount int) error {
	index, err := phrase.New(ctx, v.side)
	if err != nil {
		return err
	}
	edge := func(w corpus.WordID) bool { return v.category[w] == "" && v.side.Count(w) <= commonCount(v.side, 300) }
	for first := range corpus.WordID(v.side.NumWords()) {
		if !edge(first) || ctx.Err() != nil {
			continue
		}
		index.Walk(first, minCount, func(words []corpus.WordID, _ []phrase.Pos) bool {
			last := words[len(words)-1]
			if edge(last) {
				v.add(words, optional)
			}
			return len(words) < maxPhrase && v.category[last] != punctuation
		})
	}
	return ctx.Err()
}

// commonCount returns the count of a word that makes one in so many tokens of a
// side, or 50 in a text that is too short to tell.
func commonCount(side *corpus.Side, oneIn int) int { return max(side.NumTokens()/oneIn, 50) }
