package template

import (
	"slices"
	"strings"
	"unicode"

	"github.com/bitext/bitext/internal/spell"
)

// A chart finds the cheapest way to cover a sentence, by parsing it from the
// bottom up with the templates as a grammar.
type chart struct {
	*Translator
	sentence
	calendar calendar

	covers [][]*cover // by their start, in order of their end; the best of each end and kind
}

// A cover is a translation of the pieces from start up to end.
type cover struct {
	start, end int
	class      string
	cost       float64
	rule       *rule  // or, if nil,
	text       string // the translation itself
	fills      *fill
}

// A fill is a list of what fills the slots of a template, from the last back.
type fill struct {
	*cover
	before *fill
}

// A prefix is the start of some templates, matched.
type prefix struct {
	node  int32
	cost  float64
	fills *fill
}

// parse returns the best cover of the whole sentence, or nil.
func (c *chart) parse() (best *cover) {
	n := len(c.keys)
	c.covers = make([][]*cover, n+1)
	prefixes := make([][]prefix, n+1) // from the current start, by their end
	values := make([][]*cover, n+1)
	for i := n - 1; i >= 0; i-- {
		clear(values)
		c.findValues(i, func(v cover) { values[v.end] = append(values[v.end], &v) })
		prefixes[i] = append(prefixes[i][:0], prefix{})
		for j := i; j <= n; j++ {
			if j > i {
				c.complete(i, j, prefixes, values[j])
			}
			for _, p := range prefixes[j] {
				c.extend(p, j, prefixes)
			}
			prefixes[j] = prefixes[j][:0]
		}
	}
	for _, v := range c.covers[0] {
		// A name alone is no evidence that the sentence needs no translating.
		if v.end == n && (v.rule != nil || v.class != Name) && (best == nil || v.cost < best.cost) {
			best = v
		}
	}
	return best
}

// complete records the best covers from i up to j, and starts the templates that
// begin with a slot for them.
func (c *chart) complete(i, j int, prefixes [][]prefix, candidates []*cover) {
	for _, p := range prefixes[j] {
		for _, k := range c.nodes[p.node].rules {
			r := &c.rules[k]
			candidates = append(candidates, &cover{start: i, end: j, class: r.Class, cost: p.cost + ruleCost + r.cost, rule: r, fills: p.fills})
		}
	}
	first := len(c.covers[i])
	for _, v := range candidates {
		if k := slices.IndexFunc(c.covers[i][first:], func(w *cover) bool { return w.class == v.class && c.fits(w) == c.fits(v) }); k < 0 {
			c.covers[i] = append(c.covers[i], v)
		} else if v.cost < c.covers[i][first+k].cost {
			c.covers[i][first+k] = v
		}
	}
	c.fillSlots(prefix{}, c.covers[i][first:], prefixes)
}

// extend continues a prefix that ends at j by the next piece, and by each cover.
func (c *chart) extend(p prefix, j int, prefixes [][]prefix) {
	if j == len(c.keys) {
		return
	}
	if next, ok := c.words[wordEdge{p.node, c.keys[j]}]; ok {
		prefixes[j+1] = append(prefixes[j+1], prefix{next, p.cost, p.fills})
	}
	c.fillSlots(p, c.covers[j], prefixes)
}

func (c *chart) fillSlots(p prefix, covers []*cover, prefixes [][]prefix) {
	for _, edge := range c.nodes[p.node].slots {
		for _, v := range covers {
			if edge.class != "" && edge.class != v.class || !c.fits(v) {
				continue
			}
			if p.cost+v.cost > c.maxCost {
				continue
			}
			longer := prefixes[v.end]
			if k := slices.IndexFunc(longer, func(q prefix) bool { return q.node == edge.to }); k < 0 {
				prefixes[v.end] = append(longer, prefix{edge.to, p.cost + v.cost, &fill{v, p.fills}})
			} else if p.cost+v.cost < longer[k].cost {
				longer[k] = prefix{edge.to, p.cost + v.cost, &fill{v, p.fills}}
			}
		}
	}
}

