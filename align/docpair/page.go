package docpair

import (
	"bytes"
	"errors"
	"io"
	"path"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/langcode"
)

// A page is what the tags of an HTML file tell.
type page struct {
	markup    markup
	anchors   []anchor
	addresses []term // the last parts of what it links to and embeds

	href string // of the open link, while its language is unknown
}

func scanPage(r io.Reader) (*page, error) {
	p, z := &page{}, html.NewTokenizer(r)
	hidden := false // in a script or style sheet
	for {
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			if errors.Is(z.Err(), io.EOF) {
				return p, nil
			}
			return nil, z.Err()
		case html.TextToken:
			if !hidden {
				p.text(z.Text())
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			name, more := z.TagName()
			p.markup = append(p.markup, tagToken(name, false))
			hidden = kind == html.StartTagToken && (string(name) == "script" || string(name) == "style")
			if kind == html.SelfClosingTagToken {
				z.NextIsNotRawText()
			}
			if more && (string(name) == "a" || string(name) == "link" || string(name) == "img") {
				p.attributes(z)
			}
		case html.EndTagToken:
			name, _ := z.TagName()
			p.markup, hidden = append(p.markup, tagToken(name, true)), false
			if string(name) == "a" {
				p.href = ""
			}
		}
	}
}

func (p *page) text(text []byte) {
	n := 0
	for _, r := range string(text) {
		if !unicode.IsSpace(r) {
			n++
		}
	}
	if n > 0 {
		p.markup = append(p.markup, int32(min(n, 1<<30)))
		p.label(text)
	}
}

func (p *page) attributes(z *html.Tokenizer) {
	var href string
	var code, label []byte
	for more := true; more; {
		var key, value []byte
		switch key, value, more = z.TagAttr(); string(key) {
		case "href":
			href = string(value)
			fallthrough
		case "src":
			p.addresses = append(p.addresses, termOf("/"+path.Base(string(value))))
		case "hreflang", "lang":
			code = value
		case "alt", "title":
			label = value
		}
	}
	if href != "" {
		p.href = href
	}
	if len(code) > 0 {
		p.anchor(langcode.Parse(string(code)))
	}
	p.label(label)
}

// label takes the text of the open link for the name of a language, if it is one.
func (p *page) label(text []byte) {
	if text = bytes.TrimSpace(text); p.href == "" || len(text) == 0 || len(text) > 40 {
		return
	}
	words := strings.FieldsFunc(string(text), func(r rune) bool { return !unicode.IsLetter(r) && r != '-' })
	for _, word := range words {
		// "DE" stands alone; "Deutsche Version" and "In English" are short.
		if len(words) == 1 || len(words) <= 3 && len(word) > 5 {
			p.anchor(langcode.Label(word))
		}
	}
}

func (p *page) anchor(lang language.Tag) {
	if lang != language.Und && p.href != "" {
		p.anchors, p.href = append(p.anchors, anchor{p.href, lang}), ""
	}
}
