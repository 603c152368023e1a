package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/tmx"
)

// openTMX reads the header of a memory and settles the two languages.
func (in *pairInput) openTMX(f pairFile) (*tmx.Reader, error) {
	r, err := tmx.NewReader(f)
	if err != nil {
		return nil, f.named(err)
	}
	in.src.tag, in.tgt.tag, err = r.Languages(in.src.tag, in.tgt.tag)
	return r, f.named(withLanguageHint(err))
}

func withLanguageHint(err error) error {
	if _, ok := errors.AsType[*tmx.LanguageError](err); ok {
		return fmt.Errorf("%w; choose two with --src and --tgt", err)
	}
	return err
}

// selections gives the units that have either language, and counts in in.unused
// the segments that are in neither.
func (in *pairInput) selections(f pairFile, r *tmx.Reader) iter.Seq2[tmx.Selection, error] {
	return func(yield func(tmx.Selection, error) bool) {
		for s, err := range r.Select(in.src.tag, in.tgt.tag) {
			in.unused += otherVariants(s)
			if (s.Src != nil || s.Tgt != nil || err != nil) && !yield(s, f.named(withLanguageHint(err))) {
				return
			}
		}
	}
}

// otherVariants returns how many variants of a unit are neither its source nor its target.
func otherVariants(s tmx.Selection) int {
	n := len(s.Unit.Variants)
	for _, v := range [2]*tmx.Variant{s.Src, s.Tgt} {
		if v != nil {
			n--
		}
	}
	return n
}

func (in *pairInput) readTMX(_ context.Context, f pairFile, use func(pairStream) error) error {
	r, err := in.openTMX(f)
	if err != nil {
		return err
	}
	return use(func(yield func(corpus.Pair, error) bool) {
		for s, err := range in.selections(f, r) {
			if !yield(s.Pair(), err) {
				return
			}
		}
	})
}

func (a *app) writeTMX(out pairOutput, pairs pairStream) error {
	return a.write(out.name, func(w io.Writer) error { return tmx.WritePairs(w, out.src, out.tgt, pairs) })
}
