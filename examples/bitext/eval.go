package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus"
)

func (a *app) evalCommand() *cobra.Command {
	var output string
	var links bool
	cmd := &cobra.Command{
		Use:   "eval GOLD PREDICTED [SRC TGT]",
		Short: "Score an alignment against a reference",
		Long: `Eval compares a sentence alignment with a reference. Each is a bead or ladder
file. Given two folders, it compares each NAME.gold in the first with NAME.beads
or NAME.ladder in the second, and pools the counts.

  strict     the very same beads; recall counts only beads with both sides
  lax        beads that share a sentence on both sides
  bead       ARCADE: the very same beads, unpaired ones included
  sentence   ARCADE: the pairs of sentences that the beads join
  character  ARCADE: the same by length; needs SRC and TGT, one sentence a line,
             or NAME.src and NAME.tgt beside NAME.gold
  effort     the merges and splits that would correct the alignment`,
		Example: `  bitext eval novel.gold novel.beads
  bitext eval gold/ predicted/
  bitext eval --links gold.txt links.txt`,
		Args: wantArgs(2, 4, "a reference and a prediction"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 3 || len(args) == 4 && links {
				return usagef("give GOLD and PREDICTED, and for sentences both or neither of SRC and TGT")
			}
			score := a.evalSentences
			if links {
				score = a.evalLinks
			}
			report, err := score(cmd.Context(), args)
			if err != nil {
				return err
			}
			return a.write(output, func(w io.Writer) error {
				_, err := io.WriteString(w, report)
				return err
			})
		},
	}
	outputFlag(cmd, &output)
	cmd.Flags().BoolVar(&links, "links", false, "score word links: lines of i-j, and in GOLD i?j for possible links")
	return cmd
}

// An evalCase names the files of one text. src and tgt may be empty.
type evalCase struct{ gold, predicted, src, tgt string }

func evalCases(args []string) ([]evalCase, error) {
	if !isFolder(args[0]) {
		args = append(args, "", "")
		return []evalCase{{args[0], args[1], args[2], args[3]}}, nil
	}
	entries, err := os.ReadDir(args[0])
	if err != nil {
		return nil, err
	}
	exists := func(name string) bool { _, err := os.Stat(name); return err == nil }
	var cases []evalCase
	for _, e := range entries {
		name, ok := strings.CutSuffix(e.Name(), ".gold")
		if !ok {
			continue
		}
		gold, predicted := filepath.Join(args[0], name), filepath.Join(args[1], name)
		c := evalCase{gold: gold + ".gold", predicted: predicted + ".beads"}
		if !exists(c.predicted) && exists(predicted+".ladder") {
			c.predicted = predicted + ".ladder"
		}
		if exists(gold+".src") && exists(gold+".tgt") {
			c.src, c.tgt = gold+".src", gold+".tgt"
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s holds no file NAME.gold", args[0])
	}
	return cases, nil
}

func (a *app) evalSentences(ctx context.Context, args []string) (string, error) {
	cases, err := evalCases(args)
	if err != nil {
		return "", err
	}
	var (
		beads  eval.BeadScores
		arcade eval.ArcadeScores
		effort eval.Effort
	)
	lengths := true
	for _, c := range cases {
		gold, predicted, docs, err := a.evalLoad(ctx, c)
		if err != nil {
			return "", err
		}
		scores, err := eval.Arcade(docs.Src, docs.Tgt, gold, predicted)
		if err != nil {
			return "", fmt.Errorf("%s and %s: %w", c.gold, c.predicted, err)
		}
		beads, arcade, effort = beads.Add(eval.Beads(gold, predicted)), arcade.Add(scores), effort.Add(eval.Correction(gold, predicted))
		lengths = lengths && docs.Src != nil
	}
	report := fmt.Sprintf("strict     %v\nlax        %v\nbead       %v\nsentence   %v\n", beads.Strict, beads.Lax, arcade.Bead, arcade.Sentence)
	if lengths {
		report += fmt.Sprintf("character  %v\n", arcade.Char)
	}
	return report + fmt.Sprintf("effort     %s in %s\n", plural(effort.Edits, "edit"), plural(effort.Runs, "place")), nil
}

func (a *app) evalLoad(ctx context.Context, c evalCase) (gold, predicted corpus.Alignment, docs align.DocumentPair, err error) {
	if gold, err = a.readAlignment(ctx, c.gold); err != nil {
		return nil, nil, docs, err
	}
	if predicted, err = a.readAlignment(ctx, c.predicted); err != nil {
		return nil, nil, docs, err
	}
	if c.src != "" {
		docs, err = (&alignerFlags{docs: documentFlags{lines: true}}).load(ctx, a, c.src, c.tgt)
	}
	return gold, predicted, docs, err
}

// readAlignment reads a bead file, which has brackets, or a ladder, which has none.
func (a *app) readAlignment(ctx context.Context, name string) (beads corpus.Alignment, err error) {
	err = a.read(ctx, name, func(r io.Reader) error {
		buffered, read := bufio.NewReader(r), corpus.ReadLadder
		if head, _ := buffered.Peek(buffered.Size()); bytes.ContainsRune(head, '[') {
			read = corpus.ReadBeads
		}
		if beads, err = read(buffered); err == nil && len(beads) == 0 {
			err = errors.New("the file holds no beads")
		}
		return err
	})
	return beads, err
}
