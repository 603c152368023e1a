package fuzzy

import (
	"context"
	"slices"

	"github.com/bitext/bitext/concord/internal/store"
	"github.com/bitext/bitext/corpus"
)

// A step takes a token of the stored segment, one of the text, or both.
type step struct{ old, new bool }

// explain fills in the edits of a match and the numbers of its proposal.
func (q *query) explain(ctx context.Context, m *Match, segment string) error {
	if m.Distance == 0 && !q.numbers {
		return nil
	}
	spans := q.side.Spans(nil, q.side.Tokens(nil, m.Number))
	stored, text := q.stored(m.Number), make([]int32, len(q.symbols))
	for i, symbol := range q.symbols {
		text[i] = int32(symbol)
	}
	steps := align(ctx, nil, stored, text)
	if err := ctx.Err(); err != nil {
		return err
	}
	var numbers []renumbering
	var edits []Edit // one for each step, but none where nothing changes
	var joins []bool // whether each edit directly follows the last
	i, j, changed := 0, 0, false
	for _, s := range steps {
		e := Edit{Old: place(spans, i, s.old), New: place(q.spans, j, s.new)}
		same := s.old && s.new && stored[i] == text[j]
		if was, now := e.Old.Of(segment), e.New.Of(q.text); q.numbers && store.IsNumber(was) {
			numbers = append(numbers, renumbering{old: was, new: was, edit: -1})
			if same && was != now {
				same, numbers[len(numbers)-1] = false, renumbering{was, now, len(edits)}
			}
		}
		if !same {
			edits, joins = append(edits, e), append(joins, changed)
		}
		if changed = !same; s.old {
			i++
		}
		if s.new {
			j++
		}
	}
	if len(numbers) > 0 {
		m.Proposal = q.renumber(m.Number, m.Proposal, numbers, func(edit int) { edits[edit].Op = Renumber })
	}
	m.Edits = merge(edits, joins)
	return nil
}

// place returns the span of token i if it is taken, or else the empty span before it.
func place(spans []corpus.Span, i int, taken bool) corpus.Span {
	switch {
	case taken:
		return spans[i]
	case i == 0:
		return corpus.Span{}
	}
	return corpus.Span{Start: spans[i-1].End, End: spans[i-1].End}
}

// merge joins neighbouring edits, and names their operations.
func merge(edits []Edit, joins []bool) (merged []Edit) {
	extend := func(span *corpus.Span, next corpus.Span) {
		if span.Len() == 0 && next.Len() > 0 {
			span.Start = next.Start
		}
		span.End = next.End
	}
	for k, e := range edits {
		if !joins[k] || e.Op == Renumber || edits[k-1].Op == Renumber {
			merged = append(merged, e)
			continue
		}
		last := &merged[len(merged)-1]
		extend(&last.Old, e.Old)
		extend(&last.New, e.New)
	}
	for k, e := range merged {
		switch {
		case e.Old.Len() == 0:
			merged[k].Op = Insert
		case e.New.Len() == 0:
			merged[k].Op = Delete
		}
	}
	return merged
}

// align appends the steps of a cheapest way from old to new. It is Hirschberg's
// (1975) method, which needs no table. The result is void if ctx ends.
func align(ctx context.Context, steps []step, old, new []int32) []step {
	for len(old) > 0 && len(new) > 0 && old[0] == new[0] {
		steps, old, new = append(steps, step{true, true}), old[1:], new[1:]
	}
	switch {
	case ctx.Err() != nil:
		return steps
	case len(old) == 0:
		return append(steps, slices.Repeat([]step{{new: true}}, len(new))...)
	case len(new) == 0:
		return append(steps, slices.Repeat([]step{{old: true}}, len(old))...)
	case len(old) == 1:
		at := max(0, slices.Index(new, old[0]))
		steps = append(align(ctx, steps, nil, new[:at]), step{true, true})
		return align(ctx, steps, nil, new[at+1:])
	}
	half := len(old) / 2
	before, after := lastRow(ctx, old[:half], new), lastRow(ctx, reversed(old[half:]), reversed(new))
	cut := 0
	for j := range before {
		if before[j]+after[len(new)-j] < before[cut]+after[len(new)-cut] {
			cut = j
		}
	}
	return align(ctx, align(ctx, steps, old[:half], new[:cut]), old[half:], new[cut:])
}

func reversed(s []int32) []int32 {
	s = slices.Clone(s)
	slices.Reverse(s)
	return s
}

// lastRow returns the cost from a to each start of b. An edit costs far more
// than a change of token adds to it, so of the ways with the fewest edits, the
// one that keeps the most tokens wins.
func lastRow(ctx context.Context, a, b []int32) []int64 {
	const edit, replacement = 1 << 20, 1<<20 + 1
	row := make([]int64, len(b)+1)
	for j := range row {
		row[j] = int64(j) * edit
	}
	for i := 0; i < len(a) && ctx.Err() == nil; i++ {
		diagonal := row[0]
		row[0] += edit
		for j, y := range b {
			if a[i] != y {
				diagonal += replacement
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+edit, row[j+1]+edit)
		}
	}
	return row
}
