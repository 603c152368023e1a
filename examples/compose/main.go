// Compose builds an aligner for languages that share no words out of three
// published methods: K-vec learns a lexicon from the texts, SIMR maps them with
// it, and GSA makes beads of the map. Both files have one sentence a line.
//
//	go run ./examples/compose book.ja book.en > book.beads
package main

import (
	"context"
	"errors"
	"log"
	"os"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/kvec"
	"github.com/bitext/bitext/align/simr"
	"github.com/bitext/bitext/corpus"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: compose SRC TGT")
	}
	src, srcErr := load(os.Args[1])
	tgt, tgtErr := load(os.Args[2])
	if err := errors.Join(srcErr, tgtErr); err != nil {
		log.Fatal(err)
	}
	beads, err := composed{}.Align(context.Background(), src, tgt)
	if err == nil {
		err = corpus.WriteBeads(os.Stdout, beads)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// composed is an align.Aligner.
type composed struct{}

func (composed) Align(ctx context.Context, src, tgt *corpus.Document) (corpus.Alignment, error) {
	lexicon, err := kvec.Aligner{}.Extract(ctx, src, tgt)
	if err != nil {
		return nil, err
	}
	m, err := simr.Aligner{Lexicon: lexicon}.Map(ctx, src, tgt)
	if err != nil {
		return nil, err
	}
	return align.GSA{}.Beads(ctx, src, tgt, m)
}

func load(name string) (*corpus.Document, error) {
	f, err := corpus.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	doc, err := corpus.ReadSentences(f, language.Und)
	return doc, corpus.InFile(name, err)
}
