package tmx

import (
	"io"
	"iter"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/field"
)

// The types of the properties that hold the fields of a pair.
const (
	propConfidence = "x-confidence"
	propShape      = "x-shape"
	propDocument   = "x-document"
)

// WritePairs writes a unit for each pair. The ID becomes the tuid; confidence,
// bead shape and document become the properties x-confidence, x-shape and
// x-document. A pair with an empty side is kept, as a unit with one variant.
// If the stream fails, the memory is left unfinished.
func WritePairs(w io.Writer, src, tgt language.Tag, pairs iter.Seq2[corpus.Pair, error]) error {
	srcLang, tgtLang := src.String(), tgt.String()
	t := NewWriter(w, Header{SrcLang: srcLang})
	var u Unit
	for p, err := range pairs {
		if err != nil {
			return err
		}
		u = Unit{ID: p.ID, Meta: Meta{Props: appendProps(u.Props[:0], p)}, Variants: u.Variants[:0]}
		// Between texts in one language, only the order tells the sides apart.
		if p.Src != "" || p.Tgt == "" || src == tgt {
			u.Variants = append(u.Variants, Variant{Lang: srcLang, Segment: Plain(p.Src)})
		}
		if p.Tgt != "" {
			u.Variants = append(u.Variants, Variant{Lang: tgtLang, Segment: Plain(p.Tgt)})
		}
		if err := t.Write(u); err != nil {
			return err
		}
	}
	return t.Close()
}

func appendProps(props []Prop, p corpus.Pair) []Prop {
	if p.Confidence > 0 {
		props = append(props, Prop{Type: propConfidence, Text: field.Confidence(p.Confidence)})
	}
	if p.Shape != (corpus.Shape{}) {
		props = append(props, Prop{Type: propShape, Text: p.Shape.String()})
	}
	if p.Doc != "" {
		props = append(props, Prop{Type: propDocument, Text: p.Doc})
	}
	return props
}
