package fuzzy

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/concord/internal/store"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/spell"
)

// A renumbering is a number of the stored segment, and what the text has for it.
type renumbering struct {
	old, new string
	edit     int // -1 if the number stays
}

// value returns a key that a number has however its language writes it.
func value(number string, lang language.Tag) string {
	if v, ok := cognate.Number(number, lang); ok {
		return v
	}
	return number // such as 1.2.3 or 10:30
}

// renumber returns the translation of a pair with its numbers changed, and
// reports the edit of each that it could place. A number that is there several
// times is changed in order, if both sides have it equally often.
func (q *query) renumber(pair int, translation string, numbers []renumbering, placed func(edit int)) string {
	from, to := q.side.Tokenizer.Lang, q.other.Tokenizer.Lang
	byValue := map[string][]renumbering{}
	for _, n := range numbers {
		byValue[value(n.old, from)] = append(byValue[value(n.old, from)], n)
	}
	spans := slices.DeleteFunc(q.other.Spans(nil, q.other.Tokens(nil, pair)), func(s corpus.Span) bool {
		return !store.IsNumber(s.Of(translation))
	})
	spans = splitCompounds(spans, translation, func(number string) bool {
		return byValue[value(number, to)] != nil || byValue[value(number, from)] != nil
	})
	values, counts := make([]string, len(spans)), map[string]int{}
	for i, span := range spans {
		// A translator may also copy a number in the source's notation.
		if values[i] = value(span.Of(translation), to); byValue[values[i]] == nil {
			values[i] = value(span.Of(translation), from)
		}
		counts[values[i]]++
	}
	var b strings.Builder
	copied, seen := 0, map[string]int{}
	for i, span := range spans {
		sources := byValue[values[i]]
		if len(sources) != counts[values[i]] {
			continue
		}
		n := sources[seen[values[i]]]
		if seen[values[i]]++; n.edit >= 0 {
			b.WriteString(translation[copied:span.Start])
			b.WriteString(strings.Map(notation(n.old, span.Of(translation), from, to), n.new))
			copied = span.End
			placed(n.edit)
		}
	}
	return b.String() + translation[copied:]
}

// splitCompounds cuts a number that the source lacks into its runs of digits, if the
// source has each of them: 4.3.2020 for 3/4/2020, or 10:30 for 10 h 30.
func splitCompounds(spans []corpus.Span, text string, inSource func(string) bool) (split []corpus.Span) {
	for _, span := range spans {
		var parts []corpus.Span
		at := span.Start
		for digits := range strings.FieldsFuncSeq(span.Of(text), func(r rune) bool { return !unicode.IsDigit(r) }) {
			at += strings.Index(text[at:], digits) + len(digits)
			parts = append(parts, corpus.Span{Start: at - len(digits), End: at})
		}
		if inSource(span.Of(text)) || slices.ContainsFunc(parts, func(p corpus.Span) bool { return !inSource(p.Of(text)) }) {
			parts = []corpus.Span{span}
		}
		split = append(split, parts...)
	}
	return split
}

// notation returns a mapping from the digits and separators of the source to
// those of the translation, given one number as both write it.
func notation(source, translated string, from, to language.Tag) func(rune) rune {
	marks := map[rune]rune{}
	if old, mark := spell.DecimalMark(from), spell.DecimalMark(to); old != 0 && mark != 0 && old != mark {
		marks[old], marks[mark] = mark, spell.GroupMark(to, mark)
	}
	if a, b := separators(source), separators(translated); len(a) == len(b) {
		for i := range a {
			if _, ok := marks[b[i]]; !ok && a[i] != b[i] && strings.ContainsRune(".,", b[i]) {
				marks[b[i]] = a[i]
			}
		}
		for i := range a {
			marks[a[i]] = b[i]
		}
	}
	zero := zeroOf([]rune(translated)[0])
	return func(r rune) rune {
		if unicode.IsDigit(r) {
			return zero + r - zeroOf(r)
		}
		if mark, ok := marks[r]; ok {
			return mark
		}
		return r
	}
}

func separators(number string) []rune { return slices.DeleteFunc([]rune(number), unicode.IsDigit) }

// zeroOf returns the zero of the script of a digit.
func zeroOf(digit rune) rune { return digit - rune(value(string(digit), language.Und)[0]-'0') }
