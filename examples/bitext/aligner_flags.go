package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
)

// alignerFlags is the flags of a command that reads two documents and aligns them.
type alignerFlags struct {
	languages
	docs                documentFlags
	morph               morphFlags
	method, dict, model string
	monotone            bool
	maxShape            shapeFlag
}

// register adds all the flags but those of the languages.
func (f *alignerFlags) register(cmd *cobra.Command) {
	f.registerTraining(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.method, "method", "adaptive", "`METHOD` of alignment: "+names(alignMethodsByName()))
	flags.StringVar(&f.model, "model", "", "align with the model in `FILE`, from \"bitext train\"")
	flags.BoolVar(&f.monotone, "monotone", false, "keep to the order of both texts, leaving moved text unpaired")
	flags.Var(&f.maxShape, "max-shape", "the most sentences on each side of a bead, such as 2:2 or 1:n")
}

// registerTraining adds the flags that bear on what is learnt.
func (f *alignerFlags) registerTraining(cmd *cobra.Command) {
	f.docs.register(cmd)
	f.morph.register(cmd)
	cmd.Flags().StringVar(&f.dict, "dict", "", "`FILE` with a dictionary: "+dictionaryFormats)
}

// alignMethodsByName includes the default method, whose build is nil.
func alignMethodsByName() map[string]alignMethod {
	methods := map[string]alignMethod{"adaptive": {name: "adaptive", usesDict: true}}
	for _, m := range alignMethods() {
		methods[m.name] = m
	}
	return methods
}

// alignMethodsHelp lists the methods for a help page.
func alignMethodsHelp() string {
	text := "Methods:\n  adaptive       the default and most accurate: learns a lexicon from the texts"
	for _, m := range alignMethods() {
		text += fmt.Sprintf("\n  %-14s %s", m.name, m.help)
	}
	return text
}

// A shapeFlag holds a limit on bead shapes, in which "n" is no limit.
type shapeFlag struct{ corpus.Shape }

func (f *shapeFlag) Set(s string) error {
	src, tgt, _ := strings.Cut(s, ":")
	for side, text := range map[*int]string{&f.Src: src, &f.Tgt: tgt} {
		n, err := strconv.Atoi(text)
		if (err != nil || n < 1) && !strings.EqualFold(text, "n") {
			return errors.New("not a shape such as 2:2 or 1:n")
		}
		*side = n
	}
	return nil
}

func (f *shapeFlag) String() string {
	if f.Shape == (corpus.Shape{}) {
		return ""
	}
	return f.Shape.String()
}

func (f *shapeFlag) Type() string { return "SHAPE" }

// A chosenAligner is what the flags ask for: a classic method, or else the
// default one with its settings and perhaps a model.
type chosenAligner struct {
	classic  align.Aligner
	settings align.Adaptive
	model    *align.Model
	morph    *morphFlags
}

// chosen checks the flags and loads the dictionary and model.
func (f *alignerFlags) chosen(ctx context.Context, a *app) (c chosenAligner, err error) {
	method, err := choose("method", cmp.Or(f.method, "adaptive"), alignMethodsByName())
	if err != nil {
		return c, err
	}
	switch {
	case method.build != nil && (f.model != "" || f.maxShape != shapeFlag{}):
		return c, usagef("--model and --max-shape go with the adaptive method only")
	case f.dict != "" && !method.usesDict:
		return c, usagef("the %s method uses no dictionary; leave out --dict", method.name)
	}
	if _, err := f.docs.reader(); err != nil {
		return c, err
	}
	if err := f.morph.load(ctx, a); err != nil {
		return c, err
	}
	c.morph = &f.morph
	c.settings = align.Adaptive{Monotone: f.monotone, MaxShape: f.maxShape.Shape}
	if c.settings.Lexicon, err = a.optionalDictionary(ctx, f.dict, f.src.tag, f.tgt.tag); err != nil {
		return c, err
	}
	if method.build != nil {
		c.classic = method.build(c.settings.Lexicon)
	} else if f.model != "" {
		c.model, err = align.LoadModel(f.model)
	}
	return c, err
}

// learns reports whether c gains from being trained on a batch first.
func (c chosenAligner) learns() bool { return c.classic == nil && c.model == nil }

func (c chosenAligner) aligner() align.Aligner {
	switch {
	case c.classic != nil:
		return c.classic
	case c.model != nil:
		return c.model.With(c.settings)
	}
	return c.settings
}

// lemmas returns the documents as the aligner sees them: on lemmas, if the flags give any.
func (c chosenAligner) lemmas(docs align.DocumentPair) (align.DocumentPair, error) {
	src, srcErr := c.morph.src.document(docs.Src)
	tgt, tgtErr := c.morph.tgt.document(docs.Tgt)
	return align.DocumentPair{Src: src, Tgt: tgt}, cmp.Or(srcErr, tgtErr)
}

// align aligns two documents for output in a given format.
func (c chosenAligner) align(ctx context.Context, docs align.DocumentPair, format string) (alignResult, error) {
	c.settings.Monotone = c.settings.Monotone || format == "ladder"
	lemmas, err := c.lemmas(docs)
	if err != nil {
		return alignResult{}, err
	}
	beads, err := c.aligner().Align(ctx, lemmas.Src, lemmas.Tgt)
	if errors.Is(err, align.ErrNoEvidence) {
		err = fmt.Errorf("%s: %w; try the default method", docs.Src.ID, err)
	}
	return alignResult{docs, beads}, err
}

// alignShowing is align with a display of progress.
func (a *app) alignShowing(ctx context.Context, c chosenAligner, docs align.DocumentPair, format string) (alignResult, error) {
	report, finish := a.progress("Aligning")
	defer finish()
	c.settings.Progress = report
	return c.align(ctx, docs, format)
}

// guessLanguages fills in the languages that no flag gave from names such as manual.de.txt.
func (f *alignerFlags) guessLanguages(src, tgt string) {
	if s, t := languageInName(src), languageInName(tgt); s != t && s != language.Und && t != language.Und {
		f.src.tag, f.tgt.tag = cmp.Or(f.src.tag, s), cmp.Or(f.tgt.tag, t)
	}
}

// load reads two documents at the same time.
func (f *alignerFlags) load(ctx context.Context, a *app, src, tgt string) (docs align.DocumentPair, err error) {
	if src == "-" && tgt == "-" {
		return docs, usagef("only one of the two documents can be standard input")
	}
	var g errgroup.Group
	g.Go(func() (err error) {
		docs.Tgt, err = f.loadOne(ctx, a, tgt, f.tgt.tag)
		return err
	})
	docs.Src, err = f.loadOne(ctx, a, src, f.src.tag)
	return docs, cmp.Or(err, g.Wait())
}

func (f *alignerFlags) loadOne(ctx context.Context, a *app, name string, lang language.Tag) (*corpus.Document, error) {
	doc, err := f.docs.load(ctx, a, name, lang)
	if err == nil && strings.TrimSpace(doc.Text) == "" {
		err = corpus.InFile(displayName(name), errors.New("the document is empty, so there is nothing to align"))
	}
	return doc, err
}
