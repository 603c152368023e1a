package extract

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/table"
	"github.com/bitext/bitext/internal/textio"
)

// ReadTable reads a dictionary, and tells its format by its first rows:
//
//   - a table with tabs, commas or semicolons between source and target;
//   - hunalign's "target @ source";
//   - a source word, a space and a target word.
//
// A table's header, if it has one, names its columns in any order: "source" and
// "target", or languages such as "en" or "German", and optionally "score",
// "probability" and "count". src and tgt choose among language columns, and may
// be language.Und if there are just two. With no header, numbers after the
// target are the score, probability and count. Other columns are ignored, as are
// a title above the header, empty rows and comments that start with "# ". In a
// row with no score, "; " parts alternative translations.
//
// Rows that lack a side are left out and returned as rejected. It is an error if
// they are the majority, since the file is then in some other format.
func ReadTable(r io.Reader, src, tgt language.Tag) (t *Table, rejected []*corpus.ParseError, err error) {
	r = textio.NewReader(r)
	head, err := io.ReadAll(io.LimitReader(r, 64<<10))
	if err != nil {
		return nil, nil, err
	}
	r = io.MultiReader(bytes.NewReader(head), r)
	var d dictionaryReader
	if cut := lineFormat(string(head)); cut != nil {
		err = d.readLines(r, cut)
	} else {
		err = d.readRows(table.NewReader(r, separator(head)), src, tgt)
	}
	if err != nil {
		return nil, nil, err
	}
	if len(d.rejected) > d.accepted {
		first := *d.rejected[0]
		first.Err = fmt.Errorf(`%w, like most rows; put a tab, a comma or a semicolon between source and target, `+
			`or write "target @ source"`, first.Err)
		return nil, nil, &first
	}
	return NewTable(d.entries), d.rejected, nil
}

// separator returns the separator to prefer for a table that starts with head.
func separator(head []byte) byte {
	if bytes.IndexByte(head, '\t') >= 0 {
		return '\t'
	}
	return ','
}

// A lineCutter parts a line into its sides; one is empty if it cannot.
type lineCutter func(line string) (src, tgt string)

// lineFormat returns the cutter that fits most lines of a sample, or nil for a table.
func lineFormat(sample string) lineCutter {
	var lines, hunalign, spaced int
	for line := range strings.FieldsFuncSeq(sample, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if strings.TrimSpace(line) == "" || isComment(line) {
			continue
		}
		lines++
		if strings.Contains(strings.TrimSpace(line), "\t") {
			continue
		}
		if strings.Contains(plainSpaces(line), " @ ") {
			hunalign++
		} else if len(strings.Fields(line)) == 2 && !strings.ContainsAny(line, ",;") {
			spaced++
		}
	}
	switch {
	case 2*hunalign > lines:
		return cutHunalign
	case 10*spaced > 9*lines:
		return cutSpace
	}
	return nil
}

func cutHunalign(line string) (src, tgt string) {
	tgt, src, _ = strings.Cut(plainSpaces(line), " @ ")
	return src, tgt
}

func plainSpaces(line string) string { return strings.Join(strings.Fields(line), " ") }

func cutSpace(line string) (src, tgt string) {
	if words := strings.Fields(line); len(words) == 2 {
		return words[0], words[1]
	}
	return line, ""
}

func isComment(line string) bool { return strings.HasPrefix(line, "# ") }

type dictionaryReader struct {
	entries  []Entry
	accepted int // rows
	rejected []*corpus.ParseError
}

func (d *dictionaryReader) readLines(r io.Reader, cut lineCutter) error {
	s := textio.NewScanner(r)
	for s.Scan() {
		if line := s.Text(); strings.TrimSpace(line) != "" && !isComment(line) {
			src, tgt := cut(line)
			d.add(s.Line(), Entry{Src: src, Tgt: tgt}, false)
		}
	}
	if err := s.Err(); err != nil {
		return &corpus.ParseError{Line: s.Line(), Column: s.Column(), Err: err}
	}
	return nil
}

