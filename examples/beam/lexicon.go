package main

import (
	"context"
	"io"
	"reflect"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

func init() {
	beam.RegisterCoder(reflect.TypeFor[*extract.Counts](), encodeCounts, decodeCounts)
	register.Function1x2(encodeCounts)
	register.Function1x2(decodeCounts)
	register.Function2x2(mergeCounts)
	register.Emitter1[*extract.Counts]()
	register.DoFn1x2[corpus.Pair, int, corpus.Pair](&batchFn{})
	register.DoFn5x1[context.Context, int, func(*corpus.Pair) bool, func(*[]byte) bool, func(*extract.Counts), error](&countFn{})
	register.DoFn2x1[context.Context, *extract.Counts, error](&lexiconFn{})
}

func encodeCounts(c *extract.Counts) ([]byte, error) { return c.MarshalBinary() }

func decodeCounts(data []byte) (*extract.Counts, error) {
	c := new(extract.Counts)
	return c, c.UnmarshalBinary(data)
}

// A batchFn spreads the pairs over batches.
type batchFn struct{ Batches int }

func (f *batchFn) ProcessElement(p corpus.Pair) (int, corpus.Pair) {
	return shardOf(p.Src, f.Batches), p
}

// countedAtOnce is the most pairs that a worker holds to count their links.
const countedAtOnce = 20_000

// A countFn links the words of a batch and counts the links. The model aligns
// each pair by itself, so the sum does not depend on the batches.
type countFn struct {
	Langs languages

	model *word.Model
}

func (f *countFn) ProcessElement(ctx context.Context, _ int, next func(*corpus.Pair) bool, trained func(*[]byte) bool, emit func(*extract.Counts)) error {
	if f.model == nil {
		m, err := readModels(trained)
		if err != nil {
			return err
		}
		f.model = m.Words
	}
	var pairs []corpus.Pair
	for p := range values(next) {
		if pairs = append(pairs, p); len(pairs) == countedAtOnce {
			if err := f.count(ctx, pairs, emit); err != nil {
				return err
			}
			pairs = pairs[:0]
		}
	}
	return f.count(ctx, pairs, emit)
}

func (f *countFn) count(ctx context.Context, pairs []corpus.Pair, emit func(*extract.Counts)) error {
	b, err := f.Langs.bitext(pairs)
	if err != nil {
		return err
	}
	links, err := f.model.Align(ctx, b)
	if err != nil {
		return err
	}
	counts, err := extract.CountLinks(ctx, b, links)
	if err == nil {
		emit(counts)
	}
	return err
}

// mergeCounts is the lexicon's combiner.
func mergeCounts(a, b *extract.Counts) (*extract.Counts, error) {
	if a == nil {
		a = new(extract.Counts)
	}
	return a, a.Merge(b)
}

// A lexiconFn ranks the merged counts and writes them.
type lexiconFn struct{ Name string }

func (f *lexiconFn) ProcessElement(ctx context.Context, counts *extract.Counts) error {
	table, err := extract.Linked{MinCount: 2}.Rank(ctx, counts)
	if err != nil {
		return err
	}
	return writeFile(ctx, f.Name, func(w io.Writer) error { return extract.WriteTSV(w, table) })
}
