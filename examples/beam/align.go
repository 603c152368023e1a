package main

import (
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"strings"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/check"
)

func init() {
	register.DoFn7x1[context.Context, string, string, func(*[]byte) bool, func(string, corpus.Pair), func(string), func(string), error](&alignFn{})
	register.Function2x1(firstPair)
	register.Function2x2(pairLine)
}

// An alignFn aligns and cleans one record. It emits the good pairs under the key
// that duplicates share, and lines of JSON for dropped pairs and failed records.
type alignFn struct {
	Langs languages

	model   *align.Model
	cleaner check.Cleaner
}

func (f *alignFn) ProcessElement(ctx context.Context, file, line string, trained func(*[]byte) bool,
	keep func(string, corpus.Pair), drop, fail func(string),
) error {
	if strings.Trim(line, " \t\r\ufeff") == "" {
		return nil
	}
	if f.model == nil {
		m, err := readModels(trained)
		if err != nil {
			return err
		}
		filters := check.Defaults(language.Make(f.Langs.Src), language.Make(f.Langs.Tgt))
		f.model, f.cleaner = m.Sentences, check.Cleaner{Filters: filters}.Learn(m.Pairs)
	}

	var pairs []corpus.Pair
	docs, err := f.Langs.decoder().Decode([]byte(line))
	if err == nil {
		pairs, err = alignPairs(ctx, f.model, docs)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		count(ctx, failedCount)
		return emitJSON(fail, map[string]string{"file": file, "error": err.Error(), "record": line})
	}
	count(ctx, "documents aligned")
	for _, p := range pairs {
		fault := f.cleaner.Check(p)
		if fault == nil {
			count(ctx, "pairs passed")
			key := check.Key(p)
			keep(hex.EncodeToString(key[:]), p)
			continue
		}
		count(ctx, "pairs dropped: "+fault.Kind)
		err := emitJSON(drop, map[string]string{"doc": p.Doc, "id": p.ID, "src": p.Src, "tgt": p.Tgt, "fault": fault.Kind, "detail": fault.Detail})
		if err != nil {
			return err
		}
	}
	return nil
}

func alignPairs(ctx context.Context, model *align.Model, d align.DocumentPair) ([]corpus.Pair, error) {
	beads, err := model.Align(ctx, d.Src, d.Tgt)
	if err != nil {
		return nil, err
	}
	return corpus.Collect(beads.Pairs(d.Src, d.Tgt))
}

func count(ctx context.Context, name string) { beam.NewCounter(namespace, name).Inc(ctx, 1) }

func emitJSON(emit func(string), v map[string]string) error {
	line, err := json.Marshal(v)
	if err == nil {
		emit(string(line))
	}
	return err
}

// firstPair chooses between two duplicates, whichever comes to it first: the
// earlier in the document with the lower ID.
func firstPair(a, b corpus.Pair) corpus.Pair {
	if cmp.Or(cmp.Compare(a.Doc, b.Doc), len(a.ID)-len(b.ID), cmp.Compare(a.ID, b.ID), cmp.Compare(b.Confidence, a.Confidence),
		cmp.Compare(a.Src, b.Src), cmp.Compare(a.Tgt, b.Tgt), a.Shape.Src-b.Shape.Src, a.Shape.Tgt-b.Shape.Tgt) <= 0 {
		return a
	}
	return b
}

func pairLine(ctx context.Context, p corpus.Pair) (string, error) {
	count(ctx, "pairs written")
	var line strings.Builder
	err := corpus.WriteJSONL(&line, corpus.Stream([]corpus.Pair{p}))
	return strings.TrimSuffix(line.String(), "\n"), err
}
