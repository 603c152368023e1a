package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/docpair"
	"github.com/bitext/bitext/corpus"
)

func (a *app) pairCommand() *cobra.Command {
	var (
		langs     languages
		documents documentFlags
		finder    docpair.Finder
		output    string
	)
	cmd := &cobra.Command{
		Use:   "pair --src L --tgt L DIR [DIR]",
		Short: "Find which documents translate which",
		Long: `Pair finds the translations among the documents of two folders, one for each
language, or of one folder that holds both. It goes by language markers in the
names, by links between pages, and by the content, which is enough by itself.

It prints a row for each pair: the source, the target and a score from 0 to 1,
separated by tabs. A fourth column says "untranslated" if at least half of the
target is still in the source language.`,
		Example: `  bitext pair --src en --tgt de www.example.org
  bitext pair --src en --tgt ja originals translations -o pairs.tsv`,
		Args: wantArgs(1, 2, "one or two folders"),
		RunE: func(cmd *cobra.Command, folders []string) error {
			if !(finder.MinScore > 0 && finder.MinScore <= 1) {
				return usagef("--min-score must be above 0 and at most 1")
			}
			if err := fitsRows(output); err != nil {
				return err
			}
			finder.SrcLang, finder.TgtLang = langs.src.tag, langs.tgt.tag
			result, err := a.pairFolders(cmd.Context(), finder, &documents, folders)
			if err != nil {
				return err
			}
			if err := a.write(output, func(w io.Writer) error { return pairWrite(w, result.Pairs) }); err != nil {
				return err
			}
			return unreadableError(len(result.Unreadable))
		},
	}
	langs.register(cmd)
	documents.registerReading(cmd)
	cmd.Flags().BoolVar(&finder.ContentOnly, "content-only", false, "ignore what names and language links say about the pairs")
	cmd.Flags().Float64Var(&finder.MinScore, "min-score", 0.5, "leave out pairs that score under `X`")
	outputFlag(cmd, &output)
	return cmd
}

func pairWrite(w io.Writer, pairs []docpair.Pair) error {
	cell := func(name string) string {
		if strings.IndexAny(name, "=+-@") == 0 { // A spreadsheet would run it.
			name = "." + string(filepath.Separator) + name
		}
		if strings.ContainsAny(name, "\t\r\n\"") {
			return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		}
		return name
	}
	for _, p := range pairs {
		flag := ""
		if p.Untranslated() {
			flag = "\tuntranslated"
		}
		if _, err := fmt.Fprintf(w, "%s\t%s\t%.3f%s\n", cell(p.Src), cell(p.Tgt), p.Score, flag); err != nil {
			return err
		}
	}
	return nil
}

// pairFolders pairs the documents of one or two folders and says what is left
// over. The names in the result include the folders.
func (a *app) pairFolders(ctx context.Context, finder docpair.Finder, documents *documentFlags, folders []string) (result *docpair.Result, err error) {
	if finder.Reader, err = documents.reader(); err != nil {
		return nil, err
	}
	roots, infos := [2]string{folders[0], folders[len(folders)-1]}, [2]fs.FileInfo{}
	for i, root := range roots {
		if infos[i], err = os.Stat(root); err != nil {
			return nil, err
		}
		if !infos[i].IsDir() {
			return nil, usagef("%s is a file; give the folder that holds the documents", root)
		}
	}
	report, finish := a.progress("Pairing documents")
	finder.Progress = report
	switch {
	case !os.SameFile(infos[0], infos[1]):
		result, err = finder.Between(ctx, os.DirFS(roots[0]), os.DirFS(roots[1]))
	case finder.SrcLang == language.Und || finder.TgtLang == language.Und || finder.SrcLang == finder.TgtLang:
		err = usagef("with one folder, give two different languages as --src and --tgt")
	default:
		result, err = finder.Within(ctx, os.DirFS(roots[0]))
	}
	if finish(); err != nil {
		return nil, err
	}
	for _, failure := range result.Unreadable {
		if e, ok := errors.AsType[*corpus.ParseError](failure.Err); ok {
			e.File = filepath.Join(roots[failure.Tree], e.File)
		}
		a.notef("bitext: %v", withEncodingHint(failure.Err))
	}
	untranslated := 0
	for i := range result.Pairs {
		p := &result.Pairs[i]
		if p.Src, p.Tgt = filepath.Join(roots[0], p.Src), filepath.Join(roots[1], p.Tgt); p.Untranslated() {
			untranslated++
		}
	}
	for i, unpaired := range [2][]string{result.UnpairedSrc, result.UnpairedTgt} {
		side := [2]string{"source", "target"}[i]
		if len(unpaired)+len(result.Pairs) == 0 {
			return nil, fmt.Errorf("%s has no %s documents in text, Markdown, HTML, DOCX, ODT or XML; check the folder and the languages", roots[i], side)
		}
		for k := range unpaired {
			unpaired[k] = filepath.Join(roots[i], unpaired[k])
		}
		if len(unpaired) > 0 {
			a.notef("No partner for %s: %s", plural(len(unpaired), side+" document"), someOf(unpaired))
		}
	}
	a.notef("Found %s, %d mostly untranslated.", plural(len(result.Pairs), "document pair"), untranslated)
	return result, nil
}

// unreadableError ends a run that went on without n files.
func unreadableError(n int) error {
	if n == 0 {
		return nil
	}
	return fmt.Errorf("%s could not be read; see above", plural(n, "file"))
}

// someOf lists the first few names.
func someOf(names []string) string {
	const most = 5
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", ..."
	}
	return strings.Join(names, ", ")
}
