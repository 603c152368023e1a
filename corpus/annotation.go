package corpus

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Annotation is a caller's own mark on a stretch of a document, such as a
// name, a term or a comment. It stands apart from the text, so annotations can
// nest and overlap freely.
type Annotation struct {
	Span
	Kind  string
	Attrs map[string]string
}

// AnnotationsIn returns the annotations of d that share text with s, and the
// empty ones that lie in it. It takes time in proportion to all annotations.
func (d *Document) AnnotationsIn(s Span) iter.Seq[Annotation] {
	return func(yield func(Annotation) bool) {
		for _, a := range d.Annotations {
			if a.Start < s.End && (a.End > s.Start || a.Start == s.Start) && !yield(a) {
				return
			}
		}
	}
}

// An Edit puts Text in the place of a span. An empty span inserts, and an empty
// Text deletes.
type Edit struct {
	Span
	Text string
}

// Replace applies edits to the text of d, and moves its blocks, sentences and
// annotations so that each still marks its own text. The spans of the edits
// refer to the text before the call, and may not overlap or cut a character.
// Each call copies the text, so make many edits in one.
//
// A span takes in new text that is inserted inside it, or that replaces text
// wholly inside it. A span whose text is all gone stays, empty, so indices hold
// and an [Alignment] remains valid. New text that falls between sentences joins
// the one that it touches, or else the one before; the same goes for blocks.
//
// On an error d is unchanged. Replace never writes to the slices that d held.
func (d *Document) Replace(edits ...Edit) error {
	if err := d.Validate(); err != nil {
		return err
	}
	for i, a := range d.Annotations {
		if !d.holds(a.Span) {
			return fmt.Errorf("corpus: annotation %d spans bytes %d to %d, which are not characters of the text", i, a.Start, a.End)
		}
	}
	text, changes, err := d.apply(edits)
	if err != nil {
		return err
	}
	d.Text = text
	d.Annotations, d.Blocks, d.Sentences = slices.Clone(d.Annotations), slices.Clone(d.Blocks), slices.Clone(d.Sentences)
	for i := range d.Annotations {
		d.Annotations[i].Span = changes.move(d.Annotations[i].Span)
	}
	changes.moveAll(text, len(d.Blocks), func(i int) *Span { return &d.Blocks[i].Span })
	changes.moveAll(text, len(d.Sentences), func(i int) *Span { return &d.Sentences[i] })
	return nil
}

// holds reports whether s is whole characters of the text.
func (d *Document) holds(s Span) bool {
	boundary := func(i int) bool { return i == len(d.Text) || utf8.RuneStart(d.Text[i]) }
	return 0 <= s.Start && s.Start <= s.End && s.End <= len(d.Text) && boundary(s.Start) && boundary(s.End)
}

// A change is the place of an edit in the old text and in the new.
type change struct{ old, new Span }

// changes is in the order of the text.
type changes []change

func (d *Document) apply(edits []Edit) (string, changes, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	var b strings.Builder
	b.Grow(len(d.Text))
	all := make(changes, len(edits))
	copied := 0
	for i, e := range edits {
		if !d.holds(e.Span) {
			return "", nil, fmt.Errorf("corpus: an edit spans bytes %d to %d, which are not characters of the text", e.Start, e.End)
		}
		if e.Start < copied {
			return "", nil, fmt.Errorf("corpus: two edits overlap at byte %d", e.Start)
		}
		b.WriteString(d.Text[copied:e.Start])
		all[i] = change{e.Span, Span{b.Len(), b.Len() + len(e.Text)}}
		b.WriteString(e.Text)
		copied = e.End
	}
	b.WriteString(d.Text[copied:])
	return b.String(), all, nil
}

// shift returns the new place of an old one that follows exactly n changes.
func (cs changes) shift(at, n int) int {
	if n == 0 {
		return at
	}
	return at - cs[n-1].old.End + cs[n-1].new.End
}

// move returns the place of s in the new text.
func (cs changes) move(s Span) Span {
	n := sort.Search(len(cs), func(i int) bool { return cs[i].old.Start >= s.End })
	end := cs.shift(s.End, n)
	if n > 0 {
		if c := cs[n-1]; c.old.End > s.End || c.old.End == s.End && c.old.Start < s.Start && s.Len() > 0 {
			end = c.new.Start
		}
	}
	n = sort.Search(len(cs), func(i int) bool { return cs[i].old.End > s.Start })
	start := cs.shift(s.Start, n)
	if n < len(cs) {
		if c := cs[n]; c.old.Start < s.Start || c.old.Start == s.Start && c.old.End > s.End {
			start = c.new.End
		}
	}
	return Span{min(start, end), end}
}

// moveAll moves n ordered, disjoint spans, and widens them over any new text that
// none of them holds.
func (cs changes) moveAll(text string, n int, at func(int) *Span) {
	for i := range n {
		*at(i) = cs.move(*at(i))
	}
	next := 0 // the first span that ends after the start of the change
	for _, c := range cs {
		added := c.new
		added.End = added.Start + len(strings.TrimRightFunc(added.Of(text), unicode.IsSpace))
		added.Start = added.End - len(strings.TrimLeftFunc(added.Of(text), unicode.IsSpace))
		for next < n && at(next).End <= added.Start {
			next++
		}
		switch {
		case n == 0 || added.Len() == 0 || next < n && at(next).Start <= added.Start:
		case next == 0 || next < n && at(next).Start == c.new.End && at(next-1).End < c.new.Start:
			at(next).Start = added.Start
		default:
			at(next - 1).End = added.End
		}
	}
}
