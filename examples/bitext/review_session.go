package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
)

const (
	sessionFormat  = "bitext-review"
	sessionVersion = 1
)

// A session is a review as it is saved. It holds both texts, so that it opens
// even if their files, or the rules that split them, have changed. Its types are
// its own, which keeps the format apart from those of the library.
type session struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	Src     sessionDocument `json:"src"`
	Tgt     sessionDocument `json:"tgt"`
	Beads   []sessionBead   `json:"beads"`
}

type sessionDocument struct {
	ID        string       `json:"id"`
	Lang      language.Tag `json:"lang"`
	Text      string       `json:"text"`
	Blocks    [][4]int     `json:"blocks"`    // start, end, kind, level
	Sentences [][2]int     `json:"sentences"` // start, end
}

type sessionBead struct {
	Src        []int   `json:"src,omitempty"`
	Tgt        []int   `json:"tgt,omitempty"`
	Confidence float64 `json:"confidence,omitempty"`
	Pinned     bool    `json:"pinned,omitempty"`
}

func newSession(r alignResult, pinned func(bead int) bool) *session {
	s := &session{Format: sessionFormat, Version: sessionVersion, Src: savedDocument(r.Src), Tgt: savedDocument(r.Tgt)}
	for k, b := range r.beads {
		s.Beads = append(s.Beads, sessionBead{b.Src, b.Tgt, b.Confidence, pinned(k)})
	}
	return s
}

func savedDocument(d *corpus.Document) sessionDocument {
	saved := sessionDocument{ID: d.ID, Lang: d.Lang, Text: d.Text}
	for _, b := range d.Blocks {
		saved.Blocks = append(saved.Blocks, [4]int{b.Start, b.End, int(b.Kind), b.Level})
	}
	for _, s := range d.Sentences {
		saved.Sentences = append(saved.Sentences, [2]int{s.Start, s.End})
	}
	return saved
}

func (saved sessionDocument) document() *corpus.Document {
	d := &corpus.Document{ID: saved.ID, Lang: saved.Lang, Text: saved.Text}
	for _, b := range saved.Blocks {
		d.Blocks = append(d.Blocks, corpus.Block{Span: corpus.Span{Start: b[0], End: b[1]}, Kind: corpus.BlockKind(b[2]), Level: b[3]})
	}
	for _, s := range saved.Sentences {
		d.Sentences = append(d.Sentences, corpus.Span{Start: s[0], End: s[1]})
	}
	return d
}

func (s *session) result() alignResult {
	r := alignResult{DocumentPair: align.DocumentPair{Src: s.Src.document(), Tgt: s.Tgt.document()}}
	for _, b := range s.Beads {
		r.beads = append(r.beads, corpus.Bead{Src: b.Src, Tgt: b.Tgt, Confidence: b.Confidence})
	}
	return r
}

func (s *session) write(w io.Writer) error { return json.NewEncoder(w).Encode(s) }

// readSession reads a session and checks that its beads fit its texts.
func readSession(r io.Reader) (*session, error) {
	s := new(session)
	err := json.NewDecoder(textLines(r)).Decode(s)
	switch {
	case s.Format == sessionFormat && s.Version > sessionVersion:
		return nil, fmt.Errorf("%w: the review has version %d; upgrade bitext", corpus.ErrVersion, s.Version)
	case err == nil && s.Format != sessionFormat:
		err = errors.New("it lacks the mark of one")
	case err == nil:
		result := s.result()
		if err = align.Check(result.Src, result.Tgt); err == nil {
			err = result.beads.Validate(result.Src, result.Tgt)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%w: not a whole saved review: %w", corpus.ErrDamaged, err)
	}
	return s, nil
}
