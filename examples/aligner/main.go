// Aligner shows an [align.Aligner] of one's own, made from the library's parts.
// Its test checks it with package aligntest. It reads two files with one sentence
// a line, and prints the beads.
//
//	go run ./examples/aligner book.en book.de
package main

import (
	"context"
	"log"
	"os"
	"slices"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/galechurch"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/capture"
)

// A consensus keeps the beads on which two aligners agree, and leaves all other
// sentences unpaired: fewer pairs, but surer ones.
type consensus struct{ first, second align.Aligner }

func (c consensus) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	first, err := c.first.Align(ctx, src, tgt)
	if err != nil {
		return nil, err
	}
	second, err := c.second.Align(ctx, src, tgt)
	if err != nil {
		return nil, err
	}
	other := make([]corpus.Bead, len(src.Sentences)) // the second bead of each source sentence
	for _, b := range second {
		for _, i := range b.Src {
			other[i] = b
		}
	}
	var beads corpus.Alignment
	for _, b := range first {
		if !b.Shape().Paired() || slices.Equal(b.Src, other[b.Src[0]].Src) && slices.Equal(b.Tgt, other[b.Src[0]].Tgt) {
			beads = append(beads, b)
		} else {
			beads = append(beads, corpus.Bead{Src: b.Src}, corpus.Bead{Tgt: b.Tgt})
		}
	}
	return beads, nil
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: aligner SRC TGT")
	}
	lines := capture.Reader{Format: capture.Lines}
	src, err := lines.File(os.Args[1], language.Und)
	if err != nil {
		log.Fatal(err)
	}
	tgt, err := lines.File(os.Args[2], language.Und)
	if err != nil {
		log.Fatal(err)
	}
	beads, err := consensus{align.Adaptive{}, galechurch.Aligner{}}.Align(context.Background(), src, tgt)
	if err == nil {
		err = corpus.WriteBeads(os.Stdout, beads)
	}
	if err != nil {
		log.Fatal(err)
	}
}
