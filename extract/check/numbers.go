package check

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/bitext/bitext/corpus"
)

// Numbers finds pairs whose sides disagree in their numbers.
//
// Numbers match in any order, digits and notation: "1,234.5" and "1 234,5",
// "3.5 million" and "350万", "8 pm" and "20:00", "1998" and "一九九八", "385
// miles" and "620 km". A number
// that only one side has is a fault, unless the other could well have it in
// words: a whole number below 100 or a round one such as 500. Even those are a
// fault when each side has one that the other lacks.
type Numbers struct {
	// Strict makes every number that one side lacks a fault.
	Strict bool
}

// Check implements [Filter].
func (n Numbers) Check(p corpus.Pair) *Fault {
	if !hasDigit(p.Src) && !hasDigit(p.Tgt) {
		return nil
	}
	src, tgt := newNumberSet(withoutTags(p.Src)), newNumberSet(withoutTags(p.Tgt))
	srcLone, tgtLone := src.lacking(tgt), tgt.lacking(src)
	switch {
	case srcLone != nil && tgtLone != nil:
		return &Fault{"numbers", fmt.Sprintf("the source has %.40s, and the target %.40s", srcLone.text, tgtLone.text)}
	case srcLone != nil && (n.Strict || !srcLone.speakable()):
		return &Fault{"numbers", fmt.Sprintf("the target lacks %.40s", srcLone.text)}
	case tgtLone != nil && (n.Strict || !tgtLone.speakable()):
		return &Fault{"numbers", fmt.Sprintf("the source lacks %.40s", tgtLone.text)}
	}
	return nil
}

// A numberSet is the numbers of one side, and the ways in which they can be read.
type numberSet struct {
	text     string
	numerals []numeral
	han      []numeral
	readings map[reading]bool
}

// A reading is a value, or some aspect of one.
type reading struct {
	aspect aspect
	digits string
}

type aspect uint8

const (
	asValue     aspect = iota
	asPart             // of a number with separators, which may be a time, a date or a list
	asFigures          // the significant digits
	asScaled           // the significant digits of a number before a word such as "million"
	asEndOfYear        // the last two digits of a year
	asHourOfDay        // 20 for "8 pm"
)

func newNumberSet(text string) *numberSet {
	text = strings.Map(plainDigits, text)
	return &numberSet{text: text, numerals: numerals(text)}
}

func (s *numberSet) has(a aspect, digits string) bool {
	return s.readings[reading{a, digits}]
}

// read finds the readings, once.
func (s *numberSet) read() {
	if s.readings != nil {
		return
	}
	s.readings, s.han = map[reading]bool{}, hanNumerals(s.text)
	for _, n := range slices.Concat(s.han, s.numerals) {
		s.addReadings(n)
	}
}

// whole returns the number that n is a piece of, as 2500 is of "1億2500万", or n.
func (s *numberSet) whole(n *numeral) *numeral {
	i := sort.Search(len(s.han), func(i int) bool { return s.han[i].End >= n.End })
	if i < len(s.han) && s.han[i].Start <= n.Start {
		return &s.han[i]
	}
	return n
}

func (s *numberSet) addReadings(n numeral) {
	add := func(a aspect, digits string) {
		if digits != "" {
			s.readings[reading{a, digits}] = true
		}
	}
	add(asValue, n.value)
	add(asFigures, n.figures())
	add(asEndOfYear, n.endOfYear())
	add(asHourOfDay, n.hourOfDay())
	if n.scaled {
		add(asScaled, n.figures())
	}
	for _, part := range n.parts() {
		if n.value == "" {
			add(asValue, part)
		} else {
			add(asPart, part)
		}
	}
}

// lacking returns a number of s that other lacks, if it can one that is not
// speakable, or nil.
func (s *numberSet) lacking(other *numberSet) (lone *numeral) {
	for i := range s.numerals {
		n := &s.numerals[i]
		if i < len(other.numerals) && n.text == other.numerals[i].text {
			continue
		}
		s.read()
		other.read()
		if other.matches(n) || other.matches(s.whole(n)) || converted(n, s, other) {
			continue
		}
		if !n.speakable() {
			return n
		}
		if lone == nil && !n.wordy {
			lone = n
		}
	}
	return lone
}

func (s *numberSet) matches(n *numeral) bool {
	if s.has(asValue, n.value) || s.has(asPart, n.value) ||
		s.has(asScaled, n.figures()) || n.scaled && s.has(asFigures, n.figures()) ||
		s.has(asEndOfYear, n.value) || s.has(asValue, n.endOfYear()) ||
		s.has(asHourOfDay, n.value) || s.has(asValue, n.hourOfDay()) || s.has(asPart, n.hourOfDay()) {
		return true
	}
	parts := n.parts()
	for i, part := range parts {
		switch date := n.value == ""; {
		case !date && i > 0 && part == parts[0]: // 5 is not 5.5.
			return false
		case s.has(asValue, part), date && s.has(asPart, part):
		case date && len(parts) == 3 && i < 2 && isMonth(part): // The other side may name the month.
		default:
			return s.has(asPart, n.hourOfDay()) || s.has(asHourOfDay, parts[0])
		}
	}
	return len(parts) > 0
}

func isMonth(digits string) bool {
	m, _ := strconv.Atoi(digits) // What is no number is no month.
	return m >= 1 && m <= 12
}

// speakable reports whether people often write n in words.
func (n *numeral) speakable() bool {
	return n.wordy || n.value != "" && !strings.Contains(n.value, ".") && (len(n.value) <= 2 || len(n.figures()) == 1)
}

// figures returns the significant digits of n.
func (n *numeral) figures() string { return strings.Trim(strings.Replace(n.value, ".", "", 1), "0") }

// parts returns the runs of digits of n, if it has several.
func (n *numeral) parts() []string {
	if !strings.ContainsFunc(n.text, notDigit) {
		return nil
	}
	parts := strings.FieldsFunc(n.text, notDigit)
	for i, part := range parts {
		parts[i] = trimZeros(part)
	}
	return parts
}

func (n *numeral) endOfYear() string {
	if len(n.text) == 4 && n.text == n.value && n.value >= "1800" && n.value < "2100" && !strings.Contains(n.value, ".") {
		return trimZeros(n.value[2:])
	}
	return ""
}

func (n *numeral) hourOfDay() string {
	hour, _, _ := strings.Cut(n.text, ".")
	if h, err := strconv.Atoi(hour); n.afternoon && err == nil && h < 12 {
		return strconv.Itoa(h + 12)
	}
	return ""
}
