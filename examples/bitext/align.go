package main

import (
	"context"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"
)

// An alignCommand is one run of "align".
type alignCommand struct {
	*app
	alignerFlags
	targets               langListFlag
	format, output, batch string
	minConfidence         float64

	aligner chosenAligner
	summary alignSummary
}

func (a *app) alignCommand() *cobra.Command {
	c := &alignCommand{app: a}
	cmd := &cobra.Command{
		Use:   "align --src LANG --tgt LANG (SRC TGT... | DIR [DIR] | --batch LIST | -)",
		Short: "Align documents with their translations, sentence by sentence",
		Long: `Align pairs the sentences of a document and its translation, and writes them as
a TMX translation memory or in another format. Documents are plain text,
Markdown, HTML, DOCX, ODT or XML. Sentences with no translation are kept, with
an empty side, unless --min-confidence is given.

  SRC TGT       one document and its translation
  SRC TGT...    several translations, with --tgt de,fr: a multilingual TMX
  DIR [DIR]     the documents of one or two folders are paired, then aligned into
                one output, or into a file each if -o is a folder
  --batch LIST  each row of LIST is SRC, TGT and OUT, separated by tabs
  -             JSON Lines of {"id", "src", "tgt"} texts on standard input or
                in one .jsonl file; the pairs stream out as JSON Lines

Folders and batches share what is learnt, use every core, and go on past a bad
document. If such a run is interrupted, the same command resumes it.

` + alignMethodsHelp(),
		Example: `  bitext align --src en --tgt de manual.en.txt manual.de.txt -o manual.tmx
  bitext align --src en --tgt de guide.en.docx guide.de.docx -o review.html
  bitext align --src en --tgt de --min-confidence 0.9 site/en site/de -o train.tsv
  bitext align --src en --tgt de --model en-de.model - < pages.jsonl > pairs.jsonl`,
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	flags := cmd.Flags()
	flags.Var(&c.src, "src", "source language, as a BCP 47 tag such as en")
	flags.Var(&c.targets, "tgt", "target language, or one for each translation, as in de,fr")
	c.register(cmd)
	outputFlag(cmd, &c.output)
	flags.StringVar(&c.format, "format", "", "`FORMAT` of the output: "+names(alignFormats())+" (default: by extension, else tmx)")
	flags.StringVar(&c.batch, "batch", "", "align the documents that `LIST` names")
	flags.Float64Var(&c.minConfidence, "min-confidence", 0, "leave out unpaired beads and those with a confidence below `X`, from 0 to 1")
	return cmd
}

func (c *alignCommand) run(ctx context.Context, args []string) (err error) {
	if c.minConfidence < 0 || c.minConfidence > 1 || math.IsNaN(c.minConfidence) {
		return usagef("--min-confidence is %v, but must be from 0 to 1", c.minConfidence)
	}
	if len(c.targets) > 1 || len(args) > 2 {
		return c.runMultilingual(ctx, args)
	}
	if len(c.targets) == 1 {
		c.tgt.tag = c.targets[0]
	}
	kind, err := inputKindOf(c.batch, args)
	if err != nil {
		return err
	}
	if kind == documentInput {
		c.guessLanguages(args[0], args[1])
	}
	if err := c.outputTo(c.output, "tmx").spares(append([]string{c.dict, c.model}, args...)...); err != nil {
		return err
	}
	if c.aligner, err = c.chosen(ctx, c.app); err != nil {
		return err
	}
	if kind != documentInput {
		defer collectSeldom(32 << 20)()
	}
	switch kind {
	case listInput:
		return c.runList(ctx)
	case folderInput:
		return c.runFolders(ctx, args)
	case streamInput:
		return c.runStream(ctx, args)
	}
	return c.runPair(ctx, args[0], args[1])
}

// An inputKind is a way to name the documents to align.
type inputKind int

const (
	documentInput inputKind = iota
	listInput
	folderInput
	streamInput
)

func inputKindOf(batch string, args []string) (inputKind, error) {
	folders := 0
	for _, name := range args {
		if isFolder(name) {
			folders++
		}
	}
	switch {
	case batch != "" && len(args) > 0:
		return 0, usagef("with --batch, the list names the documents; leave out %s", strings.Join(args, " "))
	case batch != "":
		return listInput, nil
	case folders > 0 && folders == len(args):
		return folderInput, nil
	case len(args) == 0, len(args) == 1 && (args[0] == "-" || formatOf("", args[0], "") == "jsonl"):
		return streamInput, nil
	case folders == 0 && len(args) == 2:
		return documentInput, nil
	}
	for _, name := range args {
		if _, err := os.Stat(name); err != nil && name != "-" {
			return 0, err
		}
	}
	return 0, usagef("give a document and its translation, one or two folders, or --batch")
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// outputTo describes the output of the given name.
func (c *alignCommand) outputTo(name, fallback string) pairOutput {
	return pairOutput{name: name, format: formatOf(c.format, name, fallback), src: c.src.tag, tgt: c.tgt.tag}
}

func (c *alignCommand) runPair(ctx context.Context, src, tgt string) error {
	out := c.outputTo(c.output, "tmx")
	if err := checkAlignOutput(out, c.minConfidence); err != nil {
		return err
	}
	defer collectSeldom(8 << 20)()
	docs, err := c.load(ctx, c.app, src, tgt)
	if err != nil {
		return err
	}
	r, err := c.alignShowing(ctx, c.aligner, docs, out.format)
	if err != nil {
		return err
	}
	kept := r.confident(c.minConfidence)
	if err := c.writeAlignment(out, kept); err != nil {
		return err
	}
	c.noteResult(r, len(kept.beads))
	return nil
}

// A langListFlag holds language tags, given with commas or by repeating the flag.
type langListFlag []language.Tag

func (f *langListFlag) Set(s string) error {
	for code := range strings.SplitSeq(s, ",") {
		var one langFlag
		if err := one.Set(code); err != nil {
			return err
		}
		*f = append(*f, one.tag)
	}
	return nil
}

func (f *langListFlag) String() string {
	var codes []string
	for _, tag := range *f {
		codes = append(codes, tag.String())
	}
	return strings.Join(codes, ",")
}

func (f *langListFlag) Type() string { return "LANG" }
