package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
)

// linkFlags says where a command gets the word links of its corpus.
type linkFlags struct{ model, file string }

// register adds --model and --links to cmd.
func (f *linkFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.model, "model", "", "link words with the `FILE` that words --save-model wrote, instead of learning")
	cmd.Flags().StringVar(&f.file, "links", "", "read word links from `FILE`, one line of i-j links a pair, instead of learning them")
	cmd.MarkFlagsMutuallyExclusive("model", "links")
}

// given reports whether the user named a source of links.
func (f *linkFlags) given() bool { return f.model != "" || f.file != "" }

// links returns the word links of b: those in the --links file, or those that
// the --model or else the default aligner finds.
func (a *app) links(ctx context.Context, f *linkFlags, b *corpus.Bitext) ([][]corpus.Link, error) {
	if f.file != "" {
		return a.linksFromFile(ctx, f.file, b)
	}
	defer collectOften()()
	if f.model != "" {
		model, err := word.LoadModel(f.model)
		if err == nil {
			err = modelFits(model, f.model, b)
		}
		if err != nil {
			return nil, err
		}
		return model.Align(ctx, b)
	}
	report, finish := a.progress("Aligning words")
	defer finish()
	return word.HMM{Progress: report}.Align(ctx, b)
}

// modelFits refuses a corpus whose sides are plainly the other way round.
func modelFits(model *word.Model, name string, b *corpus.Bitext) error {
	if min(b.Src().NumTokens(), b.Tgt().NumTokens()) >= 20 && model.Coverage(b.Swap()) > model.Coverage(b)+0.15 {
		return fmt.Errorf("%s was trained with the two languages the other way round; swap source and target", name)
	}
	return nil
}

func (a *app) linksFromFile(ctx context.Context, name string, b *corpus.Bitext) ([][]corpus.Link, error) {
	links := make([][]corpus.Link, 0, b.Len())
	err := a.read(ctx, name, func(r io.Reader) error {
		for g, err := range word.ReadPharaoh(r) {
			if err != nil {
				return err
			}
			all := g.All()
			if len(links) == b.Len() && len(all) == 0 {
				continue // an empty line at the end
			}
			if err := linksFit(b, len(links), all); err != nil {
				return &corpus.ParseError{Line: len(links) + 1, Err: err}
			}
			links = append(links, all)
		}
		if len(links) < b.Len() {
			return fmt.Errorf("%s of links for %s; each pair needs a line", plural(len(links), "line"), plural(b.Len(), "pair"))
		}
		return nil
	})
	return links, err
}

func linksFit(b *corpus.Bitext, pair int, links []corpus.Link) error {
	if pair >= b.Len() {
		return fmt.Errorf("more lines of links than the corpus's %s", plural(b.Len(), "pair"))
	}
	src, tgt := len(b.Src().Words(pair)), len(b.Tgt().Words(pair))
	for _, l := range links {
		if l.Src >= src || l.Tgt >= tgt {
			return fmt.Errorf("link %d-%d is outside a pair of %d and %d tokens; links count from 0, source first, and need the same tokens (see --tokenized)",
				l.Src, l.Tgt, src, tgt)
		}
	}
	return nil
}
