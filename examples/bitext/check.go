package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/check"
)

// A checkJob is one run of the check command.
type checkJob struct {
	*app
	alignerFlags
	in  pairInput
	out pairOutput

	glossary                string
	only, skip              []string
	minConfidence, maxRatio float64
	strictNumbers           bool
	omissions               bool
	top                     int

	aligned *alignResult // with --omissions
	memory  *unitQueue   // while a TMX file is read
	tally   *check.Tally
}

// faultKinds names the checks in the order in which they are tried.
func faultKinds() []string {
	return []string{"empty", "glossary", "confidence", "untranslated", "script", "length", "tags", "numbers", "duplicate"}
}

func (a *app) checkCommand() *cobra.Command {
	j := &checkJob{app: a}
	cmd := &cobra.Command{
		Use:   "check [--src L --tgt L] [--glossary FILE] [--omissions] (CORPUS | SRC TGT)",
		Short: "Find faulty pairs, inconsistencies and omissions, or clean a corpus",
		Long: `Check looks for pairs with an empty side, a low confidence, an untranslated
target, the wrong script, an unusual length, or mismatched tags or numbers; for
duplicates; and, with --glossary, for terms that are not translated as prescribed.

` + pairInputHelp + `

With --omissions, SRC and TGT are a document and its translation. They are
aligned first, and the report starts with the text that either lacks. HTML,
Markdown, DOCX and ODT files are always read that way.

What is written depends on --format, or the extension of -o:

  report        the faults, the sources with several translations and the
                reverse, and how repetitive the text is; the default
  faults        every faulty pair as a row: number, fault, detail, source, target
  tmx, tsv, ... the pairs that pass, in any format that convert writes

TMX to TMX keeps all that the passing units hold. A faulty unit with further
languages loses only its target.`,
		Example: `  bitext check memory.tmx
  bitext check --glossary terms.csv --only glossary --top 0 memory.tmx
  bitext check corpus.en corpus.de --format moses -o clean
  bitext check --omissions --src en --tgt de manual.en.txt manual.de.txt`,
		Args: wantArgs(1, 2, "a corpus of one file or two, or two documents"),
		RunE: func(cmd *cobra.Command, args []string) error { return j.run(cmd.Context(), args) },
	}
	j.languages.register(cmd)
	j.register(cmd)
	outputFlag(cmd, &j.out.name)
	flags := cmd.Flags()
	flags.Lookup("input-format").Usage = "`FORMAT` of a corpus (" + names(pairReaders()) + ") or of documents (" + names(documentFormats()) + ")"
	flags.StringVar(&j.out.format, "format", "", "`FORMAT` of the output: report, faults, "+names(pairWriters())+" (default: by extension, else report)")
	flags.StringVar(&j.glossary, "glossary", "", "`FILE` of prescribed terms: "+dictionaryFormats)
	flags.StringSliceVar(&j.only, "only", nil, "make only these `CHECKS`: "+strings.Join(faultKinds(), ", "))
	flags.StringSliceVar(&j.skip, "skip", nil, "leave out these `CHECKS`")
	flags.Float64Var(&j.minConfidence, "min-confidence", 0.5, "a known confidence below `X` is a fault")
	flags.Float64Var(&j.maxRatio, "max-ratio", 2.5, "a side may be `X` times as long as is usual in the corpus")
	flags.BoolVar(&j.strictNumbers, "strict-numbers", false, "count even a small number that the other side could have in words")
	flags.BoolVar(&j.omissions, "omissions", false, "align two documents, and report what either lacks")
	flags.IntVar(&j.top, "top", 10, "list `N` findings of each kind in the report; 0 lists all")
	return cmd
}

