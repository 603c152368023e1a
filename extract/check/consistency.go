package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
)

// A Discrepancy is one text with several counterparts on the other side.
type Discrepancy struct {
	Text     string
	Variants []Variant // the commonest first
}

// A Variant is one of the counterparts of a text.
type Variant struct {
	Text  string
	Pairs []int // that have it, by the order in which they were added, from 1
}

// Consistency finds the sources that are translated in several ways, and the
// targets that translate several sources. Texts that differ only in letter case,
// white space or Unicode composition count as one, spelled as first seen. It
// keeps each distinct text in memory. The zero value is ready to use.
type Consistency struct {
	src, tgt textSet
	pairs    [][2]int // the texts of each pair; -1 if a side is empty
}

// A textSet numbers distinct texts.
type textSet struct {
	ids   map[[16]byte]int
	texts []string
}

func (s *textSet) id(text string) int {
	key := digest(cognate.FoldCase(corpus.Collapse(text)), "")
	id, ok := s.ids[key]
	if !ok {
		if s.ids == nil {
			s.ids = map[[16]byte]int{}
		}
		id = len(s.texts)
		s.ids[key], s.texts = id, append(s.texts, strings.Clone(text))
	}
	return id
}

// Add takes in the next pair. One with an empty side only takes up its number.
func (c *Consistency) Add(p corpus.Pair) {
	ids := [2]int{-1, -1}
	if (Empty{}).Check(p) == nil {
		ids = [2]int{c.src.id(p.Src), c.tgt.id(p.Tgt)}
	}
	c.pairs = append(c.pairs, ids)
}

// Sources returns the sources that have several translations, the commonest first.
func (c *Consistency) Sources() []Discrepancy { return c.discrepancies(0, c.src.texts, c.tgt.texts) }

// Targets returns the targets that have several sources, the commonest first.
func (c *Consistency) Targets() []Discrepancy { return c.discrepancies(1, c.tgt.texts, c.src.texts) }

func (c *Consistency) discrepancies(side int, texts, others []string) []Discrepancy {
	const several = -1
	counterpart := make([]int, len(texts)) // one more than its id, or several
	for _, p := range c.pairs {
		if id, other := p[side], p[1-side]+1; id >= 0 && counterpart[id] == 0 {
			counterpart[id] = other
		} else if id >= 0 && counterpart[id] != other {
			counterpart[id] = several
		}
	}
	var found []Discrepancy
	places, variants := map[int]int{}, map[[2]int]int{}
	for n, p := range c.pairs {
		id := p[side]
		if id < 0 || counterpart[id] != several {
			continue
		}
		if _, ok := places[id]; !ok {
			places[id], found = len(found), append(found, Discrepancy{Text: texts[id]})
		}
		d := &found[places[id]]
		if _, ok := variants[p]; !ok {
			variants[p], d.Variants = len(d.Variants), append(d.Variants, Variant{Text: others[p[1-side]]})
		}
		v := &d.Variants[variants[p]]
		v.Pairs = append(v.Pairs, n+1)
	}
	for _, d := range found {
		slices.SortStableFunc(d.Variants, func(a, b Variant) int { return cmp.Compare(len(b.Pairs), len(a.Pairs)) })
	}
	slices.SortStableFunc(found, func(a, b Discrepancy) int { return cmp.Compare(b.count(), a.count()) })
	return found
}

func (d Discrepancy) count() (pairs int) {
	for _, v := range d.Variants {
		pairs += len(v.Pairs)
	}
	return pairs
}
