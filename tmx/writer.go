package tmx

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/bitext/bitext/internal/xmlio"
)

// A Writer writes a memory as TMX 1.4 in UTF-8, one unit at a time.
type Writer struct {
	w   *bufio.Writer
	buf []byte
	err error
}

// NewWriter starts a memory with the given header. The attributes that TMX
// requires get default values if h lacks them. Call [Writer.Close] at the end.
func NewWriter(w io.Writer, h Header) *Writer {
	t := &Writer{w: bufio.NewWriterSize(w, 64<<10)}
	h.Attrs = slices.Clone(h.Attrs)
	for _, required := range []Attr{
		{"creationtool", "bitext"}, {"creationtoolversion", "1"}, {"segtype", "sentence"},
		{"o-tmf", "bitext"}, {"adminlang", "en"}, {"datatype", "plaintext"},
	} {
		if !slices.ContainsFunc(h.Attrs, func(a Attr) bool { return a.Name == required.Name }) {
			h.Attrs = append(h.Attrs, required)
		}
	}
	t.raw("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")
	t.open("tmx", h.RootAttrs, Attr{"version", "1.4"})
	t.raw(">\n")
	t.open("header", h.Attrs, Attr{"srclang", cmp.Or(h.SrcLang, allLanguages)})
	if len(h.Props)+len(h.Notes)+len(h.Extra) == 0 {
		t.raw("/>\n<body>\n")
	} else {
		t.raw(">")
		t.meta(&h.Meta, "\n  ")
		t.raw("\n</header>\n<body>\n")
	}
	t.err = t.flush()
	return t
}

// allLanguages is the source language of a memory that any language can lead.
const allLanguages = "*all*"

// Write adds a unit.
func (t *Writer) Write(u Unit) error {
	t.open("tu", u.Attrs, Attr{"tuid", u.ID}, Attr{"srclang", u.SrcLang})
	t.raw(">")
	t.meta(&u.Meta, "\n  ")
	for i := range u.Variants {
		v := &u.Variants[i]
		t.raw("\n  ")
		t.open("tuv", v.Attrs, Attr{"xml:lang", cmp.Or(v.Lang, "und")})
		t.raw(">")
		t.meta(&v.Meta, "")
		t.raw("<seg>")
		t.nodes(v.Segment)
		t.raw("</seg></tuv>")
	}
	t.raw("\n</tu>\n")
	return t.flush()
}

// Close ends the memory and writes what is buffered. It does not close the
// underlying writer.
func (t *Writer) Close() error {
	t.raw("</body>\n</tmx>\n")
	err := cmp.Or(t.flush(), t.w.Flush())
	t.err = cmp.Or(err, errors.New("tmx: the Writer is closed"))
	return err
}

func (t *Writer) flush() error {
	if t.err == nil {
		_, t.err = t.w.Write(t.buf)
	}
	t.buf = t.buf[:0]
	return t.err
}

func (t *Writer) raw(s string) { t.buf = append(t.buf, s...) }

// open writes a start tag up to its ">", with those of own that are not empty.
func (t *Writer) open(name string, attrs []Attr, own ...Attr) {
	t.buf = append(append(t.buf, '<'), name...)
	for _, a := range own {
		if a.Value != "" {
			t.buf = xmlio.AppendAttr(t.buf, a.Name, a.Value)
		}
	}
	for _, a := range attrs {
		t.buf = xmlio.AppendAttr(t.buf, a.Name, a.Value)
	}
}

func (t *Writer) meta(m *Meta, indent string) {
	notes := m.Notes
	for i := 0; i <= len(m.Props); i++ {
		for len(notes) > 0 && (notes[0].After <= i || i == len(m.Props)) {
			t.raw(indent)
			t.open("note", notes[0].Attrs)
			t.buf = append(xmlio.AppendText(append(t.buf, '>'), notes[0].Text), "</note>"...)
			notes = notes[1:]
		}
		if i < len(m.Props) {
			p := &m.Props[i]
			t.raw(indent)
			t.open("prop", p.Attrs, Attr{"type", cmp.Or(p.Type, "x-untyped")})
			t.buf = append(xmlio.AppendText(append(t.buf, '>'), p.Text), "</prop>"...)
		}
	}
	for i := range m.Extra {
		t.raw(indent)
		t.nodes(m.Extra[i : i+1])
	}
}

func (t *Writer) nodes(nodes []Node) {
	for _, n := range nodes {
		if n.Name == "" {
			t.buf = xmlio.AppendText(t.buf, n.Text)
			continue
		}
		t.open(n.Name, n.Attrs)
		if len(n.Content) == 0 {
			t.raw("/>")
			continue
		}
		t.raw(">")
		t.nodes(n.Content)
		t.buf = append(append(append(t.buf, "</"...), n.Name...), '>')
	}
}
