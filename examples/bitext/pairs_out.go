package main

import (
	"io"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

// formatOf returns the format that a flag names or, if it is empty, the one
// that the extension of a file names, or else fallback. It does not check the flag.
func formatOf(flag, name, fallback string) string {
	format := strings.ToLower(flag)
	if flag == "" {
		format = extension(name)
	}
	switch format {
	case "tmx", "tsv", "csv", "jsonl", "xces", "fastalign", "beads", "ladder", "html":
		return format
	case "tab":
		return "tsv"
	case "ndjson":
		return "jsonl"
	case "|||", "fast_align", "fast-align":
		return "fastalign"
	case "htm":
		return "html"
	}
	if flag == "" {
		return fallback
	}
	return format
}

// fitsRows refuses a file for plain lines or tab-separated rows whose name
// promises another format. A spreadsheet would run their text as formulas.
func fitsRows(name string) error {
	switch ext := extension(name); ext {
	case "csv", "xlsx", "xls", "ods", "docx", "odt", "rtf", "pdf", "html", "xml", "tmx", "tbx", "xliff", "xlf", "json", "jsonl":
		return usagef("%s would hold plain rows, not %s; end its name in .tsv or .txt, or see --help for other formats", name, strings.ToUpper(ext))
	}
	return nil
}

// A pairOutput says where and how to write pairs.
type pairOutput struct {
	name     string // "" or "-" is standard output
	format   string // from formatOf
	src, tgt language.Tag
}

// newPairOutput returns the output that a --format flag and a file name ask for,
// still without its languages. Standard output gets TSV by default.
func newPairOutput(flag, name string) (pairOutput, error) {
	out := pairOutput{name: name, format: formatOf(flag, name, "")}
	if out.format == "" && isStdout(name) {
		out.format = "tsv"
	}
	if out.format == "" {
		return out, usagef("the name %s does not tell the format to write; give --format with one of %s", name, names(pairWriters()))
	}
	_, err := choose("format", out.format, pairWriters())
	return out, err
}

// A pairWriter writes pairs in one format.
type pairWriter func(*app, pairOutput, pairStream) error

func pairWriters() map[string]pairWriter {
	file := func(write func(io.Writer, pairStream) error) pairWriter {
		return func(a *app, out pairOutput, pairs pairStream) error {
			return a.write(out.name, func(w io.Writer) error { return write(w, pairs) })
		}
	}
	return map[string]pairWriter{
		"tmx":       (*app).writeTMX,
		"moses":     (*app).writeMoses,
		"xces":      (*app).writeXCESPairs,
		"intertext": (*app).writeXCESPairs,
		"tsv":       file(corpus.WriteTSV),
		"csv":       file(corpus.WriteCSV),
		"jsonl":     file(corpus.WriteJSONL),
		"fastalign": file(corpus.WriteFastAlign),
	}
}

// check reports wrong usage, so that a command can stop before long work.
func (out pairOutput) check() error {
	if _, err := choose("format", out.format, pairWriters()); err != nil {
		return err
	}
	several := out.format == "moses" || out.format == "xces" || out.format == "intertext"
	switch {
	case several && isStdout(out.name):
		return usagef("the %s format has several files, so it needs an output name", out.format)
	case (several || out.format == "tmx") && (out.src == language.Und || out.tgt == language.Und):
		return usagef("the %s format needs the languages; give --src and --tgt", out.format)
	case several && out.src == out.tgt:
		return usagef("the %s format names its files by language, so --src and --tgt must differ, as en-US and en-GB do", out.format)
	}
	return nil
}

// writePairs writes a stream of pairs. A failure leaves existing files as they were.
func (a *app) writePairs(out pairOutput, pairs pairStream) error {
	if err := out.check(); err != nil {
		return err
	}
	return pairWriters()[out.format](a, out, pairs)
}

// files returns the names of the files that are written. For the moses format,
// OUT gives OUT.L for each language, and OUT.gz gives OUT.L.gz. Links are
// followed by their sentences: book.xml by book.en.xml and book.de.xml.
func (out pairOutput) files() []string {
	stem, gz := cutGzip(out.name)
	src, tgt := "."+out.src.String(), "."+out.tgt.String()
	switch out.format {
	case "moses":
		return []string{stem + src + gz, stem + tgt + gz}
	case "xces", "intertext":
		if ext := extension(stem); ext == "xml" || ext == "xces" {
			stem = stem[:len(stem)-len(ext)-1]
		}
		stem = strings.TrimSuffix(stem, src+tgt)
		return []string{out.name, stem + src + ".xml" + gz, stem + tgt + ".xml" + gz}
	}
	return []string{out.name}
}

// spares refuses an output of which any file would overwrite one of the inputs.
func (out pairOutput) spares(inputs ...string) error {
	for _, name := range out.files() {
		if err := notAnInput(name, inputs...); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) writeMoses(out pairOutput, pairs pairStream) error {
	return a.writeAll(out.files(), func(w []io.Writer) error {
		return corpus.WriteLines(w[0], w[1], pairs)
	})
}

// writeAll is write for several files, none of which is replaced unless fill succeeds.
func (a *app) writeAll(names []string, fill func([]io.Writer) error) error {
	if len(names) == 0 {
		return fill(nil)
	}
	return a.write(names[0], func(first io.Writer) error {
		return a.writeAll(names[1:], func(others []io.Writer) error { return fill(append([]io.Writer{first}, others...)) })
	})
}

// cutGzip parts a file name from its ".gz", if it has one.
func cutGzip(name string) (stem, gz string) {
	if at := len(name) - len(".gz"); at > 0 && strings.EqualFold(name[at:], ".gz") {
		return name[:at], name[at:]
	}
	return name, ""
}
