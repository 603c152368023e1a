package main

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

// A lexiconRun is the flags and the state of one run of lexicon.
type lexiconRun struct {
	*app
	in    pairInput
	morph morphFlags
	from  linkFlags
	out   glossaryOutput

	method, measureName, dictName, saveCounts string
	general, counts                           []string
	minCount, top                             int
	minScore, minProb                         float64

	measure extract.AssocMeasure // nil for the method's own
	dict    *extract.Table
	b       *corpus.Bitext  // nil if the method has no parallel corpus
	pairs   [][]corpus.Link // the links of b; nil if the method needs none
}

func (a *app) lexiconCommand() *cobra.Command {
	r := &lexiconRun{app: a}
	cmd := &cobra.Command{
		Use:   "lexicon [--method M] [--tokenized] SRC TGT",
		Short: "Learn a bilingual dictionary from a corpus",
		Long: `Lexicon learns the translations of single words. It prints rows of source,
target, score, probability and count, separated by tabs: the commonest source
word first, and its best translation first. The result serves as the --dict of
align and words.

` + pairInputHelp + "\n" + morphInputHelp + `

Methods:
  links        from word links; the default and the most accurate
  association  from the pairs that words share, ranked by --measure; the fastest
  cascade      the same after Melamed's filters, which use --dict and tags if given
  wuxia        IBM Model 1 with Wu and Xia's filter; frequent words only
  bicord       counts, examples and new translations for the entries of --dict
  comparable   for two texts that do not translate each other; needs --dict
  fungyee      the same with Fung and Yee's own weights, and no regard to spelling

The name of a measure is short for association with that measure.`,
		Example: `  bitext lexicon corpus.en corpus.de > en-de.tsv
  bitext lexicon --min-count 3 --top 2 --general freedict.tsv -o glossary.tbx memory.tmx
  bitext lexicon --method bicord --dict glossary.csv -o extended.rtf memory.tmx`,
		Args: func(cmd *cobra.Command, args []string) error {
			return wantArgs(1-min(1, len(r.counts)), 2, "SRC and TGT, or one file of pairs")(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error { return r.run(cmd, args) },
	}
	f := cmd.Flags()
	f.StringVar(&r.method, "method", "links", "`METHOD`: "+names(lexiconMethods()))
	f.StringVar(&r.measureName, "measure", "", "association `MEASURE`: "+names(lexiconMeasures()))
	f.IntVar(&r.top, "top", 7, "give each word at most `N` translations, or with bicord N new ones; 0 means all")
	f.IntVar(&r.minCount, "min-count", 0, "leave out what is seen fewer than `N` times (default 1; bicord 3, comparable 10, wuxia 25)")
	f.Float64Var(&r.minScore, "min-score", 0, "leave out entries that score less than `X`")
	f.Float64Var(&r.minProb, "min-prob", 0, "leave out translations with a probability below `P` (default 0.02; bicord 0.05, wuxia 0.11)")
	f.StringVar(&r.dictName, "dict", "", "known translations, in a `FILE` of "+dictionaryFormats)
	f.StringArrayVar(&r.general, "general", nil, "leave out the entries of the general dictionary `FILE`, to keep what is specific to the corpus; may be repeated")
	f.StringVar(&r.saveCounts, "save-counts", "", "also save the counts in `FILE`, for --counts")
	f.StringArrayVar(&r.counts, "counts", nil, "add the counts saved in `FILE`; may be repeated, and the corpus may be left out")
	f.BoolVar(&r.morph.compounds, "compounds", false, "treat the multiword entries of DELAF dictionaries as words")
	r.in.register(cmd)
	r.morph.registerLemmas(cmd)
	r.from.register(cmd)
	r.out.register(cmd)
	return cmd
}

func lexiconMeasures() map[string]extract.Measure {
	measures := map[string]extract.Measure{}
	for _, m := range extract.Measures() {
		measures[m.String()] = m
	}
	return measures
}

func (r *lexiconRun) run(cmd *cobra.Command, args []string) error {
	defer collectOften()()
	ctx := cmd.Context()
	method, err := r.checkFlags(cmd)
	if err != nil {
		return err
	}
	if err := r.readCorpus(ctx, method, args); err != nil {
		return err
	}
	// Only now are the languages known.
	if err := r.out.check(r.in.src.tag, r.in.tgt.tag); err != nil {
		return err
	}
	general, err := r.readDictionaries(ctx)
	if err != nil {
		return err
	}
	if method.extract == nil {
		return r.extend(ctx)
	}
	t, err := method.extract(r, ctx, args)
	if err != nil {
		return err
	}
	return r.writeTable(ctx, r.trim(t, general))
}

// checkFlags returns the method, unless a flag is wrong or has no effect on it.
func (r *lexiconRun) checkFlags(cmd *cobra.Command) (method lexiconMethod, err error) {
	if _, ok := lexiconMeasures()[strings.ToLower(r.method)]; ok && r.measureName == "" {
		r.method, r.measureName = "association", r.method
	}
	if method, err = choose("method", r.method, lexiconMethods()); err != nil {
		return method, err
	}
	if r.measureName != "" {
		if r.measure, err = choose("measure", r.measureName, lexiconMeasures()); err != nil {
			return method, err
		}
	}
	for _, flag := range []string{"measure", "dict", "links", "model", "counts", "save-counts", "general", "min-score", "min-prob"} {
		if cmd.Flags().Changed(flag) && !slices.Contains(strings.Fields(method.flags), flag) {
			return method, usagef("--method %s has no use for --%s", r.method, flag)
		}
	}
	if r.minProb == 0 && cmd.Flags().Changed("min-prob") {
		r.minProb = math.SmallestNonzeroFloat64 // To the library, 0 means its default.
	}
	switch {
	case !(r.minProb >= 0 && r.minProb <= 1):
		return method, usagef("--min-prob is a probability from 0 to 1")
	case r.minProb != 0 && r.measure != nil && method.extract != nil:
		return method, usagef("a --measure gives no probabilities; use --min-score instead of --min-prob")
	case r.top < 0 || r.minCount < 0:
		return method, usagef("--top and --min-count cannot be negative")
	case method.needsDict && r.dictName == "":
		return method, usagef("--method %s needs a dictionary; give --dict", r.method)
	case r.morph.compounds && (r.from.given() || len(r.morph.src.delaf)+len(r.morph.tgt.delaf) == 0):
		return method, usagef("--compounds needs --delaf or --tgt-delaf, and changes the tokens that --links and --model count on")
	case r.top == 0:
		r.top = -1
	case !cmd.Flags().Changed("top") && method.extract == nil:
		r.top = 0
	}
	_, err = choose("format", r.out.chosen(), glossaryWriters())
	return method, err
}

func (r *lexiconRun) readCorpus(ctx context.Context, method lexiconMethod, args []string) (err error) {
	if method.nonParallel || len(args) == 0 {
		return nil
	}
	if r.b, err = r.morph.lemmas(ctx, r.app, &r.in, args); err != nil {
		return err
	}
	if len(r.counts) == 0 && r.saveCounts == "" && (r.b.Src().NumTokens() == 0 || r.b.Tgt().NumTokens() == 0) {
		return errors.New("the corpus has no words on one side or both, so there is nothing to learn from " + strings.Join(args, " and "))
	}
	return nil
}

// readDictionaries reads --dict, and returns the dictionaries of --general.
func (r *lexiconRun) readDictionaries(ctx context.Context) (general []extract.Lexicon, err error) {
	if r.dictName != "" {
		if r.dict, err = r.dictionary(ctx, r.dictName, r.in.src.tag, r.in.tgt.tag); err != nil {
			return nil, err
		}
	}
	for _, name := range r.general {
		t, err := r.dictionary(ctx, name, r.in.src.tag, r.in.tgt.tag)
		if err != nil {
			return nil, err
		}
		general = append(general, t)
	}
	return general, nil
}

// trim applies --min-score and --general.
func (r *lexiconRun) trim(t *extract.Table, general []extract.Lexicon) *extract.Table {
	if r.minScore != 0 {
		t = t.Filter(func(e extract.Entry) bool { return e.Score >= r.minScore })
	}
	if len(general) > 0 {
		var common *extract.Table
		t, common = extract.Separate(t, general...)
		r.notef("left out %s of the general language", plural(common.Len(), "entry"))
	}
	return t
}

func (r *lexiconRun) writeTable(ctx context.Context, t *extract.Table) (err error) {
	switch {
	case r.out.chosen() == "tsv":
		err = r.write(r.out.name, func(w io.Writer) error { return extract.WriteTSV(w, t) })
	case r.out.showsExamples() && r.b != nil:
		err = r.writeWithExamples(ctx, t)
	default:
		err = r.writeGlossary(&r.out, r.in.src.tag, r.in.tgt.tag, t.Glossary())
	}
	if err != nil {
		return err
	}
	words := 0
	for range t.Sources() {
		words++
	}
	r.notef("%s for %s", plural(t.Len(), "translation"), plural(words, "word"))
	return nil
}

func (r *lexiconRun) writeWithExamples(ctx context.Context, t *extract.Table) error {
	evidence, err := extract.NewEvidence(r.b, r.pairs)
	if err != nil {
		return err
	}
	glossary, err := evidence.Glossary(ctx, t, r.out.examples)
	if err != nil {
		return err
	}
	return r.writeGlossary(&r.out, r.in.src.tag, r.in.tgt.tag, glossary)
}
