package xces

import (
	"bytes"
	"cmp"
	"io"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/langcode"
	"github.com/bitext/bitext/internal/xmlio"
)

// maxBytes is the most XML that one document or group of links may take up.
const maxBytes = 1 << 30

// A Text is a file of sentences.
type Text struct {
	Doc *corpus.Document
	// IDs holds the ID of each sentence of Doc, or "" if it has none.
	IDs []string
	// Elements holds the other elements that have an ID, such as paragraphs and
	// words, in the order of their end tags.
	Elements []Element
}

// An Element is the place of an XML element in the text of a document.
type Element struct {
	corpus.Span
	ID string
}

// ReadText reads a file of sentences in TEI, XCES or similar XML. A sentence is
// an s element, or text that is in none. Words in w elements are joined by
// spaces. Paragraphs, headings, list items and cells become blocks, and the
// header is skipped. The language is the first that an attribute names.
func ReadText(r io.Reader) (*Text, error) {
	s := xmlio.NewScanner(r)
	var b textBuilder
	for s.Scan() {
		if s.Offset() > maxBytes {
			return nil, tooLarge(s)
		}
		b.take(s)
	}
	if err := s.Err(); err != nil {
		return nil, err
	}
	return b.finish(), nil
}

func tooLarge(s *xmlio.Scanner) error {
	return s.Errorf("%w: a document may have %d GiB of XML; split it", corpus.ErrTooLarge, maxBytes>>30)
}

// A textBuilder makes a Text from tokens.
type textBuilder struct {
	doc      corpus.Document
	ids      []string
	elements []Element

	text      []byte
	open      []Element // with the start of their text
	header    int       // the depth of the open header, or 0
	sentence  int       // the depth of the open sentence, or 0
	from      int       // where the next sentence starts
	blockFrom int       // the first sentence of the next block
	afterWord bool      // only white space has followed a w element
}

func (b *textBuilder) take(s *xmlio.Scanner) {
	switch {
	case b.header > 0:
		if s.Depth() < b.header {
			b.header = 0
		}
	case s.Kind == xmlio.Start:
		b.start(s)
	case s.Kind == xmlio.End:
		b.end(s)
	case len(b.open) == 0:
	case strings.TrimLeft(s.Text, " \t\n") != "":
		b.text, b.afterWord = append(b.text, s.Text...), false
	default:
		b.space()
	}
}

func (b *textBuilder) space() {
	if n := len(b.text); n > 0 && b.text[n-1] != ' ' && b.text[n-1] != '\n' {
		b.text = append(b.text, ' ')
	}
}

func (b *textBuilder) start(s *xmlio.Scanner) {
	name := s.Local()
	switch _, block := blockKind(name); {
	case name == "teiHeader" || name == "cesHeader" || name == "meta":
		b.header = s.Depth()
		return
	case name == "w" && b.afterWord, name == "lb", name == "br":
		b.space()
	case b.sentence > 0:
	case name == "s":
		b.endSentence("")
		b.sentence = len(b.open) + 1
	case block:
		b.endBlock(corpus.Paragraph)
	}
	if b.doc.Lang == language.Und && len(b.doc.Sentences) == 0 && name != "w" {
		if code := cmp.Or(s.Attr("xml:lang"), s.Attr("lang"), s.Attr("language")); code != "" {
			b.doc.Lang = langcode.Parse(code)
		}
	}
	b.open = append(b.open, Element{corpus.Span{Start: len(b.text)}, strings.Clone(idOf(s))})
}

func idOf(s *xmlio.Scanner) string { return cmp.Or(s.Attr("id"), s.Attr("xml:id")) }

func (b *textBuilder) end(s *xmlio.Scanner) {
	depth := len(b.open)
	e := b.open[depth-1]
	e.End, b.open = len(b.text), b.open[:depth-1]
	b.afterWord = s.Local() == "w" || b.afterWord && s.Local() != "s"
	switch kind, block := blockKind(s.Local()); {
	case depth == b.sentence:
		b.sentence = 0
		b.endSentence(e.ID)
		return
	case b.sentence > 0:
	case block || depth == 1 && len(b.doc.Blocks) > 0:
		b.endBlock(kind)
	case depth == 1:
		b.endSentence("")
	}
	if e.ID != "" {
		b.elements = append(b.elements, e)
	}
}

func blockKind(name string) (kind corpus.BlockKind, ok bool) {
	switch name {
	case "p", "P", "ab", "l", "u", "seg", "div", "align":
		return corpus.Paragraph, true
	case "head", "title", "h1", "h2", "h3", "h4", "h5", "h6":
		return corpus.Heading, true
	case "item", "li":
		return corpus.ListItem, true
	case "cell", "td", "th":
		return corpus.Cell, true
	}
	return 0, false
}

// endSentence makes a sentence of the text since the last one. An empty
// sentence counts only if it has an ID, to which a link could point.
func (b *textBuilder) endSentence(id string) {
	end := b.from + len(bytes.TrimRight(b.text[b.from:], " \t\n"))
	start := end - len(bytes.TrimLeft(b.text[b.from:end], " \t\n"))
	if id != "" || len(bytes.TrimSpace(b.text[start:end])) > 0 {
		b.doc.Sentences, b.ids = append(b.doc.Sentences, corpus.Span{Start: start, End: end}), append(b.ids, id)
		b.text = append(b.text, '\n')
	}
	b.from = len(b.text)
}

func (b *textBuilder) endBlock(kind corpus.BlockKind) {
	b.endSentence("")
	if inside := b.doc.Sentences[b.blockFrom:]; len(inside) > 0 {
		span := corpus.Span{Start: inside[0].Start, End: inside[len(inside)-1].End}
		b.doc.Blocks = append(b.doc.Blocks, corpus.Block{Span: span, Kind: kind})
	}
	b.blockFrom = len(b.doc.Sentences)
}

func (b *textBuilder) finish() *Text {
	doc := b.doc
	doc.Text = string(b.text)
	return &Text{Doc: &doc, IDs: b.ids, Elements: b.elements}
}