// fits reports whether a cover may fill a slot.
func (c *chart) fits(v *cover) bool { return v.fills == nil || v.class != "" || c.nested }

// findValues finds the entries, dates, numbers and names that start at piece i.
func (c *chart) findValues(i int, found func(cover)) {
	n := len(c.keys)
	for _, class := range c.classes {
		for j := i + 1; j <= min(n, i+class.MaxWords()); j++ {
			if entries := class.Lookup(c.phrase(i, j)); len(entries) > 0 {
				found(cover{start: i, end: j, class: class.name, cost: entryCost, text: entries[0].Tgt})
			}
		}
	}
	if d, j := c.calendar.longest(&c.sentence, i, n); j > i {
		if text := c.dates.write(d, c.monthName(i, j)); text != "" {
			found(cover{start: i, end: j, class: Date, cost: entryCost, text: text})
		}
	}
	for j := i + 1; j <= min(n, i+maxNumberPieces); j++ {
		if _, ok := c.number(i, j, c.srcLang); ok {
			v := cover{start: i, end: j, class: Number, cost: valueCost, text: renumber(c.of(i, j), c.srcLang, c.tgtLang, c.mark)}
			if v.text != c.of(i, j) && c.codes > 0 {
				v.cost += nameCost // Where a name fits too, it is more likely a section or version.
			}
			found(v)
		}
	}
	for j := c.nameEnd(i, c.ordinary); j > i; j-- {
		if pronoun := i == 0 && mayBePronoun(strings.ToLower(c.of(i, j)), c.srcLang); !pronoun && !c.joins(j-1) && c.wholeNumber(i, j) && (j > i+1 || !startsDigit(c.keys[i])) {
			found(cover{start: i, end: j, class: Name, cost: nameCost, text: c.of(i, j)})
		}
	}
}

// ordinary reports whether a word is known to be translated, and so is no name.
func (c *chart) ordinary(key string) bool {
	if n := c.translated[key]; n != 0 || c.lexicon == nil {
		return n > 0
	}
	entries := c.lexicon.Lookup(key)
	return len(entries) > 0 && !strings.EqualFold(entries[0].Tgt, key)
}

// monthName returns the lexicon's translation of the month in a date, or "".
func (c *chart) monthName(i, j int) string {
	for _, key := range c.keys[i:j] {
		if month := c.calendar.monthOf(key); month > 0 && c.lexicon != nil {
			// "May" and "March" have other translations too.
			other := calendar{lang: c.tgtLang}
			for _, entry := range c.lexicon.Lookup(key) {
				if other.monthOf(entry.Tgt) == month {
					return entry.Tgt
				}
			}
		}
	}
	return ""
}

// write returns the text of a cover, and appends what it used.
func (c *chart) write(v *cover, used *[]Template) string {
	if v.rule == nil {
		*used = append(*used, lexical(c.of(v.start, v.end), v.text, v.class))
		return v.text
	}
	*used = append(*used, v.rule.Template)
	if v.fills == nil && v.rule.Src == v.rule.Tgt {
		return c.of(v.start, v.end) // in its own letter case
	}
	var fills []*cover
	for f := v.fills; f != nil; f = f.before {
		fills = append(fills, f.cover)
	}
	var texts []string
	for _, f := range slices.Backward(fills) {
		texts = append(texts, c.write(f, used))
	}
	var b strings.Builder
	for i, p := range v.rule.tgt {
		switch {
		case p.slot > 0:
			b.WriteString(texts[p.slot-1])
		case i == 0 && len(fills) > 0 && spell.StartsUpper(v.rule.Src) && startsLower(c.of(v.start, v.end)):
			b.WriteString(recased(unicode.ToLower, p.text)) // a sentence's template inside a sentence
		default:
			b.WriteString(p.text)
		}
	}
	return b.String()
}
