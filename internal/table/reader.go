// Package table reads delimited tables as people save them, and writes CSV that
// is safe to open in a spreadsheet.
//
// It does not use encoding/csv, which rewrites the line breaks inside a cell,
// knows no lone CR, and cannot read the unquoted TSV of corpus tools.
package table

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bitext/bitext/internal/textio"
)

// sampleSize is the number of bytes from which a Reader learns the layout.
const sampleSize = 64 << 10

// A Reader reads the rows of a table, without its title and header.
//
// The separator is a tab, a comma or a semicolon, whichever cuts the first rows
// most evenly. With tabs, quotation marks are text, unless the first of them can
// only have been set by a spreadsheet. With the others, cells are quoted as
// in RFC 4180, and the guard that a [Writer] sets before a formula is removed.
// Rows that hold nothing but white space and separators are skipped.
type Reader struct {
	s       *bufio.Scanner
	dialect dialect
	settled bool // a quotation mark has shown whether cells are quoted
	header  []string
	ahead   []row // read while looking for the header
	row     row
	next    int // the line on which the next row starts
	column  int
	err     error
}

type row struct {
	cells []string
	line  int
}

// NewReader reads the start of r to learn its layout. prefer is the separator
// that the file's name suggests, '\t' or ','; it decides a draw.
func NewReader(r io.Reader, prefer byte) *Reader {
	br := bufio.NewReaderSize(textio.NewReader(r), sampleSize)
	sample, err := br.Peek(sampleSize)
	t := &Reader{s: bufio.NewScanner(br), dialect: sniff(sample, err != nil, prefer), next: 1}
	t.s.Buffer(make([]byte, 64<<10), textio.MaxLine)
	t.s.Split((&splitter{dialect: &t.dialect}).split)
	t.settled = t.dialect.quoted || strings.Contains(strings.Join(t.dialect.rows(sample, err != nil), ""), `"`)
	t.findHeader()
	return t
}

// findHeader drops the header and the title above it, if there is a header.
func (t *Reader) findHeader() {
	const maxTitleRows = 10
	for len(t.ahead) <= maxTitleRows {
		r, ok := t.read()
		if !ok {
			return
		}
		if isHeader(r.cells) {
			t.header, t.ahead = r.cells, nil
			t.dialect.padded = !slices.ContainsFunc(r.cells[1:], func(c string) bool { return !strings.HasPrefix(c, " ") })
			return
		}
		t.ahead = append(t.ahead, r)
		if !isTitle(r.cells) {
			return
		}
	}
}

// Header returns the headings of the columns, or nil if the table has none. A
// header names a source and a target column, or two languages; see [RoleOf].
func (t *Reader) Header() []string { return t.header }

// Separator returns the character between cells.
func (t *Reader) Separator() byte { return t.dialect.sep }

// Scan advances to the next row. It returns false at the end or on an error.
func (t *Reader) Scan() (ok bool) {
	if len(t.ahead) > 0 {
		t.row, t.ahead = t.ahead[0], t.ahead[1:]
		return true
	}
	t.row, ok = t.read()
	return ok
}

// Cells returns the cells of the current row, untrimmed. The caller may keep them.
func (t *Reader) Cells() []string { return t.row.cells }

// Line returns the line, from 1, on which the current row starts or the error lies.
func (t *Reader) Line() int { return t.row.line }

// Column returns the column, from 1, of an encoding error, and otherwise 0.
func (t *Reader) Column() int { return t.column }

// Err returns the error that stopped the Reader, without its position.
func (t *Reader) Err() error { return t.err }

func (t *Reader) read() (row, bool) {
	for t.err == nil && t.s.Scan() {
		text, line := t.s.Text(), t.next
		if at := textio.Invalid(text); at >= 0 {
			fault := textio.Position{Line: line, Column: 1}.After(text[:at])
			t.next, t.column = fault.Line, fault.Column
			t.err = fmt.Errorf("%w (byte 0x%02X); save the file as UTF-8", textio.ErrEncoding, text[at])
			break
		}
		if !t.settled && strings.Contains(text, `"`) {
			t.settled, t.dialect.quoted = true, spreadsheetTabs([]byte(text), true)
		}
		cells, err := t.dialect.cells(text)
		if t.err = err; err != nil {
			break
		}
		if t.next++; t.dialect.quoted && strings.Contains(text, `"`) {
			t.next = textio.Position{Line: t.next}.After(text).Line
		}
		if filled(cells) > 0 {
			return row{cells, line}, true
		}
	}
	if t.err == nil {
		t.err = t.s.Err()
	}
	if errors.Is(t.err, bufio.ErrTooLong) {
		t.err = fmt.Errorf("%w: a row is longer than %d MiB", textio.ErrTooLarge, textio.MaxLine>>20)
	}
	return row{line: t.next}, false
}

// filled returns the number of cells that are not blank.
func filled(cells []string) int {
	n := 0
	for _, c := range cells {
		if strings.TrimSpace(c) != "" {
			n++
		}
	}
	return n
}
