package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/term"
)

// A termsRun is the flags and the state of one run of terms.
type termsRun struct {
	*app
	in    pairInput
	morph morphFlags
	from  linkFlags
	out   glossaryOutput

	methodName, finderName, pattern, measureName string
	listName, stopName, tgtStopName              string
	minCount, limit, top                         int
	singleWords, byHead, monolingual             bool

	method              termsMethod
	finder              term.Finder
	measure             extract.AssocMeasure // nil for each method's own
	list, stop, tgtStop []string
}

func (a *app) termsCommand() *cobra.Command {
	r := &termsRun{app: a}
	cmd := &cobra.Command{
		Use:   "terms [--method M] [--tokenized] [--list FILE] SRC TGT",
		Short: "Make a glossary of multiword terms from a corpus",
		Long: `Terms finds the multiword terms of a corpus and their translations, or with
--list the translations of your own terms. It prints rows of source, target,
score, probability and count, separated by tabs: the best term first, and its
best translation first. With -o it writes TBX for a CAT tool, CSV or RTF, with
example pairs. It needs no dictionary, tagger or stop list.

` + pairInputHelp + "\n" + morphInputHelp + "\n\n" + termsMethodsHelp,
		Example: `  bitext terms --limit 500 -o glossary.tbx memory.tmx
  bitext terms --list wanted.txt corpus.en corpus.de
  bitext terms --finder justesonkatz --by-head -o review.rtf en.conllu sv.conllu
  bitext terms --monolingual --finder xtract corpus.en`,
		Args: wantArgs(1, 2, "SRC and TGT, or one file of pairs"),
		RunE: r.run,
	}
	f := cmd.Flags()
	f.StringVar(&r.methodName, "method", "linked", "translate terms by `METHOD`: "+names(termsMethods()))
	f.StringVar(&r.finderName, "finder", "whole", "find terms by `METHOD`: "+names(termsFinders()))
	f.StringVar(&r.pattern, "pattern", "", "find the terms whose tags match `EXPR`, such as '(A|N)+ N' or 'N \"de\" N'")
	f.StringVar(&r.measureName, "measure", "", "association `MEASURE` of the finder and method, if they take one: "+names(lexiconMeasures()))
	f.StringVar(&r.listName, "list", "", "translate the terms in `FILE`, one a line, instead of finding any")
	f.StringVar(&r.stopName, "stop", "", "take the source's function words from `FILE` instead of guessing them")
	f.StringVar(&r.tgtStopName, "tgt-stop", "", "take the target's function words from `FILE` instead of guessing them")
	f.IntVar(&r.minCount, "min-count", 0, "leave out what is seen fewer than `N` times (default 2; with --list 1; champollion 5)")
	f.IntVar(&r.limit, "limit", 0, "keep only the best `N` terms; 0 means all")
	f.IntVar(&r.top, "top", 3, "give each term at most `N` translations; 0 means all, up to 5")
	f.BoolVar(&r.singleWords, "single-words", false, "also find terms that are one word in both languages")
	f.BoolVar(&r.byHead, "by-head", false, "group the terms by their last word, for review")
	f.BoolVar(&r.monolingual, "monolingual", false, "list the terms of one text, with a sentence a line: rows of term, score and count")
	r.in.register(cmd)
	r.morph.registerLemmas(cmd)
	r.from.register(cmd)
	r.out.register(cmd)
	return cmd
}

func (r *termsRun) run(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	if err := r.checkFlags(cmd, args); err != nil {
		return err
	}
	if err := r.readLists(ctx); err != nil {
		return err
	}
	if r.monolingual {
		return termsHint(r.listPhrases(ctx, args[0]))
	}
	c, err := r.corpus(ctx, args)
	if err != nil {
		return err
	}
	terms, err := r.terms(ctx, c)
	if err != nil {
		return termsHint(err)
	}
	return r.writeTerms(c, terms)
}

// termsHint words the library's errors for the command.
func termsHint(err error) error {
	if errors.Is(err, term.ErrNoTags) {
		return errors.New("the pattern needs the source's parts of speech; give --tagger or --delaf, or the corpus in CoNLL-U")
	}
	return err
}

