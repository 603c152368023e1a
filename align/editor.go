package align

import (
	"context"
	"fmt"
	"slices"

	"github.com/bitext/bitext/corpus"
)

// An Editor corrects an alignment by hand. Every edit keeps the alignment
// valid, and can be undone. The beads that an edit makes have an unknown
// confidence and are not pinned. An Editor is not safe for concurrent use.
type Editor struct {
	src, tgt *corpus.Document
	entries  []entry
	history  []change
}

type entry struct {
	corpus.Bead
	pinned bool
}

// A change records that n entries, from index at, took the place of old.
type change struct {
	at, n int
	old   []entry
}

// NewEditor returns an Editor for a valid alignment of src and tgt. It does not
// change a.
func NewEditor(src, tgt *corpus.Document, a corpus.Alignment) (*Editor, error) {
	if err := Check(src, tgt); err != nil {
		return nil, err
	}
	if err := a.Validate(src, tgt); err != nil {
		return nil, err
	}
	e := &Editor{src: src, tgt: tgt, entries: make([]entry, len(a))}
	for k, b := range a {
		e.entries[k].Bead = cloneBead(b)
	}
	return e, nil
}

func cloneBead(b corpus.Bead) corpus.Bead {
	return corpus.Bead{Src: sorted(b.Src), Tgt: sorted(b.Tgt), Confidence: b.Confidence}
}

// sorted returns the sentences of all the lists in order, or nil.
func sorted(lists ...[]int) []int {
	return slices.Sorted(slices.Values(slices.Concat(lists...)))
}

// Alignment returns a copy of the beads as they now are. A pinned bead has
// confidence 1.
func (e *Editor) Alignment() corpus.Alignment {
	a := make(corpus.Alignment, len(e.entries))
	for k, en := range e.entries {
		if a[k] = cloneBead(en.Bead); en.pinned {
			a[k].Confidence = 1
		}
	}
	return a
}

// Pinned reports whether there is a bead k and it is pinned.
func (e *Editor) Pinned(k int) bool { return e.has(k, 1) == nil && e.entries[k].pinned }

// Pin marks bead k as right, so that [Editor.Realign] keeps it, or removes the mark.
func (e *Editor) Pin(k int, pinned bool) error {
	if err := e.has(k, 1); err != nil {
		return err
	}
	e.replace(k, 1, entry{e.entries[k].Bead, pinned})
	return nil
}

// Merge joins beads k and k+1.
func (e *Editor) Merge(k int) error {
	if err := e.has(k, 2); err != nil {
		return err
	}
	return e.recut(k, 2, e.joined(k, 2).Shape())
}

// Split cuts bead k in two. The first part takes as many of its leading
// sentences as first says, and neither part may be empty on both sides.
func (e *Editor) Split(k int, first corpus.Shape) error {
	if err := e.has(k, 1); err != nil {
		return err
	}
	if shape := e.entries[k].Shape(); first == shape || first == (corpus.Shape{}) {
		return fmt.Errorf("align: splitting %v off a %v bead leaves one part empty", first, shape)
	}
	return e.recut(k, 1, first)
}

// Move shifts the boundary between beads k and k+1 by a number of sentences on
// each side. A positive number moves sentences up into bead k, and a negative
// one down into bead k+1. A bead that is left empty is removed.
func (e *Editor) Move(k, src, tgt int) error {
	if err := e.has(k, 2); err != nil {
		return err
	}
	shape := e.entries[k].Shape()
	return e.recut(k, 2, corpus.Shape{Src: shape.Src + src, Tgt: shape.Tgt + tgt})
}

// Realign aligns the stretches between the pinned beads again, as the function
// [Realign] does. Beads that pair text out of order stay as they are.
func (e *Editor) Realign(ctx context.Context, aligner Aligner) error {
	a := e.Alignment()
	inOrder := mainChain(a)
	var kept corpus.Alignment
	var cuts []bool
	pinned := map[sentence]bool{}
	for k, b := range a {
		pinned[firstSentence(b)] = e.entries[k].pinned
		if e.entries[k].pinned || b.Shape().Paired() && !inOrder[k] {
			kept, cuts = append(kept, b), append(cuts, inOrder[k])
		}
	}
	a, err := realign(ctx, aligner, e.src, e.tgt, kept, cuts)
	if err != nil {
		return err
	}
	entries := make([]entry, len(a))
	for k, b := range a {
		entries[k] = entry{b, pinned[firstSentence(b)]}
	}
	e.replace(0, len(e.entries), entries...)
	return nil
}

// Undo takes back the latest edit that has not been undone, and reports whether
// there was one.
func (e *Editor) Undo() bool {
	if len(e.history) == 0 {
		return false
	}
	c := e.history[len(e.history)-1]
	e.history = e.history[:len(e.history)-1]
	e.entries = slices.Replace(e.entries, c.at, c.at+c.n, c.old...)
	return true
}

// has reports an error unless there are n beads from index k.
func (e *Editor) has(k, n int) error {
	if k < 0 || k > len(e.entries)-n {
		return fmt.Errorf("align: this edit needs beads %d to %d, but there are beads 0 to %d", k, k+n-1, len(e.entries)-1)
	}
	return nil
}

func (e *Editor) joined(k, n int) corpus.Bead {
	var all corpus.Bead
	for _, en := range e.entries[k : k+n] {
		all.Src, all.Tgt = slices.Concat(all.Src, en.Src), slices.Concat(all.Tgt, en.Tgt)
	}
	return all
}

// recut replaces n beads from index k by one of the given shape and one with
// the rest of their sentences, leaving out an empty one.
func (e *Editor) recut(k, n int, first corpus.Shape) error {
	all := e.joined(k, n)
	if first.Src < 0 || first.Src > len(all.Src) || first.Tgt < 0 || first.Tgt > len(all.Tgt) {
		return fmt.Errorf("align: a %v bead cannot be cut from %v sentences", first, all.Shape())
	}
	parts := []entry{
		{Bead: cloneBead(corpus.Bead{Src: all.Src[:first.Src], Tgt: all.Tgt[:first.Tgt]})},
		{Bead: cloneBead(corpus.Bead{Src: all.Src[first.Src:], Tgt: all.Tgt[first.Tgt:]})},
	}
	e.replace(k, n, slices.DeleteFunc(parts, func(en entry) bool { return en.Shape() == corpus.Shape{} })...)
	return nil
}

func (e *Editor) replace(k, n int, entries ...entry) {
	e.history = append(e.history, change{at: k, n: len(entries), old: slices.Clone(e.entries[k : k+n])})
	e.entries = slices.Replace(e.entries, k, k+n, entries...)
}

// A sentence names one sentence of either side.
type sentence struct{ side, index int }

func firstSentence(b corpus.Bead) sentence {
	if len(b.Src) > 0 {
		return sentence{0, b.Src[0]}
	}
	return sentence{1, b.Tgt[0]}
}
