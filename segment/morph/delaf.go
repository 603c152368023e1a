package morph

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/textio"
)

// ReadDELAF reads a dictionary of inflected forms, in UTF-8 or in UTF-16 with a
// byte order mark, as Unitex saves it. A line is
//
//	form,lemma.POS+code+code:inflection:inflection/comment
//
// where only the form, the comma, the dot and the part of speech are needed. A
// backslash makes the next character plain. "=" in a form or lemma gives two
// entries, one with a space and one with a hyphen. Empty lines and those that
// start with "/" are skipped. Any other line is a [corpus.ParseError].
func ReadDELAF(r io.Reader) (*Dictionary, error) {
	p := delafParser{d: &Dictionary{}, tagIDs: map[string]int32{}}
	s := textio.NewScanner(r)
	for s.Scan() {
		line := strings.TrimSpace(s.Text())
		if line == "" || line[0] == '/' {
			continue
		}
		if at, err := p.parse(line); err != nil {
			before := s.Text()[:strings.Index(s.Text(), line)+at]
			return nil, &corpus.ParseError{Line: s.Line(), Column: utf8.RuneCountInString(before) + 1, Err: err}
		}
	}
	if err := s.Err(); err != nil {
		return nil, &corpus.ParseError{Line: s.Line(), Column: s.Column(), Err: err}
	}
	p.d.index()
	return p.d, nil
}

type delafParser struct {
	d      *Dictionary
	tagIDs map[string]int32 // by the text after the dot
}

// parse adds the entries of one line, or returns an error and its offset.
func (p *delafParser) parse(line string) (int, error) {
	form, rest, ok := cutPlain(line, ',')
	if !ok {
		return len(line), errors.New("no comma after the form; a DELAF line is form,lemma.POS")
	}
	if form = strings.TrimSpace(form); form == "" {
		return 0, errors.New(`the form is empty; write a comma that is a form as \,`)
	}
	lemma, codes, ok := cutPlain(rest, '.')
	if !ok {
		return len(line) - len(rest), errors.New(
			"no dot after the lemma; a DELAF line is form,lemma.POS (inflect a DELAS or DELAC list of lemmas first)")
	}
	at := len(line) - len(codes)
	codes, _, _ = cutPlain(codes, '/')
	tag, err := p.tag(strings.TrimSpace(codes))
	if err != nil {
		return at, err
	}
	lemma = strings.TrimSpace(lemma)
	spaced := unescape(form, ' ')
	err = p.d.add(spaced, unescape(lemma, ' '), tag)
	if err == nil && strings.IndexByte(line[:at], '=') >= 0 {
		if form, dashed := unescape(form, '-'), unescape(lemma, '-'); form != spaced || dashed != unescape(lemma, ' ') {
			err = p.d.add(form, dashed, tag)
		}
	}
	return 0, err
}

// tag returns the number of the analysis that codes spells.
func (p *delafParser) tag(codes string) (int32, error) {
	if id, ok := p.tagIDs[codes]; ok {
		return id, nil
	}
	codes = strings.Clone(codes)
	grammar, inflections, inflected := cutPlain(codes, ':')
	fields, ok := splitPlain(grammar, '+')
	if !ok {
		return 0, errors.New(`the part of speech or a code after "+" is empty`)
	}
	tag := corpus.Analysis{POS: fields[0]}
	if len(fields) > 1 {
		tag.Codes = fields[1:]
	}
	if inflected {
		if tag.Features, ok = splitPlain(inflections, ':'); !ok {
			return 0, errors.New(`an inflection after ":" is empty`)
		}
	}
	p.tagIDs[codes] = p.d.addTag(tag)
	return p.tagIDs[codes], nil
}

// cutPlain cuts s at the first sep that no backslash protects.
func cutPlain(s string, sep byte) (before, after string, found bool) {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case sep:
			return s[:i], s[i+1:], true
		}
	}
	return s, "", false
}

// splitPlain splits and unescapes a list of codes, and reports whether none is empty.
func splitPlain(s string, sep byte) (fields []string, ok bool) {
	for more := true; more; {
		var field string
		field, s, more = cutPlain(s, sep)
		if field = strings.TrimSpace(field); field == "" {
			return nil, false
		}
		fields = append(fields, unescape(field, '='))
	}
	return fields, true
}

// unescape drops the backslashes of s, and replaces each unprotected "=".
func unescape(s string, equals byte) string {
	if strings.IndexByte(s, '\\') < 0 && strings.IndexByte(s, '=') < 0 {
		return s
	}
	plain := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		switch {
		case c == '\\' && i+1 < len(s):
			i++
			c = s[i]
		case c == '=':
			c = equals
		}
		plain = append(plain, c)
	}
	return string(plain)
}
