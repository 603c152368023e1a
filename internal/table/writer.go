package table

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Writer writes CSV for spreadsheets: UTF-8 with a byte order mark, without
// which Excel assumes a legacy code page, commas, and CRLF after each row.
type Writer struct{ w *bufio.Writer }

// NewWriter returns a Writer to w. Call [Writer.Flush] after the last row.
func NewWriter(w io.Writer) *Writer {
	bw := bufio.NewWriterSize(w, 64<<10)
	_, _ = bw.WriteString("\uFEFF") // It only fills the buffer.
	return &Writer{bw}
}

// Write writes one row. A string that a spreadsheet would run as a formula gets
// an apostrophe before it, which a [Reader] removes. Other values, meant for
// numbers, are written as fmt prints them.
func (t *Writer) Write(cells ...any) error {
	row := t.w.AvailableBuffer()
	for i, cell := range cells {
		if i > 0 {
			row = append(row, ',')
		}
		if s, ok := cell.(string); ok {
			row = appendText(row, s)
		} else {
			row = fmt.Append(row, cell)
		}
	}
	_, err := t.w.Write(append(row, "\r\n"...))
	return err
}

// appendText also quotes semicolons and tabs, which encoding/csv does not: where
// a spreadsheet parts cells at those, what follows could run as a formula.
func appendText(row []byte, s string) []byte {
	s = strings.ReplaceAll(s, "\x00", " ") // A NUL would mark the file as binary.
	s = guard(s)
	if !strings.ContainsAny(s, "\",;\t\r\n") && strings.TrimSpace(s) == s {
		return append(row, s...)
	}
	return append(append(append(row, '"'), strings.ReplaceAll(s, `"`, `""`)...), '"')
}

// Flush writes what is buffered and returns the first error.
func (t *Writer) Flush() error { return t.w.Flush() }

// formula reports whether s needs a guard. Apostrophes before a formula need
// one too, or reading would take the first of them for the guard.
func formula(s string) bool {
	s = strings.TrimLeftFunc(s, func(r rune) bool {
		return r == '\'' || unicode.IsSpace(r) && r != '\t' && r != '\r' && r != '\n'
	})
	first, _ := utf8.DecodeRuneInString(s)
	return strings.ContainsRune("=+-@\t\r\n＝＋－＠", first)
}

// quotedWord reports whether s starts like '-v' or '@all', where the apostrophe is no guard.
func quotedWord(s string) bool {
	if len(s) < 3 || s[0] != '\'' || !strings.Contains("=+-@", s[1:2]) {
		return false
	}
	return strings.HasPrefix(strings.TrimLeftFunc(s[2:], func(r rune) bool { return r == '-' || unicode.IsLetter(r) }), "'")
}

// guard sets an apostrophe before a formula, or two where one would make a quoted word.
func guard(s string) string {
	switch {
	case !formula(s) || quotedWord(s):
		return s
	case quotedWord("'" + s):
		return "''" + s
	}
	return "'" + s
}

func unguard(s string) string {
	switch {
	case !strings.HasPrefix(s, "'") || !formula(s) || quotedWord(s):
		return s
	case quotedWord(s[1:]):
		return s[2:]
	}
	return s[1:]
}
