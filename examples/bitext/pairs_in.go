package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
)

// A pairStream is the library's stream of pairs.
type pairStream = iter.Seq2[corpus.Pair, error]

// pairInputHelp describes the arguments that a pairInput takes.
const pairInputHelp = `The corpus is two line-aligned files, SRC and TGT, or one file in TMX, TSV,
CSV, JSON Lines, "source ||| target" or XCES format. "-" is standard input,
and .gz files are unpacked.`

// A pairInput is the flags of a command that reads a corpus. Once the corpus is
// open, src and tgt hold its languages, if the flags or the files tell them.
type pairInput struct {
	languages
	tokenized bool
	format    string

	xces    xcesFlags
	salvage bool                 // the command goes on after a fault
	memory  func(pairFile) error // if set, reads a TMX file in place of the stream of pairs
	files   []string             // that are read
	unused  int                  // segments of a memory that are in no pair
}

// register adds --src, --tgt, --input-format and --tokenized to cmd.
func (in *pairInput) register(cmd *cobra.Command) {
	in.registerText(cmd)
	cmd.Flags().BoolVar(&in.tokenized, "tokenized", false, "the text is tokenised already: split at spaces only")
}

// registerText is register for a command that does not tokenise.
func (in *pairInput) registerText(cmd *cobra.Command) {
	in.languages.register(cmd)
	cmd.Flags().StringVar(&in.format, "input-format", "", "`FORMAT` of a single input file: "+names(pairReaders())+" (default: by its name or content)")
}

// segmenters returns the tokenisers of the two sides.
func (in *pairInput) segmenters() (src, tgt segment.Segmenter) {
	if in.tokenized {
		return segment.Fields(), segment.Fields()
	}
	return segment.Words(in.src.tag), segment.Words(in.tgt.tag)
}

// read calls use on the pairs of the corpus that args name: two line-aligned
// files, or one file. The stream can be read once, during the call.
func (in *pairInput) read(ctx context.Context, a *app, args []string, use func(pairStream) error) error {
	if len(args) == 1 {
		args = in.filesOf(args[0])
	}
	switch in.files = slices.Clone(args); len(args) {
	case 1:
		return in.readFile(ctx, a, args[0], use)
	case 2:
		return in.readLines(ctx, a, args[0], args[1], use)
	}
	return usagef("a corpus is two line-aligned files or one file of pairs, but %d were given", len(args))
}

// filesOf returns NAME.en and NAME.de for the stem of a Moses corpus, and
// otherwise just name.
func (in *pairInput) filesOf(name string) []string {
	stem, gz := cutGzip(name)
	sides := []string{stem + "." + in.src.String() + gz, stem + "." + in.tgt.String() + gz}
	_, nameErr := os.Stat(name)
	if _, err := os.Stat(sides[0]); err == nil && name != "-" && (nameErr != nil || strings.EqualFold(in.format, "moses")) {
		return sides
	}
	return []string{name}
}

func (in *pairInput) readLines(ctx context.Context, a *app, srcName, tgtName string, use func(pairStream) error) error {
	if srcName == "-" && tgtName == "-" {
		return usagef("only one of the two files can be standard input")
	}
	for _, name := range []string{srcName, tgtName} {
		if format := formatOf("", name, ""); in.format == "" && (format == "tmx" || format == "xces") {
			return usagef("%s holds both languages, so give it alone; two files are read as line-aligned text", name)
		}
	}
	if err := in.takeLanguages(srcName, tgtName); err != nil {
		return err
	}
	src, err := a.open(ctx, srcName)
	if err != nil {
		return err
	}
	defer src.Close()
	tgt, err := a.open(ctx, tgtName)
	if err != nil {
		return err
	}
	defer tgt.Close()
	return use(corpus.ReadLines(namedReader{src, displayName(srcName)}, namedReader{tgt, displayName(tgtName)}))
}

// takeLanguages fills in the languages that the names of two files tell, and
// refuses flags that say the opposite.
func (in *pairInput) takeLanguages(srcName, tgtName string) error {
	s, t := languageInName(srcName), languageInName(tgtName)
	agrees := func(flag langFlag, tag language.Tag) bool { return flag.tag == language.Und || flag.tag == tag }
	switch {
	case s == t || s == language.Und || t == language.Und:
	case agrees(in.src, s) && agrees(in.tgt, t):
		in.src.tag, in.tgt.tag = s, t
	case agrees(in.src, t) && agrees(in.tgt, s):
		return usagef("by their names, %s is in %v and %s in %v, but --src and --tgt say the reverse; give the source file first", srcName, s, tgtName, t)
	}
	return nil
}

