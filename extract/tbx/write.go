package tbx

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/table"
	"github.com/bitext/bitext/internal/xmlio"
)

// Write writes a glossary as TBX-Basic version 2, which most CAT tools import.
//
// Each headword is one concept. Its first translation is preferred and the
// others are admitted. Counts and scores become notes, and examples contexts.
// TBX cannot hold an empty glossary or an unknown language, so those are errors;
// a headword with no translation is written with its source alone.
func Write(w io.Writer, src, tgt language.Tag, glossary []extract.Headword) error {
	return version{
		root: "martif", attrs: `type="TBX-Basic"`, header: "martifHeader",
		encoding: `<encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>`,
		concept:  "termEntry", language: "langSet", term: "tig",
	}.write(w, src, tgt, glossary)
}

// WriteV3 is like [Write] for TBX-Basic version 3, in the DCA style.
func WriteV3(w io.Writer, src, tgt language.Tag, glossary []extract.Headword) error {
	return version{
		root: "tbx", attrs: `xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca"`, header: "tbxHeader",
		concept: "conceptEntry", language: "langSec", term: "termSec",
	}.write(w, src, tgt, glossary)
}

// A version is the markup in which the two versions of TBX differ.
type version struct{ root, attrs, header, encoding, concept, language, term string }

func (v version) write(w io.Writer, src, tgt language.Tag, glossary []extract.Headword) error {
	if src == language.Und || tgt == language.Und || src == tgt {
		return fmt.Errorf("tbx: a term base needs two different languages, but they are %v and %v", src, tgt)
	}
	if len(glossary) == 0 {
		return errors.New("tbx: the glossary is empty, and a term base needs at least one entry")
	}
	b := fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<%[1]s %[2]s xml:lang="%[3]v">
<%[4]s><fileDesc><sourceDesc><p>Written by bitext</p></sourceDesc></fileDesc>%[5]s</%[4]s>
<text><body>
`, v.root, v.attrs, src, v.header, v.encoding)
	for i, h := range glossary {
		b = fmt.Appendf(b, "<%s id=\"c%d\">\n", v.concept, i+1)
		b = v.appendSource(b, src, h)
		b = v.appendTargets(b, tgt, h.Translations)
		if b = fmt.Appendf(b, "</%s>\n", v.concept); len(b) > 32<<10 {
			if _, err := w.Write(b); err != nil {
				return err
			}
			b = b[:0]
		}
	}
	_, err := w.Write(fmt.Appendf(b, "</body></text>\n</%s>\n", v.root))
	return err
}

func (v version) appendSource(b []byte, lang language.Tag, h extract.Headword) []byte {
	b = fmt.Appendf(b, "  <%s xml:lang=\"%v\">\n    <%s>\n", v.language, lang, v.term)
	b = appendElement(b, "term", "", h.Src)
	var contexts []string
	for _, t := range h.Translations {
		for _, p := range t.Examples {
			if !slices.Contains(contexts, p.Src) {
				contexts, b = append(contexts, p.Src), appendElement(b, "descrip", "context", p.Src)
			}
		}
	}
	if h.Count > 0 {
		b = appendElement(b, "note", "", fmt.Sprintf("count %d", h.Count))
	}
	return fmt.Appendf(b, "    </%s>\n  </%s>\n", v.term, v.language)
}

func (v version) appendTargets(b []byte, lang language.Tag, translations []extract.Translation) []byte {
	if len(translations) == 0 {
		return b
	}
	b = fmt.Appendf(b, "  <%s xml:lang=\"%v\">\n", v.language, lang)
	status := "preferredTerm-admn-sts"
	for _, t := range translations {
		b = fmt.Appendf(b, "    <%s>\n", v.term)
		b = appendElement(b, "term", "", t.Tgt)
		b = appendElement(b, "termNote", "administrativeStatus", status)
		for _, p := range t.Examples {
			b = appendElement(b, "descrip", "context", p.Tgt)
		}
		if note := figures(t); note != "" {
			b = appendElement(b, "note", "", note)
		}
		b, status = fmt.Appendf(b, "    </%s>\n", v.term), "admittedTerm-admn-sts"
	}
	return fmt.Appendf(b, "  </%s>\n", v.language)
}

func appendElement(b []byte, name, category, text string) []byte {
	b = append(append(b, "      <"...), name...)
	if category != "" {
		b = xmlio.AppendAttr(b, "type", category)
	}
	b = xmlio.AppendText(append(b, '>'), text)
	return append(append(append(b, "</"...), name...), ">\n"...)
}

// figures returns what is known of a translation, as in "new, count 3, score 2.5".
func figures(t extract.Translation) string {
	var parts []string
	if t.New {
		parts = append(parts, "new")
	}
	if t.Count > 0 {
		parts = append(parts, fmt.Sprintf("count %d", t.Count))
	}
	if t.Prob > 0 {
		parts = append(parts, fmt.Sprintf("probability %.2g", t.Prob))
	}
	if t.Score != 0 {
		parts = append(parts, "score "+table.Number(t.Score).String())
	}
	return strings.Join(parts, ", ")
}
