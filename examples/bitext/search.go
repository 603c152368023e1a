package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
)

// A searchRun is the flags and state of the search command.
type searchRun struct {
	*app
	index indexFlags
	query concord.Query

	queries, side, synsets, sort, format, output string
	shapes                                       []string
	literal, count, translations, collocates     bool
	offset, limit, context, window               int

	ix    *concord.Index
	order concord.Order
}

func (a *app) searchCommand() *cobra.Command {
	r := &searchRun{app: a}
	cmd := &cobra.Command{
		Use:   "search INDEX QUERY | search --queries FILE INDEX",
		Short: "Find a word or phrase, with its translations",
		Long: `Search finds a phrase on one side of a corpus, whatever its case and accents.
On a terminal it lines up the hits and marks their translations. Elsewhere it
prints a row for each matching pair: query number, pair number, source and
target, separated by tabs. Both numbers count from 1.

  tak*  wom?n         any characters in a word; one character
  take * account      any one word
  take {0,3} account  a gap of up to three words
  (take|took) care    alternatives
  /(in|un).+able/     a regular expression for one word
  <rise>  <V:P3>      a lemma; a tag (if the index has them; see bitext index)
  <NB>  <WORD>        a number; a word
  "2 * (a|b)"         these very characters

` + indexArgumentHelp,
		Example: `  bitext search memory.tmx 'take {0,3} account'
  bitext search --translations memory.idx 'in order to'
  bitext search --lacks 'fichier*' memory.idx 'file|files' -o to-check.csv`,
		Args: wantArgs(1, 1000, "an INDEX and a QUERY"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := r.check(cmd, args); err != nil {
				return err
			}
			return r.run(cmd.Context(), args)
		},
	}
	r.register(cmd)
	return cmd
}

func (r *searchRun) register(cmd *cobra.Command) {
	f, q := cmd.Flags(), &r.query
	f.StringVar(&r.queries, "queries", "", "run each line of `FILE` as a query")
	f.BoolVar(&r.literal, "literal", false, "take queries as plain phrases, with no operators")
	f.StringVar(&r.side, "side", "src", "`SIDE` to search: src, tgt or its language")
	f.StringVar(&q.Contains, "contains", "", "keep pairs whose other side matches `QUERY`")
	f.StringVar(&q.Lacks, "lacks", "", "keep pairs whose other side does not match `QUERY`")
	f.BoolVar(&q.MatchCase, "match-case", false, "tell capitals from small letters")
	f.BoolVar(&q.MatchAccents, "match-accents", false, "tell accented letters from plain ones")
	f.BoolVar(&q.Inflect, "inflect", false, "find all the forms of each word")
	searchSynsetsFlag(cmd, &r.synsets)
	f.StringVar(&q.ID, "id", "", "keep the pairs with this `ID`")
	f.StringVar(&q.Doc, "doc", "", "keep the pairs of this `DOCUMENT`")
	f.StringSliceVar(&r.shapes, "shape", nil, "keep pairs from beads of these `SHAPES`, such as 1:2,2:1")
	f.Float64Var(&q.MinConfidence, "min-confidence", 0, "keep pairs with a confidence of at least `X`")
	f.Float64Var(&q.MaxConfidence, "max-confidence", 0, "keep pairs with a confidence of at most `X`")
	f.StringVar(&q.Translation, "translation", "", "keep hits that are translated as `TEXT`")
	f.BoolVar(&r.count, "count", false, "print the query number and its counts of hits and pairs")
	f.BoolVar(&r.translations, "translations", false, "print the query number, a count and a translation, commonest first")
	f.BoolVar(&r.collocates, "collocates", false, "print the query number, a count, a nearby word and its log-likelihood")
	f.IntVar(&r.window, "window", 3, "collocates are within `N` tokens")
	f.StringVar(&r.sort, "sort", "pair", "`ORDER` of hits: pair, left or right (context)")
	f.IntVar(&r.offset, "offset", 0, "skip the first `N` results of each query")
	f.IntVar(&r.limit, "limit", 0, "print up to `N` results a query, or all for 0 (default 20 on a terminal)")
	f.IntVarP(&r.context, "context", "C", 0, "show `N` pairs around each hit, in the kwic format")
	f.StringVar(&r.format, "format", "", "`FORMAT`: rows, kwic, or the pairs as tmx, csv or jsonl (default: by -o or the terminal)")
	outputFlag(cmd, &r.output)
	r.index.register(cmd)
	cmd.MarkFlagsMutuallyExclusive("count", "translations", "collocates", "format")
}

