package tbx

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/bidi"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/xmlio"
)

// WriteRTF writes a glossary for a word processor, as a table on landscape A4
// pages with a row for each translation: source, target, count and examples.
// The languages go into the headings, and may be language.Und.
func WriteRTF(w io.Writer, src, tgt language.Tag, glossary []extract.Headword) error {
	r := rtfWriter{bufio.NewWriterSize(w, 64<<10)}
	r.markup(`{\rtf1\ansi\ansicpg1252\deff0\uc1{\fonttbl{\f0\fswiss Arial;}}` + "\n" +
		`\paperw16838\paperh11906\landscape\margl1134\margr1134\margt1134\margb1134\fs20` + "\n")
	r.row(`\trhdr`,
		[]paragraph{{bold, heading("Source", src)}}, []paragraph{{bold, heading("Target", tgt)}},
		[]paragraph{{bold, "Count"}}, []paragraph{{bold, "Examples"}})
	for _, h := range glossary {
		source := []paragraph{{bold, h.Src}}
		if len(h.Translations) == 0 {
			r.row("", source, nil, nil, nil)
		}
		for _, t := range h.Translations {
			r.translation(source, h.Count, t)
			source = []paragraph{{plain, h.Src}}
		}
	}
	r.markup(`\pard\par}` + "\n")
	return r.w.Flush()
}

// A paragraph is text in one style.
type paragraph struct{ style, text string }

const plain, bold, italic = "", `\b`, `\i`

// An rtfWriter leaves errors to the Flush of its writer.
type rtfWriter struct{ w *bufio.Writer }

func (r rtfWriter) markup(s string) { _, _ = r.w.WriteString(s) }

func (r rtfWriter) translation(source []paragraph, sourceCount int, t extract.Translation) {
	var count, examples []paragraph
	switch {
	case sourceCount > 0:
		count = []paragraph{{plain, fmt.Sprintf("%d of %d", t.Count, sourceCount)}}
	case t.Count > 0:
		count = []paragraph{{plain, strconv.Itoa(t.Count)}}
	}
	if t.New {
		count = append(count, paragraph{italic, "new"})
	}
	for _, p := range t.Examples {
		examples = append(examples, paragraph{plain, p.Src}, paragraph{italic, p.Tgt})
	}
	r.row("", source, []paragraph{{plain, t.Tgt}}, count, examples)
}

func (r rtfWriter) row(options string, cells ...[]paragraph) {
	const border = `\clbrdrb\brdrs\brdrw10`
	r.markup(`\trowd\trgaph80` + options +
		border + `\cellx2900` + border + `\cellx5800` + border + `\cellx7300` + border + `\cellx14570` + "\n")
	for _, cell := range cells {
		if len(cell) == 0 {
			r.markup(`\pard\intbl`)
		}
		for i, p := range cell {
			if i > 0 {
				r.markup(`\par`)
			}
			r.paragraph(p)
		}
		r.markup(`\cell` + "\n")
	}
	r.markup(`\row` + "\n")
}

func (r rtfWriter) paragraph(p paragraph) {
	if rightToLeft(p.text) {
		r.markup(`\pard\intbl\rtlpar{\rtlch` + p.style + " ")
	} else {
		r.markup(`\pard\intbl{\ltrch` + p.style + " ")
	}
	for _, c := range p.text {
		switch {
		case c == '\\' || c == '{' || c == '}':
			r.markup(`\` + string(c))
		case c < ' ' && unicode.IsSpace(c):
			r.markup(" ")
		case c >= ' ' && c <= '~':
			_ = r.w.WriteByte(byte(c))
		default:
			if !xmlio.Allowed(c) {
				c = unicode.ReplacementChar
			}
			for _, unit := range utf16.AppendRune(nil, c) {
				r.markup(`\u` + strconv.Itoa(int(int16(unit))) + "?")
			}
		}
	}
	r.markup("}")
}

// rightToLeft reports the direction of the first letter of s.
func rightToLeft(s string) bool {
	for _, c := range s {
		switch p, _ := bidi.LookupRune(c); p.Class() {
		case bidi.L:
			return false
		case bidi.R, bidi.AL:
			return true
		}
	}
	return false
}
