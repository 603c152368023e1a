package main

import (
	"cmp"
	"context"
	"io"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/comparable"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/segment/morph"
)

// A lexiconMethod is one choice for lexicon --method.
type lexiconMethod struct {
	// extract is nil for bicord, which makes a glossary and no table.
	extract     func(r *lexiconRun, ctx context.Context, args []string) (*extract.Table, error)
	flags       string // those that it uses, of the flags that not all do
	needsDict   bool
	nonParallel bool
}

func lexiconMethods() map[string]lexiconMethod {
	const trims = " general min-score"
	return map[string]lexiconMethod{
		"links":       {extract: (*lexiconRun).linked, flags: "measure links model counts save-counts min-prob" + trims},
		"association": {extract: (*lexiconRun).association, flags: "measure counts save-counts" + trims},
		"cascade":     {extract: (*lexiconRun).cascade, flags: "measure dict" + trims},
		"wuxia":       {extract: (*lexiconRun).wuXia, flags: "min-prob" + trims},
		"bicord":      {flags: "measure dict links model min-prob", needsDict: true},
		"comparable":  {extract: (*lexiconRun).comparable, flags: "measure dict" + trims, needsDict: true, nonParallel: true},
		"fungyee":     {extract: (*lexiconRun).fungYee, flags: "dict" + trims, needsDict: true, nonParallel: true},
	}
}

func (r *lexiconRun) linked(ctx context.Context, _ []string) (*extract.Table, error) {
	counts, err := r.count(ctx, func() (c *extract.Counts, err error) {
		if r.pairs, err = r.links(ctx, &r.from, r.b); err != nil {
			return nil, err
		}
		return extract.CountLinks(ctx, r.b, r.pairs)
	})
	if err != nil {
		return nil, err
	}
	if r.measure != nil {
		return r.associationMethod().Rank(ctx, counts)
	}
	return extract.Linked{MinCount: r.minCount, MinProb: r.minProb, Top: r.top}.Rank(ctx, counts)
}

func (r *lexiconRun) associationMethod() extract.Association {
	return extract.Association{Measure: r.measure, MinCount: r.minCount, MinScore: r.minScore, Top: r.top}
}

func (r *lexiconRun) association(ctx context.Context, _ []string) (*extract.Table, error) {
	if len(r.counts) == 0 && r.saveCounts == "" {
		return r.associationMethod().Extract(ctx, r.b)
	}
	counts, err := r.count(ctx, func() (*extract.Counts, error) { return extract.CountCooccurrences(ctx, r.b) })
	if err != nil {
		return nil, err
	}
	return r.associationMethod().Rank(ctx, counts)
}

// count adds up the counts of --counts and those of the corpus, and saves them
// if asked to.
func (r *lexiconRun) count(ctx context.Context, ofCorpus func() (*extract.Counts, error)) (*extract.Counts, error) {
	sum := &extract.Counts{}
	for _, name := range r.counts {
		part, err := extract.LoadCounts(name)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if err := sum.Merge(part); err != nil {
			return nil, corpus.InFile(name, err)
		}
	}
	if r.b != nil {
		own, err := ofCorpus()
		if err == nil {
			err = own.Merge(sum)
		}
		if err != nil {
			return nil, err
		}
		sum = own
	}
	if r.saveCounts != "" {
		return sum, sum.Save(r.saveCounts)
	}
	return sum, nil
}

func (r *lexiconRun) cascade(ctx context.Context, _ []string) (*extract.Table, error) {
	c := extract.Cascade{Measure: r.measure, MinCount: r.minCount, MinScore: r.minScore, Top: r.top, Coarse: lexiconCoarseTag}
	if r.dict != nil {
		c.Lexicon = r.dict
	}
	return c.Extract(ctx, r.b)
}

// lexiconCoarseTag joins the tags of Universal Dependencies and of the usual
// DELAF dictionaries into a few classes. Any other tag goes with all of them.
func lexiconCoarseTag(pos string) string {
	switch pos {
	case "N", "NOUN", "PROPN":
		return "noun"
	case "V", "VERB", "AUX":
		return "verb"
	case "A", "ADJ":
		return "adjective"
	case "ADV":
		return "adverb"
	case "DET", "PRO", "PRON":
		return "determiner or pronoun"
	case "PREP", "ADP", "PART", "CONJ", "CONJC", "CONJS", "CCONJ", "SCONJ":
		return "connective"
	}
	return ""
}

