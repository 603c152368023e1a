package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/tbx"
)

// A glossaryOutput is the flags that say where and how to write a glossary.
type glossaryOutput struct {
	name, format string
	examples     int
}

// register adds -o, --format and --examples to cmd.
func (out *glossaryOutput) register(cmd *cobra.Command) {
	outputFlag(cmd, &out.name)
	cmd.Flags().StringVar(&out.format, "format", "", "output `FORMAT`: "+names(glossaryWriters())+" (default: by the extension of -o, or tsv)")
	cmd.Flags().IntVar(&out.examples, "examples", 1, "give each translation up to `N` example pairs, in csv, rtf and tbx")
}

type glossaryWriter func(w io.Writer, src, tgt language.Tag, glossary []extract.Headword) error

func glossaryWriters() map[string]glossaryWriter {
	plain := func(write func(io.Writer, *extract.Table) error) glossaryWriter {
		return func(w io.Writer, _, _ language.Tag, glossary []extract.Headword) error {
			return write(w, extract.GlossaryTable(glossary))
		}
	}
	return map[string]glossaryWriter{
		"tsv":      plain(extract.WriteTSV),
		"hunalign": plain(extract.WriteHunalign),
		"csv":      tbx.WriteCSV,
		"rtf":      tbx.WriteRTF,
		"tbx":      tbx.Write,
		"tbx3":     tbx.WriteV3,
	}
}

// chosen returns the name of the format.
func (out *glossaryOutput) chosen() string {
	switch ext := extension(out.name); {
	case out.format != "":
		return strings.ToLower(out.format)
	case ext == "dic":
		return "hunalign"
	case glossaryWriters()[ext] != nil:
		return ext
	}
	return "tsv"
}

// showsExamples reports whether the format has room for examples and the counts of headwords.
func (out *glossaryOutput) showsExamples() bool {
	return out.chosen() != "tsv" && out.chosen() != "hunalign"
}

// check reports wrong usage, so that a command can stop before long work.
func (out *glossaryOutput) check(src, tgt language.Tag) error {
	if _, err := choose("format", out.chosen(), glossaryWriters()); err != nil {
		return err
	}
	if err := fitsRows(out.name); err != nil && out.format == "" && out.chosen() == "tsv" {
		return err
	}
	if out.examples < 0 {
		return usagef("--examples cannot be negative")
	}
	if strings.HasPrefix(out.chosen(), "tbx") && (src == language.Und || tgt == language.Und || src == tgt) {
		return usagef("the tbx format needs two different languages; give --src and --tgt")
	}
	return nil
}

// writeGlossary writes a glossary. A failure leaves an existing file as it was.
func (a *app) writeGlossary(out *glossaryOutput, src, tgt language.Tag, glossary []extract.Headword) error {
	if err := out.check(src, tgt); err != nil {
		return err
	}
	return a.write(out.name, func(w io.Writer) error { return glossaryWriters()[out.chosen()](w, src, tgt, glossary) })
}