func (j *checkJob) run(ctx context.Context, args []string) error {
	if err := j.checkFlags(args); err != nil {
		return err
	}
	use := func(pairs pairStream) error { return j.pairs(ctx, pairs) }
	if j.omissions {
		if err := j.alignDocuments(ctx, args[0], args[1]); err != nil {
			return err
		}
		return use(j.aligned.pairs())
	}
	j.in.languages, j.in.format = j.languages, j.docs.format
	j.in.memory = func(f pairFile) error {
		r, err := j.in.openTMX(f)
		if err != nil {
			return err
		}
		j.memory = &unitQueue{header: r.Header()}
		return use(j.memory.pairs(f, r, &j.in))
	}
	err := j.in.read(ctx, j.app, args, use)
	if errors.Is(err, corpus.ErrLineCounts) {
		err = fmt.Errorf("%w\nFor a document and its translation, add --omissions", err)
	}
	return err
}

func (j *checkJob) checkFlags(args []string) error {
	j.omissions = j.omissions || len(args) == 2 && slices.Contains([]string{"html", "htm", "md", "docx", "odt"}, extension(args[0]))
	j.out.format = formatOf(j.out.format, j.out.name, "report")
	formats := map[string]bool{"report": true, "faults": true}
	for name := range pairWriters() {
		formats[name] = true
	}
	if _, err := choose("format", j.out.format, formats); err != nil {
		return err
	}
	if err := fitsRows(j.out.name); err != nil && pairWriters()[j.out.format] == nil {
		return err
	}
	for _, kinds := range [][]string{j.only, j.skip} {
		for i, kind := range kinds {
			at := slices.IndexFunc(faultKinds(), func(known string) bool {
				return strings.EqualFold(strings.TrimSuffix(known, "s"), strings.TrimSuffix(strings.TrimSpace(kind), "s"))
			})
			if at < 0 {
				return usagef("%q is not one of the checks: %s", kind, strings.Join(faultKinds(), ", "))
			}
			kinds[i] = faultKinds()[at]
		}
	}
	switch {
	case !(j.minConfidence >= 0 && j.minConfidence <= 1):
		return usagef("--min-confidence is %v, but must be from 0 to 1", j.minConfidence)
	case !(j.maxRatio > 1):
		return usagef("--max-ratio is %v, but must be above 1", j.maxRatio)
	case j.top < 0:
		return usagef("--top is %d, but must be 0 or more", j.top)
	case j.omissions && len(args) != 2:
		return usagef("--omissions takes a document and its translation")
	case slices.Contains(j.only, "glossary") && j.glossary == "":
		return usagef("the glossary check needs --glossary")
	case !j.omissions && (j.method != "adaptive" || j.dict != "" || j.model != "" || j.docs.encoding != "" || j.docs.lines):
		return usagef("--method, --dict, --model, --encoding and --lines are for documents, so they go with --omissions")
	}
	return nil
}

func (j *checkJob) alignDocuments(ctx context.Context, src, tgt string) error {
	j.guessLanguages(src, tgt)
	j.in.languages, j.in.files = j.languages, []string{src, tgt}
	aligner, err := j.chosen(ctx, j.app)
	if err != nil {
		return err
	}
	docs, err := j.load(ctx, j.app, src, tgt)
	if err != nil {
		return err
	}
	r, err := j.alignShowing(ctx, aligner, docs, j.out.format)
	if err != nil {
		return err
	}
	if w := r.warning(); w != "" {
		j.notef("Warning: %s.", w)
	}
	j.aligned = &r
	return nil
}

// gaps returns what either of the aligned documents lacks.
func (j *checkJob) gaps() []align.Omission {
	return align.Omissions(j.aligned.Src, j.aligned.Tgt, j.aligned.beads)
}

// wants reports whether the flags ask for a check. In documents, what repeats
// is no fault, and the report of omissions covers what is unpaired.
func (j *checkJob) wants(kind string) bool {
	if j.omissions && j.out.format == "report" && (kind == "duplicate" || kind == "empty") && !slices.Contains(j.only, kind) {
		return false
	}
	return !slices.Contains(j.skip, kind) && (j.only == nil || slices.Contains(j.only, kind))
}

