package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/segment/morph"
)

// morphInputHelp follows pairInputHelp in a command that has morphFlags.
const morphInputHelp = `Lemmas and parts of speech come from --delaf or --tagger, or from the corpus
itself if SRC and TGT are CoNLL-U files with the same sentences.`

// morphFlags is the flags that give the sides of a corpus lemmas and tags.
type morphFlags struct {
	src, tgt  morphSide
	forms     bool // count words under their forms, even if they have lemmas
	compounds bool // make one token of each multiword entry; for a command's own flag
}

type morphSide struct {
	delaf  []string
	tagger string

	// Once loaded, these are nil if the flags give none.
	dictionary *morph.Dictionary
	analyzer   morph.Analyzer
}

// register adds --delaf, --tgt-delaf, --tagger and --tgt-tagger to cmd.
func (m *morphFlags) register(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringArrayVar(&m.src.delaf, "delaf", nil, "DELAF dictionary `FILE` of the source language; may be repeated")
	f.StringArrayVar(&m.tgt.delaf, "tgt-delaf", nil, "DELAF dictionary `FILE` of the target language; may be repeated")
	f.StringVar(&m.src.tagger, "tagger", "", "tag the source with a tagger trained on the CoNLL-U `FILE`, or saved in it")
	f.StringVar(&m.tgt.tagger, "tgt-tagger", "", "tag the target with a tagger trained on the CoNLL-U `FILE`, or saved in it")
}

// registerLemmas is register for a command that calls lemmas. It adds --forms.
func (m *morphFlags) registerLemmas(cmd *cobra.Command) {
	m.register(cmd)
	cmd.Flags().BoolVar(&m.forms, "forms", false, "count words as they are written, even if they have lemmas")
}

// load reads the files that the flags name, once.
func (m *morphFlags) load(ctx context.Context, a *app) error {
	for _, side := range []*morphSide{&m.src, &m.tgt} {
		var err error
		switch {
		case side.analyzer != nil:
		case len(side.delaf) > 0 && side.tagger != "":
			err = usagef("a side takes a DELAF dictionary or a tagger, but not both, as their tags differ")
		case len(side.delaf) > 0:
			side.dictionary, err = a.readDELAF(ctx, side.delaf)
			side.analyzer = side.dictionary
		case side.tagger != "":
			side.analyzer, err = a.readTagger(ctx, side.tagger)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *app) readDELAF(ctx context.Context, names []string) (d *morph.Dictionary, err error) {
	var parts []iter.Seq[morph.Entry]
	for _, name := range names {
		err := a.read(ctx, name, func(r io.Reader) error {
			d, err = morph.ReadDELAF(r)
			return err
		})
		if err != nil {
			return nil, err
		}
		a.notef("%s: %s read", displayName(name), plural(d.Len(), "entry"))
		parts = append(parts, d.All())
	}
	if len(parts) == 1 {
		return d, nil
	}
	return morph.NewDictionary(parts...)
}

func (a *app) readTagger(ctx context.Context, name string) (t *morph.Tagger, err error) {
	err = a.read(ctx, name, func(r io.Reader) error {
		br := bufio.NewReader(r)
		if head, _ := br.Peek(3); bytes.Equal(head, []byte("BTX")) {
			data, err := io.ReadAll(br)
			if t = new(morph.Tagger); err != nil {
				return err
			}
			return t.UnmarshalBinary(data)
		}
		report, finish := a.progress("Learning tagging rules")
		defer finish()
		t, err = morph.Brill{Progress: report}.Train(ctx, morph.ReadCoNLLU(br))
		return err
	})
	return t, err
}

// bitext reads the corpus that args name, as in.read does or from CoNLL-U,
// with the analyses that the flags give. Words are counted under their forms.
func (m *morphFlags) bitext(ctx context.Context, a *app, in *pairInput, args []string) (*corpus.Bitext, error) {
	b, err := m.read(ctx, a, in, args)
	if err != nil {
		return nil, err
	}
	return b.Analyze(m.src.analyze(ctx), m.tgt.analyze(ctx)), ctx.Err()
}

// lemmas is bitext with words counted under their lemmas, unless --forms is given.
func (m *morphFlags) lemmas(ctx context.Context, a *app, in *pairInput, args []string) (*corpus.Bitext, error) {
	if m.forms {
		return m.bitext(ctx, a, in, args)
	}
	b, err := m.read(ctx, a, in, args)
	if err != nil {
		return nil, err
	}
	return morph.Lemmatize(b, m.src.interruptible(ctx), m.tgt.interruptible(ctx)), ctx.Err()
}

// analyze returns the side's analyser as a function that does nothing once ctx
// ends, or nil.
func (s *morphSide) analyze(ctx context.Context) func([]corpus.Token) {
	if s.analyzer == nil {
		return nil
	}
	return func(tokens []corpus.Token) {
		if ctx.Err() == nil {
			s.analyzer.Analyze(tokens)
		}
	}
}

func (s *morphSide) interruptible(ctx context.Context) morph.Analyzer {
	if s.analyzer == nil {
		return nil
	}
	return morph.AnalyzerFunc(s.analyze(ctx))
}

func (m *morphFlags) read(ctx context.Context, a *app, in *pairInput, args []string) (b *corpus.Bitext, err error) {
	if err := m.load(ctx, a); err != nil {
		return nil, err
	}
	if strings.EqualFold(in.format, "conllu") || slices.ContainsFunc(args, isCoNLLU) {
		if len(args) != 2 || in.format == "" && isCoNLLU(args[0]) != isCoNLLU(args[1]) {
			return nil, usagef("a corpus in CoNLL-U is two such files, one for each language")
		}
		return morph.Bitext(a.readCoNLLU(ctx, args[0]), a.readCoNLLU(ctx, args[1]))
	}
	err = in.read(ctx, a, args, func(pairs pairStream) error {
		src, tgt := in.segmenters()
		if m.compounds {
			src, tgt = m.src.withCompounds(src), m.tgt.withCompounds(tgt)
		}
		b, err = segment.Bitext(pairs, src, tgt)
		return err
	})
	return b, err
}

func (s *morphSide) withCompounds(words segment.Segmenter) segment.Segmenter {
	if s.dictionary == nil {
		return words
	}
	return s.dictionary.Words(words)
}

func isCoNLLU(name string) bool { return extension(name) == "conllu" || extension(name) == "conll" }

func (a *app) readCoNLLU(ctx context.Context, name string) iter.Seq2[morph.Sentence, error] {
	return func(yield func(morph.Sentence, error) bool) {
		err := a.read(ctx, name, func(r io.Reader) error {
			for s, err := range morph.ReadCoNLLU(r) {
				if err != nil || !yield(s, nil) {
					return err
				}
			}
			return nil
		})
		if err != nil {
			yield(morph.Sentence{}, err)
		}
	}
}

// document returns a copy of d on lemmas, for a sentence aligner, or d itself if
// the side has no analyser. The flags must be loaded.
func (s *morphSide) document(d *corpus.Document) (*corpus.Document, error) {
	if s.analyzer == nil {
		return d, nil
	}
	return morph.LemmatizeDocument(d, segment.Words(d.Lang), s.analyzer)
}