func (r *lexiconRun) wuXia(ctx context.Context, _ []string) (*extract.Table, error) {
	report, finish := r.progress("Estimating probabilities")
	defer finish()
	return extract.WuXia{MinCount: r.minCount, MinProb: r.minProb, Top: r.top, Progress: report}.Extract(ctx, r.b)
}

// extend runs BICORD and writes its glossary.
func (r *lexiconRun) extend(ctx context.Context) error {
	links, err := r.links(ctx, &r.from, r.b)
	if err != nil {
		return err
	}
	evidence, err := extract.NewEvidence(r.b, links)
	if err != nil {
		return err
	}
	bicord := extract.BICORD{Measure: r.measure, MinCount: r.minCount, MinProb: r.minProb, Top: r.top, Examples: cmp.Or(r.out.examples, -1)}
	glossary, err := bicord.Extend(ctx, evidence, r.dict)
	if err != nil {
		return err
	}
	var found, proposed int
	for _, h := range glossary {
		for _, t := range h.Translations {
			if t.New {
				proposed++
			} else if t.Count > 0 {
				found++
			}
		}
	}
	if err := r.writeGlossary(&r.out, r.in.src.tag, r.in.tgt.tag, glossary); err != nil {
		return err
	}
	r.notef("%d of %s found in the corpus, and %s", found, plural(r.dict.Len(), "entry"), plural(proposed, "new translation"))
	return nil
}

func (r *lexiconRun) comparable(ctx context.Context, args []string) (*extract.Table, error) {
	if r.measure == nil {
		r.measure = extract.TScore
	}
	return r.compareContexts(ctx, args, comparable.FungYee{Measure: r.measure, Spelling: true})
}

func (r *lexiconRun) fungYee(ctx context.Context, args []string) (*extract.Table, error) {
	return r.compareContexts(ctx, args, comparable.FungYee{})
}

func (r *lexiconRun) compareContexts(ctx context.Context, args []string, f comparable.FungYee) (*extract.Table, error) {
	if len(args) != 2 {
		return nil, usagef("--method %s takes two texts, SRC and TGT, with one sentence a line", r.method)
	}
	if err := r.morph.load(ctx, r.app); err != nil {
		return nil, err
	}
	srcWords, tgtWords := r.in.segmenters()
	src, err := r.text(ctx, args[0], srcWords, &r.morph.src)
	if err != nil {
		return nil, err
	}
	tgt, err := r.text(ctx, args[1], tgtWords, &r.morph.tgt)
	if err != nil {
		return nil, err
	}
	report, finish := r.progress("Comparing contexts")
	defer finish()
	f.Lexicon, f.MinCount, f.Top, f.Progress = r.dict, r.minCount, r.top, report
	return f.Extract(ctx, src, tgt)
}

// text reads the sentences of one language.
func (r *lexiconRun) text(ctx context.Context, name string, words segment.Segmenter, side *morphSide) (*corpus.Side, error) {
	var b corpus.Builder
	if isCoNLLU(name) {
		for s, err := range r.readCoNLLU(ctx, name) {
			if err = cmp.Or(err, b.Add(corpus.Pair{Src: s.Text}, s.Tokens, nil)); err != nil {
				return nil, err
			}
		}
	} else if err := r.addLines(ctx, &b, name, words, side); err != nil {
		return nil, err
	}
	if r.morph.forms {
		return b.Bitext().Src(), nil
	}
	return morph.Lemmatize(b.Bitext(), side.interruptible(ctx), nil).Src(), ctx.Err()
}

func (r *lexiconRun) addLines(ctx context.Context, b *corpus.Builder, name string, words segment.Segmenter, side *morphSide) error {
	if r.morph.compounds {
		words = side.withCompounds(words)
	}
	return r.read(ctx, name, func(f io.Reader) error {
		d, err := corpus.ReadSentences(f, language.Und)
		if err != nil {
			return err
		}
		return b.AddAll(func(yield func(corpus.Pair, error) bool) {
			for i := 0; i < len(d.Sentences) && yield(corpus.Pair{Src: d.Sentences[i].Of(d.Text)}, ctx.Err()); {
				i++
			}
		}, words.Segment, words.Segment)
	})
}
