package corpus

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
)

// A Span is a half-open range of byte offsets in a text.
type Span struct{ Start, End int }

// Len returns the length of s in bytes.
func (s Span) Len() int { return s.End - s.Start }

// Of returns the part of text that s covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// A BlockKind is the role of a [Block] in its document.
type BlockKind uint8

// The kinds of block.
const (
	Paragraph BlockKind = iota
	Heading
	ListItem
	Cell
)

func (k BlockKind) String() string {
	if names := [...]string{"paragraph", "heading", "list item", "cell"}; int(k) < len(names) {
		return names[k]
	}
	return fmt.Sprintf("BlockKind(%d)", uint8(k))
}

// A Block is a stretch of text that the layout sets apart. No sentence crosses
// the edge of a block.
type Block struct {
	Span
	Kind  BlockKind
	Level int // depth of a heading or list item, from 1; 0 if unknown
}

// A Document is extracted plain text with stand-off spans over it.
type Document struct {
	ID        string       // a file name or other label, for messages and pairs
	Lang      language.Tag // language.Und if unknown
	Text      string
	Blocks    []Block // ordered and disjoint; none if the layout is unknown
	Sentences []Span  // ordered and disjoint

	Annotations []Annotation // the caller's own, in any order; see [Document.Replace]
}

// NewDocument returns a document with the given sentences, one to a line, and
// no blocks. Empty sentences keep their index.
func NewDocument(lang language.Tag, sentences []string) *Document {
	d := &Document{Lang: lang, Text: strings.Join(sentences, "\n"), Sentences: make([]Span, len(sentences))}
	start := 0
	for i, s := range sentences {
		d.Sentences[i] = Span{start, start + len(s)}
		start += len(s) + 1
	}
	return d
}

// Sentence returns sentence i with its white space collapsed as by [Collapse],
// so that hard wrapping never reaches an output.
func (d *Document) Sentence(i int) string { return Collapse(d.Sentences[i].Of(d.Text)) }

// Join returns the given sentences as one text, with a space between them
// unless their script uses none.
func (d *Document) Join(sentences []int) string {
	if len(sentences) == 1 {
		return d.Sentence(sentences[0])
	}
	var b strings.Builder
	for k, i := range sentences {
		if k > 0 {
			b.WriteByte('\n')
		}
		b.WriteString(d.Sentences[i].Of(d.Text))
	}
	return Collapse(b.String())
}

// Validate reports the first block or sentence that is out of order or outside
// the text.
func (d *Document) Validate() error {
	if err := d.checkSpans("block", len(d.Blocks), func(i int) Span { return d.Blocks[i].Span }); err != nil {
		return err
	}
	return d.checkSpans("sentence", len(d.Sentences), func(i int) Span { return d.Sentences[i] })
}

func (d *Document) checkSpans(kind string, n int, at func(int) Span) error {
	end := 0
	for i := range n {
		s := at(i)
		if s.Start < end || s.End < s.Start || s.End > len(d.Text) {
			return fmt.Errorf("corpus: %s %d of document %q spans bytes %d to %d, but must lie between %d and %d",
				kind, i, d.ID, s.Start, s.End, end, len(d.Text))
		}
		end = s.End
	}
	return nil
}
