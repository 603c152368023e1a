package main

import (
	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/anchor"
	"github.com/bitext/bitext/align/brown"
	"github.com/bitext/bitext/align/charalign"
	"github.com/bitext/bitext/align/dkvec"
	"github.com/bitext/bitext/align/galechurch"
	"github.com/bitext/bitext/align/kayroscheisen"
	"github.com/bitext/bitext/align/kvec"
	"github.com/bitext/bitext/align/simard"
	"github.com/bitext/bitext/align/simr"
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
	plain := func(name, help string, a align.Aligner) alignMethod {
		return alignMethod{name, help, false, func(extract.Lexicon) align.Aligner { return a }}
	}
	return []alignMethod{
		plain("galechurch", "sentence lengths in characters; the fastest", galechurch.Aligner{}),
		plain("brown", "sentence lengths in words", brown.Aligner{}),
		plain("cognate", "lengths, and words that start alike", simard.Aligner{}),
		{"anchor", "lengths, names, numbers, cognates and the words of --dict", true,
			func(dict extract.Lexicon) align.Aligner { return anchor.Aligner{Lexicon: dict} }},
		plain("kayroscheisen", "words that recur in the same sentences; any scripts", kayroscheisen.Aligner{}),
		plain("charalign", "shared runs of four characters; for noisy text", charalign.Aligner{}),
		plain("kvec", "words that occur in the same parts of long texts; any scripts", kvec.Aligner{}),
		plain("dkvec", "words that recur at the same intervals in long texts; any scripts", dkvec.Aligner{}),
		{"simr", "chains of cognates and of the words of --dict; for abridged text", true,
			func(dict extract.Lexicon) align.Aligner { return simr.Aligner{Lexicon: dict} }},
	}
}
