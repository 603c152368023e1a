package template

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/spell"
)

// A Generalizer is the [Learner] of generalised examples (Langé, Gaussier and
// Daille 1997; Brown 1999). It needs no word links, and learns from a single pair.
//
// Where both sides of a pair hold the same date, class member, term, name or
// number, in that order of preference, it puts a slot of that class. A name is
// capitalised words or a code that the translation leaves as it is. A pair with
// no slot, or with no word left, gives nothing.
type Generalizer struct {
	// SrcLang and TgtLang, if known, tell how dates and numbers are written.
	SrcLang, TgtLang language.Tag
	// Terms, if not nil, is the glossary whose entries become slots of class [Term].
	Terms extract.Lexicon
	// Classes are the caller's own, such as "city" or "sport", each with its
	// members and their translations. They let one source have a translation for
	// each class (Kaji, Kida and Morimoto 1992). A class's name is one word, in
	// any letter case.
	Classes map[string]extract.Lexicon
	// MinCount is the least Count of a result. The default is 1.
	MinCount int
	// Progress, if not nil, is told how many distinct pairs are done.
	Progress func(done, total int)
}

// A class is a named lexicon.
type class struct {
	name string
	extract.Lexicon
}

// sortClasses returns classes in the order of their names.
func sortClasses(classes map[string]extract.Lexicon) ([]class, error) {
	var all []class
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		if !isClass(name) {
			return nil, fmt.Errorf("template: class %q is not one word", name)
		}
		if classes[name] != nil {
			all = append(all, class{strings.ToLower(name), classes[name]})
		}
	}
	return all, nil
}

// Learn implements [Learner].
func (g Generalizer) Learn(ctx context.Context, b *corpus.Bitext, _ [][]corpus.Link) ([]Template, error) {
	classes, err := sortClasses(g.Classes)
	if err != nil {
		return nil, err
	}
	if g.Terms != nil {
		classes = append(classes, class{Term, g.Terms})
	}
	e, err := newExampleSet(ctx, b, nil)
	if err != nil {
		return nil, err
	}
	workers := make([]generalization, par.Workers())
	for i := range workers {
		workers[i] = generalization{exampleSet: e, classes: classes, calendars: [2]calendar{{lang: g.SrcLang}, {lang: g.TgtLang}}}
	}
	return e.gather(ctx, len(e.pairs), g.MinCount, counter(g.Progress, len(e.pairs)), func(worker, i int, found []sighting) []sighting {
		return workers[worker].appendTemplates(found, e.pairs[i])
	})
}

// A generalization is the work on one pair at a time.
type generalization struct {
	*exampleSet
	classes   []class
	calendars [2]calendar

	sentences [2]sentence
	taken     [2][]bool // the pieces that are in a hole
	holes     []hole
	entry     sentence // of a lexicon
}

func (g *generalization) appendTemplates(found []sighting, pair int32) []sighting {
	texts := g.texts(pair)
	for s, text := range texts {
		if g.sentences[s].read(text, MaxTokens); len(g.sentences[s].keys) > MaxTokens {
			return found
		}
		g.taken[s] = append(g.taken[s][:0], make([]bool, len(g.sentences[s].keys))...)
	}
	g.holes = g.holes[:0]
	digits := hasDigit(texts[source]) && hasDigit(texts[target])
	if digits {
		g.findEqual(Date, func(s, i, limit int) (any, int) { return g.calendars[s].longest(&g.sentences[s], i, limit) })
	}
	for _, c := range g.classes {
		g.findMembers(c)
	}
	g.findNames()
	if digits {
		g.findEqual(Number, g.longestNumber)
	}
	if len(g.holes) == 0 || len(g.holes) > maxSlotNumber || !g.wordLeft(source) || !g.wordLeft(target) || g.digitLost() {
		return found
	}
	found = append(found, sighting{cutOut(texts, g.holes), pair})
	for _, h := range g.holes {
		// Numbers need no rules, except to show the decimal mark.
		if t := g.lexicalPair(texts, h); h.class != Number || t.Src != t.Tgt && strings.ContainsAny(t.Tgt, ".,") {
			found = append(found, sighting{t, pair})
		}
	}
	return found
}

func (g *generalization) wordLeft(s int) bool {
	for k, key := range g.sentences[s].keys {
		if !g.taken[s][k] && strings.ContainsFunc(key, unicode.IsLetter) {
			return true
		}
	}
	return false
}

// digitLost reports whether the target keeps a number that is in a slot of the
// source, and so would not change with it.
func (g *generalization) digitLost() bool {
	for k, key := range g.sentences[target].keys {
		if !g.taken[target][k] && startsDigit(key) {
			if i := slices.Index(g.sentences[source].keys, key); i >= 0 && g.find(source, func(i int) bool { return g.sentences[source].keys[i] == key }, 1) < 0 {
				return true
			}
		}
	}
	return false
}

