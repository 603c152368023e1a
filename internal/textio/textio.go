// Package textio turns the bytes of a text file into lines. Every
// line-oriented reader in the library starts here.
package textio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the length in bytes of the longest line that a Scanner accepts.
const MaxLine = 64 << 20

var (
	// ErrEncoding reports bytes that are not text in the expected encoding.
	ErrEncoding = errors.New("not valid UTF-8 text")
	// ErrTooLarge reports input past a documented limit.
	ErrTooLarge = errors.New("input too large")
)

// NewReader returns r as UTF-8 with no byte order mark. UTF-16 is decoded if it
// has such a mark; other bytes pass through unchecked.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// A Scanner reads lines that end in LF, CRLF or CR.
type Scanner struct {
	s      *bufio.Scanner
	text   string
	line   int
	column int
	err    error
}

// NewScanner returns a Scanner that reads from NewReader(r).
func NewScanner(r io.Reader) *Scanner {
	s := bufio.NewScanner(NewReader(r))
	s.Buffer(make([]byte, 64<<10), MaxLine)
	s.Split(new(splitter).split)
	return &Scanner{s: s}
}

// Scan advances to the next line. It returns false at the end or on an error.
func (s *Scanner) Scan() bool {
	if s.err != nil {
		return false
	}
	if !s.s.Scan() {
		if s.err = s.s.Err(); s.err != nil {
			s.line++
		}
		if errors.Is(s.err, bufio.ErrTooLong) {
			s.err = fmt.Errorf("%w: a line is longer than %d MiB", ErrTooLarge, MaxLine>>20)
		}
		return false
	}
	s.line++
	s.text = s.s.Text()
	if at := Invalid(s.text); at >= 0 {
		s.column = utf8.RuneCountInString(s.text[:at]) + 1
		s.err = fmt.Errorf("%w (byte 0x%02X); save the file as UTF-8", ErrEncoding, s.text[at])
		return false
	}
	return true
}

// Text returns the current line without its ending.
func (s *Scanner) Text() string { return s.text }

// Line returns the number, from 1, of the current line or the line in error.
func (s *Scanner) Line() int { return s.line }

// Column returns the column, from 1, of an encoding error, and otherwise 0.
func (s *Scanner) Column() int { return s.column }

// Err returns the error that stopped the Scanner, without its position.
func (s *Scanner) Err() error { return s.err }

// Invalid returns the offset of the first byte of s that is NUL or not part of
// a UTF-8 character, or -1. NUL marks binary files and unmarked UTF-16.
func Invalid(s string) int {
	if utf8.ValidString(s) {
		return strings.IndexByte(s, 0)
	}
	for i, r := range s {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(s[i:], "\uFFFD") {
			return i
		}
	}
	return -1
}

// A splitter finds lines. It remembers how far it has searched, so that a long
// line that arrives in pieces is searched once.
type splitter struct{ searched int }

func (s *splitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := s.searched
	s.searched = 0
	// Searching in windows keeps a file with only one kind of ending linear.
	const window = 512
	for from := start; from < len(data); from += window {
		part := data[from:min(from+window, len(data))]
		lf := bytes.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		cr := bytes.IndexByte(part, '\r')
		switch end := from + cr; {
		case cr < 0 && lf < 0:
		case cr < 0:
			return from + lf + 1, data[:from+lf], nil
		case end+1 < len(data) && data[end+1] == '\n':
			return end + 2, data[:end], nil
		case end+1 < len(data) || atEOF:
			return end + 1, data[:end], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	s.searched = max(0, len(data)-1) // The last byte may be the CR of a CRLF.
	return 0, nil, nil
}
