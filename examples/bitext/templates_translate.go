package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/template"
)

// readText returns the lines of the --translate file, if there is one.
func (r *templatesRun) readText(ctx context.Context) (lines *corpus.Document, err error) {
	if r.textName == "" {
		return nil, nil
	}
	err = r.read(ctx, r.textName, func(f io.Reader) error {
		lines, err = corpus.ReadSentences(f, r.in.src.tag)
		return err
	})
	return lines, err
}

// translate writes a row for each line, and says which lines nothing matches.
func (r *templatesRun) translate(ctx context.Context, templates []template.Template, lines *corpus.Document) error {
	t, err := template.NewTranslator(templates, template.Options{
		SrcLang: r.in.src.tag, TgtLang: r.in.tgt.tag, Lexicon: r.dict, Classes: r.classes,
		Nested: r.nested, MinScore: cmp.Or(r.minScore, -1),
	})
	if err != nil {
		return err
	}
	var unmatched, long []string
	translated := 0
	err = r.write(r.outName, func(w io.Writer) error {
		for i := 0; i < len(lines.Sentences) && ctx.Err() == nil; i++ {
			line, score := lines.Sentence(i), ""
			result, err := t.Translate(line)
			switch {
			case err == nil:
				translated, score = translated+1, fmt.Sprintf("%.3g", result.Score)
			case errors.Is(err, corpus.ErrTooLarge):
				long = append(long, strconv.Itoa(i+1))
			case line != "":
				unmatched = append(unmatched, strconv.Itoa(i+1))
			}
			fmt.Fprintf(w, "%s\t%s\t%s\n", line, corpus.Collapse(result.Text), score)
		}
		return ctx.Err()
	})
	if err == nil {
		r.notef("%s translated", plural(translated, "line"))
		r.noteSome("line", "that no template matches", unmatched)
		r.noteSome("line", fmt.Sprintf("of more than %d tokens, too long to match", template.MaxTokens), long)
	}
	return err
}
