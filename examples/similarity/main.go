// Similarity gives the default aligner a similarity function of one's own. It
// compares the source with a rough machine translation of the target, and the
// same few lines serve for sentence embeddings. All three files have one
// sentence a line, and BACK has a line for each line of TGT.
//
//	go run ./examples/similarity book.en book.zh book.zh-to-en
package main

import (
	"context"
	"errors"
	"io"
	"log"
	"os"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/capture"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: similarity SRC TGT BACK")
	}
	var docs [3]*corpus.Document
	for i, name := range os.Args[1:] {
		var err error
		if docs[i], err = (capture.Reader{Format: capture.Lines}).File(name, language.Und); err != nil {
			log.Fatal(err)
		}
	}
	if err := run(context.Background(), os.Stdout, docs[0], docs[1], docs[2]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, w io.Writer, src, tgt, back *corpus.Document) error {
	if len(back.Sentences) != len(tgt.Sentences) {
		return errors.New("BACK needs a line for each line of TGT")
	}
	// Evidence is a log-likelihood ratio: positive for a translation, negative against.
	similar := func(src, _ *corpus.Document, b corpus.Bead) float64 {
		return 20 * (cognate.Dice(cognate.Fold(src.Join(b.Src)), cognate.Fold(back.Join(b.Tgt))) - 0.5)
	}
	beads, err := align.Adaptive{Evidence: []align.Evidence{similar}}.Align(ctx, src, tgt)
	if err != nil {
		return err
	}
	return corpus.WriteTSV(w, beads.Pairs(src, tgt))
}
