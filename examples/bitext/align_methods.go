package main

import (
	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/galechurch"
	"github.com/bitext/bitext/extract"
)

// An alignMethod is a classic aligner that --method can name.
type alignMethod struct {
	name, help string
	usesDict   bool // whether build makes use of its lexicon
	// build returns the aligner, given the lexicon of --dict or nil. Methods
	// that find a bitext map return an align.Mapper as well.
	build func(dict extract.Lexicon) align.Aligner
}

// alignMethods lists the values of --method besides adaptive.
func alignMethods() []alignMethod {
	return []alignMethod{
		{"galechurch", "sentence lengths in characters; the fastest", false,
			func(extract.Lexicon) align.Aligner { return galechurch.Aligner{} }},
	}
}