// add takes the entry of one row, whose target may be a list.
func (d *dictionaryReader) add(line int, e Entry, list bool) {
	e.Src, e.Tgt = corpus.Collapse(e.Src), corpus.Collapse(e.Tgt)
	if e.Src == "" || e.Tgt == "" {
		err := errors.New("the row has neither a source nor a target")
		if text := cmp.Or(e.Src, e.Tgt); text != "" {
			err = fmt.Errorf("%.40q has no other side", text)
		}
		d.rejected = append(d.rejected, &corpus.ParseError{Line: line, Err: err})
		return
	}
	d.accepted++
	if !list {
		d.entries = append(d.entries, e)
		return
	}
	for tgt := range strings.SplitSeq(e.Tgt, "; ") {
		e.Tgt = strings.TrimSpace(tgt)
		d.entries = append(d.entries, e)
	}
}

type tableRow struct {
	cells []string
	line  int
}

func (d *dictionaryReader) readRows(t *table.Reader, src, tgt language.Tag) error {
	const sampleRows = 20
	var first []tableRow
	for len(first) < sampleRows && t.Scan() {
		first = append(first, tableRow{t.Cells(), t.Line()})
	}
	c, err := findColumns(t.Header(), first, src, tgt)
	if err != nil {
		return err
	}
	if t.Header() == nil && len(first) > 1 && !slices.ContainsFunc(first, func(row tableRow) bool { return !wordAndNumber(row.cells[min(c.src, len(row.cells)):]) }) {
		return &corpus.ParseError{Line: first[0].line, Err: errors.New(
			`the second column holds numbers, as in a frequency list; if they are translations, add the header "source" and "target"`)}
	}
	for _, row := range first {
		d.addRow(c, row)
	}
	for t.Scan() {
		d.addRow(c, tableRow{t.Cells(), t.Line()})
	}
	if err := t.Err(); err != nil {
		return &corpus.ParseError{Line: t.Line(), Column: t.Column(), Err: err}
	}
	return nil
}

func (d *dictionaryReader) addRow(c columns, row tableRow) {
	cell := func(i int) string {
		if i < 0 || i >= len(row.cells) {
			return ""
		}
		return row.cells[i]
	}
	score, scored := parseNumber(cell(c.score))
	if isComment(row.cells[0]) && !scored {
		return
	}
	e := Entry{Src: cell(c.src), Tgt: cell(c.tgt), Score: score}
	if prob, _ := parseNumber(cell(c.prob)); prob > 0 && prob <= 1 {
		e.Prob = prob
	}
	if count := parseCount(cell(c.count)); count > 0 && count < math.MaxInt {
		e.Count = int(count)
	}
	if c.score < 0 {
		e.Score = cmp.Or(e.Prob, float64(e.Count))
	}
	d.add(row.line, e, !scored)
}

// columns holds the position of each field of an entry in a row, or -1.
type columns struct{ src, tgt, score, prob, count int }

func findColumns(header []string, first []tableRow, src, tgt language.Tag) (c columns, err error) {
	if header == nil {
		// Rows may be numbered, and a sheet may start in its second column.
		for c.src < 3 && len(first) > 0 && !slices.ContainsFunc(first, func(row tableRow) bool { return holdsText(row.cells, c.src) }) {
			c.src++
		}
		return columns{c.src, c.src + 1, c.src + 2, c.src + 3, c.src + 4}, nil
	}
	c = columns{score: -1, prob: -1, count: table.Find(header, table.Count)}
	for i, heading := range slices.Backward(header) {
		if table.RoleOf(heading) != table.Score {
			continue
		}
		if strings.Contains(strings.ToLower(heading), "prob") {
			c.prob = i
		} else {
			c.score = i
		}
	}
	c.src, c.tgt, err = table.TextColumns(header, src, tgt)
	return c, err
}

// holdsText reports whether a column can be the source of a row: it is not just
// a gap or a number before two cells of text.
func holdsText(cells []string, column int) bool {
	isText := func(i int) bool {
		_, number := parseNumber(cells[i])
		return !number && strings.TrimSpace(cells[i]) != ""
	}
	return len(cells) < column+3 || isText(column) || !isText(column+2)
}

// wordAndNumber reports whether a row starts with text and then a number.
func wordAndNumber(cells []string) bool {
	if len(cells) < 2 {
		return false
	}
	_, first := parseNumber(cells[0])
	_, second := parseNumber(cells[1])
	return !first && second
}