// take makes a hole of n pieces of the source from i on, and m of the target from j on.
func (g *generalization) take(class string, i, n, j, m int) {
	h := hole{class: class}
	for s, r := range [2][2]int{{i, i + n}, {j, j + m}} {
		h.at[s] = g.sentences[s].span(r[0], r[1])
		for k := r[0]; k < r[1]; k++ {
			g.taken[s][k] = true
		}
	}
	g.holes = append(g.holes, h)
}

// limit returns the first piece from i on that is taken, or the end.
func (g *generalization) limit(s, i int) int {
	if k := slices.Index(g.taken[s][i:], true); k >= 0 {
		return i + k
	}
	return len(g.taken[s])
}

// find returns the first start of n free pieces of a side that fits, or -1.
func (g *generalization) find(s int, fits func(start int) bool, n int) int {
	for k := 0; k+n <= len(g.taken[s]); k++ {
		if fits(k) && !slices.Contains(g.taken[s][k:k+n], true) {
			return k
		}
	}
	return -1
}

// findEqual takes the things that have the same value on both sides, in order.
// longest returns the value and the end of one that starts at piece i, or i.
func (g *generalization) findEqual(class string, longest func(s, i, limit int) (value any, end int)) {
	type thing struct {
		value    any
		start, n int
	}
	var things [2][]thing
	for s := range things {
		for i := 0; i < len(g.taken[s]); i++ {
			if g.taken[s][i] {
				continue
			}
			if value, end := longest(s, i, g.limit(s, i)); end > i {
				things[s], i = append(things[s], thing{value, i, end - i}), end-1
			}
		}
	}
	for _, src := range things[source] {
		if k := slices.IndexFunc(things[target], func(t thing) bool { return t.value == src.value }); k >= 0 {
			g.take(class, src.start, src.n, things[target][k].start, things[target][k].n)
			things[target] = slices.Delete(things[target], k, k+1)
		}
	}
}

func (g *generalization) longestNumber(s, i, limit int) (value any, end int) {
	for end = min(limit, i+maxNumberPieces); end > i && startsDigit(g.sentences[s].keys[i]); end-- {
		if value, ok := g.sentences[s].number(i, end, g.calendars[s].lang); ok {
			return value, end
		}
	}
	return nil, i
}

// findMembers takes the longest entries of a class whose translation is in the target.
func (g *generalization) findMembers(c class) {
	src, tgt := &g.sentences[source], &g.sentences[target]
	for i := range src.keys {
		for j := min(g.limit(source, i), i+c.MaxWords()); j > i && !g.taken[source][i]; j-- {
			if src.joins(i-1) && src.keys[i-1] != "'" || src.joins(j) && src.keys[j] != "'" {
				continue // part of a hyphenated word
			}
			for _, entry := range c.Lookup(src.phrase(i, j)) {
				g.entry.read(entry.Tgt, MaxTokens)
				n := len(g.entry.keys)
				if k := g.find(target, func(k int) bool { return slices.Equal(tgt.keys[k:k+n], g.entry.keys) }, n); k >= 0 && n > 0 {
					g.take(c.name, i, j-i, k, n)
					break
				}
			}
		}
	}
}

// findNames takes the longest names that stand unchanged in the target.
func (g *generalization) findNames() {
	src, tgt := &g.sentences[source], &g.sentences[target]
	for i := range src.keys {
		if g.taken[source][i] || src.joins(i-1) && src.keys[i-1] != "'" {
			continue
		}
		for j := min(g.limit(source, i), src.nameEnd(i, g.ordinary)); j > i; j-- {
			name, n := src.of(i, j), j-i
			if utf8.RuneCountInString(name) < 2 || src.joins(j-1) || src.joins(j) && src.keys[j] != "'" || g.isAmount(i, j) {
				continue
			}
			if k := g.find(target, func(k int) bool {
				return tgt.keys[k] == src.keys[i] && tgt.of(k, k+n) == name && tgt.wholeNumber(k, k+n)
			}, n); k >= 0 {
				g.take(Name, i, n, k, n)
				break
			}
		}
	}
}

// isAmount reports whether source pieces that are copied are still a number. In
// languages that write numbers differently, they are a code such as a version.
func (g *generalization) isAmount(i, j int) bool {
	src, tgt := g.calendars[source].lang, g.calendars[target].lang
	_, ok := g.sentences[source].number(i, j, src)
	return ok && spell.DecimalMark(src) == spell.DecimalMark(tgt) && src != language.Und
}

// ordinary reports whether the source mostly writes a word in small letters.
func (g *generalization) ordinary(key string) bool {
	w, ok := g.sides[source].ID(key)
	return ok && !strings.ContainsFunc(g.sides[source].Spelling(w), unicode.IsUpper)
}
