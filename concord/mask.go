package concord

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/concord/internal/store"
)

// A mask is a lexical mask of Unitex (Paumier 2002): <form,lemma.code+code~code:inflection>.
type mask struct {
	form, lemma string
	required    []string
	forbidden   []string
	inflections []string // one of which must fit, if there are any
}

func readingsOf(s *store.Side, form int32) []store.Reading {
	if r := s.Forms[form].Readings; r > 0 {
		return s.Readings[r-1]
	}
	return nil
}

func (c *compiler) mask(it item) (node, error) {
	text, negated := strings.CutPrefix(it.text, "!")
	switch {
	case text == "E" && !negated:
		return sequence{}, nil
	case text == "TOKEN" && !negated:
		return anyToken(), nil
	case text == "E" || text == "TOKEN":
		return nil, c.errorf(it.at, "<%s> cannot be negated", text)
	}
	if err := c.scan(it.at); err != nil {
		return nil, err
	}
	side := c.side
	if test := builtInMask(text); test != nil {
		return formClass(side, func(form int32) bool {
			written := side.Forms[form].Text()
			return test(written) != negated && (!negated || text == "WORD" || text == "NB" || isWord(written))
		}), nil
	}
	if len(side.Readings) == 0 {
		return nil, c.unanalyzed(it.at, "<"+it.text+">")
	}
	var m mask // <DIC> has no condition.
	if text != "DIC" {
		var err error
		if m, err = parseMask(text, c.isCode); err != nil {
			return nil, c.errorf(it.at, "%w", err)
		}
	}
	return c.maskClass(m, negated), nil
}

// builtInMask returns the test of a mask that looks only at the spelling, or nil.
func builtInMask(name string) func(string) bool {
	switch name {
	case "WORD":
		return isWord
	case "NB":
		return store.IsNumber
	case "LOWER":
		return func(s string) bool { return isWord(s) && !strings.ContainsFunc(s, unicode.IsUpper) }
	case "UPPER":
		return func(s string) bool {
			return isWord(s) && strings.ContainsFunc(s, unicode.IsUpper) && !strings.ContainsFunc(s, unicode.IsLower)
		}
	case "FIRST":
		return func(s string) bool {
			r, _ := utf8.DecodeRuneInString(s)
			return isWord(s) && unicode.IsUpper(r)
		}
	}
	return nil
}

// isWord reports whether a token has a letter and no digit.
func isWord(s string) bool {
	return strings.ContainsFunc(s, unicode.IsLetter) && !strings.ContainsFunc(s, unicode.IsDigit)
}

// isCode reports whether any analysis of the side has this part of speech or code.
func (c *compiler) isCode(name string) bool {
	return slices.ContainsFunc(c.side.Readings, func(readings []store.Reading) bool {
		return slices.ContainsFunc(readings, func(r store.Reading) bool { return hasCode(r, name) })
	})
}

func hasCode(r store.Reading, code string) bool {
	return r.POS == code || slices.Contains(r.Codes, code)
}

