// Glossary finds the terms of a TMX memory and prints them, with translations
// and examples, as a TBX term base.
//
//	go run ./examples/glossary < manual.tmx > manual.tbx
package main

import (
	"context"
	"io"
	"log"
	"os"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/extract/tbx"
	"github.com/bitext/bitext/extract/term"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/tmx"
)

func main() {
	log.SetFlags(0)
	if err := run(context.Background(), os.Stdout, os.Stdin); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, w io.Writer, r io.Reader) error {
	memory, err := tmx.NewReader(r)
	if err != nil {
		return err
	}
	src, tgt, err := memory.Languages(language.Und, language.Und)
	if err != nil {
		return err
	}
	b, err := segment.Bitext(memory.Pairs(src, tgt), segment.Words(src), segment.Words(tgt))
	if err != nil {
		return err
	}
	links, err := word.HMM{}.Align(ctx, b)
	if err != nil {
		return err
	}
	c, err := term.NewCorpus(ctx, b, links)
	if err != nil {
		return err
	}
	terms, err := term.Glossary{Limit: 500}.Extract(ctx, c)
	if err != nil {
		return err
	}
	return tbx.Write(w, src, tgt, term.Headwords(c, terms, 2))
}
