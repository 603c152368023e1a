package corpus

import (
	"errors"
	"fmt"
	"strings"

	"github.com/bitext/bitext/internal/envelope"
	"github.com/bitext/bitext/internal/textio"
)

// Errors that every package of the library wraps. Test for them with [errors.Is].
var (
	// ErrEncoding reports bytes that are not text in the expected encoding.
	ErrEncoding = textio.ErrEncoding
	// ErrTooLarge reports input past a documented limit.
	ErrTooLarge = textio.ErrTooLarge
	// ErrDamaged reports a saved model or index that is cut short, altered or
	// of another kind.
	ErrDamaged = envelope.ErrDamaged
	// ErrVersion reports a saved model or index from a later release.
	ErrVersion = envelope.ErrVersion
)

// A ParseError says where in its input a reader met a fault.
type ParseError struct {
	File   string // empty if the reader was not told a name; see [InFile]
	Line   int    // from 1; 0 if unknown
	Column int    // in characters, from 1; 0 if unknown
	Err    error
}

func (e *ParseError) Error() string {
	var b strings.Builder
	if e.File != "" {
		b.WriteString(e.File + ": ")
	}
	switch {
	case e.Line > 0 && e.Column > 0:
		fmt.Fprintf(&b, "line %d, column %d: ", e.Line, e.Column)
	case e.Line > 0:
		fmt.Fprintf(&b, "line %d: ", e.Line)
	}
	fmt.Fprint(&b, e.Err)
	return b.String()
}

func (e *ParseError) Unwrap() error { return e.Err }

// InFile adds a file name to an error from a reader that was given only an
// io.Reader. It returns nil for nil, and leaves alone an error that names a file.
func InFile(name string, err error) error {
	if err == nil {
		return nil
	}
	pe, ok := errors.AsType[*ParseError](err)
	switch {
	case ok && pe.File != "":
		return err
	case ok && error(pe) == err: //nolint:errorlint // Only an unwrapped ParseError can be replaced by a copy.
		named := *pe
		named.File = name
		return &named
	}
	return &ParseError{File: name, Err: err}
}

// scanError returns the error that stopped s, with its position, or nil.
func scanError(s *textio.Scanner) error {
	if s.Err() == nil {
		return nil
	}
	return &ParseError{Line: s.Line(), Column: s.Column(), Err: s.Err()}
}
