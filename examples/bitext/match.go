package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/concord/fuzzy"
	"github.com/bitext/bitext/corpus"
)

type matchRun struct {
	*app
	ix      *concord.Index
	matcher fuzzy.Matcher
	diff    bool
}

func (a *app) matchCommand() *cobra.Command {
	var (
		r            = matchRun{app: a}
		flags        indexFlags
		output, side string
	)
	cmd := &cobra.Command{
		Use:   "match [--min 70] [--top 5] INDEX",
		Short: "Find the stored sentences nearest to each line of standard input",
		Long: `Match looks up each line of standard input in a translation memory, and prints
a row for each match, best first: line number, percent, pair number, source and
target, separated by tabs. Both numbers count from 1.

The percent is 100 × (1 − token edit distance ÷ longer length), ignoring case
and rounded down. No match is missed. Each line is answered as soon as it is
read, so another program can keep match running.

` + indexArgumentHelp,
		Example: `  bitext match memory.idx < new.txt
  bitext split --lang en new.docx | bitext match --min 60 --numbers --diff memory.tmx`,
		Args: wantArgs(1, 2, "one INDEX"),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			m := &r.matcher
			switch {
			case m.MinPercent < 0 || m.MinPercent > 100:
				return usagef("--min is a percentage from 0 to 100")
			case m.Top < 0:
				return usagef("--top cannot be negative; 0 gives all matches")
			case len(args) == 2 && indexIsSaved(args[0]):
				return usagef("match reads its sentences from standard input: bitext match %s < %s", args[0], args[1])
			case args[0] == "-" || args[len(args)-1] == "-":
				return usagef("standard input holds the sentences to match, so it cannot be the INDEX")
			}
			if err := fitsRows(output); err != nil {
				return err
			}
			m.MinPercent, m.Top = cmp.Or(m.MinPercent, -1), cmp.Or(m.Top, -1)
			if r.ix, err = flags.open(cmd.Context(), a, args, false); err != nil {
				return err
			}
			if m.Side, err = indexSide(r.ix, side); err != nil {
				return err
			}
			return a.write(output, func(w io.Writer) error {
				in, err := a.open(cmd.Context(), "-")
				if err != nil {
					return err
				}
				defer in.Close()
				return r.lines(cmd.Context(), w, in)
			})
		},
	}
	f := cmd.Flags()
	f.IntVar(&r.matcher.MinPercent, "min", 70, "lowest `PERCENT` to print")
	f.IntVar(&r.matcher.Top, "top", 5, "print up to `N` matches a line, or all for 0")
	f.BoolVar(&r.matcher.Numbers, "numbers", false, "count numbers as equal, and put the line's own into the translation")
	f.BoolVar(&r.diff, "diff", false, "mark the differences in the stored sentence, as [-stored-]{+new+}")
	f.StringVar(&side, "side", "src", "`SIDE` to compare with: src, tgt or its language")
	flags.in.register(cmd)
	outputFlag(cmd, &output)
	return cmd
}

// A matchLine is a line of input and, once it has been matched, its rows.
type matchLine struct {
	number int
	text   string
	rows   []byte
	err    error
}

func (r *matchRun) lines(ctx context.Context, w io.Writer, in io.Reader) error {
	var read atomic.Int64
	lines := func(yield func(matchLine) bool) {
		for text, err := range corpus.ReadText(in) {
			if !yield(matchLine{number: int(read.Add(1)), text: text, err: err}) {
				return
			}
		}
	}
	for line := range inOrder(ctx, lines, r.match) {
		if line.err != nil {
			return corpus.InFile(displayName("-"), line.err)
		}
		_, err := w.Write(line.rows)
		if f, ok := w.(interface{ Flush() error }); ok && err == nil && int(read.Load()) == line.number {
			err = f.Flush() // The writer of the input may be waiting for this answer.
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (r *matchRun) match(ctx context.Context, line matchLine) matchLine {
	if line.err != nil {
		return line
	}
	matches, err := r.matcher.Match(ctx, r.ix, line.text)
	if err != nil {
		line.err = &corpus.ParseError{Line: line.number, Err: err}
	}
	for _, m := range matches {
		src, tgt := r.matcher.Side.Of(m.Pair), m.Proposal
		if r.diff {
			src = matchDiff(src, line.text, m.Edits)
		}
		if r.matcher.Side == concord.Tgt {
			src, tgt = tgt, src
		}
		row := append(strconv.AppendInt(line.rows, int64(line.number), 10), '\t')
		line.rows = indexRow(strconv.AppendInt(row, int64(m.Percent), 10), m.Number, src, tgt)
	}
	return line
}

// matchDiff marks edits as wdiff does.
func matchDiff(stored, text string, edits []fuzzy.Edit) string {
	var b strings.Builder
	copied := 0
	for _, e := range edits {
		b.WriteString(stored[copied:e.Old.Start])
		copied = e.Old.End
		if e.Op != fuzzy.Insert {
			fmt.Fprintf(&b, "[-%s-]", e.Old.Of(stored))
		} else if strings.HasSuffix(text[:e.New.Start], " ") {
			b.WriteByte(' ')
		}
		if e.Op != fuzzy.Delete {
			fmt.Fprintf(&b, "{+%s+}", e.New.Of(text))
		}
		if copied == 0 && strings.HasPrefix(text[e.New.End:], " ") {
			b.WriteByte(' ')
		}
	}
	return b.String() + stored[copied:]
}
