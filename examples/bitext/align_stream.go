package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/examples/internal/docjson"
)

// maxRecord is the length in bytes of the longest line of JSON.
const maxRecord = 256 << 20

// runStream aligns JSON Lines of document pairs. It learns nothing across them,
// so a record gives the same pairs however the input is divided among processes.
func (c *alignCommand) runStream(ctx context.Context, args []string) error {
	out := c.outputTo(c.output, "jsonl")
	if err := checkMergedOutput(out); err != nil {
		return err
	}
	b := &batch{alignCommand: c}
	err := c.readRecords(ctx, c.app, args, func(ctx context.Context, records iter.Seq[record]) error {
		outcomes := inOrder(ctx, records, func(ctx context.Context, r record) outcome { return b.alignRecord(ctx, r, out.format) })
		return c.writePairs(out, joinPairs(ctx, b.tally(outcomes), keptPairs))
	})
	if err != nil {
		return err
	}
	return b.conclude()
}

// checkMergedOutput refuses the formats that hold one document only.
func checkMergedOutput(out pairOutput) error {
	if beadWriters()[out.format] != nil {
		return usagef("the %s format holds one document; use --batch, or folders with a folder for -o", out.format)
	}
	return out.check()
}

func keptPairs(o outcome) pairStream { return o.kept.pairs() }

// joinPairs joins the pairs of all outcomes. It ends in an error if ctx has ended.
func joinPairs(ctx context.Context, outcomes iter.Seq[outcome], pairsOf func(outcome) pairStream) pairStream {
	return func(yield func(corpus.Pair, error) bool) {
		for o := range outcomes {
			for p, err := range pairsOf(o) {
				if !yield(p, err) {
					return
				}
			}
		}
		if ctx.Err() != nil {
			yield(corpus.Pair{}, context.Cause(ctx))
		}
	}
}

// A record decodes one line of the input when it is called.
type record func() (align.DocumentPair, error)

// readRecords calls use on the lines of the file in args, or of standard input.
// A fault in reading ends the context that use is given.
func (f *alignerFlags) readRecords(ctx context.Context, a *app, args []string, use func(context.Context, iter.Seq[record]) error) error {
	name := append(args, "-")[0]
	if len(args) == 0 && !piped(a.stdin) {
		return usagef("give a document and its translation, one or two folders, or --batch")
	}
	reader, err := f.docs.reader()
	if err != nil {
		return err
	}
	decoder := docjson.Decoder{Src: f.src.tag, Tgt: f.tgt.tag, Format: reader.Format, Verbatim: reader.Verbatim}
	if decoder.Abbreviations, err = f.docs.readAbbreviations(ctx, a); err != nil {
		return err
	}
	r, err := a.open(ctx, name)
	if err != nil {
		return err
	}
	defer r.Close()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	err = use(ctx, func(yield func(record) bool) {
		if err := scanRecords(r, displayName(name), decoder, yield); err != nil {
			fail(err)
		}
	})
	return cmp.Or(context.Cause(ctx), err)
}

func scanRecords(r io.Reader, name string, decoder docjson.Decoder, yield func(record) bool) error {
	lines := textLines(r)
	for n := 1; ; n++ {
		line, err := nextLine(lines)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return &corpus.ParseError{File: name, Line: n, Err: err}
		}
		if len(line) > 0 && !yield(func() (align.DocumentPair, error) {
			docs, err := decoder.Decode(line)
			if err != nil {
				err = &corpus.ParseError{File: name, Line: n, Err: err}
			}
			return docs, err
		}) {
			return nil
		}
	}
}

// piped reports whether r is a pipe or file, as opposed to a terminal or nothing.
func piped(r io.Reader) bool {
	f, ok := r.(*os.File)
	if !ok {
		return true
	}
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0
}

// textLines reads UTF-8, or UTF-16 that has a byte order mark.
func textLines(r io.Reader) *bufio.Reader {
	return bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 64<<10)
}

// nextLine returns the next line, trimmed, or io.EOF.
func nextLine(r *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		part, more, err := r.ReadLine()
		if line = append(line, part...); len(line) > maxRecord {
			return nil, fmt.Errorf("%w: a line is longer than %d MiB", corpus.ErrTooLarge, maxRecord>>20)
		}
		if err == io.EOF && len(line) > 0 {
			err = nil
		}
		if !more || err != nil {
			return bytes.TrimSpace(line), err
		}
	}
}
