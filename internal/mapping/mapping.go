// Package mapping is the frame that the methods which find points share: from
// documents to tokens, from a line of dots to a map, and from a map to beads.
package mapping

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/chars"
	"github.com/bitext/bitext/internal/tokens"
)

// Align returns the beads that GSA makes of a mapper's map.
func Align(ctx context.Context, mapper align.Mapper, src, tgt *corpus.Document) (corpus.Alignment, error) {
	if err := align.Check(src, tgt); err != nil {
		return nil, err
	}
	var m align.Map
	if len(src.Sentences) > 1 || len(tgt.Sentences) > 1 {
		var err error
		if m, err = mapper.Map(ctx, src, tgt); err != nil {
			return nil, err
		}
	}
	return align.GSA{}.Beads(ctx, src, tgt, m)
}

// Check returns an error unless two documents are fit for a mapper.
func Check(src, tgt *corpus.Document) error {
	if src == nil || tgt == nil {
		return errors.New("align: nil document")
	}
	return tokens.CheckSize(src, tgt)
}

// Read checks and tokenises two documents.
func Read(ctx context.Context, src, tgt *corpus.Document) (tokens.Pair, error) {
	if err := Check(src, tgt); err != nil {
		return tokens.Pair{}, err
	}
	return tokens.Read(ctx, src, tgt)
}

// Blank reports whether either document has no text, so that there is no
// evidence to look for.
func Blank(src, tgt *corpus.Document) bool {
	return strings.TrimSpace(src.Text) == "" || strings.TrimSpace(tgt.Text) == ""
}

// Find returns the map through the line that find gives for the documents' tokens.
func Find(ctx context.Context, src, tgt *corpus.Document, find func(tokens.Pair) ([]chain.Dot, error)) (align.Map, error) {
	p, err := Read(ctx, src, tgt)
	if err != nil {
		return nil, err
	}
	var line []chain.Dot
	if !Blank(src, tgt) {
		if line, err = find(p); err != nil {
			return nil, err
		}
	}
	return align.NewMap(src, tgt, Points(line, p.Src.Axis, p.Tgt.Axis)), nil
}

// Points converts dots to byte offsets.
func Points(line []chain.Dot, src, tgt *chars.Axis) []align.Point {
	points := make([]align.Point, len(line))
	for k, d := range line {
		points[k] = align.Point{Src: src.Offset(int(d.X)), Tgt: tgt.Offset(int(d.Y))}
	}
	return points
}

// NoEvidence returns [align.ErrNoEvidence], with the method's name and what it needs.
func NoEvidence(method, needs string) error {
	return fmt.Errorf("%s: %w: it needs %s; check that they translate each other, or use another method", method, align.ErrNoEvidence, needs)
}
