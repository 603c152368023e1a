package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/word"
)

// evalLinks scores the word links in args[1] against those in args[0], which may
// cover only some of the pairs.
func (a *app) evalLinks(ctx context.Context, args []string) (string, error) {
	gold, _, err := a.readGraded(ctx, args[0], -1)
	if err != nil {
		return "", err
	}
	pairs := slices.Sorted(maps.Keys(gold))
	if !slices.ContainsFunc(pairs, func(p int) bool { return len(gold[p].All()) > 0 }) {
		return "", fmt.Errorf("%s: the file holds no links", displayName(args[0]))
	}
	// Empty lines at the end of a file are no pairs.
	for len(gold[pairs[len(pairs)-1]].All()) == 0 {
		pairs = pairs[:len(pairs)-1]
	}
	last := pairs[len(pairs)-1]
	got, lined, err := a.readGraded(ctx, args[1], last)
	if err != nil {
		return "", err
	}
	if lined && len(got) <= last {
		return "", fmt.Errorf("%s has %s, but %s has links for pair %d; give the reference first",
			displayName(args[1]), plural(len(got), "line"), displayName(args[0]), last+1)
	}
	var links eval.LinkScore
	var units eval.Score
	for _, p := range pairs {
		links = links.Add(eval.Links(gold[p], got[p].All()))
		units = units.Add(eval.PLUG(word.Units(gold[p].Sure), word.Units(got[p].All())))
	}
	return fmt.Sprintf("links  %v\nunits  %v\n", links, units), nil
}

// readGraded reads a NAACL file, or a Pharaoh file up to the pair last unless
// that is negative. lined tells that it was the latter.
func (a *app) readGraded(ctx context.Context, name string, last int) (pairs map[int]word.Graded, lined bool, err error) {
	err = a.read(ctx, name, func(r io.Reader) error {
		br := bufio.NewReader(r)
		head, err := br.Peek(br.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		// Without the NULs and the byte order mark, UTF-16 shows its digits too.
		fields := bytes.Fields(bytes.TrimLeft(bytes.ReplaceAll(head, []byte{0}, nil), "\uFEFF\xFE\xFF"))
		if lined = len(fields) < 3 || len(bytes.Trim(fields[0], "0123456789")) > 0; !lined {
			pairs, err = word.ReadNAACL(br)
			return err
		}
		pairs = map[int]word.Graded{}
		for g, err := range word.ReadPharaoh(br) {
			if err != nil {
				return err
			}
			if pairs[len(pairs)] = g; len(pairs) == last+1 {
				break
			}
		}
		return nil
	})
	return pairs, lined, err
}
