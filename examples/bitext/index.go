package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
)

func (a *app) indexCommand() *cobra.Command {
	var (
		flags  indexFlags
		output string
	)
	cmd := &cobra.Command{
		Use:   "index [--tokenized] [--no-links] -o INDEX SRC TGT",
		Short: "Build an index for search, match and serve",
		Long: `Index saves a corpus as one file that search, match and serve open at once.
It holds the text, and the word links with which a search marks translations.
Learning the links takes most of the time; match does not need them.

` + pairInputHelp + "\n\n" + morphInputHelp + `
They let a search use lexical masks such as <rise> and <V:P3>, and --inflect.`,
		Example: `  bitext index -o memory.idx memory.tmx
  bitext index --tokenized --no-links -o hansard.idx hansard.en hansard.fr`,
		Args: wantArgs(1, 2, "SRC and TGT, or one file of pairs"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := indexCheckOutput(a, output); err != nil {
				return err
			}
			ix, err := flags.build(cmd.Context(), a, args, true)
			if err != nil {
				return err
			}
			err = a.write(output, func(w io.Writer) error {
				if _, err := ix.WriteTo(w); err != nil {
					return err
				}
				return cmd.Context().Err()
			})
			if err == nil {
				a.notef("%s indexed", plural(ix.Len(), "pair"))
			}
			return err
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "save the index as `FILE`")
	return cmd
}

func indexCheckOutput(a *app, output string) error {
	if output == "" || output == "-" && isTerminal(a.stdout) {
		return usagef("an index is a binary file; name it with -o")
	}
	return nil
}

// indexArgumentHelp describes the INDEX of the commands that read one.
const indexArgumentHelp = `INDEX is a file made by "bitext index", or a TMX, TSV, CSV or JSON Lines file,
which is then indexed in memory.`

// indexFlags says how to index a corpus.
type indexFlags struct {
	in      pairInput
	morph   morphFlags
	links   linkFlags
	noLinks bool
}

func (f *indexFlags) register(cmd *cobra.Command) {
	f.in.register(cmd)
	f.morph.register(cmd)
	f.links.register(cmd)
	cmd.Flags().BoolVar(&f.noLinks, "no-links", false, "learn no word links: much faster, but translations are only guessed")
}

// open loads the index that args name, or indexes the corpus that they name.
func (f *indexFlags) open(ctx context.Context, a *app, args []string, wantLinks bool) (*concord.Index, error) {
	if len(args) > 1 || args[0] == "-" || f.in.format != "" {
		return f.build(ctx, a, args, wantLinks)
	}
	name := args[0]
	if pairReaders()[formatOf("", name, "")] != nil && !indexIsSaved(name) || extension(name) == "xml" {
		return f.build(ctx, a, args, wantLinks)
	}
	if f.analyzed(nil) || f.links.given() {
		return nil, usagef("%s is indexed already; give dictionaries, taggers and links to \"bitext index\"", name)
	}
	ix, err := concord.LoadIndex(name)
	if errors.Is(err, corpus.ErrDamaged) && !indexIsSaved(name) {
		return nil, fmt.Errorf("%w; make one with \"bitext index\", or give --input-format if this is a corpus", err)
	}
	if err != nil {
		return nil, err
	}
	src, tgt := ix.Lang(concord.Src), ix.Lang(concord.Tgt)
	if src != tgt && (f.in.src.String() != "" && f.in.src.tag == tgt || f.in.tgt.String() != "" && f.in.tgt.tag == src) {
		return nil, usagef("%s goes from %v to %v; for the other direction, give --side tgt instead of --src and --tgt", name, src, tgt)
	}
	return ix, nil
}

// indexIsSaved reports whether a file starts as the library's own files do.
func indexIsSaved(name string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false // Reading a pipe would use it up.
	}
	r, err := corpus.Open(name)
	if err != nil {
		return false
	}
	defer r.Close()
	head, _ := io.ReadAll(io.LimitReader(r, 8))
	return string(head) == "BTXINDEX"
}

// analyzed reports whether the corpus will have lemmas or tags.
func (f *indexFlags) analyzed(args []string) bool {
	src, tgt := &f.morph.src, &f.morph.tgt
	return len(src.delaf)+len(tgt.delaf) > 0 || src.tagger+tgt.tagger != "" ||
		formatOf(f.in.format, "", "") == "conllu" || slices.ContainsFunc(args, isCoNLLU)
}

func (f *indexFlags) build(ctx context.Context, a *app, args []string, wantLinks bool) (ix *concord.Index, err error) {
	if f.noLinks && f.links.given() {
		return nil, usagef("--no-links cannot go with --links or --model")
	}
	report, finish := a.progress("Indexing")
	defer finish()
	indexer := func() concord.Indexer { // Reading the corpus may tell its languages.
		return concord.Indexer{SrcLang: f.in.src.tag, TgtLang: f.in.tgt.tag, Tokenized: f.in.tokenized, Progress: report}
	}
	if wantLinks = wantLinks && !f.noLinks; !wantLinks && !f.analyzed(args) {
		err = f.in.read(ctx, a, args, func(pairs pairStream) error {
			ix, err = indexer().IndexPairs(ctx, pairs)
			return err
		})
		return ix, err
	}
	b, err := f.morph.bitext(ctx, a, &f.in, args)
	if err != nil {
		return nil, err
	}
	var links [][]corpus.Link
	if wantLinks {
		if links, err = a.links(ctx, &f.links, b); err != nil {
			return nil, err
		}
	}
	return indexer().Index(ctx, b, links)
}

// indexSide reads a --side flag: src, tgt, or the language of one of them.
func indexSide(ix *concord.Index, flag string) (concord.Side, error) {
	sides := map[string]concord.Side{"src": concord.Src, "tgt": concord.Tgt}
	for _, side := range []concord.Side{concord.Tgt, concord.Src} {
		if base, _, _ := ix.Lang(side).Raw(); base.String() != "und" {
			sides[base.String()] = side
		}
	}
	return choose("side", flag, sides)
}

// indexRow appends the end of a row of search or match: the pair's number from
// 1 and its texts, in which tabs and line breaks become spaces.
func indexRow(row []byte, number int, src, tgt string) []byte {
	row = strconv.AppendInt(append(row, '\t'), int64(number)+1, 10)
	row = append(append(row, '\t'), indexOneLine(src)...)
	row = append(append(row, '\t'), indexOneLine(tgt)...)
	return append(row, '\n')
}

func indexOneLine(s string) string {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == 0xC2 || c == 0xE2 { // how every break starts
			return strings.Join(strings.FieldsFunc(s, indexBreaksRow), " ")
		}
	}
	return s
}

func indexBreaksRow(r rune) bool {
	return r >= '\t' && r <= '\r' || r >= 0x1C && r <= 0x1E || r == 0x85 || r == 0x2028 || r == 0x2029
}
