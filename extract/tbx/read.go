package tbx

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/langcode"
	"github.com/bitext/bitext/internal/xmlio"
)

// maxTerms is the most terms of one language in a concept. Each source term is
// paired with each target term.
const maxTerms = 500

// Read reads a term base of version 2 or 3, in any dialect and in either style.
//
// Each source term of a concept gets each of its target terms. Preferred targets
// score 2 and others 1; deprecated, superseded and forbidden ones are left out.
// Source terms stay whatever their status, since texts use them all the same.
//
// A language matches its exact tag first, and then the same language in another
// region. Either may be language.Und if the file has just two; with both, the
// source is the file's working language. Concepts that lack one of the two are
// returned as rejected. One with over 500 terms in a language is an error.
func Read(r io.Reader, src, tgt language.Tag) (t *extract.Table, rejected []*corpus.ParseError, err error) {
	p := parser{d: xmlio.NewDecoder(r)}
	if err := p.parse(); err != nil {
		return nil, nil, err
	}
	if len(p.concepts) == 0 {
		return extract.NewTable(nil), nil, nil
	}
	if src, tgt, err = p.languages(src, tgt); err != nil {
		return nil, nil, err
	}
	fits := map[string][2]langcode.Fit{}
	for _, code := range p.codes {
		fits[code] = [2]langcode.Fit{langcode.Match(code, src), langcode.Match(code, tgt)}
	}
	var entries []extract.Entry
	for _, c := range p.concepts {
		n := len(entries)
		if entries, err = c.appendEntries(entries, fits); err != nil {
			return nil, nil, &corpus.ParseError{Line: c.line, Err: err}
		}
		if len(entries) == n {
			rejected = append(rejected, &corpus.ParseError{Line: c.line, Err: fmt.Errorf("the concept lacks a usable term in %v or in %v", src, tgt)})
		}
	}
	return extract.NewTable(entries), rejected, nil
}

type concept struct {
	line  int
	terms []term
}

type term struct {
	code, text string
	score      float64 // 0 if it must not be used
}

func (c concept) appendEntries(entries []extract.Entry, fits map[string][2]langcode.Fit) ([]extract.Entry, error) {
	var codes []string
	for _, t := range c.terms {
		if !slices.Contains(codes, t.code) {
			codes = append(codes, t.code)
		}
	}
	s, t := langcode.Pick(len(codes), func(i int) (src, tgt langcode.Fit) { return fits[codes[i]][0], fits[codes[i]][1] })
	if s < 0 || t < 0 {
		return entries, nil
	}
	in := func(code string) []term {
		return slices.DeleteFunc(slices.Clone(c.terms), func(t term) bool { return t.code != code })
	}
	sources, targets := in(codes[s]), in(codes[t])
	if max(len(sources), len(targets)) > maxTerms {
		return nil, fmt.Errorf("%w: a concept has over %d terms in one language; give each concept an entry of its own", corpus.ErrTooLarge, maxTerms)
	}
	for _, source := range sources {
		for _, target := range targets {
			if target.score > 0 {
				entries = append(entries, extract.Entry{Src: source.text, Tgt: target.text, Score: target.score})
			}
		}
	}
	return entries, nil
}

type parser struct {
	d        *xmlio.Decoder
	working  string   // the language of the root element
	codes    []string // of the languages that have terms, in order of appearance
	concepts []concept
	code     string // of the open language section
	inTerm   bool   // the last term is the one that a status belongs to
}

func (p *parser) parse() error {
	for {
		token, err := p.d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok && err == nil {
			err = p.element(start)
		}
		if err != nil {
			return err
		}
	}
}

func (p *parser) element(e xml.StartElement) error {
	name := e.Name.Local
	if p.d.Depth() == 1 {
		if name != "martif" && !strings.EqualFold(name, "tbx") {
			return p.d.Errorf("the root element is <%s>, but a TBX file has <martif> or <tbx>", name)
		}
		p.working = langcode.Key(xmlio.Attr(e, "lang"))
		return nil
	}
	if name == "termNote" {
		name = xmlio.Attr(e, "type")
	}
	switch name {
	case "martifHeader", "tbxHeader", "back":
		return p.d.Skip()
	case "termEntry", "conceptEntry":
		at, _ := errors.AsType[*corpus.ParseError](p.d.Errorf("concept"))
		p.concepts, p.code, p.inTerm = append(p.concepts, concept{line: at.Line}), "", false
	case "langSet", "langSec":
		p.code, p.inTerm = langcode.Key(xmlio.Attr(e, "lang")), false
	case "term":
		return p.term()
	case "administrativeStatus", "normativeAuthorization", "usageStatus":
		status, err := p.d.Text()
		if p.inTerm {
			terms := p.concepts[len(p.concepts)-1].terms
			terms[len(terms)-1].score = statusScore(status)
		}
		return err
	}
	return nil
}

func (p *parser) term() error {
	const maxLanguages = 1000
	if len(p.concepts) == 0 || p.code == "" {
		return p.d.Errorf("the term has no language; it belongs in a concept's <langSet> or <langSec> with xml:lang")
	}
	text, err := p.d.Text()
	text = corpus.Collapse(text)
	if p.inTerm = text != ""; err != nil || text == "" {
		return err
	}
	if !slices.Contains(p.codes, p.code) {
		if p.codes = append(p.codes, p.code); len(p.codes) > maxLanguages {
			return p.d.Errorf("%w: the file has over %d languages", corpus.ErrTooLarge, maxLanguages)
		}
	}
	c := &p.concepts[len(p.concepts)-1]
	c.terms = append(c.terms, term{p.code, text, 1})
	return nil
}

// statusScore knows the statuses of the standard and the shorter ones of tools.
func statusScore(status string) float64 {
	status = strings.ToLower(strings.Join(strings.Fields(status), ""))
	for _, bad := range [...]string{"deprecated", "superseded", "notrecommended", "obsolete", "forbidden"} {
		if strings.HasPrefix(status, bad) {
			return 0
		}
	}
	if strings.HasPrefix(status, "preferred") {
		return 2
	}
	return 1
}

// languages checks the caller's languages against the file's, and fills in those not given.
func (p *parser) languages(src, tgt language.Tag) (language.Tag, language.Tag, error) {
	if working := langcode.Parse(p.working); src == language.Und && tgt == language.Und {
		if s, _, err := langcode.Choose(p.codes, working, tgt); err == nil {
			src = langcode.Parse(p.codes[s])
		}
	}
	s, t, err := langcode.Choose(p.codes, src, tgt)
	if err != nil {
		return src, tgt, err
	}
	if src == language.Und {
		src = langcode.Parse(p.codes[s])
	}
	if tgt == language.Und {
		tgt = langcode.Parse(p.codes[t])
	}
	return src, tgt, nil
}
