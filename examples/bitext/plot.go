package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/plot"
	"github.com/bitext/bitext/corpus"
)

// A plotCommand is one run of "plot".
type plotCommand struct {
	*app
	alignerFlags
	figure                plot.Figure
	output, format, beads string
	noPath                bool
}

func (a *app) plotCommand() *cobra.Command {
	c := &plotCommand{app: a}
	cmd := &cobra.Command{
		Use:   "plot [-o FILE] SRC TGT",
		Short: "Draw a document against its translation",
		Long: `Plot draws a dotplot of two documents, with the alignment over it: green where
sentences are paired, orange where that is doubtful and red where text has no
translation. A method that finds a bitext map shows the map, in blue. The html
format shows the two texts side by side instead.`,
		Example: `  bitext plot novel.fr.txt novel.en.txt -o novel.png
  bitext plot --method simr novel.fr.txt novel.en.txt -o map.svg
  bitext plot --lines --beads novel.gold novel.fr novel.en -o gold.html`,
		Args: wantArgs(2, 2, "a document and its translation"),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args[0], args[1]) },
	}
	c.languages.register(cmd)
	c.register(cmd)
	outputFlag(cmd, &c.output)
	flags := cmd.Flags()
	flags.StringVar(&c.format, "format", "", "`FORMAT` of the output: "+names(c.writers())+" (default: by extension, else svg)")
	flags.StringVar(&c.beads, "beads", "", "draw the alignment in `FILE`, a bead or ladder file, instead of aligning")
	flags.IntVar(&c.figure.Size, "size", 800, "width and height in `PIXELS`, from 200 to 8000")
	flags.BoolVar(&c.figure.NoDots, "no-dots", false, "draw only the alignment")
	flags.BoolVar(&c.noPath, "no-path", false, "draw only the dots")
	return cmd
}

func (c *plotCommand) writers() map[string]func(w io.Writer, src, tgt *corpus.Document) error {
	return map[string]func(io.Writer, *corpus.Document, *corpus.Document) error{
		"png": c.figure.WritePNG,
		"svg": c.figure.WriteSVG,
		"html": func(w io.Writer, src, tgt *corpus.Document) error {
			return plot.WriteHTML(w, src, tgt, c.figure.Beads)
		},
	}
}

func (c *plotCommand) run(ctx context.Context, src, tgt string) error {
	format := cmp.Or(strings.ToLower(c.format), formatOf("", c.output, extension(c.output)), "svg")
	if _, err := choose("format", format, c.writers()); err != nil {
		return err
	}
	switch {
	case c.figure.Size < 200 || c.figure.Size > 8000:
		return usagef("--size is %d, but must be from 200 to 8000", c.figure.Size)
	case format == "png" && isStdout(c.output) && isTerminal(c.stdout):
		return usagef("a terminal cannot show a PNG image; name a file with -o")
	case c.noPath && (format == "html" || c.beads != ""):
		return usagef("--no-path goes with neither --beads nor the html format")
	}
	c.guessLanguages(src, tgt)
	docs, err := c.load(ctx, c.app, src, tgt)
	if err == nil && !c.noPath {
		err = c.findPath(ctx, docs, format != "html")
	}
	if err != nil {
		return err
	}
	return c.write(c.output, func(w io.Writer) error { return c.writers()[format](w, docs.Src, docs.Tgt) })
}

// findPath fills in the figure's beads or, if it may, its map.
func (c *plotCommand) findPath(ctx context.Context, docs align.DocumentPair, mayMap bool) (err error) {
	if c.beads != "" {
		c.figure.Beads, err = c.readAlignmentOf(ctx, c.beads, docs)
		return err
	}
	chosen, err := c.chosen(ctx, c.app)
	if err != nil {
		return err
	}
	if mapper, ok := chosen.classic.(align.Mapper); ok && mayMap {
		c.figure.Map, err = mapper.Map(ctx, docs.Src, docs.Tgt)
		return err
	}
	r, err := c.alignShowing(ctx, chosen, docs, "")
	c.figure.Beads = r.beads
	return err
}

// readAlignmentOf reads a bead or ladder file that must lie within the documents.
func (a *app) readAlignmentOf(ctx context.Context, name string, docs align.DocumentPair) (corpus.Alignment, error) {
	beads, err := a.readAlignment(ctx, name)
	if err != nil {
		return nil, err
	}
	if _, err := corpus.Collect(beads.Pairs(docs.Src, docs.Tgt)); err != nil {
		return nil, fmt.Errorf("%s: %w; if it numbers lines, add --lines", displayName(name), err)
	}
	return beads, nil
}
