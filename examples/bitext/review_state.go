package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
)

// A review is an alignment that a person is correcting.
type review struct {
	docs    align.DocumentPair
	editor  *align.Editor
	aligner align.Aligner
	store   func(*review) error

	steps    []int // for each action that can be undone, the number of the editor's edits
	revision int   // grows with every change, so that a stale page cannot edit the wrong bead
	saved    int   // the revision that was last stored
}

func newReview(s *session, chosen chosenAligner, store func(*review) error) (*review, error) {
	r := s.result()
	lemmas, err := chosen.lemmas(r.DocumentPair)
	if err != nil {
		return nil, err
	}
	editor, err := align.NewEditor(lemmas.Src, lemmas.Tgt, r.beads)
	for k, b := range s.Beads {
		if b.Pinned && err == nil {
			err = editor.Pin(k, true)
		}
	}
	return &review{docs: r.DocumentPair, editor: editor, aligner: chosen.aligner(), store: store}, err
}

func (r *review) result() alignResult { return alignResult{r.docs, r.editor.Alignment()} }

// A reviewAction is one request of the page.
type reviewAction struct {
	Name     string
	At       int // the selected bead
	Src, Tgt int // sentences, for split and move
	Revision int
}

// do carries out an action, and returns the bead to select.
func (r *review) do(ctx context.Context, act reviewAction) (at int, err error) {
	e, edits := r.editor, 1
	switch act.Name {
	case "save":
		return act.At, r.save()
	case "undo":
		r.undo()
		return act.At, nil
	case "pin":
		err = e.Pin(act.At, !e.Pinned(act.At))
	case "realign":
		before := e.Alignment()
		if err = e.Realign(ctx, r.aligner); err == nil && act.At >= 0 && act.At < len(before) {
			act.At = beadWith(e.Alignment(), before[act.At])
		}
	default:
		// What a person has put together must outlast a realignment.
		if err = r.reshape(act); err == nil {
			edits, err = 2, e.Pin(act.At, true)
		}
	}
	if err == nil {
		r.steps, r.revision = append(r.steps, edits), r.revision+1
	}
	return act.At, err
}

func (r *review) reshape(act reviewAction) error {
	switch act.Name {
	case "merge":
		return r.editor.Merge(act.At)
	case "split":
		return r.editor.Split(act.At, corpus.Shape{Src: act.Src, Tgt: act.Tgt})
	case "move":
		return r.editor.Move(act.At, act.Src, act.Tgt)
	}
	return fmt.Errorf("there is no action %q", act.Name)
}

// beadWith returns the index of the bead that now holds the first sentence of b.
func beadWith(beads corpus.Alignment, b corpus.Bead) int {
	return slices.IndexFunc(beads, func(other corpus.Bead) bool {
		if len(b.Src) > 0 {
			return slices.Contains(other.Src, b.Src[0])
		}
		return slices.Contains(other.Tgt, b.Tgt[0])
	})
}

func (r *review) undo() {
	if last := len(r.steps) - 1; last >= 0 {
		for range r.steps[last] {
			r.editor.Undo()
		}
		r.steps, r.revision = r.steps[:last], r.revision+1
	}
}

func (r *review) save() error {
	err := r.store(r)
	if err == nil {
		r.saved = r.revision
	}
	return err
}

// A reviewView is what the page shows: the rows around the selected bead.
type reviewView struct {
	Names    [2]string   `json:"names"`
	Langs    [2]string   `json:"langs"`
	At       int         `json:"at"`
	First    int         `json:"first"` // the index of Rows[0]
	Rows     []reviewRow `json:"rows"`
	Total    int         `json:"total"`
	Doubtful []int       `json:"doubtful"`
	Pinned   int         `json:"pinned"`
	Revision int         `json:"revision"`
	CanUndo  bool        `json:"canUndo"`
	Saved    bool        `json:"saved"`
}

type reviewRow struct {
	Src        []string `json:"src"`
	Tgt        []string `json:"tgt"`
	Confidence float64  `json:"confidence"`
	Doubtful   bool     `json:"doubtful"`
	Pinned     bool     `json:"pinned"`
}

// reviewRows is the number of rows sent on each side of the selected one.
const reviewRows = 150

func (r *review) view(at int) reviewView {
	beads, src, tgt := r.editor.Alignment(), r.docs.Src, r.docs.Tgt
	at = max(0, min(at, len(beads)-1))
	v := reviewView{
		Names: [2]string{filepath.Base(src.ID), filepath.Base(tgt.ID)}, Langs: [2]string{src.Lang.String(), tgt.Lang.String()},
		At: at, First: max(0, at-reviewRows), Total: len(beads), Rows: []reviewRow{}, Doubtful: []int{},
		Revision: r.revision, CanUndo: len(r.steps) > 0, Saved: r.saved == r.revision,
	}
	texts := func(d *corpus.Document, sentences []int) []string {
		all := []string{}
		for _, i := range sentences {
			all = append(all, d.Sentence(i))
		}
		return all
	}
	for k, b := range beads {
		if b.Doubtful() {
			v.Doubtful = append(v.Doubtful, k)
		}
		if r.editor.Pinned(k) {
			v.Pinned++
		}
		if k >= v.First && k <= at+reviewRows {
			v.Rows = append(v.Rows, reviewRow{texts(src, b.Src), texts(tgt, b.Tgt), b.Confidence, b.Doubtful(), r.editor.Pinned(k)})
		}
	}
	return v
}
