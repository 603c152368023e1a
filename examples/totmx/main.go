// Totmx aligns a document with its translation and prints a TMX memory.
//
//	go run ./examples/totmx en manual.en.html de manual.de.docx > manual.tmx
package main

import (
	"context"
	"io"
	"log"
	"os"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/capture"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/tmx"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 5 {
		log.Fatal("usage: totmx LANG SRC LANG TGT")
	}
	if err := run(context.Background(), os.Stdout, os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, w io.Writer, args []string) error {
	src, err := load(args[0], args[1])
	if err != nil {
		return err
	}
	tgt, err := load(args[2], args[3])
	if err != nil {
		return err
	}
	beads, err := align.Adaptive{}.Align(ctx, src, tgt)
	if err != nil {
		return err
	}
	return tmx.WritePairs(w, src.Lang, tgt.Lang, beads.Pairs(src, tgt))
}

func load(code, name string) (*corpus.Document, error) {
	lang, err := language.Parse(code)
	if err != nil {
		return nil, err
	}
	doc, err := capture.File(name, lang)
	if err != nil {
		return nil, err
	}
	segment.Split(doc, segment.Sentences(lang))
	return doc, nil
}
