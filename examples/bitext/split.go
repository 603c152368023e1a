package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/corpus"
)

func (a *app) splitCommand() *cobra.Command {
	var (
		lang      langFlag
		output    string
		blocks    bool
		documents = documentFlags{verbatim: true}
	)
	cmd := &cobra.Command{
		Use:   "split [--lang L] FILE",
		Short: "Print the sentences of a document, one a line",
		Long: `Split prints the sentences of a document, one a line. It reads plain text,
Markdown, HTML, DOCX, ODT and XML. A language that has no rules of its own, or
none at all, gets generic rules.

Every character of a plain text file that is not white space is printed, in its
order. With --verbatim=false the sentences are those that align works on: table
frames go, and a sentence that crosses a page is put together.`,
		Example: `  bitext split --lang de manual.de.docx
  pdftotext report.pdf - | bitext split --lang en --verbatim=false -`,
		Args: wantArgs(1, 1, "one FILE, or - for standard input"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := fitsRows(output); err != nil {
				return err
			}
			doc, err := documents.load(cmd.Context(), a, args[0], lang.tag)
			if err != nil {
				return err
			}
			return a.write(output, func(w io.Writer) error { return splitWrite(w, doc, blocks) })
		},
	}
	cmd.Flags().Var(&lang, "lang", "language of the document, as a BCP 47 tag such as en")
	cmd.Flags().BoolVar(&blocks, "blocks", false, "put an empty line between paragraphs, headings, list items and cells")
	documents.register(cmd)
	outputFlag(cmd, &output)
	return cmd
}

func splitWrite(w io.Writer, doc *corpus.Document, blocks bool) error {
	block := 0
	for i, s := range doc.Sentences {
		before := block
		for block < len(doc.Blocks) && doc.Blocks[block].End <= s.Start {
			block++
		}
		if blocks && block > before {
			fmt.Fprintln(w)
		}
		if _, err := fmt.Fprintln(w, doc.Sentence(i)); err != nil {
			return err
		}
	}
	return nil
}
