package term

import (
	"context"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
)

// A linkTable counts the links between source and target stems.
type linkTable struct {
	starts []int32 // of each source stem's row
	cells  []linkCell
	counts [2][]int32 // the occurrences of each source and target stem
}

type linkCell struct{ tgt, count int32 }

func countLinks(ctx context.Context, c *Corpus) (*linkTable, error) {
	t := &linkTable{starts: make([]int32, len(c.src.words)+1), counts: [2][]int32{c.src.stemCounts(), c.tgt.stemCounts()}}
	ends := make([]int, len(c.src.words)+1)
	c.eachLink(func(s, _ corpus.WordID) { ends[c.src.words[s].stem+1]++ })
	for s := range c.src.words {
		ends[s+1] += ends[s]
	}
	targets := make([]int32, ends[len(c.src.words)])
	c.eachLink(func(s, w corpus.WordID) {
		stem := c.src.words[s].stem
		targets[ends[stem]] = c.tgt.words[w].stem
		ends[stem]++
	})
	var row tally
	start := 0
	for s := range c.src.words {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		row.reset(len(c.tgt.words))
		for _, stem := range targets[start:ends[s]] {
			row.add(stem)
		}
		slices.Sort(row.items)
		for _, stem := range row.items {
			t.cells = append(t.cells, linkCell{stem, row.counts[stem]})
		}
		start, t.starts[s+1] = ends[s], int32(len(t.cells))
	}
	return t, nil
}

func (c *Corpus) eachLink(f func(src, tgt corpus.WordID)) {
	for i, links := range c.links {
		src, tgt := c.src.side.Words(i), c.tgt.side.Words(i)
		for _, l := range links {
			f(src[l.Src], tgt[l.Tgt])
		}
	}
}

func (x *Index) stemCounts() []int32 {
	counts := make([]int32, len(x.words))
	for w, info := range x.words {
		counts[info.stem] += int32(x.side.Count(corpus.WordID(w)))
	}
	return counts
}

func (t *linkTable) row(src int32) []linkCell { return t.cells[t.starts[src]:t.starts[src+1]] }

// strength says, from 0 to 1, how surely two stems translate each other: it is
// the cosine of their links, discounted if they are few.
func (t *linkTable) strength(src, tgt int32) float32 {
	row := t.row(src)
	i, ok := slices.BinarySearchFunc(row, tgt, func(c linkCell, tgt int32) int { return int(c.tgt - tgt) })
	if !ok {
		return 0
	}
	return t.cellStrength(src, row[i])
}

func (t *linkTable) cellStrength(src int32, c linkCell) float32 {
	return float32(min(1, (float64(c.count)-0.5)/math.Sqrt(float64(t.counts[0][src])*float64(t.counts[1][c.tgt]))))
}

// appendStems appends the stem of a word and those of its parts.
func (x *Index) appendStems(stems []int32, w corpus.WordID) []int32 {
	stems = append(stems, x.words[w].stem)
	for _, part := range x.words[w].parts {
		if part >= 0 && x.words[part].stem != x.words[w].stem {
			stems = append(stems, x.words[part].stem)
		}
	}
	return stems
}

// splitCompound returns the longest words of the corpus that a word starts and
// ends with, or -1, if it may be a closed compound.
func (x *Index) splitCompound(w corpus.WordID) [2]corpus.WordID {
	const least = 3 // letters in a part
	if x.words[w].length < 2*least+2 || x.words[w].length > 60 {
		return [2]corpus.WordID{-1, -1}
	}
	word := x.side.Word(w)
	letters := utf8.RuneCountInString(word)
	head, tail, n := corpus.WordID(-1), corpus.WordID(-1), 0
	for i := range word {
		if n >= least && letters-n >= least {
			if part, ok := x.side.ID(word[:i]); ok && x.isContent(part) && letters-n > least {
				head = part
			}
			if part, ok := x.side.ID(word[i:]); ok && x.isContent(part) && tail < 0 {
				tail = part
			}
		}
		n++
	}
	return [2]corpus.WordID{head, tail}
}

// A tally counts small integers, and is emptied in time proportional to the
// number that it has seen.
type tally struct {
	counts []int32
	last   []int32 // for each item, one more than the last group that counted it
	items  []int32 // those with a count, in order of first appearance
}

func (t *tally) reset(size int) {
	if len(t.counts) != size {
		*t = tally{counts: make([]int32, size), last: make([]int32, size)}
	}
	for _, item := range t.items {
		t.counts[item], t.last[item] = 0, 0
	}
	t.items = t.items[:0]
}

func (t *tally) add(item int32) {
	if t.counts[item]++; t.counts[item] == 1 {
		t.items = append(t.items, item)
	}
}

// addOnce counts an item once for each group, such as a segment.
func (t *tally) addOnce(item, group int32) {
	if t.last[item] != group+1 {
		t.last[item] = group + 1
		t.add(item)
	}
}
