package xmlio

import (
	"cmp"
	"encoding/xml"
	"io"
	"strings"
)

// A Decoder gives the tokens of a [Scanner] as those of encoding/xml, with name
// spaces resolved. Its errors, other than io.EOF after a complete document, are
// of type *corpus.ParseError.
type Decoder struct {
	s *Scanner
	d *xml.Decoder
}

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder {
	s := NewScanner(r)
	return &Decoder{s, xml.NewTokenDecoder(rawTokens{s})}
}

type rawTokens struct{ *Scanner }

func (s rawTokens) Token() (xml.Token, error) {
	switch {
	case !s.Scan():
		return nil, cmp.Or(s.Err(), io.EOF)
	case s.Kind == Text:
		return xml.CharData(s.Text), nil
	case s.Kind == End:
		return xml.EndElement{Name: splitName(s.Name)}, nil
	}
	e := xml.StartElement{Name: splitName(s.Name), Attr: make([]xml.Attr, len(s.Attrs))}
	for i, a := range s.Attrs {
		e.Attr[i] = xml.Attr{Name: splitName(a.Name), Value: a.Value}
	}
	return e, nil
}

func splitName(name string) xml.Name {
	if prefix, local, ok := strings.Cut(name, ":"); ok && prefix != "" && local != "" {
		return xml.Name{Space: prefix, Local: local}
	}
	return xml.Name{Local: name}
}

// Token returns the next xml.StartElement, xml.EndElement or xml.CharData.
func (d *Decoder) Token() (xml.Token, error) { return d.d.Token() }

// Depth returns the number of open elements.
func (d *Decoder) Depth() int { return d.s.Depth() }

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

// Errorf returns a *corpus.ParseError at the start of the last token.
func (d *Decoder) Errorf(format string, args ...any) error { return d.s.Errorf(format, args...) }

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
