package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/tbx"
)

// dictionaryFormats names, for help texts, the files that dictionary reads.
const dictionaryFormats = `TSV, CSV, TBX or hunalign's "target @ source"`

// dictionary reads a user's dictionary or glossary, and says how many entries
// it read and which rows it rejected. The languages choose among those of a
// file that names its own, and may be language.Und.
func (a *app) dictionary(ctx context.Context, name string, src, tgt language.Tag) (t *extract.Table, err error) {
	var rejected []*corpus.ParseError
	read, unit := extract.ReadTable, "row"
	err = a.read(ctx, name, func(r io.Reader) error {
		br := bufio.NewReader(r)
		head, err := br.Peek(br.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if extension(name) == "tbx" || dictionaryIsXML(head) {
			read, unit = tbx.Read, "concept"
		}
		t, rejected, err = read(br, src, tgt)
		return err
	})
	if err != nil {
		return nil, err
	}
	a.notef("%s: %s read, %s rejected", displayName(name), plural(t.Len(), "entry"), plural(len(rejected), unit))
	const shown = 3
	for _, fault := range rejected[:min(shown, len(rejected))] {
		a.notef("  %v", fault)
	}
	return t, nil
}

// optionalDictionary is dictionary for a flag: with no name, it returns a nil Lexicon.
func (a *app) optionalDictionary(ctx context.Context, name string, src, tgt language.Tag) (extract.Lexicon, error) {
	if name == "" {
		return nil, nil
	}
	t, err := a.dictionary(ctx, name, src, tgt)
	if err != nil {
		return nil, err
	}
	return t, nil
}

func dictionaryIsXML(head []byte) bool {
	// Without the NULs and the byte order mark, UTF-16 shows its markup too.
	head = bytes.TrimLeft(bytes.ReplaceAll(head, []byte{0}, nil), "\uFEFF\xFE\xFF \t\r\n")
	for _, start := range []string{"<?xml", "<!", "<martif", "<tbx"} {
		if bytes.HasPrefix(head, []byte(start)) {
			return true
		}
	}
	return false
}
