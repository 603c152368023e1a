package morph

import (
	"slices"
	"unicode/utf8"

	"github.com/bitext/bitext/internal/spell"
)

// A value is a tag, a shape or the number of a string.
type value uint16

// none is the value beyond the ends of a sentence, and of strings too rare to number.
const none value = 0

// A feature is something that a rule can ask about a word.
type feature uint8

const (
	tagOf   feature = iota // the current tag
	wordOf                 // the folded form
	rivalOf                // the second likeliest tag
	shapeOf                // its shape, and how well it is known
	last2Of                // its last two letters
	last3Of
	numFeatures
)

// A position holds the features of one word.
type position [numFeatures]value

// reach is the farthest that a rule looks, and the padding around each sentence.
const reach = 3

// A slot asks for a feature of the word at an offset.
type slot struct {
	feature feature
	offset  int8
}

// A template is a kind of condition: all its slots hold given values or, with
// any set, one of them holds the given value.
type template struct {
	slots []slot
	any   bool
}

// templates holds Brill's (1995) contextual and lexicalised templates, and a few
// on the word's own ending, shape and rival tag, simple ones first. Saved taggers
// refer to them by number, so add only at the end, up to 64.
var templates = [...]template{
	{slots: []slot{{tagOf, -1}}},
	{slots: []slot{{tagOf, 1}}},
	{slots: []slot{{tagOf, -1}, {tagOf, -2}}, any: true},
	{slots: []slot{{tagOf, 1}, {tagOf, 2}}, any: true},
	{slots: []slot{{wordOf, 0}}},
	{slots: []slot{{wordOf, -1}}},
	{slots: []slot{{wordOf, 1}}},
	{slots: []slot{{rivalOf, 0}, {tagOf, -1}}},
	{slots: []slot{{rivalOf, 0}, {tagOf, 1}}},
	{slots: []slot{{shapeOf, 0}, {tagOf, -1}}},
	{slots: []slot{{shapeOf, 0}, {tagOf, 1}}},
	{slots: []slot{{wordOf, 0}, {tagOf, -1}}},
	{slots: []slot{{wordOf, 0}, {tagOf, 1}}},
	{slots: []slot{{rivalOf, 0}, {wordOf, -1}}},
	{slots: []slot{{rivalOf, 0}, {wordOf, 1}}},
	{slots: []slot{{shapeOf, 0}, {wordOf, -1}}},
	{slots: []slot{{shapeOf, 0}, {wordOf, 1}}},
	{slots: []slot{{tagOf, -1}, {tagOf, 1}}},
	{slots: []slot{{tagOf, -1}, {tagOf, -2}}},
	{slots: []slot{{tagOf, 1}, {tagOf, 2}}},
	{slots: []slot{{rivalOf, 0}, {tagOf, -1}, {tagOf, 1}}},
	{slots: []slot{{shapeOf, 0}, {tagOf, -1}, {tagOf, 1}}},
	{slots: []slot{{last2Of, 0}, {tagOf, -1}}},
	{slots: []slot{{last2Of, 0}, {tagOf, 1}}},
	{slots: []slot{{last3Of, 0}, {tagOf, -1}}},
	{slots: []slot{{last3Of, 0}, {tagOf, 1}}},
	{slots: []slot{{tagOf, -1}, {tagOf, -2}, {tagOf, -3}}, any: true},
	{slots: []slot{{tagOf, 1}, {tagOf, 2}, {tagOf, 3}}, any: true},
	{slots: []slot{{wordOf, -1}, {wordOf, -2}}, any: true},
	{slots: []slot{{wordOf, 1}, {wordOf, 2}}, any: true},
	{slots: []slot{{tagOf, -2}}},
	{slots: []slot{{tagOf, 2}}},
	{slots: []slot{{wordOf, 0}, {wordOf, -1}}},
	{slots: []slot{{wordOf, 0}, {wordOf, 1}}},
	{slots: []slot{{wordOf, 0}, {tagOf, 1}, {tagOf, 2}}},
	{slots: []slot{{wordOf, 0}, {tagOf, -1}, {tagOf, 1}}},
}

// maxTags is the most tags that a condition has room for.
const maxTags = 1<<10 - 1

// A condition is a template, the tag that a word must have, and up to three
// values, in 6, 10 and three times 16 bits.
type condition uint64

func newCondition(template int, from value) condition {
	return condition(template)<<58 | condition(from)<<48
}

func (c condition) with(slot int, v value) condition { return c | condition(v)<<(16*slot) }
func (c condition) template() *template              { return &templates[c>>58] }
func (c condition) from() value                      { return value(c>>48) & maxTags }
func (c condition) value(slot int) value             { return value(c >> (16 * slot)) }

// holds reports whether the context of word i fits, whatever its own tag.
func (c condition) holds(text []position, i int) bool {
	t := c.template()
	for k, s := range t.slots {
		v := text[i+int(s.offset)][s.feature]
		if t.any && v == c.value(0) {
			return true
		}
		if !t.any && v != c.value(k) {
			return false
		}
	}
	return !t.any
}

// appendConditions appends every condition that word i meets. It leaves out
// those on strings too rare to have a number.
func appendConditions(all []condition, text []position, i int) []condition {
	for n := range templates {
		t := &templates[n]
		c, start, usable := newCondition(n, text[i][tagOf]), len(all), !t.any
		for k, s := range t.slots {
			v := text[i+int(s.offset)][s.feature]
			switch {
			case v == none && s.feature.isString():
				usable = false
			case !t.any:
				c = c.with(k, v)
			case !slices.Contains(all[start:], c.with(0, v)):
				all = append(all, c.with(0, v))
			}
		}
		if usable {
			all = append(all, c)
		}
	}
	return all
}

func (f feature) isString() bool { return f == wordOf || f == last2Of || f == last3Of }

// A rule changes the tag of the words that meet its condition.
type rule struct {
	condition
	to value
}

// matches appends the words that r changes. All are found before any changes.
func (r rule) matches(found []int, text []position) []int {
	from := r.from()
	for i := reach; i < len(text)-reach; i++ {
		if text[i][tagOf] == from && r.holds(text, i) {
			found = append(found, i)
		}
	}
	return found
}

// stringsOf returns the strings behind a word's features wordOf, last2Of and
// last3Of. A short word has no endings.
func stringsOf(key string) [3]string {
	if utf8.RuneCountInString(key) <= 3 {
		return [3]string{key}
	}
	return [3]string{key, spell.LastLetters(key, 2), spell.LastLetters(key, 3)}
}

// describe returns the features of a word before any rule applies.
func describe(l *lexicon, numbers map[string]value, form, key string, first bool) position {
	best, rival, known := l.guess(form, key, first)
	s := stringsOf(key)
	return position{
		tagOf: best, rivalOf: rival, shapeOf: shape(form) + 8*known,
		wordOf: numbers[s[0]], last2Of: numbers[s[1]], last3Of: numbers[s[2]],
	}
}