// cleaner returns the checks that the flags ask for, once the languages are known.
func (j *checkJob) cleaner(ctx context.Context) (check.Cleaner, error) {
	src, tgt := j.in.src.tag, j.in.tgt.tag
	byKind := map[string][]check.Filter{
		"empty":   {check.Empty{}},
		"script":  {check.Script{SrcLang: src, TgtLang: tgt}},
		"length":  {check.Length{Max: j.maxRatio}},
		"tags":    {check.Tags{}},
		"numbers": {check.Numbers{Strict: j.strictNumbers}},
	}
	if slices.Contains(check.Defaults(src, tgt), check.Filter(check.Untranslated{})) || slices.Contains(j.only, "untranslated") {
		byKind["untranslated"] = []check.Filter{check.Untranslated{}}
	}
	if j.minConfidence > 0 {
		byKind["confidence"] = []check.Filter{check.Confidence{Min: j.minConfidence}}
	}
	if j.memory != nil {
		byKind["tags"] = append(byKind["tags"], check.FilterFunc(j.memory.checkCodes))
	}
	if j.glossary != "" {
		terms, err := j.dictionary(ctx, j.glossary, src, tgt)
		if err == nil {
			err = j.morph.load(ctx, j.app)
		}
		if err != nil {
			return check.Cleaner{}, err
		}
		byKind["glossary"] = []check.Filter{check.NewGlossary(terms, j.morph.src.analyzer, j.morph.tgt.analyzer)}
	}
	c := check.Cleaner{Filters: []check.Filter{}, KeepUnpaired: !j.wants("empty"), KeepDuplicates: !j.wants("duplicate")}
	for _, kind := range faultKinds() {
		if j.wants(kind) {
			c.Filters = append(c.Filters, byKind[kind]...)
		}
	}
	return c, nil
}

// A finding is a faulty pair and its place in the input, from 1.
type finding struct {
	n int
	corpus.Pair
	check.Fault
}

// A cleaning gives the pairs that pass, and shows the others to dropped.
type cleaning func(pairs pairStream, dropped func(finding)) pairStream

func (j *checkJob) pairs(ctx context.Context, pairs pairStream) error {
	j.out.src, j.out.tgt = j.in.src.tag, j.in.tgt.tag
	if err := j.out.spares(append(j.in.files, j.glossary)...); err != nil {
		return err
	}
	cleaner, err := j.cleaner(ctx)
	if err != nil {
		return err
	}
	report, finish := j.progress("Checking")
	defer finish()
	clean := func(pairs pairStream, dropped func(finding)) pairStream {
		cleaner.Dropped = func(n int, p corpus.Pair, f check.Fault) {
			j.memory.next(false)
			dropped(finding{n, p, f})
		}
		var kept pairStream
		kept, j.tally = cleaner.Clean(pairs)
		return func(yield func(corpus.Pair, error) bool) {
			for p, err := range kept {
				if err == nil {
					j.memory.next(true)
				}
				if j.tally.Kept%1024 == 0 {
					report(j.tally.Read, 0)
				}
				if !yield(p, err) {
					return
				}
			}
		}
	}
	switch {
	case j.out.format == "report":
		return j.report(ctx, pairs, clean, finish)
	case j.out.format == "faults":
		err = j.write(j.out.name, func(w io.Writer) error { return writeFaults(w, pairs, clean) })
	case j.out.format == "tmx" && j.memory != nil:
		err = j.write(j.out.name, func(w io.Writer) error { return j.memory.write(w, clean(pairs, func(finding) {})) })
	default:
		err = j.writePairs(j.out, clean(pairs, func(finding) {}))
	}
	if finish(); err == nil {
		j.notef("%s", checkSummary(j.tally))
	}
	return err
}

// drain reads a stream to its end or its first error.
func drain(pairs pairStream) error {
	for _, err := range pairs {
		if err != nil {
			return err
		}
	}
	return nil
}
