package template

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/table"
)

// WriteTSV writes a header and a row for each template, with no quoting: source,
// target, count and class. For spreadsheets, use [WriteCSV].
func WriteTSV(w io.Writer, templates []Template) error {
	bw := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprintln(bw, "source\ttarget\tcount\tclass")
	for _, t := range templates {
		fmt.Fprintf(bw, "%s\t%s\t%d\t%s\n", corpus.Collapse(t.Src), corpus.Collapse(t.Tgt), t.Count, corpus.Collapse(t.Class))
	}
	return bw.Flush()
}

// WriteCSV writes the table of [WriteTSV] for a spreadsheet. A cell that would
// run as a formula gets an apostrophe before it, which [Read] removes.
func WriteCSV(w io.Writer, templates []Template) error {
	rows := table.NewWriter(w)
	err := rows.Write("source", "target", "count", "class")
	for i := 0; i < len(templates) && err == nil; i++ {
		t := templates[i]
		err = rows.Write(t.Src, t.Tgt, t.Count, t.Class)
	}
	return rows.Flush() // It repeats the first error.
}

// Read reads a table of templates, with tabs, commas or semicolons between its
// columns. A header names them in any order; without one, they are those of
// [WriteTSV]. Count and class may be missing. A faulty row gives a
// *corpus.ParseError.
func Read(r io.Reader) ([]Template, error) {
	rows := table.NewReader(r, '\t')
	columns, err := columnsOf(rows.Header())
	if err != nil {
		return nil, &corpus.ParseError{Err: err}
	}
	var templates []Template
	for rows.Scan() {
		t, err := fromRow(rows.Cells(), columns)
		if err != nil {
			return nil, &corpus.ParseError{Line: rows.Line(), Err: err}
		}
		templates = append(templates, t)
	}
	if err := rows.Err(); err != nil {
		return nil, &corpus.ParseError{Line: rows.Line(), Column: rows.Column(), Err: err}
	}
	return templates, nil
}

// columnsOf returns the places of source, target, count and class, or -1.
func columnsOf(header []string) ([4]int, error) {
	if header == nil {
		return [4]int{0, 1, 2, 3}, nil
	}
	src, tgt := table.Find(header, table.Source), table.Find(header, table.Target)
	if src < 0 || tgt < 0 {
		return [4]int{}, errors.New(`the header does not say which way the templates go; name two columns "source" and "target"`)
	}
	class := slices.IndexFunc(header, func(h string) bool { return strings.EqualFold(strings.TrimSpace(h), "class") })
	return [4]int{src, tgt, table.Find(header, table.Count), class}, nil
}

func fromRow(cells []string, columns [4]int) (Template, error) {
	var values [4]string
	for i, k := range columns {
		if k >= 0 && k < len(cells) {
			values[i] = corpus.Collapse(cells[k])
		}
	}
	t := Template{Src: values[0], Tgt: values[1], Class: strings.ToLower(values[3])}
	if values[2] != "" {
		// A spreadsheet may write 12 as 12.0, but 12.000 may be thousands.
		n, err := strconv.ParseFloat(values[2], 64)
		if err != nil || n != math.Trunc(n) || n < 0 || n > math.MaxInt32 || strings.HasSuffix(values[2], ".000") {
			return t, fmt.Errorf("count %.20q is not a whole number in plain digits", values[2])
		}
		t.Count = int(n)
	}
	return t, t.Validate()
}
