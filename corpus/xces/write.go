package xces

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/field"
	"github.com/bitext/bitext/internal/xmlio"
)

// Files is where an alignment is written.
type Files struct {
	Links, Src, Tgt io.Writer
	// SrcName and TgtName are the paths of Src and Tgt from the folder of Links.
	SrcName, TgtName string
	// InterText selects the format of the InterText editor instead of XCES.
	InterText bool
}

// WriteAlignment writes two documents, with their blocks and sentences, and a
// link for each bead. Beads may cross or skip sentences. A character that XML
// cannot hold becomes a space or U+FFFD.
func WriteAlignment(f Files, src, tgt *corpus.Document, a corpus.Alignment) error {
	if err := cmp.Or(src.Validate(), tgt.Validate()); err != nil {
		return err
	}
	w := newWriter(f, src.Lang, tgt.Lang)
	srcIDs, tgtIDs := w.src.document(src), w.tgt.document(tgt)
	for k, b := range a {
		s, srcOK := pick(srcIDs, b.Src)
		t, tgtOK := pick(tgtIDs, b.Tgt)
		if !srcOK || !tgtOK {
			return fmt.Errorf("xces: bead %d points outside the documents", k)
		}
		if err := w.link("SL"+strconv.Itoa(k+1), s, t, b.Confidence); err != nil {
			return err
		}
	}
	return w.close()
}

func pick(ids []string, sentences []int) (picked []string, ok bool) {
	for _, i := range sentences {
		if i < 0 || i >= len(ids) {
			return nil, false
		}
		picked = append(picked, ids[i])
	}
	return picked, true
}

// WritePairs is like [WriteAlignment] for a stream of pairs. Each side that is
// not empty becomes one sentence, and the ID of a pair that of its link.
func WritePairs(f Files, src, tgt language.Tag, pairs iter.Seq2[corpus.Pair, error]) error {
	w := newWriter(f, src, tgt)
	for p, err := range pairs {
		if err == nil {
			err = cmp.Or(w.link(p.ID, w.src.segment(p.Src), w.tgt.segment(p.Tgt), p.Confidence), w.src.err, w.tgt.err)
		}
		if err != nil {
			return err
		}
	}
	return w.close()
}

const declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

// put writes s. A bufio.Writer keeps its first error for Flush to return.
func put(w *bufio.Writer, s string) { _, _ = w.WriteString(s) }

type writer struct {
	links     *bufio.Writer
	src, tgt  textWriter
	interText bool
}

func newWriter(f Files, src, tgt language.Tag) *writer {
	w := &writer{bufio.NewWriter(f.Links), newTextWriter(f.Src, src, f.InterText), newTextWriter(f.Tgt, tgt, f.InterText), f.InterText}
	start := "<cesAlign version=\"1.0\">\n<linkGrp targType=\"s\""
	if f.InterText {
		start = "<linkGrp"
	}
	b := xmlio.AppendAttr(xmlio.AppendAttr([]byte(declaration+start), "fromDoc", f.SrcName), "toDoc", f.TgtName)
	put(w.links, string(b)+">\n")
	return w
}

func (w *writer) link(id string, src, tgt []string, confidence float64) error {
	b := append(w.links.AvailableBuffer(), "<link"...)
	if w.interText {
		src, tgt = tgt, src
		b = fmt.Appendf(b, ` type="%d-%d" status="auto"`, len(src), len(tgt))
	}
	b = xmlio.AppendAttr(b, "xtargets", strings.Join(src, " ")+";"+strings.Join(tgt, " "))
	if id != "" {
		b = xmlio.AppendAttr(b, "id", id)
	}
	if confidence > 0 {
		b = xmlio.AppendAttr(b, "certainty", field.Confidence(confidence))
	}
	_, err := w.links.Write(append(b, "/>\n"...))
	return err
}

func (w *writer) close() error {
	put(w.links, "</linkGrp>\n")
	if !w.interText {
		put(w.links, "</cesAlign>\n")
	}
	return cmp.Or(w.src.close(), w.tgt.close(), w.links.Flush())
}

// A textWriter writes a file of sentences. It numbers the second sentence of
// the third block "s3.2", as OPUS does, or "3:2", as InterText does.
type textWriter struct {
	w           *bufio.Writer
	prefix, sep string
	element     string // of the open block, or ""
	blocks      int
	sentences   int // in the open block
	err         error
}

func newTextWriter(w io.Writer, lang language.Tag, interText bool) textWriter {
	t := textWriter{w: bufio.NewWriterSize(w, 64<<10), prefix: "s", sep: "."}
	if interText {
		t.prefix, t.sep = "", ":"
	}
	put(t.w, declaration+`<text xml:lang="`+lang.String()+"\">\n")
	return t
}

func (t *textWriter) endBlock() {
	if t.element != "" {
		put(t.w, "</"+t.element+">\n")
	}
}

func (t *textWriter) startBlock(kind corpus.BlockKind) {
	t.endBlock()
	switch kind {
	case corpus.Heading:
		t.element = "head"
	case corpus.ListItem:
		t.element = "item"
	case corpus.Cell:
		t.element = "cell"
	default:
		t.element = "p"
	}
	t.blocks, t.sentences = t.blocks+1, 0
	put(t.w, "<"+t.element+` id="`+strconv.Itoa(t.blocks)+"\">\n")
}

func (t *textWriter) sentence(text string) (id string) {
	t.sentences++
	id = t.prefix + strconv.Itoa(t.blocks) + t.sep + strconv.Itoa(t.sentences)
	b := xmlio.AppendAttr(append(t.w.AvailableBuffer(), " <s"...), "id", id)
	_, t.err = t.w.Write(append(xmlio.AppendText(append(b, '>'), text), "</s>\n"...))
	return id
}

// segment writes one side of a pair and returns its ID, if it has text.
func (t *textWriter) segment(text string) []string {
	if text == "" {
		return nil
	}
	if t.blocks == 0 {
		t.startBlock(corpus.Paragraph)
	}
	return []string{t.sentence(text)}
}

// document writes d and returns the IDs of its sentences.
func (t *textWriter) document(d *corpus.Document) []string {
	ids := make([]string, len(d.Sentences))
	blocks := d.Blocks
	for i, s := range d.Sentences {
		starts, kind := i == 0, corpus.Paragraph
		for ; len(blocks) > 0 && blocks[0].Start <= s.Start; blocks = blocks[1:] {
			starts, kind = true, blocks[0].Kind
		}
		if starts {
			t.startBlock(kind)
		}
		ids[i] = t.sentence(d.Sentence(i))
	}
	return ids
}

func (t *textWriter) close() error {
	t.endBlock()
	put(t.w, "</text>\n")
	return t.w.Flush()
}
