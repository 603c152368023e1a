package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
)

// pairs returns the first hit of each pair, within --offset and --limit.
func (r *searchRun) pairs(ctx context.Context, results *concord.Results) iter.Seq2[concord.Hit, error] {
	return func(yield func(concord.Hit, error) bool) {
		seen, last, n := map[int]bool{}, -1, 0
		for hit, err := range results.Hits(ctx, r.order) {
			if err != nil {
				yield(hit, err)
				return
			}
			if hit.Number == last || seen[hit.Number] {
				continue
			}
			if last = hit.Number; r.order != concord.ByPair {
				seen[last] = true
			}
			if n++; n > r.offset && (!yield(hit, nil) || n-r.offset == r.limit) {
				return
			}
		}
	}
}

func (r *searchRun) printRows(ctx context.Context, w io.Writer, number int, results *concord.Results) error {
	var row []byte
	for hit, err := range r.pairs(ctx, results) {
		if err == nil {
			row = indexRow(strconv.AppendInt(row[:0], int64(number), 10), hit.Number, hit.Pair.Src, hit.Pair.Tgt)
			_, err = w.Write(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *searchRun) export(ctx context.Context) error {
	out := pairOutput{name: r.output, format: r.format, src: r.ix.Lang(concord.Src), tgt: r.ix.Lang(concord.Tgt)}
	if r.index.in.src.String() != "" && r.index.in.tgt.String() != "" {
		out.src, out.tgt = r.index.in.src.tag, r.index.in.tgt.tag
	}
	stopped := errors.New("the writer has stopped")
	return r.writePairs(out, func(yield func(corpus.Pair, error) bool) {
		err := r.each(ctx, func(_ int, results *concord.Results) error {
			for hit, err := range r.pairs(ctx, results) {
				if !yield(hit.Pair, err) {
					return stopped
				}
			}
			return nil
		})
		if err != nil && !errors.Is(err, stopped) {
			yield(corpus.Pair{}, err)
		}
	})
}

func (r *searchRun) printCount(ctx context.Context, w io.Writer, number int, results *concord.Results) error {
	hits, pairs, err := results.Count(ctx)
	if err == nil {
		_, err = fmt.Fprintf(w, "%d\t%d\t%d\n", number, hits, pairs)
	}
	return err
}

func (r *searchRun) printTranslations(ctx context.Context, w io.Writer, number int, results *concord.Results) error {
	groups, err := results.Translations(ctx)
	for _, t := range searchPage(groups, r.offset, r.limit) {
		if _, err := fmt.Fprintf(w, "%d\t%d\t%s\n", number, t.Count, indexOneLine(t.Text)); err != nil {
			return err
		}
	}
	return err
}

func (r *searchRun) printCollocates(ctx context.Context, w io.Writer, number int, results *concord.Results) error {
	near, err := results.Collocates(ctx, r.window, nil)
	for _, c := range searchPage(near, r.offset, r.limit) {
		if _, err := fmt.Fprintf(w, "%d\t%d\t%s\t%.2f\n", number, c.Count, indexOneLine(c.Word), c.Score); err != nil {
			return err
		}
	}
	return err
}

func searchPage[T any](all []T, offset, limit int) []T {
	if all = all[min(offset, len(all)):]; limit > 0 {
		return all[:min(limit, len(all))]
	}
	return all
}
