package main

import (
	"io"
	"slices"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/plot"
	"github.com/bitext/bitext/corpus"
)

// An alignResult is two documents and their beads.
type alignResult struct {
	align.DocumentPair
	beads corpus.Alignment
}

// confident returns r without its unpaired beads and those whose confidence is
// known to be below least. A least of 0 keeps all.
func (r alignResult) confident(least float64) alignResult {
	if least > 0 {
		r.beads = slices.DeleteFunc(slices.Clone(r.beads), func(b corpus.Bead) bool {
			return !b.Shape().Paired() || b.Confidence > 0 && b.Confidence < least
		})
	}
	return r
}

func (r alignResult) pairs() pairStream { return r.beads.Pairs(r.Src, r.Tgt) }

// beadWriters are the formats that need the beads or documents, not just pairs.
func beadWriters() map[string]func(io.Writer, alignResult) error {
	return map[string]func(io.Writer, alignResult) error{
		"beads":  func(w io.Writer, r alignResult) error { return corpus.WriteBeads(w, r.beads) },
		"ladder": func(w io.Writer, r alignResult) error { return corpus.WriteLadder(w, r.beads) },
		"html":   func(w io.Writer, r alignResult) error { return plot.WriteHTML(w, r.Src, r.Tgt, r.beads) },
	}
}

// alignFormats lists every format of an alignment.
func alignFormats() map[string]bool {
	all := map[string]bool{}
	for name := range pairWriters() {
		all[name] = true
	}
	for name := range beadWriters() {
		all[name] = true
	}
	return all
}

// checkAlignOutput reports wrong usage before the long work starts.
func checkAlignOutput(out pairOutput, minConfidence float64) error {
	if _, err := choose("format", out.format, alignFormats()); err != nil {
		return err
	}
	if minConfidence > 0 && (out.format == "ladder" || out.format == "html") {
		return usagef("the %s format holds every sentence, so it does not go with --min-confidence", out.format)
	}
	if beadWriters()[out.format] != nil {
		return nil
	}
	return out.check()
}

func (a *app) writeAlignment(out pairOutput, r alignResult) error {
	if write := beadWriters()[out.format]; write != nil {
		return a.write(out.name, func(w io.Writer) error { return write(w, r) })
	}
	if out.format == "xces" || out.format == "intertext" {
		return a.writeXCESBeads(out, r.Src, r.Tgt, r.beads)
	}
	return a.writePairs(out, r.pairs())
}
