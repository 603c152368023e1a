package tokens

import (
	"cmp"
	"slices"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/chain"
)

// A Link is a source word and the target word taken for its translation.
type Link struct {
	Src, Tgt int32
	Score    float64 // higher is better
	Count    int     // how often the two were seen together
}

// OneToOne ranks links, best first, and drops each that shares a word with a
// better one.
func (p Pair) OneToOne(links []Link) []Link {
	slices.SortFunc(links, func(a, b Link) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), b.Count-a.Count, cmp.Compare(a.Src, b.Src), cmp.Compare(a.Tgt, b.Tgt))
	})
	srcTaken, tgtTaken := make([]bool, len(p.Src.Words)), make([]bool, len(p.Tgt.Words))
	return slices.DeleteFunc(links, func(l Link) bool {
		if srcTaken[l.Src] || tgtTaken[l.Tgt] {
			return true
		}
		srcTaken[l.Src], tgtTaken[l.Tgt] = true, true
		return false
	})
}

// Plot returns the dotplot of all the occurrences of linked words.
func (p Pair) Plot(links []Link) *chain.Plot {
	m := NewMatching(p)
	for _, l := range links {
		m.Add(l.Src, l.Tgt)
	}
	return m.Plot()
}

// Table returns links as a lexicon, in their order.
func (p Pair) Table(links []Link) *extract.Table {
	entries := make([]extract.Entry, len(links))
	for k, l := range links {
		entries[k] = extract.Entry{Src: p.Src.Words[l.Src].Spelling, Tgt: p.Tgt.Words[l.Tgt].Spelling, Score: l.Score, Count: l.Count}
	}
	return extract.NewTable(entries)
}
