package main

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
)

func searchSynsetsFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "synsets", "", "widen queries by `FILE`, each line of which lists synonyms between tabs, commas or semicolons")
}

// searchSynonyms reads a file of synsets, which serves both sides. With no name
// it returns nil.
func (a *app) searchSynonyms(ctx context.Context, name string) (func(concord.Side, string) []string, error) {
	if name == "" {
		return nil, nil
	}
	synsets := map[string][][]string{}
	err := a.read(ctx, name, func(r io.Reader) error {
		for line, err := range corpus.ReadText(r) {
			if err != nil {
				return err
			}
			if members := searchSynset(line); len(members) > 1 {
				for _, member := range members {
					key := cognate.Fold(member)
					synsets[key] = append(synsets[key], members)
				}
			}
		}
		if len(synsets) == 0 {
			return errors.New("no line has two synonyms; put tabs, commas or semicolons between them")
		}
		return nil
	})
	return func(_ concord.Side, phrase string) []string {
		key := cognate.Fold(phrase)
		return slices.DeleteFunc(slices.Concat(synsets[key]...), func(s string) bool { return cognate.Fold(s) == key })
	}, err
}

func searchSynset(line string) (members []string) {
	if strings.HasPrefix(line, "#") {
		return nil
	}
	for cell := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune("\t,;|", r) }) {
		if cell = corpus.Collapse(strings.Trim(cell, `" `)); cell != "" {
			members = append(members, cell)
		}
	}
	return members
}
