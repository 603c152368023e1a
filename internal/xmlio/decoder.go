// Package xmlio is the one place that sets up encoding/xml: encodings, limits,
// positions in errors, and escaping. A DOCTYPE is never fetched or expanded.
package xmlio

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/bitext/bitext/corpus"
)

// MaxDepth is the deepest nesting of elements that is read.
const MaxDepth = 256

// A Decoder reads the tokens of an XML file in any encoding. Its errors, other
// than io.EOF after a complete document, are of type *corpus.ParseError.
type Decoder struct {
	d     *xml.Decoder
	depth int
	err   error
}

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder {
	r, err := toUTF8(r)
	if err != nil {
		return &Decoder{d: xml.NewDecoder(strings.NewReader("")), err: &corpus.ParseError{Line: 1, Err: err}}
	}
	d := xml.NewDecoder(r)
	d.Entity = xml.HTMLEntity
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return &Decoder{d: d}
}

// Token returns the next xml.StartElement, xml.EndElement or xml.CharData, with
// name spaces resolved as by encoding/xml. CharData is valid until the next call.
func (d *Decoder) Token() (xml.Token, error) {
	for d.err == nil {
		t, err := d.d.Token()
		if err == io.EOF {
			return nil, err
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New(syntax.Msg)
		}
		if err != nil {
			d.err = d.Errorf("%w", err)
		}
		switch t.(type) {
		case xml.StartElement:
			if d.depth++; d.depth <= MaxDepth {
				return t, nil
			}
			d.err = d.Errorf("%w: elements are nested more than %d deep", corpus.ErrTooLarge, MaxDepth)
		case xml.EndElement:
			d.depth--
			return t, nil
		case xml.CharData:
			return t, nil
		}
	}
	return nil, d.err
}

// Depth returns the number of open elements.
func (d *Decoder) Depth() int { return d.depth }

// Skip reads to the end of the innermost open element.
func (d *Decoder) Skip() error { return d.rest(func(xml.CharData) {}) }

// Text reads to the end of the innermost open element and returns its text,
// that of its children included.
func (d *Decoder) Text() (string, error) {
	var b strings.Builder
	err := d.rest(func(text xml.CharData) { b.Write(text) })
	return b.String(), err
}

func (d *Decoder) rest(use func(xml.CharData)) error {
	for depth := d.Depth(); d.Depth() >= depth; {
		t, err := d.Token()
		if err != nil {
			return err
		}
		if text, ok := t.(xml.CharData); ok {
			use(text)
		}
	}
	return nil
}

// Errorf returns a *corpus.ParseError at the current position.
func (d *Decoder) Errorf(format string, args ...any) error {
	line, _ := d.d.InputPos()
	return &corpus.ParseError{Line: line, Err: fmt.Errorf(format, args...)}
}

// Attr returns the value of the first attribute of e with the given local
// name, in any name space, or "".
func Attr(e xml.StartElement, local string) string {
	for _, a := range e.Attr {
		if a.Name.Local == local {
			return a.Value
		}
	}
	return ""
}
