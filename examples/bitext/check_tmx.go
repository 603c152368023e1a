package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/check"
	"github.com/bitext/bitext/tmx"
)

// A unitQueue holds the units whose pairs a check.Cleaner has read and not yet
// judged, since a pair has neither inline codes nor further languages.
type unitQueue struct {
	header  tmx.Header
	waiting []tmx.Selection // the first has a pair; later ones may lack both languages
	out     *tmx.Writer     // nil unless a memory is written
	err     error           // of out
}

// pairs returns the pairs of a memory, and queues their units.
func (q *unitQueue) pairs(f pairFile, r *tmx.Reader, in *pairInput) pairStream {
	return func(yield func(corpus.Pair, error) bool) {
		for s, err := range r.Select(in.src.tag, in.tgt.tag) {
			if q.out == nil {
				in.unused += otherVariants(s)
			}
			switch err = cmp.Or(f.named(withLanguageHint(err)), q.err); {
			case err != nil:
				yield(corpus.Pair{}, err)
				return
			case s.Src != nil || s.Tgt != nil:
				if q.waiting = append(q.waiting, s); !yield(s.Pair(), nil) {
					return
				}
			case len(q.waiting) > 0 && q.out != nil:
				q.waiting = append(q.waiting, s)
			default:
				q.emit(s.Unit)
			}
		}
	}
}

// next takes the verdict on the first waiting pair. A nil queue does nothing.
func (q *unitQueue) next(passed bool) {
	if q == nil {
		return
	}
	if s := q.waiting[0]; passed {
		q.emit(s.Unit)
	} else if otherVariants(s) > 0 {
		u := s.Unit
		u.Variants = nil
		for i := range s.Unit.Variants {
			if v := &s.Unit.Variants[i]; v != s.Tgt {
				u.Variants = append(u.Variants, *v)
			}
		}
		q.emit(u)
	}
	for q.pop(); len(q.waiting) > 0 && q.waiting[0].Src == nil && q.waiting[0].Tgt == nil; q.pop() {
		q.emit(q.waiting[0].Unit)
	}
}

func (q *unitQueue) pop() { q.waiting[0], q.waiting = tmx.Selection{}, q.waiting[1:] }

func (q *unitQueue) emit(u tmx.Unit) {
	if q.out != nil {
		q.err = q.out.Write(u)
	}
}

// write writes the units that stay while the cleaned pairs are read.
func (q *unitQueue) write(w io.Writer, cleaned pairStream) error {
	q.out = tmx.NewWriter(w, q.header)
	if err := drain(cleaned); err != nil {
		return err
	}
	return q.out.Close()
}

// checkCodes finds a fault if the sides of the first waiting unit differ in
// their number of inline codes.
func (q *unitQueue) checkCodes(corpus.Pair) *check.Fault {
	s := q.waiting[0]
	if s.Src == nil || s.Tgt == nil {
		return nil
	}
	if src, tgt := countCodes(s.Src.Segment), countCodes(s.Tgt.Segment); src != tgt {
		return &check.Fault{Kind: "tags", Detail: fmt.Sprintf("the source has %s, and the target %d", plural(src, "inline code"), tgt)}
	}
	return nil
}

func countCodes(s tmx.Segment) (codes int) {
	for _, n := range s {
		if codes += countCodes(n.Content); n.IsCode() {
			codes++
		}
	}
	return codes
}