// check reads the flags that need no index.
func (r *searchRun) check(cmd *cobra.Command, args []string) (err error) {
	q := &r.query
	q.Text = strings.Join(args[1:], " ")
	filtered := q.Contains+q.Lacks+q.ID+q.Doc != "" || len(r.shapes) > 0 || q.MinConfidence+q.MaxConfidence > 0
	switch {
	case r.queries != "" && len(args) > 1:
		return usagef("give a QUERY or --queries, but not both")
	case r.queries == "" && strings.TrimSpace(q.Text) == "" && !filtered:
		return usagef("search takes an INDEX and a QUERY, or --queries FILE and an INDEX")
	case len(args) > 1 && indexIsSaved(args[len(args)-1]) && !indexIsSaved(args[0]):
		return usagef("give the index, %s, before the query", args[len(args)-1])
	case r.queries == "-" && args[0] == "-":
		return usagef("only one of the queries and the corpus can be standard input")
	case min(r.offset, r.limit, r.context, r.window-1) < 0:
		return usagef("--offset, --limit and --context start at 0, and --window at 1")
	case !(min(q.MinConfidence, q.MaxConfidence) >= 0 && max(q.MinConfidence, q.MaxConfidence) <= 1):
		return usagef("a confidence is from 0 to 1")
	}
	for _, text := range r.shapes {
		var s corpus.Shape
		if _, err := fmt.Sscanf(text+"\n", "%d:%d\n", &s.Src, &s.Tgt); err != nil {
			return usagef("--shape %q is not a shape such as 2:1", text)
		}
		q.Shapes = append(q.Shapes, s)
	}
	terminal := isStdout(r.output) && isTerminal(r.stdout)
	if terminal && !cmd.Flags().Changed("limit") {
		r.limit = 20
	}
	fallback := "rows"
	if terminal || r.context > 0 {
		fallback = "kwic"
	}
	formats := map[string]string{"rows": "rows", "tsv": "rows", "kwic": "kwic", "tmx": "tmx", "csv": "csv", "jsonl": "jsonl"}
	if r.format, err = choose("format", formatOf(r.format, r.output, fallback), formats); err != nil {
		return err
	}
	if err := fitsRows(r.output); err != nil && (r.count || r.translations || r.collocates || r.format == "rows" || r.format == "kwic") {
		return err
	}
	q.Guess = r.translations || q.Translation != "" || r.format == "kwic" && !r.count && !r.collocates
	r.order, err = choose("sort", r.sort, map[string]concord.Order{"pair": concord.ByPair, "left": concord.ByLeft, "right": concord.ByRight})
	return err
}

func (r *searchRun) run(ctx context.Context, args []string) (err error) {
	if r.query.Synonyms, err = r.searchSynonyms(ctx, r.synsets); err != nil {
		return err
	}
	if r.ix, err = r.index.open(ctx, r.app, args[:1], r.query.Guess); err != nil {
		return err
	}
	if r.query.Side, err = indexSide(r.ix, r.side); err != nil {
		return err
	}
	print := r.printRows
	switch {
	case r.count:
		print = r.printCount
	case r.translations:
		print = r.printTranslations
	case r.collocates:
		print = r.printCollocates
	case r.format == "kwic":
		return r.writeKWIC(ctx)
	case r.format != "rows":
		return r.export(ctx)
	}
	return r.write(r.output, func(w io.Writer) error { return r.printAll(ctx, w, print) })
}
