package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
)

// A wordsRun is the flags and the state of one run of words.
type wordsRun struct {
	*app
	opt   wordOptions
	in    pairInput
	morph morphFlags
	out   wordsOutput

	method, model, saveModel string

	trained []*word.Model // the model of the only part, or a nil for each of several
	sample  word.Sample
}

func (a *app) wordsCommand() *cobra.Command {
	r := &wordsRun{app: a}
	cmd := &cobra.Command{
		Use:   "words [--method M] [--tokenized] SRC TGT",
		Short: "Link the words of sentence pairs",
		Long: `Words links each word to its translation. It prints exactly one line for each
pair, with links such as "0-0 1-2 2-1": source and target token, counted from 0.
The line is empty for a pair with an empty side or with over ` + fmt.Sprint(word.MaxTokens) + ` tokens on
a side. Without --tokenized, --format jsonl shows the tokens that are counted.

` + pairInputHelp + `

Methods:
  hmm          the default, and by far the most accurate; memory stays bounded
  ibm1, ibm2   IBM Models 1 and 2, in both directions
  competitive  Melamed's competitive linking; one to one
  dagan        word_align, by Dagan, Church and Gale
  linkoping    the Linköping Word Aligner; links phrases
  uppsala      the Uppsala Word Aligner; links phrases and compounds`,
		Example: `  bitext words --tokenized corpus.en corpus.de > links.txt
  bitext words --save-model en-de.words -o links.jsonl memory.tmx
  bitext words --model en-de.words --scores new.en new.de
  bitext words --pair 12 -o pair.svg corpus.en corpus.de`,
		Args: wantArgs(1, 2, "SRC and TGT, or one file of pairs"),
		RunE: r.run,
	}
	f := cmd.Flags()
	f.StringVar(&r.method, "method", "hmm", "`METHOD`: "+names(wordMethods()))
	f.StringVar(&r.model, "model", "", "align with the saved word model `FILE`, and learn nothing")
	f.StringVar(&r.saveModel, "save-model", "", "also save what is learnt in `FILE`, for --model")
	r.opt.register(cmd)
	r.out.register(cmd)
	r.in.register(cmd)
	r.morph.registerLemmas(cmd)
	return cmd
}

// An aligned is a part of the corpus with its results, or the error in its place.
type aligned struct {
	b       *corpus.Bitext
	results []word.Result
	err     error
}

func (r *wordsRun) run(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	method, err := r.checkFlags(cmd)
	if err != nil {
		return err
	}
	defer collectOften()()
	var model *word.Model
	if r.model != "" {
		if model, err = word.LoadModel(r.model); err != nil {
			return err
		}
	}
	use := func(parts iter.Seq2[*corpus.Bitext, error]) error {
		if model != nil {
			return r.writeAll(ctx, r.applying(ctx, model, parts))
		}
		// Only now are the languages known.
		if err := r.opt.load(ctx, r.app, &r.in); err != nil {
			return err
		}
		return r.writeAll(ctx, r.learning(ctx, method, parts))
	}
	analysed := slices.ContainsFunc(args, isCoNLLU) || slices.ContainsFunc([]string{"delaf", "tgt-delaf", "tagger", "tgt-tagger"}, cmd.Flags().Changed)
	if method.aligner != nil || analysed {
		b, err := r.morph.lemmas(ctx, r.app, &r.in, args)
		if err != nil {
			return err
		}
		return use(func(yield func(*corpus.Bitext, error) bool) { yield(b, nil) })
	}
	size := 0
	switch {
	case model != nil && slices.Contains(args, "-"):
		size = 1 // The other end may wait for each answer.
	case model != nil:
		size = 256 << 10
	}
	return r.in.read(ctx, r.app, args, func(pairs pairStream) error {
		src, tgt := r.in.segmenters()
		return use(word.Parts(pairs, src, tgt, size))
	})
}

// checkFlags returns the method, unless a flag is wrong or has no effect on it.
func (r *wordsRun) checkFlags(cmd *cobra.Command) (wordMethod, error) {
	method, err := choose("method", r.method, wordMethods())
	if err != nil {
		return method, err
	}
	for _, m := range wordMethods() {
		for flag := range strings.FieldsSeq(m.flags) {
			if cmd.Flags().Changed(flag) && !slices.Contains(strings.Fields(method.flags), flag) {
				err = usagef("--method %s has no use for --%s", r.method, flag)
			}
		}
	}
	switch {
	case err != nil:
	case r.model != "" && (r.saveModel != "" || r.opt.dictName != ""):
		err = usagef("--model learns nothing, so it has no use for --save-model or --dict")
	case r.saveModel == "-":
		err = usagef("--save-model needs the name of a file")
	default:
		err = errors.Join(r.opt.check(), r.out.check(method.aligner == nil))
	}
	return method, err
}

