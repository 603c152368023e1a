package tmx

import (
	"errors"
	"io"
	"iter"
	"strings"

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

// ReadPairs reads the text of two languages from a memory; see [Reader.Pairs].
func ReadPairs(r io.Reader, src, tgt language.Tag) iter.Seq2[corpus.Pair, error] {
	return func(yield func(corpus.Pair, error) bool) {
		t, err := NewReader(r)
		if err != nil {
			yield(corpus.Pair{}, err)
			return
		}
		t.Pairs(src, tgt)(yield)
	}
}

// Pairs returns a pair for each unit that has src or tgt, with the text of the
// variants, chosen as by [Unit.Variant] and without their native codes. A side
// that a unit lacks is empty. A language that is language.Und is chosen as by
// [Reader.Languages]. The properties that [WritePairs] writes are read back.
//
// A language that no unit has gives a [*LanguageError]: at once if the memory is
// small, and otherwise at the end of the stream.
func (r *Reader) Pairs(src, tgt language.Tag) iter.Seq2[corpus.Pair, error] {
	return func(yield func(corpus.Pair, error) bool) {
		for sel, err := range r.Select(src, tgt) {
			switch {
			case err != nil:
				yield(corpus.Pair{}, err)
			case (sel.Src != nil || sel.Tgt != nil) && !yield(sel.Pair(), nil):
				return
			}
		}
	}
}

// A Selection is a unit with its variants in two languages.
type Selection struct {
	Unit     Unit
	Src, Tgt *Variant // among Unit.Variants; nil if the unit lacks the language
}

// Select is like [Reader.Pairs], but gives every unit whole. Use it to filter a
// memory by its text and keep all that the remaining units hold.
func (r *Reader) Select(src, tgt language.Tag) iter.Seq2[Selection, error] {
	return func(yield func(Selection, error) bool) {
		c, err := r.chooser(src, tgt)
		if err != nil {
			yield(Selection{}, err)
			return
		}
		for u, err := range r.Units() {
			sides := c.choose(&u)
			if !yield(Selection{u, sides[0], sides[1]}, err) || err != nil {
				return
			}
		}
		if err := c.missing(); err != nil {
			yield(Selection{}, err)
		}
	}
}

func (r *Reader) chooser(src, tgt language.Tag) (*chooser, error) {
	src, tgt, err := r.Languages(src, tgt)
	if err != nil {
		return nil, err
	}
	c := newChooser(src, tgt, r.lookAhead())
	if !errors.Is(r.err, io.EOF) {
		return c, nil
	}
	for i := range r.ahead {
		c.choose(&r.ahead[i])
	}
	return c, c.missing()
}

// Pair returns the text of the two variants, with the unit's ID and the
// properties that [WritePairs] and [Merge] write.
func (s Selection) Pair() corpus.Pair {
	p := corpus.Pair{ID: strings.Clone(s.Unit.ID)}
	readProps(&p, s.Unit.Props)
	if s.Src != nil {
		p.Src = s.Src.Segment.text(false)
	}
	if s.Tgt != nil {
		p.Tgt = s.Tgt.Segment.text(false)
		readProps(&p, s.Tgt.Props)
	}
	return p
}

func readProps(p *corpus.Pair, props []Prop) {
	for _, prop := range props {
		switch prop.Type {
		case propConfidence:
			p.Confidence, _ = field.ParseConfidence(prop.Text)
		case propShape:
			p.Shape.Src, p.Shape.Tgt = field.ParseShape(prop.Text)
		case propDocument:
			p.Doc = strings.Clone(prop.Text)
		}
	}
}

// WritePairs writes a unit for each pair. The ID becomes the tuid; confidence,
// bead shape and document become the properties x-confidence, x-shape and
// x-document. A pair with an empty side is kept, as a unit with one variant.
// If the stream fails, the memory is left unfinished.
func WritePairs(w io.Writer, src, tgt language.Tag, pairs iter.Seq2[corpus.Pair, error]) error {
	srcLang, tgtLang := src.String(), tgt.String()
	return WriteUnits(w, Header{SrcLang: srcLang}, func(yield func(Unit, error) bool) {
		var u Unit
		var text [2]Node
		for p, err := range pairs {
			u = Unit{ID: p.ID, Meta: Meta{Props: appendProps(u.Props[:0], p)}, Variants: u.Variants[:0]}
			text[0].Text, text[1].Text = p.Src, p.Tgt
			// Between texts in one language, only the order tells the sides apart.
			if p.Src != "" || p.Tgt == "" || srcLang == tgtLang {
				u.Variants = append(u.Variants, Variant{Lang: srcLang, Segment: text[:1]})
			}
			if p.Tgt != "" {
				u.Variants = append(u.Variants, Variant{Lang: tgtLang, Segment: text[1:]})
			}
			if !yield(u, err) {
				return
			}
		}
	})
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
