package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/template"
	"github.com/bitext/bitext/segment/morph"
)

// A templatesRun is the flags and the state of one run of templates.
type templatesRun struct {
	*app
	in    pairInput
	morph morphFlags
	from  linkFlags

	methods, classFlags                      []string
	outName, format                          string
	rulesName, textName                      string
	dictName, termsName                      string
	minCount                                 int
	minScore                                 float64
	noLinks, patterns, nested, comparesPairs bool

	dict    extract.Lexicon
	classes map[string]extract.Lexicon // with the glossary as template.Term
}

func (a *app) templatesCommand() *cobra.Command {
	r := &templatesRun{app: a}
	cmd := &cobra.Command{
		Use:   "templates [--method M] [--translate FILE] SRC TGT",
		Short: "Learn translation templates from a corpus, or translate with them",
		Long: `Templates learns rules with slots, such as "I took a {1} from Mary", and the
words and phrases that fill them. It prints a table of source, target, count and
class, which you can edit and give back with --rules.

With --translate it prints a row for each line of FILE instead: the line, its
translation and a score. The last two are empty if no template matches.

` + pairInputHelp + `
SRC and TGT may be CoNLL-U files. Their lemmas, or those of --delaf or --tagger,
improve the word links; templates keep the words as they are written.

Methods, of which --method takes one or more:
  general   slots for names, numbers, dates, --terms and each --class
  mctait    words, adjacent or not, that recur in the same pairs
  cicekli   whatever differs between similar pairs; more rules, less reliable
The last two check their slots against word links, if the corpus has at least
500 pairs to learn links from.`,
		Example: `  bitext templates --terms glossary.tbx -o rules.csv memory.tmx
  bitext templates --method general --class city=cities.tsv corpus.en corpus.de
  bitext templates --rules rules.csv --dict words.tsv --translate new.txt`,
		Args: wantArgs(0, 2, "SRC and TGT, or one file of pairs"),
		RunE: r.run,
	}
	f := cmd.Flags()
	f.StringSliceVar(&r.methods, "method", []string{"general", "mctait"}, "learn by these `METHODS`, with commas between: cicekli, general, mctait")
	f.BoolVar(&r.patterns, "patterns", false, `list mctait's discontinuous pairs, such as "gave … up", instead of templates`)
	f.StringVar(&r.textName, "translate", "", "translate the sentences in `FILE`, one a line")
	f.StringVar(&r.rulesName, "rules", "", "take the templates from the table in `FILE` instead of a corpus")
	f.StringVar(&r.dictName, "dict", "", "fill slots from the dictionary in `FILE`: "+dictionaryFormats)
	f.StringVar(&r.termsName, "terms", "", "make and fill slots for the terms of the glossary in `FILE`")
	f.StringArrayVar(&r.classFlags, "class", nil, "make and fill slots of a class for the entries of a dictionary, as `NAME=FILE`; may be repeated")
	f.IntVar(&r.minCount, "min-count", 1, "leave out what fewer than `N` pairs gave")
	f.Float64Var(&r.minScore, "min-score", 0.1, "with --translate, take a translation that scores below `X` for no match")
	f.BoolVar(&r.nested, "nested", false, "with --translate, let templates fill the slots of others")
	f.BoolVar(&r.noLinks, "no-links", false, "use no word links, as the published methods do; faster")
	f.StringVar(&r.format, "format", "", "output `FORMAT`: "+names(templateWriters())+" (default: by the extension of -o, or tsv)")
	outputFlag(cmd, &r.outName)
	r.in.register(cmd)
	r.morph.register(cmd)
	r.from.register(cmd)
	return cmd
}

func templateWriters() map[string]func(io.Writer, []template.Template) error {
	return map[string]func(io.Writer, []template.Template) error{"tsv": template.WriteTSV, "csv": template.WriteCSV}
}

func (r *templatesRun) run(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	if err := r.checkFlags(cmd, args); err != nil {
		return err
	}
	// The text is read first, so that a wrong name is told before long work.
	lines, err := r.readText(ctx)
	if err != nil {
		return err
	}
	var templates []template.Template
	if r.rulesName != "" {
		templates, err = r.readRules(ctx)
	} else {
		templates, err = r.learn(ctx, args)
	}
	if err != nil {
		return err
	}
	slotted := 0
	for _, t := range templates {
		slotted += min(1, t.Slots())
	}
	r.notef("%s and %s", plural(slotted, "template"), plural(len(templates)-slotted, "lexical pair"))
	if r.textName != "" {
		return r.translate(ctx, templates, lines)
	}
	return r.write(r.outName, func(w io.Writer) error { return templateWriters()[r.format](w, templates) })
}

