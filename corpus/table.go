package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/field"
	"github.com/bitext/bitext/internal/table"
)

// ReadTSV reads a table of pairs with tabs between the cells. Quotation marks
// are text, unless the first of them show that a spreadsheet quoted the cells.
//
// With no header, the columns are source, target and an optional confidence. A
// header names them, in any order: "source" and "target", or languages such as
// "en" or "German", and optionally "confidence", "id", "shape" and "document".
// src and tgt choose among language columns, and may be language.Und if there
// are just two. A title above the header and empty rows are skipped.
func ReadTSV(r io.Reader, src, tgt language.Tag) iter.Seq2[Pair, error] {
	return readTable(r, '\t', src, tgt)
}

// ReadCSV is like [ReadTSV] for quoted cells between commas or semicolons. It
// removes the apostrophe that [WriteCSV] sets before a formula.
func ReadCSV(r io.Reader, src, tgt language.Tag) iter.Seq2[Pair, error] {
	return readTable(r, ',', src, tgt)
}

func readTable(r io.Reader, sep byte, src, tgt language.Tag) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		t := table.NewReader(r, sep)
		c, err := findColumns(t.Header(), src, tgt)
		for err == nil && t.Scan() {
			var p Pair
			if p, err = c.pair(t.Cells()); err == nil && !yield(p, nil) {
				return
			}
		}
		if err = cmp.Or(err, t.Err()); err != nil {
			yield(Pair{}, &ParseError{Line: t.Line(), Column: t.Column(), Err: err})
		}
	}
}

// columns holds the position of each field of a pair in a row, or -1.
type columns struct {
	src, tgt, confidence, id, shape, doc int
	headings                             int // 0 with no header
}

func findColumns(header []string, src, tgt language.Tag) (columns, error) {
	if header == nil {
		return columns{src: 0, tgt: 1, confidence: 2, id: -1, shape: -1, doc: -1}, nil
	}
	s, t, err := table.TextColumns(header, src, tgt)
	find := func(role table.Role) int { return table.Find(header, role) }
	return columns{s, t, find(table.Score), find(table.ID), find(table.Shape), find(table.Doc), len(header)}, err
}

func (c columns) pair(cells []string) (Pair, error) {
	cell := func(i int) string {
		if i < 0 || i >= len(cells) {
			return ""
		}
		return cells[i]
	}
	p := Pair{ID: cell(c.id), Src: cell(c.src), Tgt: cell(c.tgt), Doc: cell(c.doc)}
	p.Confidence, _ = field.ParseConfidence(cell(c.confidence))
	p.Shape.Src, p.Shape.Tgt = field.ParseShape(cell(c.shape))
	if len(cells) < 2 && c.headings == 0 {
		return p, fmt.Errorf("%.40q is one cell, but a row needs a source and a target", cells[0])
	}
	// A surplus cell of text means that a separator has cut a segment in two.
	for i := max(2, c.headings); i < len(cells); i++ {
		if _, number := field.ParseConfidence(cells[i]); strings.TrimSpace(cells[i]) == "" || number && c.headings == 0 {
			continue
		}
		if c.headings == 0 {
			return p, errors.New(`the row has more than two cells of text; add a header that names the "source" and "target" columns`)
		}
		return p, fmt.Errorf("the row has %d cells, but the header has %d; quote any cell that holds the separator", len(cells), c.headings)
	}
	return p, nil
}

// WriteTSV writes a row for each pair, with no header and no quoting: source,
// target and confidence, which is 0 if unknown. Each tab or line break inside a
// segment becomes a space. For spreadsheets, use [WriteCSV].
func WriteTSV(w io.Writer, pairs iter.Seq2[Pair, error]) error {
	return writeRows(w, pairs, func(row []byte, p Pair) ([]byte, error) {
		row = append(appendFlat(row, p.Src), '\t')
		row = append(appendFlat(row, p.Tgt), '\t')
		return table.MarkUnquoted(append(row, field.Confidence(p.Confidence)...)), nil
	})
}

// WriteCSV writes pairs for review in a spreadsheet, under the header source,
// target, confidence, shape, id, document. A cell that would run as a formula
// gets an apostrophe before it, which [ReadCSV] removes.
func WriteCSV(w io.Writer, pairs iter.Seq2[Pair, error]) error {
	t := table.NewWriter(w)
	if err := t.Write("source", "target", "confidence", "shape", "id", "document"); err != nil {
		return err
	}
	for p, err := range pairs {
		var confidence, shape string
		if p.Confidence > 0 || strings.TrimSpace(p.Src) == "" && strings.TrimSpace(p.Tgt) == "" { // A blank row would be skipped.
			confidence = field.Confidence(p.Confidence)
		}
		if p.Shape != (Shape{}) {
			shape = p.Shape.String()
		}
		if err == nil {
			err = t.Write(p.Src, p.Tgt, confidence, shape, p.ID, p.Doc)
		}
		if err != nil {
			return cmp.Or(err, t.Flush())
		}
	}
	return t.Flush()
}
