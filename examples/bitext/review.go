package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
)

// A reviewCommand is one run of "review".
type reviewCommand struct {
	*app
	alignerFlags
	session, beads, output, format string
	port                           uint16
}

func (a *app) reviewCommand() *cobra.Command {
	c := &reviewCommand{app: a}
	cmd := &cobra.Command{
		Use:   "review (--src LANG --tgt LANG SRC TGT | SESSION)",
		Short: "Correct an alignment in the browser",
		Long: `Review aligns two documents and serves a page on which to correct the result:
jump to doubtful beads, merge, split, move sentences, pin what is right, realign
the rest, undo and export. Open the address that it prints; it works on this
machine only and holds a secret, so no other page can read or change anything.

The work is saved in a session file when you press Save and when you stop the
command with Ctrl-C. Give that file, or the same documents, to go on.`,
		Example: `  bitext review --src en --tgt de manual.en.txt manual.de.txt -o manual.tmx
  bitext review manual.de.txt.review.json`,
		Args: wantArgs(1, 2, "a document and its translation, or a saved session"),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	c.languages.register(cmd)
	c.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.session, "session", "", "keep the work in `FILE` (default: TGT's name with .review.json, in this folder)")
	flags.StringVar(&c.beads, "beads", "", "start from the alignment in `FILE`, a bead or ladder file")
	flags.StringVarP(&c.output, "output", "o", "", "also write the alignment to `FILE` on each save")
	flags.StringVar(&c.format, "format", "", "`FORMAT` of -o: "+names(alignFormats())+" (default: by extension, else tmx)")
	flags.Uint16Var(&c.port, "port", 0, "listen on `PORT` (default: any that is free)")
	return cmd
}

func (c *reviewCommand) run(ctx context.Context, args []string) error {
	if len(args) == 1 {
		c.session = cmp.Or(c.session, args[0])
	} else {
		c.guessLanguages(args[0], args[1])
		c.session = cmp.Or(c.session, filepath.Base(args[1])+".review.json")
	}
	if c.session == "-" || c.output == "-" {
		return usagef("a review is saved to files, not to standard output")
	}
	chosen, err := c.chosen(ctx, c.app)
	if err != nil {
		return err
	}
	s, err := c.start(ctx, chosen, args)
	if err != nil {
		return err
	}
	out := pairOutput{name: c.output, format: formatOf(c.format, c.output, "tmx"), src: s.Src.Lang, tgt: s.Tgt.Lang}
	if c.output != "" {
		if err := cmp.Or(checkAlignOutput(out, 0), out.spares(append(args, c.session)...)); err != nil {
			return err
		}
	}
	r, err := newReview(s, chosen, func(r *review) error { return c.store(r, out) })
	if err == nil {
		err = r.save() // A place that cannot be written must show before the work is done.
	}
	if err != nil {
		return err
	}
	return c.serve(ctx, r)
}

// start returns the saved session or, for documents that have none, a new one.
func (c *reviewCommand) start(ctx context.Context, chosen chosenAligner, args []string) (*session, error) {
	if len(args) == 1 {
		return c.readSession(ctx, args[0])
	}
	if c.src.tag == language.Und || c.tgt.tag == language.Und {
		return nil, usagef("give the languages with --src and --tgt, so that the result can be exported")
	}
	docs, err := c.load(ctx, c.app, args[0], args[1])
	if err != nil {
		return nil, err
	}
	switch s, err := c.readSession(ctx, c.session); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case s.Src.Text != docs.Src.Text || s.Tgt.Text != docs.Tgt.Text:
		return nil, fmt.Errorf("%s is a review of other texts; give that file alone to go on with it, or name a new one with --session", c.session)
	default:
		c.notef("Going on with %s.", c.session)
		return s, nil
	}
	r := alignResult{DocumentPair: docs}
	if c.beads == "" {
		r, err = c.alignShowing(ctx, chosen, docs, "")
	} else if r.beads, err = c.readAlignmentOf(ctx, c.beads, docs); err == nil {
		r.beads, err = align.Realign(ctx, chosen.aligner(), docs.Src, docs.Tgt, r.beads) // for sentences that the file leaves out
		err = corpus.InFile(c.beads, err)
	}
	return newSession(r, func(int) bool { return false }), err
}

func (c *reviewCommand) readSession(ctx context.Context, name string) (s *session, err error) {
	err = c.read(ctx, name, func(r io.Reader) error {
		s, err = readSession(r)
		return err
	})
	return s, err
}

func (c *reviewCommand) store(r *review, out pairOutput) error {
	result := r.result()
	if err := c.write(c.session, newSession(result, r.editor.Pinned).write); err != nil || out.name == "" {
		return err
	}
	return c.writeAlignment(out, result)
}

// serve serves the review until ctx ends, and then saves what is not saved.
func (c *reviewCommand) serve(ctx context.Context, r *review) error {
	server, secret := &reviewServer{review: r}, rand.Text()
	err := c.serveHTTP(ctx, fmt.Sprintf("127.0.0.1:%d", c.port), server.handler(secret), secret+"/")
	server.mu.Lock()
	defer server.mu.Unlock()
	if r.saved != r.revision {
		err = errors.Join(err, r.save())
	}
	if err == nil {
		c.notef("Saved in %s.", c.session)
	}
	return err
}
