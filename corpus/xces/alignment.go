package xces

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sort"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/partition"
)

// Alignment returns the links as beads over g.Src.Doc and g.Tgt.Doc, in the order
// of the file. Every sentence is in exactly one bead: links that share a sentence
// are merged, and a sentence in no link gets an unpaired bead after that of the
// sentence before it. A link may also point to paragraphs. Certainties become
// confidences only if all of them lie in [0, 1].
func (g *Group) Alignment() (corpus.Alignment, error) {
	a, _, err := g.beads()
	return a, err
}

// Pairs returns the text of the beads of [Group.Alignment], with the IDs of
// their links.
func (g *Group) Pairs() iter.Seq2[corpus.Pair, error] {
	return func(yield func(corpus.Pair, error) bool) {
		a, ids, err := g.beads()
		if err != nil {
			yield(corpus.Pair{}, err)
			return
		}
		k := 0
		for p, err := range a.Pairs(g.Src.Doc, g.Tgt.Doc) {
			if p.ID, k = ids[k], k+1; !yield(p, err) {
				return
			}
		}
	}
}

// beads returns the alignment, and the ID of the link behind each bead.
func (g *Group) beads() (a corpus.Alignment, ids []string, err error) {
	if g.Src == nil || g.Tgt == nil {
		return nil, nil, errors.New("xces: the group's documents are not loaded")
	}
	merged := partition.New(len(g.Links))
	srcOwners, srcErr := g.Src.owners(g.Links, merged, func(l *Link) []string { return l.Src })
	tgtOwners, tgtErr := g.Tgt.owners(g.Links, merged, func(l *Link) []string { return l.Tgt })
	if err := cmp.Or(srcErr, tgtErr); err != nil {
		return nil, nil, g.errorf("%w", err)
	}
	linked := make([]corpus.Bead, len(g.Links))
	unlinked := map[int][]corpus.Bead{} // by the link that they follow, or -1
	place := func(owners []int, side func(*corpus.Bead) *[]int) {
		last := -1
		for i, owner := range owners {
			b := new(corpus.Bead)
			if owner >= 0 {
				last = merged.First(owner)
				b = &linked[last]
			}
			if *side(b) = append(*side(b), i); owner < 0 {
				unlinked[last] = append(unlinked[last], *b)
			}
		}
	}
	place(srcOwners, func(b *corpus.Bead) *[]int { return &b.Src })
	place(tgtOwners, func(b *corpus.Bead) *[]int { return &b.Tgt })

	chances := !slices.ContainsFunc(g.Links, func(l Link) bool { return !(l.Certainty >= 0 && l.Certainty <= 1) })
	for k := -1; k < len(linked); k++ {
		if k >= 0 && linked[k].Shape() != (corpus.Shape{}) {
			if chances {
				linked[k].Confidence = g.Links[k].Certainty
			}
			a, ids = append(a, linked[k]), append(ids, g.Links[k].ID)
		}
		a, ids = append(a, unlinked[k]...), append(ids, make([]string, len(unlinked[k]))...)
	}
	return a, ids, nil
}

// owners returns a link for each sentence, or -1, and merges links that share one.
func (t *Text) owners(links []Link, merged partition.Partition, side func(*Link) []string) ([]int, error) {
	owners := slices.Repeat([]int{-1}, len(t.Doc.Sentences))
	index := t.index()
	taken := map[string]int{} // a link for each paragraph, which is walked only once
	for k := range links {
		for _, id := range side(&links[k]) {
			r, ok := index[id]
			if !ok {
				return nil, fmt.Errorf("link %d points to %.40q, which %s lacks; are these the right files?", k+1, id, cmp.Or(t.Doc.ID, "the document"))
			}
			if r.ambiguous {
				return nil, fmt.Errorf("link %d points to %.40q, which is the ID of several sentences in %s", k+1, id, cmp.Or(t.Doc.ID, "the document"))
			}
			if r.to-r.from > 1 {
				if earlier, ok := taken[id]; ok {
					merged.Join(earlier, k)
					continue
				}
				taken[id] = k
			}
			for i := r.from; i < r.to; i++ {
				if owners[i] >= 0 {
					merged.Join(owners[i], k)
				}
				owners[i] = k
			}
		}
	}
	return owners, nil
}

// A sentenceRange is the sentences that an ID stands for.
type sentenceRange struct {
	from, to  int
	ambiguous bool
}

// index returns the sentences of each sentence's ID, and of each element that
// holds whole sentences.
func (t *Text) index() map[string]sentenceRange {
	sentences := t.Doc.Sentences
	index := make(map[string]sentenceRange, len(sentences))
	for i, id := range t.IDs[:min(len(t.IDs), len(sentences))] {
		_, repeated := index[id]
		index[id] = sentenceRange{i, i + 1, repeated}
	}
	for _, e := range t.Elements {
		from := sort.Search(len(sentences), func(i int) bool { return sentences[i].Start >= e.Start })
		to := sort.Search(len(sentences), func(i int) bool { return sentences[i].End > e.End })
		if from < to || from == to && e.Len() == 0 {
			if _, ok := index[e.ID]; !ok {
				index[e.ID] = sentenceRange{from: from, to: to}
			}
		}
	}
	return index
}
