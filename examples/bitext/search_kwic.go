package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
)

// A kwicPrinter lines up hits, each above its translation.
type kwicPrinter struct {
	*searchRun
	w               io.Writer
	margin, columns int // the width of the pair numbers, and of the text
	color           bool
}

// The colours of the parts of a line.
const kwicHit, kwicTranslation, kwicDim = "1;33", "1;36", "2"

func (r *searchRun) writeKWIC(ctx context.Context) error {
	p := kwicPrinter{searchRun: r, margin: len(strconv.Itoa(r.ix.Len())), color: isStdout(r.output) && colored(r.stdout)}
	p.columns = max(20, terminalWidth(r.stdout)-p.margin-2)
	fill := func(w io.Writer) error {
		p.w = w
		return r.each(ctx, func(number int, results *concord.Results) error { return p.results(ctx, number, results) })
	}
	if !p.color {
		return r.write(r.output, fill)
	}
	// r.write would keep the colours from the terminal; kwicText makes the text safe.
	w := bufio.NewWriter(r.stdout)
	return cmp.Or(fill(w), w.Flush())
}

func (p *kwicPrinter) results(ctx context.Context, number int, results *concord.Results) error {
	page, err := results.Page(ctx, p.order, p.offset, cmp.Or(p.limit, math.MaxInt))
	if err != nil {
		return err
	}
	for _, hit := range page {
		before, after := p.ix.Context(hit.Number, p.context)
		p.around(hit.Number-len(before), before, hit.Side)
		p.line(strconv.Itoa(hit.Number+1), hit.Side.Of(hit.Pair), []corpus.Span{hit.Span}, kwicHit)
		p.line("", hit.Side.Other().Of(hit.Pair), hit.Translation, kwicTranslation)
		p.around(hit.Number+1, after, hit.Side)
		if _, err := fmt.Fprintln(p.w); err != nil {
			return err
		}
	}
	return p.summary(ctx, number, results, len(page))
}

func (p *kwicPrinter) summary(ctx context.Context, number int, results *concord.Results, shown int) error {
	hits, pairs, err := results.Count(ctx)
	if err != nil {
		return err
	}
	groups, err := results.Translations(ctx)
	if err != nil {
		return err
	}
	if p.queries != "" {
		fmt.Fprintf(p.w, "Query %d: ", number)
	}
	fmt.Fprintf(p.w, "%s in %s", plural(hits, "hit"), plural(pairs, "pair"))
	if shown < hits {
		fmt.Fprintf(p.w, " (%d shown; see --limit and --offset)", shown)
	}
	for i, t := range groups[:min(5, len(groups))] {
		lead := ", "
		if i == 0 {
			lead = ": "
		}
		fmt.Fprintf(p.w, "%s%s %d", lead, p.paint(kwicTranslation, kwicText(t.Text)), t.Count)
	}
	_, err = fmt.Fprintln(p.w)
	return err
}

func (p *kwicPrinter) around(number int, pairs []corpus.Pair, side concord.Side) {
	for i, pair := range pairs {
		for k, text := range []string{side.Of(pair), side.Other().Of(pair)} {
			label := []string{strconv.Itoa(number + i + 1), ""}[k]
			fmt.Fprintln(p.w, p.paint(kwicDim, fmt.Sprintf("%*s  %s", p.margin, label, kwicHead(kwicText(text), p.columns))))
		}
	}
}

// line prints text with its first mark in a fixed column.
func (p *kwicPrinter) line(label, text string, marks []corpus.Span, color string) {
	fmt.Fprint(p.w, p.paint(kwicDim, fmt.Sprintf("%*s", p.margin, label)), "  ")
	if len(marks) == 0 || marks[0].Len() == 0 {
		fmt.Fprintln(p.w, kwicHead(kwicText(text), p.columns))
		return
	}
	leftWidth, reach := p.columns*2/5, 16*p.columns // No more bytes than this can show.
	left := kwicTail(kwicText(text[max(0, marks[0].Start-reach):marks[0].Start]), leftWidth)
	fmt.Fprint(p.w, strings.Repeat(" ", leftWidth-kwicWidth(left)), left)
	room := p.columns - leftWidth
	put := func(s, color string) {
		if s = kwicText(s[:min(len(s), reach)]); color != "" && !p.color {
			s = "[" + s + "]"
		}
		fmt.Fprint(p.w, p.paint(color, kwicHead(s, room)))
		room -= kwicWidth(s)
	}
	for i, mark := range marks {
		put(mark.Of(text), color)
		end := len(text)
		if i+1 < len(marks) {
			end = marks[i+1].Start
		}
		put(text[mark.End:end], "")
	}
	fmt.Fprintln(p.w)
}

func (p *kwicPrinter) paint(color, s string) string {
	if !p.color || color == "" || s == "" {
		return s
	}
	return "\x1b[" + color + "m" + s + "\x1b[0m"
}

// kwicText makes s one line that cannot command a terminal.
func kwicText(s string) string {
	return printable(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, s))
}

// kwicRuneWidth returns the columns that a terminal gives r.
func kwicRuneWidth(r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 2
	}
	return 1
}

func kwicWidth(s string) (columns int) {
	for _, r := range s {
		columns += kwicRuneWidth(r)
	}
	return columns
}

// kwicHead returns s cut at its end to fit some columns.
func kwicHead(s string, columns int) string {
	if columns <= 0 {
		return ""
	}
	if kwicWidth(s) <= columns {
		return s
	}
	for i, r := range s {
		if columns -= kwicRuneWidth(r); columns < 1 {
			return s[:i] + "…"
		}
	}
	return s
}

// kwicTail returns s cut at its start to fit some columns.
func kwicTail(s string, columns int) string {
	if kwicWidth(s) <= columns {
		return s
	}
	for i := len(s); ; {
		r, size := utf8.DecodeLastRuneInString(s[:i])
		if columns -= kwicRuneWidth(r); columns < 1 {
			return "…" + s[i:]
		}
		i -= size
	}
}
