package template

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
)

// A date has a month, and a day or a year or both. What it lacks is 0.
type date struct{ year, month, day int }

// maxDatePieces is enough for "3 . ° de marzo de 1997".
const maxDatePieces = 8

// A calendar reads the dates of one language. It is for one goroutine.
type calendar struct {
	lang  language.Tag
	words map[string]int // see monthOf
}

// What a piece is to a date, if it is not the name of a month.
const (
	dateFiller = 0 // a number, a mark or a small word
	notInDate  = -1
)

// monthOf returns the month that a folded piece names, or dateFiller or notInDate.
func (c *calendar) monthOf(key string) int {
	if hasDigit(key) || len(key) == 1 && strings.Contains(".,/-", key) {
		return dateFiller
	}
	month, ok := c.words[key]
	if ok {
		return month
	}
	month = notInDate
	if strings.ContainsFunc(key, unicode.IsLetter) {
		if d, ok := c.parse("15 " + key + " 2000"); ok {
			month = d.month
		} else if _, ok := c.parse("2000-03-15 " + key); ok {
			month = dateFiller
		}
	}
	if c.words == nil {
		c.words = map[string]int{}
	}
	c.words[key] = month
	return month
}

func (c *calendar) parse(text string) (date, bool) {
	iso, ok := cognate.Date(text, c.lang)
	t, err := time.Parse(time.DateOnly, iso)
	return date{t.Year(), int(t.Month()), t.Day()}, ok && err == nil
}

// longest returns the longest date that starts at piece i and ends by limit, and its end.
func (c *calendar) longest(s *sentence, i, limit int) (d date, end int) {
	// Most words are nowhere near a digit, and need no lookup.
	if !hasDigit(s.of(i, min(limit, i+3))) || !startsDigit(s.keys[i]) && c.monthOf(s.keys[i]) <= 0 {
		return date{}, i
	}
	for end = i + 1; end < min(limit, i+maxDatePieces) && c.monthOf(s.keys[end]) != notInDate; {
		end++
	}
	for ; end > i+1; end-- {
		last := s.keys[end-1]
		counter := s.glued(end-1) && strings.ContainsFunc(last, unicode.IsLetter) // such as 日
		if (startsDigit(last) || counter || c.monthOf(last) > 0) && s.wholeNumber(i, end) {
			if d, ok := c.read(s, i, end); ok {
				return d, end
			}
		}
	}
	return date{}, i
}

// read reads the pieces from i up to j. A missing year or day is supplied for
// the parser, and taken out again.
func (c *calendar) read(s *sentence, i, j int) (d date, ok bool) {
	text := s.of(i, j)
	fields, year := 0, false
	for number := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsDigit(r) }) {
		fields, year = fields+1, year || len([]rune(number)) > 2
	}
	named := strings.ContainsAny(text, "月월")
	for _, key := range s.keys[i:j] {
		// A Roman numeral is a month only in a full date.
		if c.monthOf(key) > 0 {
			fields, named = fields+1, strings.Trim(key, "ivx") != ""
		}
	}
	switch {
	case fields == 3:
		return c.parse(text)
	case fields != 2 || !named:
		return date{}, false
	case year:
		d, ok = c.parse(text + " 15")
		d.day = 0
	default:
		d, ok = c.parse("2000 " + text)
		d.year = 0
	}
	return d, ok
}

// A dateStyle writes dates as a set of examples does.
type dateStyle struct {
	months  [13]string
	layouts map[dateShape]string
}

// A dateShape says which dates a layout suits.
type dateShape struct {
	year, day bool
	only      int // the one day, for a layout with an ordinal such as "1er"; else 0
}

// In a layout, these stand for the fields.
const (
	yearField       = "\x00y"
	monthField      = "\x00m"
	monthFieldOfTwo = "\x00M"
	nameField       = "\x00n"
	dayField        = "\x00d"
	dayFieldOfTwo   = "\x00D"
)

// learn takes the layout and the name of the month from a date, unless an
// earlier example has given them.
func (st *dateStyle) learn(c *calendar, text string) {
	var s sentence
	s.read(text, maxDatePieces)
	d, end := c.longest(&s, 0, len(s.keys))
	if end < len(s.keys) {
		return
	}
	shape, layout, numeric := dateShape{year: d.year > 0, day: d.day > 0}, "", false
	padded := strings.Contains(" "+s.phrase(0, end), " 0")
	for k, key := range s.keys {
		if k > 0 {
			layout += text[s.spans[k-1].End:s.spans[k].Start]
		}
		piece := s.of(k, k+1)
		ending := strings.TrimLeft(piece, "0123456789")
		switch n, _ := strconv.Atoi(strings.TrimSuffix(piece, ending)); { // 0 if it starts with no digit
		case c.monthOf(key) > 0:
			if layout += nameField; st.months[d.month] == "" {
				st.months[d.month] = piece
			}
		case n == 0 && hasDigit(piece):
			return // digits of another script
		case n == 0:
			layout += piece
		case n == d.year:
			layout += yearField + ending
		case n == d.day:
			if layout += choose(padded, dayFieldOfTwo, dayField) + ending; ending != "" && ending != "일" {
				shape.only = d.day
			}
		default:
			layout, numeric = layout+choose(padded, monthFieldOfTwo, monthField)+ending, true
		}
	}
	if st.layouts == nil {
		st.layouts = map[dateShape]string{}
	}
	// A date such as 3.3.2000 does not show which number is the month.
	if st.layouts[shape] == "" && (numeric || strings.Contains(layout, nameField)) {
		st.layouts[shape] = layout
	}
}

func choose(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// write returns a date in the style, given a name for its month in case the
// style has none. A full date that the style cannot write is in the form of ISO
// 8601, and any other is "".
func (st *dateStyle) write(d date, month string) string {
	layout := st.layouts[dateShape{d.year > 0, d.day > 0, d.day}]
	if layout == "" {
		layout = st.layouts[dateShape{d.year > 0, d.day > 0, 0}]
	}
	if st.months[d.month] != "" {
		month = st.months[d.month]
	}
	if layout == "" || month == "" && strings.Contains(layout, nameField) {
		return choose(d.year > 0 && d.day > 0, fmt.Sprintf("%04d-%02d-%02d", d.year, d.month, d.day), "")
	}
	return strings.NewReplacer(
		yearField, strconv.Itoa(d.year), nameField, month,
		monthField, strconv.Itoa(d.month), monthFieldOfTwo, fmt.Sprintf("%02d", d.month),
		dayField, strconv.Itoa(d.day), dayFieldOfTwo, fmt.Sprintf("%02d", d.day),
	).Replace(layout)
}
