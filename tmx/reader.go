package tmx

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/xmlio"
)

// Limits on one unit, or the header.
const (
	maxUnitBytes = 16 << 20
	maxUnitParts = 100_000 // elements, attributes and runs of text
)

// A UnitError says in which unit a fault lies. A [Reader] returns it inside a
// [corpus.ParseError], which gives the line.
type UnitError struct {
	Unit int // from 1
	Err  error
}

func (e *UnitError) Error() string { return fmt.Sprintf("unit %d: %v", e.Unit, e.Err) }

func (e *UnitError) Unwrap() error { return e.Err }

// A Reader reads a memory in UTF-8, UTF-16 or the encoding that it declares.
//
// It lets pass what real tools write and XML forbids, where the text is not in
// doubt: control characters, a bare "&", HTML's named characters such as
// "&nbsp;", and memories joined end to end. Any other fault, a file that is cut
// off included, ends the stream with an error after the whole units before it.
type Reader struct {
	s       *xmlio.Scanner
	header  Header
	srcLang string // of the latest header, which differs in joined memories
	atUnit  bool   // the scanner stands at the start tag of a unit
	units   int    // read from the scanner
	from    int64  // where the current unit starts
	parts   int    // in the current unit
	ahead   []Unit // read to learn the languages
	err     error  // io.EOF at the end
}

// NewReader reads the header of a memory.
func NewReader(r io.Reader) (*Reader, error) {
	t := &Reader{s: xmlio.NewScanner(r)}
	t.s.MaxToken = maxUnitBytes
	if t.atUnit = t.seekUnit(); !t.atUnit && !errors.Is(t.err, io.EOF) {
		return nil, t.err
	}
	return t, nil
}

// Header returns the header, which is empty if the file has none.
func (r *Reader) Header() Header { return r.header }

// Units returns the units that are not yet read. A unit's strings share memory
// with the 32 KiB of the file around it; to keep a few from a large file, use
// [strings.Clone].
func (r *Reader) Units() iter.Seq2[Unit, error] {
	return func(yield func(Unit, error) bool) {
		for {
			var u Unit
			if len(r.ahead) > 0 {
				u, r.ahead[0], r.ahead = r.ahead[0], Unit{}, r.ahead[1:]
			} else if !r.read(&u) {
				break
			}
			if !yield(u, nil) {
				return
			}
		}
		if !errors.Is(r.err, io.EOF) {
			yield(Unit{}, r.err)
		}
	}
}

// read reads the next unit of the file, or sets r.err.
func (r *Reader) read(u *Unit) bool {
	if r.err != nil {
		return false
	}
	if r.atUnit || r.seekUnit() {
		r.atUnit = false
		r.unit(u)
	}
	if pe, ok := errors.AsType[*corpus.ParseError](r.err); ok {
		pe.Err = &UnitError{r.units + 1, pe.Err}
	}
	r.units++
	return r.err == nil
}

func (r *Reader) failf(format string, args ...any) {
	r.err = cmp.Or(r.err, r.s.Errorf(format, args...))
}

// seekUnit reads to the start tag of the next unit, taking in any header.
func (r *Reader) seekUnit() bool {
	for r.err == nil && r.s.Scan() {
		if r.s.Kind != xmlio.Start {
			continue
		}
		r.from, r.parts = r.s.Offset(), 0
		switch name := r.s.Local(); {
		case r.s.Depth() == 1 && name != "tmx":
			r.failf("not a translation memory: the root element is <%.40s>, not <tmx>", r.s.Name)
		case name == "tmx":
			if r.srcLang = ""; r.units == 0 {
				r.header.RootAttrs = r.attrs(ownAttr{"version", &r.header.Version})
			}
		case name == "header":
			var m Meta
			m.Attrs = r.attrs(ownAttr{"srclang", &r.srcLang})
			for r.child() {
				r.meta(&m)
			}
			if r.units == 0 {
				r.header.SrcLang, r.header.Meta = r.srcLang, m
			}
		case name == "tu":
			return true
		case isUnitPart(name):
			r.failf("<%s> is not inside a <tu>", name)
		}
	}
	r.err = cmp.Or(r.err, r.s.Err(), io.EOF)
	return false
}

// isUnitPart reports whether skipping an element of this name would lose text.
func isUnitPart(name string) bool {
	return len(name) <= 3 && (strings.EqualFold(name, "tu") || strings.EqualFold(name, "tuv") || strings.EqualFold(name, "seg"))
}

// scan advances to the next token inside an element, and reports false at its
// end tag or on an error.
func (r *Reader) scan() bool {
	if r.err != nil {
		return false
	}
	if !r.s.Scan() {
		r.err = r.s.Err()
		return false
	}
	if r.s.Kind == xmlio.End {
		return false
	}
	if r.parts++; r.parts > maxUnitParts || r.s.Offset()-r.from > maxUnitBytes {
		r.failf("%w: a unit may hold %d MiB and %d elements and attributes", corpus.ErrTooLarge, maxUnitBytes>>20, maxUnitParts)
	}
	return r.err == nil
}