// checkFlags chooses the methods, unless a flag is wrong or has no effect on them.
func (r *termsRun) checkFlags(cmd *cobra.Command, args []string) (err error) {
	if r.minCount < 0 || r.limit < 0 || r.top < 0 {
		return usagef("--min-count, --limit and --top cannot be negative")
	}
	if err := r.chooseMethods(); err != nil {
		return err
	}
	err = refuseIdleFlags(cmd, []idleFlags{
		{r.monolingual, "--monolingual", "list method tgt-stop top by-head links model format examples tgt-delaf tgt-tagger"},
		{r.listName != "", "--list", "finder pattern single-words limit"},
		{r.pattern != "", "--pattern", "finder"},
		{!r.method.links, "--method " + r.methodName, "links model"},
		{!r.method.measure && r.finderName == "whole" && r.pattern == "", "--method " + r.methodName + " with --finder whole", "measure"},
	})
	if err != nil {
		return err
	}
	if r.monolingual && (len(args) != 1 || r.out.chosen() != "tsv") {
		return usagef("--monolingual takes one text, and writes only tab-separated rows")
	}
	inputs := append([]string{r.listName, r.stopName, r.tgtStopName}, args...)
	if k := slices.Index(inputs, "-"); k >= 0 && slices.Contains(inputs[k+1:], "-") {
		return usagef("only one file can be standard input")
	}
	_, err = choose("format", r.out.chosen(), glossaryWriters())
	return err
}

// An idleFlags names the flags that have no effect in some case.
type idleFlags struct {
	applies     bool
	what, flags string
}

func refuseIdleFlags(cmd *cobra.Command, rules []idleFlags) error {
	for _, rule := range rules {
		for flag := range strings.FieldsSeq(rule.flags) {
			if rule.applies && cmd.Flags().Changed(flag) {
				return usagef("%s has no use for --%s", rule.what, flag)
			}
		}
	}
	return nil
}

func (r *termsRun) corpus(ctx context.Context, args []string) (*term.Corpus, error) {
	b, err := r.morph.lemmas(ctx, r.app, &r.in, args)
	if err != nil {
		return nil, err
	}
	if b.Src().NumTokens() == 0 || b.Tgt().NumTokens() == 0 {
		return nil, errors.New("the corpus has no words on one side or both, so there are no terms in " + strings.Join(args, " and "))
	}
	// Only now are the languages known.
	if err := r.out.check(r.in.src.tag, r.in.tgt.tag); err != nil {
		return nil, err
	}
	var links [][]corpus.Link
	if r.method.links {
		if links, err = r.links(ctx, &r.from, b); err != nil {
			return nil, err
		}
	}
	c, err := term.NewCorpus(ctx, b, links)
	if err != nil {
		return nil, err
	}
	return c.WithStopWords(ctx, r.stop, r.tgtStop)
}

func (r *termsRun) terms(ctx context.Context, c *term.Corpus) ([]term.Term, error) {
	report, finish := r.progress("Translating terms")
	defer finish()
	translator := r.method.translator(r, report)
	if r.list == nil {
		glossary := term.Glossary{Finder: r.finder, Translator: translator, MinCount: r.minCount, Limit: r.limit, SingleWords: r.singleWords}
		return glossary.Extract(ctx, c)
	}
	phrases := make([]term.Phrase, len(r.list))
	for i := 0; i < len(r.list) && ctx.Err() == nil; i++ {
		phrases[i] = c.Src().Lookup(r.list[i])
	}
	return translator.Translate(ctx, c, phrases)
}

func (r *termsRun) writeTerms(c *term.Corpus, terms []term.Term) error {
	var absent, untranslated []string
	translations := 0
	for i, t := range terms {
		kept := slices.DeleteFunc(t.Translations, func(tr term.Translation) bool { return tr.Pairs < r.minCount })
		if r.top > 0 {
			kept = kept[:min(len(kept), r.top)]
		}
		terms[i].Translations, translations = kept, translations+len(kept)
		if t.Count == 0 {
			absent = append(absent, t.Text)
		} else if len(kept) == 0 {
			untranslated = append(untranslated, t.Text)
		}
	}
	if r.byHead {
		terms = slices.Concat(term.GroupByHead(c.Src(), terms)...)
	}
	glossary := term.Headwords(c, terms, r.out.examples)
	if err := r.writeGlossary(&r.out, r.in.src.tag, r.in.tgt.tag, glossary); err != nil {
		return err
	}
	r.notef("%s for %s", plural(translations, "translation"), plural(len(glossary), "term"))
	r.noteSome("term", "not in the source text", absent)
	r.noteSome("term", "with no translation found", untranslated)
	if len(terms) == 0 {
		r.notef("no term recurs with one translation in %s; try --min-count 1, or a larger corpus", plural(c.Bitext().Len(), "pair"))
	}
	return nil
}

// noteSome counts the items, if there are any, and shows the first.
func (a *app) noteSome(noun, why string, items []string) {
	const shown = 10
	list := strings.Join(items[:min(shown, len(items))], "; ")
	if len(items) > shown {
		list += "; …"
	}
	if len(items) > 0 {
		a.notef("%s %s: %s", plural(len(items), noun), why, list)
	}
}