func (r *templatesRun) checkFlags(cmd *cobra.Command, args []string) error {
	if (r.rulesName == "") == (len(args) == 0) {
		return usagef("templates takes either a corpus, as SRC and TGT or one file of pairs, or --rules")
	}
	if r.minCount < 0 {
		return usagef("--min-count cannot be negative")
	}
	if !(r.minScore >= 0 && r.minScore <= 1) {
		return usagef("--min-score should be from 0 to 1")
	}
	if len(r.methods) == 0 {
		return usagef("--method names no method")
	}
	for i, name := range r.methods {
		r.methods[i] = strings.ToLower(strings.TrimSpace(name))
		if _, err := choose("method", r.methods[i], r.learners(nil)); err != nil {
			return err
		}
		r.comparesPairs = r.comparesPairs || r.methods[i] != "general"
	}
	if r.format == "" && extension(r.outName) == "csv" {
		r.format = "csv"
	}
	if err := fitsRows(r.outName); err != nil && r.format == "" {
		return err
	}
	r.format = strings.ToLower(cmp.Or(r.format, "tsv"))
	if _, err := choose("format", r.format, templateWriters()); err != nil {
		return err
	}
	if r.textName != "" && r.format != "tsv" {
		return usagef("--translate writes only tab-separated rows")
	}
	inputs := append([]string{r.rulesName, r.textName, r.dictName, r.termsName}, args...)
	if k := slices.Index(inputs, "-"); k >= 0 && slices.Contains(inputs[k+1:], "-") {
		return usagef("only one file can be standard input")
	}
	const linkFlags = "links model delaf tgt-delaf tagger tgt-tagger"
	return refuseIdleFlags(cmd, []idleFlags{
		{r.rulesName != "", "--rules", "method patterns min-count no-links tokenized input-format " + linkFlags},
		{r.patterns, "--patterns", "method translate dict terms class " + linkFlags},
		{r.textName == "", "a run without --translate", "min-score nested"},
		{r.noLinks, "--no-links", linkFlags},
		{!r.comparesPairs, "--method general", linkFlags},
		{!slices.Contains(r.methods, "general") && r.textName == "", "--method " + strings.Join(r.methods, ","), "terms class"},
	})
}

func (r *templatesRun) learners(progress func(done, total int)) map[string]template.Learner {
	classes := map[string]extract.Lexicon{}
	for name, members := range r.classes {
		if name != template.Term {
			classes[name] = members
		}
	}
	return map[string]template.Learner{
		"general": template.Generalizer{
			SrcLang: r.in.src.tag, TgtLang: r.in.tgt.tag, Terms: r.classes[template.Term], Classes: classes,
			MinCount: r.minCount, Progress: progress,
		},
		"cicekli": template.CicekliGuvenir{Lexicon: r.dict, MinCount: r.minCount, Progress: progress},
		"mctait":  template.McTaitTrujillo{MinCount: r.minCount, Progress: progress},
	}
}

// readLexicons reads the dictionaries, once the languages are known.
func (r *templatesRun) readLexicons(ctx context.Context) (err error) {
	if r.dict, err = r.optionalDictionary(ctx, r.dictName, r.in.src.tag, r.in.tgt.tag); err != nil {
		return err
	}
	if r.termsName != "" {
		r.classFlags = append(r.classFlags, template.Term+"="+r.termsName)
	}
	r.classes = map[string]extract.Lexicon{}
	for _, flag := range r.classFlags {
		name, file, _ := strings.Cut(flag, "=")
		if name = strings.ToLower(name); name == "" || file == "" || r.classes[name] != nil {
			return usagef("--class %q should be NAME=FILE, and each class is given once", flag)
		}
		if r.classes[name], err = r.optionalDictionary(ctx, file, r.in.src.tag, r.in.tgt.tag); err != nil {
			return err
		}
	}
	return nil
}

func (r *templatesRun) readRules(ctx context.Context) (templates []template.Template, err error) {
	err = r.read(ctx, r.rulesName, func(f io.Reader) error {
		if templates, err = template.Read(f); err == nil && len(templates) == 0 {
			return errors.New("the table is empty; it should have a source and a target in each row")
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return templates, r.readLexicons(ctx)
}

func (r *templatesRun) learn(ctx context.Context, args []string) ([]template.Template, error) {
	b, err := r.morph.bitext(ctx, r.app, &r.in, args)
	if err != nil {
		return nil, err
	}
	if b.Src().NumTokens() == 0 || b.Tgt().NumTokens() == 0 {
		return nil, errors.New("the corpus has no words on one side or both, so there are no templates in " + strings.Join(args, " and "))
	}
	if err := r.readLexicons(ctx); err != nil {
		return nil, err
	}
	r.noteLongPairs(b)
	const enoughForLinks = 500 // pairs
	var links [][]corpus.Link
	if r.comparesPairs && !r.noLinks && !r.patterns && (r.from.given() || b.Len() >= enoughForLinks) {
		if links, err = r.links(ctx, &r.from, morph.Lemmatize(b, nil, nil)); err != nil {
			return nil, err
		}
	}
	report, finish := r.progress("Learning templates")
	defer finish()
	if r.patterns {
		entries, err := template.McTaitTrujillo{MinCount: r.minCount, Progress: report}.Patterns(ctx, b)
		return lexicalPairs(entries), err
	}
	var learners template.Learners
	for _, name := range r.methods {
		learners = append(learners, r.learners(report)[name])
	}
	return learners.Learn(ctx, b, links)
}

func (r *templatesRun) noteLongPairs(b *corpus.Bitext) {
	long := 0
	for i := range b.Len() {
		if max(len(b.Src().Words(i)), len(b.Tgt().Words(i))) > template.MaxTokens {
			long++
		}
	}
	if long > 0 {
		r.notef("%s of more than %d tokens passed over; align by sentence to use them", plural(long, "pair"), template.MaxTokens)
	}
}

func lexicalPairs(entries []extract.Entry) []template.Template {
	braces := strings.NewReplacer("{", "{{", "}", "}}")
	pairs := make([]template.Template, len(entries))
	for i, e := range entries {
		pairs[i] = template.Template{Src: braces.Replace(e.Src), Tgt: braces.Replace(e.Tgt), Count: e.Count}
	}
	return pairs
}
