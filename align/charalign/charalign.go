// Package charalign maps two texts by the runs of four characters that they
// share, as in Church, "Char_align: A Program for Aligning Parallel Texts at
// the Character Level" (1993).
//
// It needs neither words nor sentences, so use it on noisy text such as the
// output of OCR. The texts must share an alphabet, or at least many names and
// numbers. Letter case and accents are ignored, and Cyrillic and Greek are
// compared in Latin letters.
//
// Equal 4-grams are dots, the rarer the heavier. A filter joins the dots that
// run along a diagonal and drops the faint ones, a search finds the heaviest
// path, and all is repeated in a narrower band. Unlike the paper's, the plot is
// a list of dots and not an image, so its resolution does not fall as texts
// grow; weights are logarithms of rarity; and the limit on frequency follows
// from the length of the texts.
package charalign

import (
	"context"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/chars"
	"github.com/bitext/bitext/internal/mapping"
	"github.com/bitext/bitext/internal/par"
)

// An Aligner is an [align.Mapper] and an [align.Aligner] that compares characters.
type Aligner struct{}

// Align implements [align.Aligner] by [align.GSA] on the result of Map.
func (a Aligner) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	return mapping.Align(ctx, a, src, tgt)
}

// Map implements [align.Mapper]. Its error wraps [align.ErrNoEvidence] if the
// shared 4-grams line up no better than by chance.
func (Aligner) Map(ctx context.Context, src, tgt *corpus.Document) (align.Map, error) {
	if err := mapping.Check(src, tgt); err != nil {
		return nil, err
	}
	if mapping.Blank(src, tgt) {
		return align.NewMap(src, tgt, nil), ctx.Err()
	}
	var x, y side
	par.Both(func() { x = read(ctx, src.Text) }, func() { y = read(ctx, tgt.Text) })
	x.keepShared(y)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	plot := chain.NewPlot(chain.NewSpace(x.axis.Len(), y.axis.Len()), x.marks, y.marks)
	plot.Smooth = smooth
	line, err := plot.Trace(ctx)
	if err != nil {
		return nil, err
	}
	if !line.Significant {
		return nil, mapping.NoEvidence("charalign", "texts that spell many words, names or numbers alike")
	}
	return align.NewMap(src, tgt, mapping.Points(line.Dots, x.axis, y.axis)), nil
}

// A side is the 4-grams of one text.
type side struct {
	axis  *chars.Axis
	marks []chain.Mark
	keys  map[uint64]int32
}

func read(ctx context.Context, text string) side {
	s := side{chars.NewAxis(text), nil, map[uint64]int32{}}
	s.marks = make([]chain.Mark, 0, s.axis.Len())
	letters := map[rune]string{}
	var gram uint64 // the low 16 bits of the last four letters
	pos, inSpace := int32(-1), false
	for _, r := range text {
		space := unicode.IsSpace(r)
		if space && inSpace || chars.Combines(r) {
			inSpace = space
			continue
		}
		if pos, inSpace = pos+1, space; pos%65536 == 0 && ctx.Err() != nil {
			break
		}
		switch {
		case space:
			gram = gram<<16 | ' '
			continue // a 4-gram is placed at its last character, which must be in a sentence
		case r < utf8.RuneSelf:
			gram = gram<<16 | uint64(unicode.ToLower(r))
		default:
			plain, ok := letters[r]
			if !ok {
				plain = cognate.Latin(string(r))
				letters[r] = plain
			}
			for _, r := range plain {
				gram = gram<<16 | uint64(uint16(r))
			}
		}
		if uint16(gram>>16) == ' ' || uint16(gram>>32) == ' ' || gram>>48 == 0 {
			continue // those that bridge two words match mostly by chance
		}
		key, ok := s.keys[gram]
		if !ok {
			key = int32(len(s.keys))
			s.keys[gram] = key
		}
		s.marks = append(s.marks, chain.Mark{Pos: pos, Key: key})
	}
	return s
}

// keepShared gives the marks of s the keys of another side, and drops those that
// it lacks.
func (s *side) keepShared(other side) {
	theirs := make([]int32, len(s.keys))
	for gram, key := range s.keys {
		if k, ok := other.keys[gram]; ok {
			theirs[key] = k + 1
		}
	}
	kept := s.marks[:0]
	for _, m := range s.marks {
		if theirs[m.Key] > 0 {
			kept = append(kept, chain.Mark{Pos: m.Pos, Key: theirs[m.Key] - 1})
		}
	}
	s.marks = kept
}

// smooth is the low-pass filter and threshold. It joins the dots that follow
// each other closely on a diagonal, and drops the runs that stay faint.
func smooth(dots []chain.Dot) []chain.Dot {
	const (
		reach   = 4   // the longest gap within a run
		overlap = 0.3 // the share of its weight that a further dot adds, as 4-grams overlap
		faint   = 2   // the threshold
	)
	type run struct{ dot, x, offset int32 }
	var open [1024]run // the last run on each diagonal; dot counts from 1
	out := dots[:0]
	for _, d := range dots {
		r := &open[uint32(d.Y-d.X)%uint32(len(open))]
		if r.dot > 0 && r.offset == d.Y-d.X && d.X-r.x <= reach {
			first := &out[r.dot-1]
			first.Weight, r.x = max(first.Weight, d.Weight)+overlap*min(first.Weight, d.Weight), d.X
			continue
		}
		out = append(out, d)
		*r = run{int32(len(out)), d.X, d.Y - d.X}
	}
	kept := out[:0]
	for _, d := range out {
		if d.Weight -= faint; d.Weight > 0 {
			kept = append(kept, d)
		}
	}
	return kept
}