// child advances to the next child of an element that holds no text.
func (r *Reader) child() bool {
	for r.scan() {
		if r.s.Kind == xmlio.Start {
			return true
		}
		if text := strings.TrimSpace(r.s.Text); text != "" {
			r.failf("the text %.40q is outside any <seg>, <note> or <prop>", text)
		}
	}
	return false
}

// An ownAttr is an attribute that has a field of its own.
type ownAttr struct {
	name  string
	field *string
}

// attrs stores the own attributes of the current element and returns the others.
func (r *Reader) attrs(own ...ownAttr) []Attr {
	var others []Attr
	r.parts += len(r.s.Attrs)
next:
	for i, a := range r.s.Attrs {
		for _, o := range own {
			if o.name == a.Name {
				*o.field = a.Value
				continue next
			}
		}
		if others == nil {
			others = make([]Attr, 0, len(r.s.Attrs)-i)
		}
		others = append(others, Attr(a))
	}
	return others
}

func (r *Reader) unit(u *Unit) {
	u.Attrs = r.attrs(ownAttr{"tuid", &u.ID}, ownAttr{"srclang", &u.SrcLang})
	if u.SrcLang == "" && r.srcLang != r.header.SrcLang {
		u.SrcLang = r.srcLang
	}
	for r.child() {
		if r.s.Local() != "tuv" {
			r.meta(&u.Meta)
			continue
		}
		if u.Variants == nil {
			u.Variants = make([]Variant, 0, 2)
		}
		u.Variants = append(u.Variants, Variant{})
		r.variant(&u.Variants[len(u.Variants)-1])
	}
}

func (r *Reader) variant(v *Variant) {
	name := "xml:lang"
	if r.s.Attr(name) == "" {
		name = "lang"
	}
	v.Attrs = r.attrs(ownAttr{name, &v.Lang})
	for segs := 0; r.child(); {
		if r.s.Local() != "seg" {
			r.meta(&v.Meta)
		} else if segs++; segs > 1 {
			r.failf("a <tuv> has more than one <seg>")
		} else {
			v.Segment = r.content()
		}
	}
}

// meta reads the current element into m.
func (r *Reader) meta(m *Meta) {
	switch r.s.Local() {
	case "prop":
		var p Prop
		p.Attrs = r.attrs(ownAttr{"type", &p.Type})
		p.Text = r.text()
		if m.Props == nil {
			m.Props = make([]Prop, 0, 3)
		}
		m.Props = append(m.Props, p)
	case "note":
		attrs := r.attrs()
		m.Notes = append(m.Notes, Note{Text: r.text(), Attrs: attrs, After: len(m.Props)})
	default:
		m.Extra = append(m.Extra, r.element())
	}
}

// text reads the text of the current element and of any children.
func (r *Reader) text() string {
	var text textRun
	for r.scan() {
		if r.s.Kind == xmlio.Text {
			text.add(r.s.Text)
		} else {
			text.add(r.text())
		}
	}
	return text.take()
}

func (r *Reader) element() Node {
	n := Node{Name: r.s.Name, Attrs: r.attrs()}
	if local := r.s.Local(); isUnitPart(local) {
		r.failf("<%s> is out of place: the order is <tu>, <tuv>, <seg>", local)
	} else if local == "hi" || local == "sub" || (Node{Name: local}).IsCode() {
		n.Name = local
	}
	n.Content = r.content()
	return n
}

// content reads what the current element holds.
func (r *Reader) content() Segment {
	var nodes Segment
	var text textRun
	flush := func() {
		if s := text.take(); s != "" {
			nodes = append(nodes, Node{Text: s})
		}
	}
	for r.scan() {
		if r.s.Kind == xmlio.Text {
			text.add(r.s.Text)
			continue
		}
		n := r.element()
		if c, ok := controlIn(n); ok {
			text.add(string(c))
			continue
		}
		flush()
		nodes = append(nodes, n)
	}
	flush()
	return nodes
}

// controlIn returns the control character that a [Writer] wrote as n, unless
// somebody has since put text in it.
func controlIn(n Node) (rune, bool) {
	hex, ok := strings.CutPrefix(attrValue(n.Attrs, "type"), controlType)
	if !ok {
		return 0, false
	}
	c, err := strconv.ParseUint(hex, 16, 16)
	return rune(c), err == nil && !xmlio.Allowed(rune(c)) && n.Content.Native() == controlText(rune(c))
}

// A textRun joins pieces of text, without copying if there is only one.
type textRun struct {
	only   string
	joined []byte
}

func (t *textRun) add(s string) {
	if t.only == "" && t.joined == nil {
		t.only = s
		return
	}
	t.joined, t.only = append(append(t.joined, t.only...), s...), ""
}

func (t *textRun) take() string {
	s := t.only
	if t.joined != nil {
		s = string(t.joined)
	}
	*t = textRun{}
	return s
}
