package main

import (
	"context"
	"embed"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/plot"
	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/capture"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/tmx"
)

//go:embed sample
var sample embed.FS

func (a *app) demoCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "demo [-o DIR]",
		Short: "Show the whole job on a built-in sample",
		Long: `Demo aligns a short guide to a water mill with its German translation, which
merges, splits, adds and leaves out sentences. It shows the result and a glossary
learnt from it, and writes the two texts, a TMX memory, a dotplot and a web page
to a folder.`,
		Args: wantArgs(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.demo(cmd.Context(), dir) },
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "bitext-demo", "write the files to `DIR`")
	return cmd
}

func sampleDocument(lang language.Tag) (*corpus.Document, error) {
	doc, err := capture.Reader{}.FS(sample, "sample/mill."+lang.String()+".txt", lang)
	if err == nil {
		doc.ID = filepath.Base(doc.ID)
		segment.Split(doc, segment.Sentences(lang))
	}
	return doc, err
}

func (a *app) demo(ctx context.Context, dir string) (err error) {
	var r alignResult
	if r.Src, err = sampleDocument(language.English); err != nil {
		return err
	}
	if r.Tgt, err = sampleDocument(language.German); err != nil {
		return err
	}
	if r.beads, err = (align.Adaptive{}).Align(ctx, r.Src, r.Tgt); err != nil {
		return err
	}
	glossary, err := demoGlossary(ctx, r)
	if err != nil {
		return err
	}
	if err := writeDemoFiles(dir, r); err != nil {
		return err
	}

	var page strings.Builder
	showBeads(&page, r, min(terminalWidth(a.stdout), 140), colored(a.stdout))
	fmt.Fprintln(&page, "\nA glossary, learnt from these sentences alone:")
	for _, e := range glossary {
		fmt.Fprintf(&page, "  %-16s %-16s %d×\n", e.Src, e.Tgt, e.Count)
	}
	if _, err := fmt.Fprintln(a.stdout, page.String()); err != nil {
		return err
	}
	a.noteResult(r, len(r.beads))
	a.notef("\nWrote mill.tmx, mill.html, mill.png, mill.svg and the two texts to %s. Now try:\n  bitext search %s wheel",
		dir, filepath.Join(dir, "mill.tmx"))
	return nil
}

// demoGlossary returns the best translations of the sample's commonest long words.
func demoGlossary(ctx context.Context, r alignResult) ([]extract.Entry, error) {
	b, err := segment.Bitext(r.pairs(), segment.Words(r.Src.Lang), segment.Words(r.Tgt.Lang))
	if err != nil {
		return nil, err
	}
	links, err := word.HMM{}.Align(ctx, b)
	if err != nil {
		return nil, err
	}
	table, err := extract.Linked{MinCount: 3, Top: 1}.Extract(ctx, b, links)
	if err != nil {
		return nil, err
	}
	entries := slices.DeleteFunc(slices.Collect(table.All()), func(e extract.Entry) bool { return len(e.Src) < 5 })
	slices.SortStableFunc(entries, func(a, b extract.Entry) int { return b.Count - a.Count })
	return entries[:min(len(entries), 10)], nil
}

func writeDemoFiles(dir string, r alignResult) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	copyOf := func(d *corpus.Document) func(io.Writer) error {
		return func(w io.Writer) error {
			data, err := sample.ReadFile("sample/" + d.ID)
			if err == nil {
				_, err = w.Write(data)
			}
			return err
		}
	}
	figure := plot.Figure{Beads: r.beads, Size: 600}
	for name, write := range map[string]func(io.Writer) error{
		r.Src.ID:    copyOf(r.Src),
		r.Tgt.ID:    copyOf(r.Tgt),
		"mill.tmx":  func(w io.Writer) error { return tmx.WritePairs(w, r.Src.Lang, r.Tgt.Lang, r.pairs()) },
		"mill.html": func(w io.Writer) error { return plot.WriteHTML(w, r.Src, r.Tgt, r.beads) },
		"mill.png":  func(w io.Writer) error { return figure.WritePNG(w, r.Src, r.Tgt) },
		"mill.svg":  func(w io.Writer) error { return figure.WriteSVG(w, r.Src, r.Tgt) },
	} {
		if err := corpus.WriteFile(filepath.Join(dir, name), write); err != nil {
			return err
		}
	}
	return nil
}

// showBeads prints the beads in two columns. With colour, those that are not 1:1 stand out.
func showBeads(w io.Writer, r alignResult, width int, color bool) {
	column := max(20, (width-13)/2)
	for _, b := range r.beads {
		start, end := "", ""
		if shape := b.Shape(); color && !shape.Paired() {
			start, end = "\x1b[31m", "\x1b[0m"
		} else if color && shape.Src+shape.Tgt > 2 {
			start, end = "\x1b[36m", "\x1b[0m"
		}
		label := fmt.Sprintf("%v %3.0f%%", b.Shape(), 100*b.Confidence)
		src, tgt := wrapWords(r.Src.Join(b.Src), column), wrapWords(r.Tgt.Join(b.Tgt), column)
		for len(src) < len(tgt) {
			src = append(src, "")
		}
		for i, left := range src {
			line := fmt.Sprintf("%-8s  %-*s │ %s", label, column, left, append(tgt[min(i, len(tgt)):], "")[0])
			fmt.Fprintln(w, start+strings.TrimRight(line, " ")+end)
			label = ""
		}
	}
}

func wrapWords(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
