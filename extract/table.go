package extract

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/bitext/bitext/internal/phrasekey"
)

// A Table is a [Lexicon] in memory. It never changes, and is safe for
// concurrent use. The zero value and nil are empty tables.
//
// A phrase matches whatever its letter case and however it is tokenised: spaces
// count only between words, so "l' eau" finds "L'eau" and "中 国" finds "中国".
type Table struct {
	entries  []Entry          // grouped by source
	starts   []int32          // of each group, and the end of the last
	groups   map[string]int32 // by phrasekey.Of
	maxWords int
}

// NewTable returns a table of the given entries. Sources keep the order in
// which they first appear. The translations of a source are ranked by falling
// Score, and keep their order on a tie. Of repeated entries only the first in
// rank stays, and entries with an empty side are left out.
func NewTable(entries []Entry) *Table {
	t := &Table{groups: make(map[string]int32, len(entries)/2)}
	groupOf := make([]int32, len(entries))
	var sizes []int32
	for i, e := range entries {
		switch {
		case strings.TrimSpace(e.Src) == "" || strings.TrimSpace(e.Tgt) == "":
			groupOf[i] = -1
			continue
		case i > 0 && groupOf[i-1] >= 0 && e.Src == entries[i-1].Src:
			groupOf[i] = groupOf[i-1]
		default:
			groupOf[i] = t.group(e.Src)
		}
		if int(groupOf[i]) == len(sizes) {
			sizes = append(sizes, 0)
		}
		sizes[groupOf[i]]++
	}
	t.starts = make([]int32, len(sizes)+1)
	for g, size := range sizes {
		t.starts[g+1] = t.starts[g] + size
	}
	t.entries = make([]Entry, t.starts[len(sizes)])
	next := slices.Clone(t.starts)
	for i, g := range groupOf {
		if g >= 0 {
			t.entries[next[g]] = entries[i]
			next[g]++
		}
	}
	t.rank()
	return t
}

// group returns the number of a source's group, which is new if the source is.
func (t *Table) group(src string) int32 {
	key := phrasekey.Of(src)
	g, ok := t.groups[key]
	if !ok {
		g = int32(len(t.groups))
		t.groups[key] = g
		t.maxWords = max(t.maxWords, phrasekey.MaxTokens(key))
	}
	return g
}

// rank sorts each group and closes the gaps that repeated entries leave.
func (t *Table) rank() {
	kept := t.entries[:0]
	lastGroup := map[string]int{} // for a target, one more than the last group that had it
	for g := range len(t.starts) - 1 {
		group := t.entries[t.starts[g]:t.starts[g+1]]
		t.starts[g] = int32(len(kept))
		if len(group) == 1 {
			kept = append(kept, group[0])
			continue
		}
		slices.SortStableFunc(group, func(a, b Entry) int { return cmp.Compare(b.Score, a.Score) })
		if len(lastGroup) > 1<<10 {
			lastGroup = map[string]int{} // A small map stays in the cache.
		}
		for _, e := range group {
			if key := phrasekey.Of(e.Tgt); lastGroup[key] != g+1 {
				lastGroup[key] = g + 1
				kept = append(kept, e)
			}
		}
	}
	t.starts[len(t.starts)-1] = int32(len(kept))
	t.entries = kept
}

// Lookup returns the entries for src, best first. Unlike other lexicons, a
// Table takes src in any letter case. The caller must not change the result.
func (t *Table) Lookup(src string) []Entry {
	if t == nil {
		return nil
	}
	g, ok := t.groups[phrasekey.Of(src)]
	if !ok {
		return nil
	}
	return t.at(int(g))
}

func (t *Table) at(group int) []Entry {
	end := t.starts[group+1]
	return t.entries[t.starts[group]:end:end]
}

// MaxWords returns the number of tokens in the longest source phrase, where
// each punctuation mark and each character of an unspaced script counts as one.
func (t *Table) MaxWords() int {
	if t == nil {
		return 0
	}
	return t.maxWords
}

// Len returns the number of entries.
func (t *Table) Len() int { return len(t.all()) }

func (t *Table) all() []Entry {
	if t == nil {
		return nil
	}
	return t.entries
}

// All returns every entry. Those of one source are together, best first.
func (t *Table) All() iter.Seq[Entry] { return slices.Values(t.all()) }

// Sources returns the entries of each source in turn, as Lookup gives them.
func (t *Table) Sources() iter.Seq[[]Entry] {
	return func(yield func([]Entry) bool) {
		for g := 0; t != nil && g < len(t.groups) && yield(t.at(g)); {
			g++
		}
	}
}

// Filter returns a table of the entries that keep accepts.
func (t *Table) Filter(keep func(Entry) bool) *Table {
	return NewTable(slices.DeleteFunc(slices.Clone(t.all()), func(e Entry) bool { return !keep(e) }))
}

// Reverse returns the table for the opposite direction. Scores and counts stay.
// Prob becomes an entry's share of the counts of its new source, or 0 if there
// are no counts.
func (t *Table) Reverse() *Table {
	entries := slices.Clone(t.all())
	for i, e := range entries {
		entries[i].Src, entries[i].Tgt = e.Tgt, e.Src
	}
	reversed := NewTable(entries)
	for group := range reversed.Sources() {
		total := 0.0
		for _, e := range group {
			total += float64(e.Count)
		}
		for i, e := range group {
			group[i].Prob = ratio(float64(e.Count), total)
		}
	}
	return reversed
}
