package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract/check"
	"github.com/bitext/bitext/segment"
)

// checkSummary says how many pairs passed, and why the others did not.
func checkSummary(t *check.Tally) string {
	var counts []string
	for _, kind := range faultKinds() {
		if n := t.Dropped[kind]; n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, kind))
		}
	}
	return fmt.Sprintf("%d of %s passed. Faults: %s.", t.Kept, plural(t.Read, "pair"), cmp.Or(strings.Join(counts, ", "), "none"))
}

// oneLine returns text for one line or cell of a report.
func oneLine(text string) string { return printable(corpus.Collapse(text)) }

func writeFaults(w io.Writer, pairs pairStream, clean cleaning) error {
	fmt.Fprintln(w, "pair\tfault\tdetail\tsource\ttarget")
	return drain(clean(pairs, func(f finding) {
		fmt.Fprintf(w, "%d\t%s\t%s\t%s\t%s\n", f.n, f.Kind, oneLine(f.Detail), oneLine(f.Src), oneLine(f.Tgt))
	}))
}

// A checkReport is what one pass over a corpus finds.
type checkReport struct {
	top         int
	findings    map[string][]finding // the first of each kind
	consistency check.Consistency
	repetition  [2]check.Repetitiveness
}

// report writes the report, after it has called finish to end the display of progress.
func (j *checkJob) report(ctx context.Context, pairs pairStream, clean cleaning, finish func()) error {
	r := checkReport{top: j.top, findings: map[string][]finding{}}
	// One reading of the input serves the filters and the tokeniser.
	b, err := segment.Bitext(func(tokenize func(corpus.Pair, error) bool) {
		_ = drain(clean(func(filter func(corpus.Pair, error) bool) { // The tokeniser gets any error.
			for p, err := range pairs {
				if r.consistency.Add(p); !tokenize(p, err) || err != nil || !filter(p, nil) {
					return
				}
			}
		}, func(f finding) {
			if r.top == 0 || len(r.findings[f.Kind]) < r.top {
				r.findings[f.Kind] = append(r.findings[f.Kind], f)
			}
		}))
	}, segment.Words(j.in.src.tag), segment.Words(j.in.tgt.tag))
	if err != nil {
		return err
	}
	for i, side := range [2]*corpus.Side{b.Src(), b.Tgt()} {
		if r.repetition[i], err = (check.Repetition{}).Measure(ctx, side); err != nil {
			return err
		}
	}
	finish()
	return j.write(j.out.name, func(w io.Writer) error {
		if j.aligned != nil {
			r.writeOmissions(w, j.aligned, j.gaps())
		}
		fmt.Fprintln(w, checkSummary(j.tally))
		r.writeFindings(w, j.tally)
		r.writeDiscrepancies(w, "Sources with several translations", r.consistency.Sources())
		r.writeDiscrepancies(w, "Translations of several sources", r.consistency.Targets())
		r.writeRepetition(w)
		return nil
	})
}

// listTop writes the first of the items, and says how many of total are left out.
func listTop[T any](w io.Writer, top int, indent string, items []T, total int, write func(T)) {
	if top > 0 {
		items = items[:min(len(items), top)]
	}
	for _, item := range items {
		write(item)
	}
	if total > len(items) {
		fmt.Fprintf(w, "%sand %d more; --top 0 lists all\n", indent, total-len(items))
	}
}

func (r *checkReport) writeOmissions(w io.Writer, docs *alignResult, gaps []align.Omission) {
	fmt.Fprintf(w, "Omissions and insertions, longest first: %d\n", len(gaps))
	listTop(w, r.top, "  ", gaps, len(gaps), func(o align.Omission) {
		what, other := "not translated: source", docs.Tgt
		if o.Inserted {
			what, other = "inserted: target", docs.Src
		}
		place := "at the start"
		if before := []rune(oneLine(strings.ToValidUTF8(other.Text[max(0, o.At-200):o.At], ""))); len(before) > 0 {
			place = "after “…" + string(before[max(0, len(before)-40):]) + "”"
		}
		fmt.Fprintf(w, "  %s %s, %s, %s\n    %s\n", what, sentenceRange(o.Sentences), plural(o.Chars, "character"), place, oneLine(o.Text))
	})
	fmt.Fprintln(w)
}

func (r *checkReport) writeFindings(w io.Writer, t *check.Tally) {
	for _, kind := range faultKinds() {
		if t.Dropped[kind] == 0 {
			continue
		}
		fmt.Fprintf(w, "\n%s: %s\n", strings.ToUpper(kind[:1])+kind[1:], plural(t.Dropped[kind], "pair"))
		listTop(w, r.top, "  ", r.findings[kind], t.Dropped[kind], func(f finding) {
			name := strconv.Itoa(f.n)
			if f.ID != "" && f.ID != name {
				name += " (" + oneLine(f.ID) + ")"
			}
			fmt.Fprintf(w, "  pair %s: %s\n    < %s\n    > %s\n", name, oneLine(f.Detail), oneLine(f.Src), oneLine(f.Tgt))
		})
	}
}

func (r *checkReport) writeDiscrepancies(w io.Writer, title string, found []check.Discrepancy) {
	fmt.Fprintf(w, "\n%s: %d\n", title, len(found))
	listTop(w, r.top, "  ", found, len(found), func(d check.Discrepancy) {
		fmt.Fprintf(w, "  %s\n", oneLine(d.Text))
		listTop(w, r.top, "    ", d.Variants, len(d.Variants), func(v check.Variant) {
			places, more := v.Pairs, ""
			if r.top > 0 && len(places) > r.top {
				places, more = places[:r.top], " …"
			}
			fmt.Fprintf(w, "    %d × %s (at %s%s)\n", len(v.Pairs), oneLine(v.Text), strings.Trim(fmt.Sprint(places), "[]"), more)
		})
	})
}

func (r *checkReport) writeRepetition(w io.Writer) {
	fmt.Fprintln(w, "\nRepetitiveness")
	for i, side := range [2]string{"source", "target"} {
		m := r.repetition[i]
		fmt.Fprintf(w, "  %s: %s, %.1f%% in recurring segments (%.1f%% in their repeats), %.1f%% in recurring phrases\n",
			side, plural(m.Tokens, "token"), 100*m.Segments, 100*m.Repeats, 100*m.Phrases)
	}
	recurring := r.repetition[0].Recurring
	listTop(w, r.top, "  ", recurring, len(recurring), func(s check.Recurrence) { fmt.Fprintf(w, "  %d × %s\n", s.Count, oneLine(s.Text)) })
}
