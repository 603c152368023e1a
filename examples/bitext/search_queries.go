package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
)

// A searchQuery is the QUERY argument or a line of --queries, or a fault in reading one.
type searchQuery struct {
	number int
	text   string
	err    error
}

func (r *searchRun) allQueries(ctx context.Context) iter.Seq[searchQuery] {
	return func(yield func(searchQuery) bool) {
		if r.queries == "" {
			yield(searchQuery{number: 1, text: r.query.Text})
			return
		}
		err := r.read(ctx, r.queries, func(in io.Reader) error {
			number := 0
			for line, err := range corpus.ReadText(in) {
				if number++; err != nil || strings.TrimSpace(line) != "" && !yield(searchQuery{number: number, text: line}) {
					return err
				}
			}
			return nil
		})
		if err != nil {
			yield(searchQuery{err: err})
		}
	}
}

// search runs one query. The error for a bad one shows the place.
func (r *searchRun) search(ctx context.Context, q searchQuery) (*concord.Results, error) {
	if q.err != nil {
		return nil, q.err
	}
	query := r.query
	if query.Text = q.text; r.literal && q.text != "" {
		query.Text = concord.Quote(q.text)
	}
	results, err := r.ix.Search(ctx, query)
	e, bad := errors.AsType[*concord.QueryError](err)
	if !bad {
		return results, err
	}
	before, after := kwicTail(kwicText(e.Pattern[:e.Offset]), 50), kwicHead(kwicText(e.Pattern[e.Offset:]), 25)
	err = fmt.Errorf("%w\n  %s%s\n  %*s", err, before, after, kwicWidth(before)+1, "^")
	if r.queries == "" || e.Pattern != query.Text {
		return nil, usageError{err}
	}
	return nil, &corpus.ParseError{File: displayName(r.queries), Line: q.number, Err: err}
}

// each calls use on the results of each query in turn.
func (r *searchRun) each(ctx context.Context, use func(number int, results *concord.Results) error) error {
	for q := range r.allQueries(ctx) {
		results, err := r.search(ctx, q)
		if err == nil {
			err = use(q.number, results)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A searchAnswer is what is printed for a query, held until its turn.
type searchAnswer struct {
	number  int
	results *concord.Results
	text    bytes.Buffer
	err     error
}

var errLongAnswer = errors.New("the answer is too long to hold")

func (a *searchAnswer) Write(p []byte) (int, error) {
	if a.text.Len()+len(p) > 1<<20 {
		return 0, errLongAnswer
	}
	return a.text.Write(p)
}

// printAll answers the queries on every core, and prints the answers in order.
// A long answer is begun again in its turn, and printed as it is found.
func (r *searchRun) printAll(ctx context.Context, w io.Writer, print func(context.Context, io.Writer, int, *concord.Results) error) error {
	answer := func(ctx context.Context, q searchQuery) *searchAnswer {
		a := &searchAnswer{number: q.number}
		if a.results, a.err = r.search(ctx, q); a.err == nil {
			a.err = print(ctx, a, a.number, a.results)
		}
		return a
	}
	for a := range inOrder(ctx, r.allQueries(ctx), answer) {
		if errors.Is(a.err, errLongAnswer) {
			a.err = print(ctx, w, a.number, a.results)
		} else if a.err == nil {
			_, a.err = a.text.WriteTo(w)
		}
		if a.err != nil {
			return a.err
		}
	}
	return ctx.Err()
}
