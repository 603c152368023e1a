package template

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bitext/bitext/corpus"
)

// The built-in classes of slots.
const (
	Name   = "name"   // a name or code, which is copied
	Number = "number" // a number in digits, which gets the target's decimal mark
	Date   = "date"   // a date, which is written as the templates of this class write theirs
	Term   = "term"   // an entry of a glossary
)

// A Template is a rule that translates a sentence or a part of one.
//
// In its texts, {1} is a slot that takes anything that can be translated, and
// {1:date} one that takes only its class. Each slot stands once in Src and at
// least once in Tgt, where the class may be left out. Braces that are text are
// doubled. A template with no slots is a lexical pair, which fills slots.
type Template struct {
	Src, Tgt string
	Count    int    // the pairs that it was learnt from; 0 if unknown
	Class    string // the class of slot that it fills, besides those with none
}

// A Learner finds the templates of a corpus and the lexical pairs that filled
// their slots. It returns the templates first, each kind by falling Count.
//
// The words of b should be counted under their forms, not lemmas. links holds
// the word links of each pair, or is nil.
type Learner interface {
	Learn(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link) ([]Template, error)
}

// Slots returns the number of slots in the source of a valid template.
func (t Template) Slots() int {
	if !strings.Contains(t.Src, "{") {
		return 0
	}
	parts, _ := parse(t.Src) // A faulty text has no slots.
	return len(parts) / 2
}

// Validate reports a fault in the texts of t.
func (t Template) Validate() error {
	_, _, err := t.parse()
	return err
}

// A part is text or, if its number is not 0, a slot. The parts of a text
// alternate, and start and end with text, which may be empty.
type part struct {
	text  string
	slot  int
	class string
}

func (t Template) parse() (src, tgt []part, err error) {
	if src, err = parse(t.Src); err != nil {
		return nil, nil, fmt.Errorf("source: %w", err)
	}
	if tgt, err = parse(t.Tgt); err != nil {
		return nil, nil, fmt.Errorf("target: %w", err)
	}
	switch {
	case !slices.ContainsFunc(src, func(p part) bool { return strings.TrimSpace(p.text) != "" }):
		return nil, nil, errors.New("the source has no text of its own")
	case strings.TrimSpace(t.Tgt) == "":
		return nil, nil, errors.New("the target is empty")
	case t.Class != "" && !isClass(t.Class):
		return nil, nil, fmt.Errorf("class %q is not one word", t.Class)
	}
	return src, tgt, checkSlots(src, tgt)
}

func checkSlots(src, tgt []part) error {
	for i := 1; i < len(src); i += 2 {
		if n := src[i].slot; placeOf(src, n) != i {
			return fmt.Errorf("slot {%d} stands twice in the source", n)
		} else if placeOf(tgt, n) < 0 {
			return fmt.Errorf("slot {%d} is not in the target, so its text would be lost", n)
		}
	}
	for i := 1; i < len(tgt); i += 2 {
		if k := placeOf(src, tgt[i].slot); k < 0 {
			return fmt.Errorf("slot {%d} is not in the source", tgt[i].slot)
		} else if tgt[i].class != "" && tgt[i].class != src[k].class {
			return fmt.Errorf("slot {%d} has another class in the target than in the source", tgt[i].slot)
		}
	}
	return nil
}

func placeOf(parts []part, slot int) int {
	return slices.IndexFunc(parts, func(p part) bool { return p.slot == slot })
}

const maxSlotNumber = 99

func parse(s string) ([]part, error) {
	if !strings.ContainsAny(s, "{}") {
		return []part{{text: s}}, nil
	}
	var parts []part
	var text strings.Builder
	for {
		k := strings.IndexAny(s, "{}")
		if k < 0 {
			return append(parts, part{text: text.String() + s}), nil
		}
		text.WriteString(s[:k])
		if k+1 < len(s) && s[k+1] == s[k] {
			text.WriteByte(s[k])
			s = s[k+2:]
			continue
		}
		inside, rest, closed := strings.Cut(s[k+1:], "}")
		digits, class, classed := strings.Cut(inside, ":")
		n, err := strconv.Atoi(strings.TrimSpace(digits))
		class = strings.ToLower(strings.TrimSpace(class))
		if s[k] == '}' || !closed || err != nil || n < 1 || n > maxSlotNumber || classed && !isClass(class) {
			return nil, fmt.Errorf("%.20q starts no slot from {1} to {%d}, such as {1} or {2:date}; double a brace that is text", s[k:], maxSlotNumber)
		}
		parts, s = append(parts, part{text: text.String()}, part{slot: n, class: class}), rest
		text.Reset()
	}
}

func isClass(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && r != '_' && r != '-'
	})
}

// escape doubles the braces of a text.
func escape(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "{", "{{"), "}", "}}")
}

// A hole is the bytes of a pair's two texts that become one slot.
type hole struct {
	at    [2]corpus.Span
	class string
}

// cutOut returns the template that is left of two texts without their holes.
func cutOut(texts [2]string, holes []hole) Template {
	slices.SortFunc(holes, func(a, b hole) int { return a.at[source].Start - b.at[source].Start })
	order := make([]int, len(holes))
	for i := range order {
		order[i] = i
	}
	var out [2]string
	for side, text := range texts {
		slices.SortFunc(order, func(i, j int) int { return cmp.Compare(holes[i].at[side].Start, holes[j].at[side].Start) })
		var b strings.Builder
		end := 0
		for _, i := range order {
			b.WriteString(escape(text[end:holes[i].at[side].Start]))
			b.WriteString("{" + strconv.Itoa(i+1))
			if holes[i].class != "" {
				b.WriteString(":" + holes[i].class)
			}
			b.WriteByte('}')
			end = holes[i].at[side].End
		}
		b.WriteString(escape(text[end:]))
		out[side] = corpus.Collapse(b.String())
	}
	return Template{Src: out[source], Tgt: out[target]}
}

// lexical returns the template with no slots that pairs two texts.
func lexical(src, tgt, class string) Template {
	return Template{Src: escape(corpus.Collapse(src)), Tgt: escape(corpus.Collapse(tgt)), Class: class}
}

// The indices of the two sides.
const (
	source = iota
	target
)
