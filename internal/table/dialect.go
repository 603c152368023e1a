package table

import (
	"bytes"
	"errors"
	"slices"
	"strings"
)

// A dialect is how a file separates and quotes its cells.
type dialect struct {
	sep    byte
	quoted bool
	padded bool // a space follows each separator, as the header shows
}

var (
	errUnclosed = errors.New(`a quoted cell is never closed; write a quotation mark inside a cell as ""`)
	errAfter    = errors.New(`text follows the closing quotation mark of a cell; quote the whole cell, and write a mark inside it as ""`)
)

// A splitter finds rows, which end in LF, CRLF or CR. It remembers how far it has
// searched, so that a long row that arrives in pieces is searched once.
type splitter struct {
	*dialect
	searched int
	inCell   bool // a quotation mark here would neither open a cell nor continue one
	inQuotes bool
}

// split is a bufio.SplitFunc.
func (s *splitter) split(data []byte, atEOF bool) (advance int, row []byte, err error) {
	i, opens, inQuotes := s.searched, !s.inCell, s.inQuotes
	*s = splitter{dialect: s.dialect}
	for ; i < len(data); i++ {
		switch c := data[i]; {
		case inQuotes:
			inQuotes = c != '"'
		case c > '"':
			opens = c == s.sep
		case c == '"' && opens && s.quoted:
			inQuotes = true
		case c == '\r' && i+1 == len(data) && !atEOF: // An LF may follow.
			s.searched = i
			return 0, nil, nil
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		case c == '\n', c == '\r':
			return i + 1, data[:i], nil
		default:
			opens = c == s.sep || opens && c == ' '
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	s.searched, s.inCell, s.inQuotes = i, !opens, inQuotes
	return 0, nil, nil
}

// cells cuts a row into its cells.
func (d dialect) cells(row string) ([]string, error) {
	if !d.quoted {
		return strings.Split(row, string(d.sep)), nil
	}
	cells := make([]string, 0, 6)
	for more := true; more; {
		var cell string
		if rest, ok := strings.CutPrefix(strings.TrimLeft(row, " "), `"`); ok {
			var err error
			if cell, row, err = unquote(rest); err != nil {
				return nil, err
			}
			if row, more = strings.CutPrefix(strings.TrimLeft(row, " "), string(d.sep)); !more && row != "" {
				return nil, errAfter
			}
		} else {
			cell, row, more = strings.Cut(row, string(d.sep))
			if d.padded {
				cell = strings.TrimPrefix(cell, " ")
			}
		}
		if d.sep != '\t' {
			cell = unguard(cell)
		}
		cells = append(cells, cell)
	}
	return cells, nil
}

// unquote cuts s, which follows an opening quotation mark, at the closing one.
func unquote(s string) (cell, rest string, err error) {
	for end := 0; ; end += 2 {
		n := strings.IndexByte(s[end:], '"')
		if n < 0 {
			return "", "", errUnclosed
		}
		if end += n; !strings.HasPrefix(s[end+1:], `"`) {
			return strings.ReplaceAll(s[:end], `""`, `"`), s[end+1:], nil
		}
	}
}

// rows returns the first rows of a sample that are not empty.
func (d dialect) rows(sample []byte, whole bool) []string {
	const enough = 200
	var rows []string
	for s := (splitter{dialect: &d}); len(rows) < enough; {
		n, row, _ := s.split(sample, whole)
		if n == 0 {
			break
		}
		if sample = sample[n:]; len(bytes.TrimSpace(row)) > 0 {
			rows = append(rows, string(row))
		}
	}
	return rows
}

// sniff returns the dialect that fits a sample best; whole says that the sample
// is all of the file.
func sniff(sample []byte, whole bool, prefer byte) dialect {
	tabs := dialect{sep: '\t', quoted: spreadsheetTabs(sample, whole)}
	// Prose is full of commas and semicolons, but has no tabs.
	tabFit := tabs.fit(sample, whole)
	if prefer == '\t' && tabFit >= 0.5 {
		return tabs
	}
	best, bestFit := dialect{sep: ',', quoted: true}, 0.0
	if prefer == '\t' {
		best, bestFit = tabs, 0.8
	}
	if tabFit > bestFit {
		best, bestFit = tabs, tabFit
	}
	for _, d := range []dialect{{sep: ';', quoted: true}, {sep: ',', quoted: true}} {
		if fit := d.fit(sample, whole); fit > bestFit {
			best, bestFit = d, fit
		}
	}
	return best
}

// fit returns the share of rows that have the commonest number of cells above
// one, plus 1 if d finds a header.
func (d dialect) fit(sample []byte, whole bool) float64 {
	rows := d.rows(sample, whole)
	widths := map[int]int{}
	most, bonus, top := 0, 0.0, true
	for _, row := range rows {
		cells, _ := d.cells(row)
		if top && isHeader(cells) {
			bonus = 1
		}
		top = top && isTitle(cells)
		if len(cells) > 1 {
			widths[len(cells)]++
			most = max(most, widths[len(cells)])
		}
	}
	return bonus + float64(most)/float64(max(1, len(rows)))
}

// spreadsheetTabs reports whether a tab-separated sample is quoted as by a
// spreadsheet: marks occur only in well-formed quoted cells, and either one of
// these holds a mark or a line break, or every row is quoted throughout.
func spreadsheetTabs(sample []byte, whole bool) bool {
	d := dialect{sep: '\t', quoted: true}
	rows := d.rows(sample, whole)
	proof, throughout := false, true
	for _, row := range rows {
		if _, err := d.cells(row); err != nil || strings.HasSuffix(row, unquotedMark) {
			return false
		}
		throughout = throughout && strings.HasPrefix(row, `"`) && strings.HasSuffix(row, `"`)
		for row != "" {
			if row[0] != '"' {
				var cell string
				if cell, row, _ = strings.Cut(row, "\t"); strings.Contains(cell, `"`) {
					return false
				}
				continue
			}
			cell, rest, _ := unquote(row[1:])
			if rest != "" && rest[0] != '\t' {
				return false
			}
			// A cell with a tab may be a quotation that opens in one text and closes in another.
			tabbed := strings.Contains(cell, "\t")
			proof, throughout = proof || !tabbed && strings.ContainsAny(cell, "\"\r\n"), throughout && !tabbed
			row = strings.TrimPrefix(rest, "\t")
		}
	}
	return proof || throughout && len(rows) > 1
}

// unquotedMark ends a number as no spreadsheet saves it.
const unquotedMark = "e0"

// MarkUnquoted takes an unquoted tab-separated row that ends in a number. If its
// text looks as if a spreadsheet had quoted it, the number gets the exponent 0,
// which tells a [Reader] otherwise and changes nothing for other tools.
func MarkUnquoted(row []byte) []byte {
	if bytes.Contains(row, []byte(`""`)) && slices.ContainsFunc(strings.Split(string(row), "\t"), looksQuoted) {
		return append(row, unquotedMark...)
	}
	return row
}

// looksQuoted reports whether text could be a quoted cell with a doubled mark in it.
func looksQuoted(text string) bool {
	if !strings.HasPrefix(text, `"`) {
		return false
	}
	cell, rest, err := unquote(text[1:])
	return err == nil && rest == "" && strings.Contains(cell, `"`)
}