// cutAny cuts s before the first of the separators that is not escaped.
func cutAny(s, separators string) (before, rest string) {
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' {
			i++
		} else if strings.IndexByte(separators, s[i]) >= 0 {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

func parseMask(text string, isCode func(string) bool) (m mask, err error) {
	if form, rest := cutAny(text, ",.+~:"); strings.HasPrefix(rest, ",") {
		if m.form, text = unescape(form), rest[1:]; m.form == "" {
			return m, errors.New("the form before the comma is missing")
		}
	}
	name, rest := cutAny(text, ".+~:")
	switch name = unescape(name); {
	case strings.HasPrefix(rest, "."):
		m.lemma = name
		if name, rest = cutAny(rest[1:], "+~:"); name != "" {
			m.required = append(m.required, unescape(name))
		}
	case name != "" && m.form == "" && isCode(name):
		m.required = append(m.required, name)
	default:
		m.lemma = name
	}
	for rest != "" {
		sign := rest[0]
		if name, rest = cutAny(rest[1:], "+~:"); name == "" {
			return m, errors.New(`a code is missing after "` + string(sign) + `"`)
		}
		switch name = unescape(name); sign {
		case '+':
			m.required = append(m.required, name)
		case '~':
			m.forbidden = append(m.forbidden, name)
		default:
			m.inflections = append(m.inflections, name)
		}
	}
	if m.form == "" && m.lemma == "" && len(m.required) == 0 {
		return m, errors.New("a mask needs a lemma or a code to require, as in <rise> or <V~Aux>")
	}
	return m, nil
}

// fits reports whether a reading meets all of m but its form and lemma.
func (m *mask) fits(r store.Reading) bool {
	has := func(code string) bool { return hasCode(r, code) }
	if slices.ContainsFunc(m.forbidden, has) || slices.ContainsFunc(m.required, func(code string) bool { return !has(code) }) {
		return false
	}
	for _, want := range m.inflections {
		for _, features := range r.Features {
			if !strings.ContainsFunc(want, func(f rune) bool { return !strings.ContainsRune(features, f) }) {
				return true
			}
		}
	}
	return len(m.inflections) == 0
}

func (c *compiler) maskClass(m mask, negated bool) *class {
	side, q := c.side, c.query
	form, lemma := q.normal(m.form), q.normal(m.lemma)
	bare := m.lemma != "" && len(m.required)+len(m.forbidden)+len(m.inflections) == 0
	// fits tests one part of a token or, given -1, any.
	fits := func(id int32, part int) bool {
		written, readings := side.Forms[id].Text(), readingsOf(side, id)
		if m.form != "" && q.normal(written) != form {
			return false
		}
		if len(readings) == 0 { // A word that no dictionary knows is its own lemma.
			return bare && q.normal(written) == lemma
		}
		return slices.ContainsFunc(readings, func(r store.Reading) bool {
			return (part < 0 || r.Part == part) && m.fits(r) && (m.lemma == "" || q.normal(lemmaOf(r, written)) == lemma)
		})
	}
	if negated {
		return formClass(side, func(id int32) bool { return isWord(side.Forms[id].Text()) && !fits(id, -1) })
	}
	parts := false
	cl := formClass(side, func(id int32) bool {
		readings, ok := readingsOf(side, id), fits(id, -1)
		parts = parts || ok && len(readings) > 0 && readings[len(readings)-1].Part > 0
		return ok
	})
	if parts {
		cl.part = fits
	}
	return cl
}

func lemmaOf(r store.Reading, written string) string {
	if r.Lemma == "" {
		return written
	}
	return r.Lemma
}

// lemmas relates the forms of a side to their lemmas, both as normal text.
type lemmas struct {
	of    [][]string
	forms map[string][]int32
}

func (c *compiler) readLemmas() *lemmas {
	l := &lemmas{of: make([][]string, len(c.side.Forms)), forms: map[string][]int32{}}
	for id, f := range c.side.Forms {
		readings := readingsOf(c.side, int32(id))
		// The parts of a token have lemmas of their own: "du" is no form of "le".
		if len(readings) == 0 || readings[len(readings)-1].Part > 0 {
			readings = []store.Reading{{}}
		}
		for _, r := range readings {
			if lemma := c.query.normal(lemmaOf(r, f.Text())); !slices.Contains(l.of[id], lemma) {
				l.of[id], l.forms[lemma] = append(l.of[id], lemma), append(l.forms[lemma], int32(id))
			}
		}
	}
	return l
}

// inflected returns the class of the forms that share a lemma with a word, or
// have it as their lemma.
func (c *compiler) inflected(word *class, text string) *class {
	if c.lemmas == nil {
		c.lemmas = c.readLemmas()
	}
	forms := store.NewSet(len(c.side.Forms))
	add := func(lemma string) {
		for _, id := range c.lemmas.forms[lemma] {
			forms.Add(int(id))
		}
	}
	add(c.query.normal(text))
	for id, lemmas := range c.lemmas.of {
		if word.matches(c.side, int32(id)) {
			for _, lemma := range lemmas {
				add(lemma)
			}
		}
	}
	return formClass(c.side, func(id int32) bool { return forms.Has(int(id)) })
}
