package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/capture"
	"github.com/bitext/bitext/segment"
)

// documentFlags is the flags that say how to read and split documents.
type documentFlags struct {
	encoding, format, abbreviationFile string
	lines, verbatim                    bool

	once          sync.Once // reads the abbreviations
	abbreviations []string
	err           error
}

func documentFormats() map[string]capture.Format {
	return map[string]capture.Format{
		"text": capture.Text, "markdown": capture.Markdown, "html": capture.HTML,
		"docx": capture.DOCX, "odt": capture.ODT, "xml": capture.XML,
	}
}

// register adds the flags to cmd. The value that f.verbatim has is its default.
func (f *documentFlags) register(cmd *cobra.Command) {
	f.registerReading(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.abbreviationFile, "abbreviations", "", "`FILE` of further abbreviations that end no sentence, one a line")
	flags.BoolVar(&f.lines, "lines", false, "take each input line as one sentence")
	flags.BoolVar(&f.verbatim, "verbatim", f.verbatim, "keep every character of plain text in its order, even table frames and page headers")
}

// registerReading adds only the flags that do not concern sentences.
func (f *documentFlags) registerReading(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.encoding, "encoding", "", "encoding `NAME` of the input that is not UTF-8 or UTF-16, such as windows-1252")
	cmd.Flags().StringVar(&f.format, "input-format", "", "`FORMAT` of the input: "+names(documentFormats())+" (default: by extension)")
}

// reader returns the capture.Reader that the flags describe.
func (f *documentFlags) reader() (capture.Reader, error) {
	r := capture.Reader{Encoding: f.encoding, Verbatim: f.verbatim}
	var err error
	if f.format != "" {
		r.Format, err = choose("input-format", f.format, documentFormats())
	}
	if f.lines && err == nil {
		if r.Format != "" && r.Format != capture.Text {
			return r, usagef("--lines reads plain text, so it does not go with --input-format %s", f.format)
		}
		r.Format = capture.Lines
	}
	return r, err
}

// load reads the named document, or standard input for "-", and splits it into
// sentences. It is safe for concurrent use.
func (f *documentFlags) load(ctx context.Context, a *app, name string, lang language.Tag) (*corpus.Document, error) {
	reader, err := f.reader()
	if err != nil {
		return nil, err
	}
	f.once.Do(func() { f.abbreviations, f.err = f.readAbbreviations(ctx, a) })
	if f.err != nil {
		return nil, f.err
	}
	doc, err := readDocument(ctx, a, reader, name, lang)
	if err == nil && !f.lines {
		segment.Split(doc, segment.SentenceRules{Lang: doc.Lang, Abbreviations: f.abbreviations})
	}
	return doc, err
}

func (f *documentFlags) readAbbreviations(ctx context.Context, a *app) ([]string, error) {
	if f.abbreviationFile == "" {
		return nil, nil
	}
	list, err := readDocument(ctx, a, capture.Reader{Format: capture.Lines, Encoding: f.encoding}, f.abbreviationFile, language.Und)
	if err != nil {
		return nil, err
	}
	var words []string
	for line := range strings.Lines(list.Text) {
		line, _, _ = strings.Cut(line, "#")
		words = append(words, strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t\n\"", r) })...)
	}
	return words, nil
}

func readDocument(ctx context.Context, a *app, reader capture.Reader, name string, lang language.Tag) (doc *corpus.Document, err error) {
	err = a.read(ctx, name, func(r io.Reader) error {
		doc, err = reader.Read(r, displayName(name), lang)
		return err
	})
	return doc, withEncodingHint(err)
}

// withEncodingHint ends an error that asks for an encoding with the flag that names one.
func withEncodingHint(err error) error {
	if errors.Is(err, corpus.ErrEncoding) {
		return fmt.Errorf("%w with --encoding, such as --encoding windows-1252", err)
	}
	return err
}