// notPairs returns an error that says what to do with a file of another kind, if
// its first bytes show one.
func notPairs(head string) error {
	switch {
	case strings.HasPrefix(head, "BTXINDEX"):
		return errors.New("this is an index, not a corpus; give its name, and no other file, to search, match or serve")
	case strings.HasPrefix(head, "\x1f\x8b"):
		return errors.New(`this is gzip data; give a name that ends in ".gz", or pipe it through zcat`)
	case strings.HasPrefix(head, "PK\x03\x04"), strings.HasPrefix(head, "\xd0\xcf\x11\xe0"):
		return errors.New(`this is an office file or a ZIP archive; save a spreadsheet as "CSV UTF-8", and give documents to align`)
	case strings.Contains(head, "<xliff") && !strings.Contains(head, "<tmx") && strings.HasPrefix(strings.TrimLeft(head, "\uFEFF \r\n"), "<"):
		return errors.New("XLIFF is not read; export the memory as TMX")
	}
	return nil
}

type namedReader struct {
	io.Reader
	name string
}

func (r namedReader) Name() string { return r.name }

// languageInName returns the language of a file such as corpus.de or
// corpus.pt-BR.txt.gz, or language.Und.
func languageInName(name string) language.Tag {
	code := extension(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".txt"))
	tag, err := language.Parse(code)
	if err != nil || len(code) > 2 && code[2] != '-' && code[2] != '_' {
		return language.Und
	}
	return tag
}

// A pairFile is one open file of pairs.
type pairFile struct {
	io.Reader
	name string
}

// named adds the name of f to an error.
func (f pairFile) named(err error) error { return corpus.InFile(displayName(f.name), err) }

func namedStream[T any](f pairFile, items iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for item, err := range items {
			if !yield(item, f.named(err)) {
				return
			}
		}
	}
}

func (in *pairInput) readFile(ctx context.Context, a *app, name string, use func(pairStream) error) error {
	r, err := a.open(ctx, name)
	if err != nil {
		return err
	}
	defer r.Close()
	br := bufio.NewReaderSize(r, 64<<10)
	f, format := pairFile{br, name}, formatOf(in.format, name, "")
	if in.format == "" && pairReaders()[format] == nil {
		head, err := br.Peek(8 << 10)
		if err != nil && err != io.EOF {
			return f.named(err)
		}
		if len(head) == 0 && name != "-" {
			return f.named(errors.New("the file is empty"))
		}
		if err := notPairs(string(head)); err != nil {
			return f.named(err)
		}
		if format = formatOfContent(head); format == "" {
			return usagef("cannot tell the format of %s; give two line-aligned files, or --input-format with one of %s",
				displayName(name), names(pairReaders()))
		}
	}
	in.unused = 0
	reader, err := choose("input-format", format, pairReaders())
	switch {
	case err != nil:
	case format == "tmx" && in.memory != nil:
		err = in.memory(f)
	default:
		err = reader(in, ctx, f, use)
	}
	if err == nil && in.unused > 0 {
		a.notef("Took %v and %v, and left out %s: other languages or alternative translations.",
			in.src.tag, in.tgt.tag, plural(in.unused, "segment"))
	}
	return err
}

// formatOfContent returns the format that the first bytes of a file show, or "".
func formatOfContent(head []byte) string {
	// Without the NULs and the byte order mark, UTF-16 shows its markup too.
	text := strings.TrimLeft(strings.ToValidUTF8(strings.ReplaceAll(string(head), "\x00", ""), ""), "\uFEFF \r\n")
	firstLine, _, _ := strings.Cut(text, "\n")
	markup := strings.HasPrefix(text, "<")
	switch {
	case markup && strings.Contains(text, "<tmx"):
		return "tmx"
	case strings.Contains(text, "<cesAlign"), strings.HasPrefix(text, "<?xml"), markup && (strings.Contains(text, "<link") || strings.Contains(text, "<PLUG")):
		return "xces"
	case strings.HasPrefix(text, `{"`):
		return "jsonl"
	case strings.Contains(firstLine, "|||"):
		return "fastalign"
	case strings.Contains(firstLine, "\t"), text == "":
		return "tsv"
	case strings.HasPrefix(text, "source,target"):
		return "csv"
	}
	return ""
}

// A pairReader calls use on the pairs of a file in one format, once it has filled
// in the languages that the flags left open and the file tells.
type pairReader func(*pairInput, context.Context, pairFile, func(pairStream) error) error

func pairReaders() map[string]pairReader {
	plain := func(read func(r io.Reader, src, tgt language.Tag) pairStream) pairReader {
		return func(in *pairInput, _ context.Context, f pairFile, use func(pairStream) error) error {
			return use(namedStream(f, read(f, in.src.tag, in.tgt.tag)))
		}
	}
	return map[string]pairReader{
		"tmx":       (*pairInput).readTMX,
		"xces":      (*pairInput).readXCES,
		"intertext": (*pairInput).readXCES,
		"tsv":       plain(corpus.ReadTSV),
		"csv":       plain(corpus.ReadCSV),
		"jsonl":     plain(corpus.ReadJSONL),
		"fastalign": plain(func(r io.Reader, _, _ language.Tag) pairStream { return corpus.ReadFastAlign(r) }),
	}
}
