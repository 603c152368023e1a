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
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/tmx"
)

// A convertJob is one run of the convert command.
type convertJob struct {
	*app
	in     pairInput
	out    pairOutput
	report func(done, total int)

	written, unpaired, flattened int
}

func (a *app) convertCommand() *cobra.Command {
	j := &convertJob{app: a}
	cmd := &cobra.Command{
		Use:   "convert [--src L --tgt L] IN OUT",
		Short: "Convert a corpus or translation memory to another format",
		Long: `Convert writes a corpus in the format that --format or the extension of OUT names.

IN is one file in TMX, TSV, CSV, JSON Lines or "source ||| target" format; a
file of links in XCES (OPUS), InterText, XAlign or PLUG format; or two
line-aligned files. "-" is standard input or output, and .gz files are unpacked
and packed. The moses format writes OUT.L for each language, and xces and
intertext write a file of sentences for each language beside OUT.

TMX to TMX keeps every language, property, note and inline code. With --src and
--tgt it keeps just those two languages.`,
		Example: `  bitext convert memory.tmx review.csv
  bitext convert --src de --tgt fr --format moses dgt.tmx corpus
  bitext convert corpus.en corpus.de memory.tmx
  bitext convert --docs de.zip --docs en.zip de-en.xml.gz opus.jsonl.gz`,
		Args: wantArgs(2, 3, "an input, of one file or two, and an output"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return j.run(cmd.Context(), args[:len(args)-1], args[len(args)-1])
		},
	}
	j.in.registerText(cmd)
	flags := cmd.Flags()
	flags.StringVar(&j.out.format, "format", "", "`FORMAT` of the output: "+names(pairWriters())+" (default: by its name)")
	flags.BoolVar(&j.in.salvage, "salvage", false, "write what can be read of damaged input, and report the faults as warnings")
	flags.StringArrayVar(&j.in.xces.roots, "docs", nil, "folder or zip file (`PATH`) with the sentences that links point to; may be repeated")
	flags.StringVar(&j.in.xces.srcDoc, "src-doc", "", "`FILE` of source sentences, instead of the one that the links name")
	flags.StringVar(&j.in.xces.tgtDoc, "tgt-doc", "", "`FILE` of target sentences, instead of the one that the links name")
	return cmd
}

func (j *convertJob) run(ctx context.Context, inputs []string, output string) (err error) {
	if j.out, err = newPairOutput(j.out.format, output); err != nil {
		return err
	}
	var finish func()
	j.report, finish = j.progress("converting")
	noun := "pair"
	j.in.memory = func(f pairFile) error {
		if j.out.format != "tmx" {
			return j.in.readTMX(ctx, f, j.pairs)
		}
		noun = "unit"
		return j.units(f)
	}
	err = j.in.read(ctx, j.app, inputs, j.pairs)
	if finish(); err != nil {
		return err
	}
	j.notef("Wrote %s.", plural(j.written, noun))
	if j.unpaired > 0 {
		j.notef("Kept %s with an empty side; check -o leaves such pairs out.", plural(j.unpaired, "pair"))
	}
	if j.flattened > 0 {
		j.notef("Put spaces for the tabs and line breaks in %s; tmx, csv and jsonl keep them.", plural(j.flattened, "pair"))
	}
	return nil
}

func (j *convertJob) pairs(pairs pairStream) error {
	j.out.src, j.out.tgt = j.in.src.tag, j.in.tgt.tag
	if err := j.out.spares(j.in.files...); err != nil {
		return err
	}
	flat := !slices.Contains([]string{"tmx", "csv", "jsonl"}, j.out.format)
	return j.writePairs(j.out, convertStream(j, pairs, func(p corpus.Pair) {
		if p.Src == "" || p.Tgt == "" {
			j.unpaired++
		}
		if flat && (hasBreak(p.Src) || hasBreak(p.Tgt)) {
			j.flattened++
		}
	}))
}

func hasBreak(s string) bool {
	return strings.Contains(s, "\n") || strings.Contains(s, "\t") || strings.Contains(s, "\r")
}

// units copies a memory, whole or with just the languages that the flags name.
func (j *convertJob) units(f pairFile) error {
	if err := j.out.spares(j.in.files...); err != nil {
		return err
	}
	h, units, err := j.in.units(f)
	if err != nil {
		return err
	}
	return j.write(j.out.name, func(w io.Writer) error {
		return tmx.WriteUnits(w, h, convertStream(j, units, func(tmx.Unit) {}))
	})
}

// units reads a memory, with just the languages that the flags name, if any.
func (in *pairInput) units(f pairFile) (tmx.Header, iter.Seq2[tmx.Unit, error], error) {
	if in.src.tag == language.Und && in.tgt.tag == language.Und {
		r, err := tmx.NewReader(f)
		if err != nil {
			return tmx.Header{}, nil, f.named(err)
		}
		return r.Header(), namedStream(f, r.Units()), nil
	}
	r, err := in.openTMX(f)
	if err != nil {
		return tmx.Header{}, nil, err
	}
	h := r.Header()
	h.SrcLang = convertSource(h.SrcLang, in.src.tag)
	return h, func(yield func(tmx.Unit, error) bool) {
		for s, err := range in.selections(f, r) {
			u := s.Unit
			u.Variants = slices.DeleteFunc(slices.Clone(u.Variants), func(v tmx.Variant) bool {
				return (s.Src == nil || v.Lang != s.Src.Lang) && (s.Tgt == nil || v.Lang != s.Tgt.Lang)
			})
			// Alternative translations stay, though a pair has no room for them.
			if s.Src != nil && s.Tgt != nil {
				in.unused -= len(u.Variants) - 2
			} else if err == nil {
				in.unused -= len(u.Variants) - 1
			}
			if u.SrcLang != "" {
				u.SrcLang = convertSource(u.SrcLang, in.src.tag)
			}
			if !yield(u, err) {
				return
			}
		}
	}, nil
}

// convertSource returns a srclang attribute as it is, unless it names another
// language than src.
func convertSource(srclang string, src language.Tag) string {
	if u := (tmx.Unit{Variants: []tmx.Variant{{Lang: srclang}}}); srclang == "*all*" || u.Variant(src) != nil {
		return srclang
	}
	return src.String()
}

// convertStream counts the items of a stream and shows each to see. With
// --salvage it turns faults in the input into warnings.
func convertStream[T any](j *convertJob, items iter.Seq2[T, error], see func(T)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for item, err := range items {
			_, wrongLanguage := errors.AsType[*tmx.LanguageError](err)
			switch {
			case err == nil:
				see(item)
				if j.written++; j.written%1024 == 0 {
					j.report(j.written, 0)
				}
			case j.in.salvage && !wrongLanguage && !errors.Is(err, context.Canceled):
				j.notef("bitext: warning: %v", err)
				continue
			case j.written > 0 && !wrongLanguage && !errors.Is(err, context.Canceled):
				err = fmt.Errorf("%w\nTo keep what can be read, add --salvage", err)
			}
			if !yield(item, err) {
				return
			}
		}
	}
}
