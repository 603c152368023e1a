package main

import (
	"context"
	"io"
	"slices"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/tmx"
)

// runMultilingual aligns one source with several translations into one memory.
func (c *alignCommand) runMultilingual(ctx context.Context, args []string) (err error) {
	switch {
	case c.batch != "" || len(c.targets) != len(args)-1 || c.src.tag == language.Und:
		return usagef("several translations need --src, and a language for each in --tgt, as in --src en --tgt de,fr EN DE FR")
	case c.outputTo(c.output, "tmx").format != "tmx":
		return usagef("only the tmx format holds several translations")
	case c.dict != "" || c.model != "" || c.morph.tgt.tagger != "" || len(c.morph.tgt.delaf) > 0:
		return usagef("a dictionary, tagger or model is for one target language, so it does not go with several")
	}
	if c.aligner, err = c.chosen(ctx, c.app); err != nil {
		return err
	}
	src, err := c.loadOne(ctx, c.app, args[0], c.src.tag)
	if err != nil {
		return err
	}
	targets := make([]tmx.Target, len(c.targets))
	for k, lang := range c.targets {
		if targets[k].Doc, err = c.loadOne(ctx, c.app, args[k+1], lang); err != nil {
			return err
		}
	}
	for k, t := range targets {
		r, err := c.alignShowing(ctx, c.aligner, align.DocumentPair{Src: src, Tgt: t.Doc}, "tmx")
		if err != nil {
			return err
		}
		c.notef("%s:", t.Doc.ID)
		c.noteResult(r, len(r.confident(c.minConfidence).beads))
		targets[k].Beads = unpairBelow(r.beads, c.minConfidence)
	}
	return c.write(c.output, func(w io.Writer) error {
		return tmx.WriteUnits(w, tmx.Header{SrcLang: src.Lang.String()}, func(yield func(tmx.Unit, error) bool) {
			for u, err := range tmx.Merge(src, targets...) {
				if (err != nil || c.minConfidence == 0 || len(u.Variants) > 1) && !yield(u, err) {
					return
				}
			}
		})
	})
}

// unpairBelow takes apart the beads whose confidence is known to be below least.
func unpairBelow(beads corpus.Alignment, least float64) corpus.Alignment {
	var all corpus.Alignment
	for _, b := range beads {
		if b.Confidence == 0 || b.Confidence >= least {
			all = append(all, b)
			continue
		}
		for i := range slices.Chunk(b.Src, 1) {
			all = append(all, corpus.Bead{Src: i})
		}
		for j := range slices.Chunk(b.Tgt, 1) {
			all = append(all, corpus.Bead{Tgt: j})
		}
	}
	return all
}
