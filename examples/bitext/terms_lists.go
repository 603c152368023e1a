package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bitext/bitext/extract/term"
)

func (r *termsRun) readLists(ctx context.Context) (err error) {
	if r.list, err = r.readList(ctx, r.listName); err != nil {
		return err
	}
	if r.stop, err = r.readStopWords(ctx, r.stopName); err != nil {
		return err
	}
	r.tgtStop, err = r.readStopWords(ctx, r.tgtStopName)
	return err
}

// readList returns nil if name is empty.
func (r *termsRun) readList(ctx context.Context, name string) (list []string, err error) {
	if name == "" {
		return nil, nil
	}
	err = r.read(ctx, name, func(f io.Reader) error {
		if list, err = term.ReadList(f); err == nil && len(list) == 0 {
			return errors.New("the list is empty; it should have one entry a line")
		}
		return err
	})
	return list, err
}

// readStopWords also takes several words on a line, and comments after # or |.
func (r *termsRun) readStopWords(ctx context.Context, name string) (words []string, err error) {
	lines, err := r.readList(ctx, name)
	for _, line := range lines {
		if k := strings.IndexAny(line, "#|"); k >= 0 {
			line = line[:k]
		}
		words = append(words, strings.Fields(strings.ReplaceAll(line, ",", " "))...)
	}
	return words, err
}

// listPhrases is the run with --monolingual.
func (r *termsRun) listPhrases(ctx context.Context, name string) error {
	if err := r.morph.load(ctx, r.app); err != nil {
		return err
	}
	words, _ := r.in.segmenters()
	side, err := (&lexiconRun{app: r.app, morph: r.morph}).text(ctx, name, words, &r.morph.src)
	if err != nil {
		return err
	}
	x, err := term.NewIndex(ctx, side)
	if err == nil && r.stop != nil {
		x, err = x.WithStopWords(ctx, r.stop)
	}
	if err != nil {
		return err
	}
	phrases, err := r.finder.Find(ctx, x)
	if err != nil {
		return err
	}
	phrases = slices.DeleteFunc(phrases, func(p term.Phrase) bool { return p.Count < r.minCount })
	if r.limit > 0 {
		phrases = phrases[:min(len(phrases), r.limit)]
	}
	err = r.write(r.out.name, func(w io.Writer) error {
		for _, p := range phrases {
			fmt.Fprintf(w, "%s\t%.6g\t%d\n", p.Text, p.Score, p.Count)
		}
		return nil
	})
	if err == nil {
		r.notef("%s", plural(len(phrases), "term"))
	}
	return err
}
