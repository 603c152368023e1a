package tmx

import "strings"

// A Header describes a memory.
type Header struct {
	Version string // of the file that was read; files are written as 1.4
	SrcLang string // the source language as written, "*all*" or empty
	Meta
	RootAttrs []Attr // of the tmx element, other than version: name space declarations
}

// A Unit is one segment in any number of languages.
type Unit struct {
	ID      string // the tuid attribute
	SrcLang string // overrides the header's, if not empty
	Meta
	Variants []Variant
}

// A Variant is the text of a unit in one language.
type Variant struct {
	Lang string // as written, which need not be BCP 47
	Meta
	Segment Segment
}

// Meta is what a header, unit or variant carries besides its own fields.
type Meta struct {
	Attrs []Attr // such as creationdate and changeid, in the order of the file
	Props []Prop
	Notes []Note
	Extra []Node // other elements: ude, and extensions of the format
}

// Attr returns the value of the named attribute, or "".
func (m *Meta) Attr(name string) string { return attrValue(m.Attrs, name) }

// Prop returns the text of the first property of the given type, or "".
func (m *Meta) Prop(typ string) string {
	for _, p := range m.Props {
		if p.Type == typ {
			return p.Text
		}
	}
	return ""
}

// An Attr is an XML attribute. Its name keeps any prefix, as in "xml:lang".
type Attr struct{ Name, Value string }

func attrValue(attrs []Attr, name string) string {
	for _, a := range attrs {
		if a.Name == name {
			return a.Value
		}
	}
	return ""
}

// A Prop is a property that a tool defines.
type Prop struct {
	Type, Text string
	Attrs      []Attr
}

// A Note is a comment for people.
type Note struct {
	Text  string
	Attrs []Attr
	After int // how many of the properties stand before it
}

// A Segment is text with inline codes.
type Segment []Node

// A Node is a run of text, if it has no name, or else an element with content.
//
// The elements bpt, ept, ph, it and ut hold native codes, such as "<b>", that
// are no part of the text; sub marks text inside a code, such as a footnote;
// and hi marks a stretch of the text.
type Node struct {
	Name    string
	Text    string // of a node with no name
	Attrs   []Attr
	Content Segment
}

// IsCode reports whether n holds a native code.
func (n Node) IsCode() bool {
	switch n.Name {
	case "bpt", "ept", "ph", "it", "ut":
		return true
	}
	return false
}

// Plain returns a segment that is just text.
func Plain(text string) Segment {
	if text == "" {
		return nil
	}
	return Segment{{Text: text}}
}

// Text returns the text of s without its native codes.
func (s Segment) Text() string {
	if len(s) == 1 && s[0].Name == "" {
		return s[0].Text
	}
	return s.text(false)
}

// Native returns the text of s with its native codes in place, as it stood in
// the original document.
func (s Segment) Native() string { return s.text(true) }

// text returns a copy, which holds on to no part of the input.
func (s Segment) text(codes bool) string {
	var b strings.Builder
	s.write(&b, codes)
	return b.String()
}

func (s Segment) write(b *strings.Builder, codes bool) {
	for _, n := range s {
		if n.Name == "" {
			b.WriteString(n.Text)
		} else if codes || !n.IsCode() {
			n.Content.write(b, codes)
		}
	}
}
