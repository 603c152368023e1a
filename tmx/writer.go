package tmx

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/internal/xmlio"
)

// WriteUnits writes a memory with the given header and units. If the stream
// fails, the memory is left unfinished, so that no reader takes it for whole.
func WriteUnits(w io.Writer, h Header, units iter.Seq2[Unit, error]) error {
	t := NewWriter(w, h)
	for u, err := range units {
		if err == nil {
			err = t.Write(u)
		}
		if err != nil {
			return cmp.Or(err, t.w.Flush())
		}
	}
	return t.Close()
}

// A Writer writes a memory as TMX 1.4 in UTF-8, one unit at a time.
//
// Any text gives valid XML. In a segment, a control character that XML cannot
// hold is written as an element such as <hi type="x-char-000B"> </hi>, which a
// [Reader] turns back into the character. Elsewhere it becomes a space or
// U+FFFD, as do bytes that are not UTF-8.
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
		if !hasAttr(h.Attrs, required.Name) {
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
		t.open("tuv", v.Attrs, Attr{"xml:lang", v.Lang})
		t.raw(">")
		t.meta(&v.Meta, "")
		t.raw("<seg>")
		t.nodes(v.Segment, "hi")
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

// open writes a start tag up to its ">". own holds the attributes that have
// fields of their own, of which the optional ones are left out if empty.
func (t *Writer) open(name string, attrs []Attr, own ...Attr) {
	t.buf = append(append(t.buf, '<'), name...)
	own = slices.DeleteFunc(own, func(a Attr) bool { return a.Value == "" && (a.Name == "tuid" || a.Name == "srclang") })
	for _, a := range own {
		t.buf = xmlio.AppendAttr(t.buf, a.Name, a.Value)
	}
	for i, a := range attrs {
		t.checkName(a.Name)
		if !hasAttr(own, a.Name) && !hasAttr(attrs[:i], a.Name) {
			t.buf = xmlio.AppendAttr(t.buf, a.Name, a.Value)
		}
	}
}

func hasAttr(attrs []Attr, name string) bool {
	return slices.ContainsFunc(attrs, func(a Attr) bool { return a.Name == name })
}

func (t *Writer) checkName(name string) {
	if t.err == nil && !xmlio.IsName(name) {
		t.err = fmt.Errorf("tmx: %q is not a name that XML allows for an element or attribute", name)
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
			t.open("prop", p.Attrs, Attr{"type", p.Type})
			t.buf = append(xmlio.AppendText(append(t.buf, '>'), p.Text), "</prop>"...)
		}
	}
	for i := range m.Extra {
		t.raw(indent)
		t.nodes(m.Extra[i:i+1], "")
	}
}

// nodes writes content. marker is the element that can carry a control
// character there: hi in text, sub in a native code, and none elsewhere.
func (t *Writer) nodes(nodes []Node, marker string) {
	for i := range nodes {
		n := &nodes[i]
		if n.Name == "" {
			t.text(n.Text, marker)
			continue
		}
		t.checkName(n.Name)
		t.open(n.Name, n.Attrs)
		if len(n.Content) == 0 {
			t.raw("/>")
			continue
		}
		t.raw(">")
		switch {
		case marker == "":
			t.nodes(n.Content, "")
		case n.IsCode():
			t.nodes(n.Content, "sub")
		default:
			t.nodes(n.Content, "hi")
		}
		t.buf = append(append(append(t.buf, "</"...), n.Name...), '>')
	}
}

// controlType starts the type of an element that stands for a character that
// XML cannot hold, as in <hi type="x-char-000B"> </hi>.
const controlType = "x-char-"

func (t *Writer) text(s, marker string) {
	for marker != "" {
		var n int
		if t.buf, n = xmlio.AppendAllowed(t.buf, s); n == len(s) {
			return
		}
		r, size := utf8.DecodeRuneInString(s[n:])
		t.buf = fmt.Appendf(t.buf, `<%s type="%s%04X">%s</%[1]s>`, marker, controlType, r, controlText(r))
		s = s[n+size:]
	}
	t.buf = xmlio.AppendText(t.buf, s)
}

// controlText returns what other tools are shown for a control character.
func controlText(r rune) string {
	if unicode.IsSpace(r) {
		return " "
	}
	return ""
}