// learning aligns each part by what it learns from that part.
func (r *wordsRun) learning(ctx context.Context, method wordMethod, parts iter.Seq2[*corpus.Bitext, error]) iter.Seq[aligned] {
	return func(yield func(aligned) bool) {
		for b, err := range parts {
			part := aligned{b: b, err: err}
			if err == nil {
				part.results, part.err = r.learn(ctx, method, b)
			}
			if !yield(part) {
				return
			}
		}
	}
}

func (r *wordsRun) learn(ctx context.Context, method wordMethod, b *corpus.Bitext) ([]word.Result, error) {
	label := "Aligning words"
	if r.out.pairs > 0 {
		label += fmt.Sprint(" from pair ", r.out.pairs+1)
	}
	report, finish := r.progress(label)
	defer finish()
	hmm := word.HMM{Lexicon: r.opt.dict, Progress: report}
	if r.saveModel != "" {
		r.keepSample(b)
		hmm.Trained = func(m *word.Model) {
			if r.trained = append(r.trained, m); len(r.trained) > 1 {
				clear(r.trained)
			}
		}
	}
	var aligner word.Aligner = hmm
	switch {
	case method.aligner != nil:
		aligner = method.aligner(&r.opt, report)
	case r.out.needsResults():
		return hmm.Results(ctx, b)
	}
	links, err := aligner.Align(ctx, b)
	results := make([]word.Result, len(links))
	for i := range links {
		results[i].Links = links[i]
	}
	return results, err
}

// applying aligns the parts with a saved model.
func (r *wordsRun) applying(ctx context.Context, model *word.Model, parts iter.Seq2[*corpus.Bitext, error]) iter.Seq[aligned] {
	checked := func(yield func(aligned) bool) {
		first := true
		for b, err := range parts {
			if first && err == nil {
				first, err = false, modelFits(model, r.model, b)
			}
			if !yield(aligned{b: b, err: err}) {
				return
			}
		}
	}
	return inOrder(ctx, checked, func(ctx context.Context, part aligned) aligned {
		if part.err == nil {
			part.results, part.err = model.Results(ctx, part.b)
		}
		return part
	})
}

// writeAll writes the links, saves the model if that is asked for, and sums up.
func (r *wordsRun) writeAll(ctx context.Context, parts iter.Seq[aligned]) error {
	err := r.write(r.out.name, func(w io.Writer) error {
		for part := range parts {
			if part.err != nil {
				return part.err
			}
			if err := r.out.add(w, part); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if r.out.pair > r.out.pairs {
			return fmt.Errorf("there is no pair %d in a corpus of %s", r.out.pair, plural(r.out.pairs, "pair"))
		}
		return r.save(ctx)
	})
	if err == nil {
		r.out.summarize(r.app)
	}
	return err
}

// keepSample offers the pairs of b to the sample as their words, which may be lemmas.
func (r *wordsRun) keepSample(b *corpus.Bitext) {
	var words []string
	text := func(side *corpus.Side, i int) string {
		words = words[:0]
		for _, w := range side.Words(i) {
			words = append(words, side.Word(w))
		}
		return strings.Join(words, " ")
	}
	for i := range b.Len() {
		r.sample.Add(corpus.Pair{Src: text(b.Src(), i), Tgt: text(b.Tgt(), i)})
	}
}

func (r *wordsRun) save(ctx context.Context) error {
	switch {
	case r.saveModel == "":
		return nil
	case r.out.pairs == r.out.empty+r.out.long:
		return errors.New("no pair has words on both sides, so there is no model to save")
	case len(r.trained) == 1:
		return r.trained[0].Save(r.saveModel)
	}
	b, err := segment.Bitext(r.sample.Pairs(), segment.Fields(), segment.Fields())
	if err != nil {
		return err
	}
	report, finish := r.progress("Training on a sample")
	defer finish()
	model, err := word.HMM{Lexicon: r.opt.dict, Progress: report}.Train(ctx, b)
	if err != nil {
		return err
	}
	return model.Save(r.saveModel)
}
