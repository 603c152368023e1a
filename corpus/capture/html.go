package capture

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/bitext/bitext/corpus"
)

// metaCharset returns the encoding that the head of a page declares, or "".
func metaCharset(data string) string {
	head := data[:min(len(data), 4096)]
	if strings.HasPrefix(head, "<?xml") {
		declaration, _, _ := strings.Cut(head, "?>")
		if name := valueAfter(declaration, "encoding"); name != "" {
			return name
		}
	}
	z := html.NewTokenizer(strings.NewReader(head))
	for z.Next() != html.ErrorToken {
		tag := strings.ToLower(string(z.Raw()))
		// Declared in ASCII, UTF-16 cannot be true.
		if name := valueAfter(tag, "charset"); strings.HasPrefix(tag, "<meta") && name != "" && !strings.HasPrefix(name, "utf-16") {
			return name
		}
	}
	return ""
}

// valueAfter returns the value in key=value, which may be quoted.
func valueAfter(s, key string) string {
	_, s, _ = strings.Cut(s, key)
	s, ok := strings.CutPrefix(strings.TrimSpace(s), "=")
	s = strings.TrimLeft(s, "\"' ")
	if end := strings.IndexAny(s, "\"' ;/>"); ok && end >= 0 {
		return s[:end]
	}
	return ""
}

func readHTML(text string) (*corpus.Document, error) {
	var p page
	p.text.Grow(len(text) / 2)
	if err := p.parse(text); err != nil {
		return nil, err
	}
	doc := p.document()
	doc.Lang = declaredLanguage(p.lang)
	return doc, nil
}

// A page collects the text of an HTML document as a browser shows it.
type page struct {
	builder
	lang   string
	lists  int      // how many lists enclose the current node
	pre    int      // and how many preformatted elements
	raised int      // and superscripts
	broken bool     // nothing but white space has come since a br
	alts   []string // descriptions of the images in the current block
}

func (p *page) parse(text string) error {
	root, err := html.ParseWithOptions(strings.NewReader(closeEmptyElements(text)), html.ParseOptionEnableScripting(false))
	if err != nil { // The parser recovers from every fault but this.
		return fmt.Errorf("%w: %w", corpus.ErrTooLarge, err)
	}
	p.visit(root)
	p.edge()
	return nil
}

// closeEmptyElements rewrites XHTML's <script/> and <title/>, which in HTML
// would swallow the rest of the page.
func closeEmptyElements(text string) string {
	for _, name := range []string{"script", "title", "style", "iframe", "textarea"} {
		var b strings.Builder
		copied := 0
		for at := 0; ; {
			start := strings.Index(text[at:], "<"+name)
			if start < 0 {
				break
			}
			length := strings.IndexByte(text[at+start:], '>')
			if length < 0 {
				break
			}
			if at += start + length + 1; text[at-2] == '/' {
				b.WriteString(text[copied:at-2] + "></" + name + ">")
				copied = at
			}
		}
		if copied > 0 {
			text = b.String() + text[copied:]
		}
	}
	return text
}

func (p *page) visit(n *html.Node) {
	switch n.Type {
	case html.TextNode:
		p.characters(n.Data)
	case html.ElementNode:
		p.element(n)
	case html.DocumentNode:
		p.children(n)
	}
}

func (p *page) children(n *html.Node) {
	for c := range n.ChildNodes() {
		p.visit(c)
	}
}

func (p *page) characters(s string) {
	p.broken = p.broken && strings.TrimSpace(s) == ""
	for p.pre > 0 {
		line, rest, ok := strings.Cut(s, "\n")
		if !ok {
			break
		}
		p.write(line)
		p.lineBreak(line == "" && len(p.run) == 0, rest)
		s = rest
	}
	if p.raised > 0 {
		s = raise(lastOf(p.run), s)
	}
	p.write(s)
}

// lineBreak ends the block unless the sentence plainly goes on in rest.
func (p *page) lineBreak(blank bool, rest string) {
	if !blank && p.pre == 0 && p.goesOn(rest) {
		p.write("\n")
		return
	}
	p.edge()
}

// edge ends the block, and adds the descriptions of its images after it.
func (p *page) edge() {
	p.endBlock()
	for _, alt := range p.alts {
		p.add(p.role, alt)
	}
	p.alts = p.alts[:0]
}

func (p *page) element(n *html.Node) {
	outer := p.role
	inner := outer
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Template, atom.Iframe, atom.Rt, atom.Rp, atom.Noembed, atom.Noframes:
		return
	case atom.Html:
		if p.lang = attribute(n, "lang"); p.lang == "" {
			p.lang = attribute(n, "xml:lang")
		}
	case atom.Img:
		p.alts = append(p.alts, attribute(n, "alt"))
		return
	case atom.Br:
		p.lineBreak(p.broken, textAfter(n))
		p.broken = true
		return
	case atom.Sup:
		p.raised++
		p.children(n)
		p.raised--
		return
	case atom.Del:
		// What an insertion replaces would run into it.
		if !isElement(n.NextSibling, atom.Ins) && !isElement(n.PrevSibling, atom.Ins) {
			p.children(n)
		}
		return
	case atom.Title:
		inner = role{kind: corpus.Heading}
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		inner = role{corpus.Heading, int(n.Data[1] - '0')}
	case atom.Ul, atom.Ol, atom.Dl, atom.Menu:
		p.lists++
		defer func() { p.lists-- }()
	case atom.Pre, atom.Textarea:
		p.pre++
		defer func() { p.pre-- }()
	case atom.Li, atom.Dt, atom.Dd:
		inner = role{corpus.ListItem, max(1, p.lists)}
	case atom.Td, atom.Th:
		inner = cellRole
	default:
		if !isBlockAtom(n.DataAtom) && (n.Namespace != "svg" || n.Data != "text") {
			if p.children(n); p.pre == 0 && p.standsApart(n) {
				p.edge()
			}
			return
		}
	}
	p.edge()
	p.role = inner
	p.children(n)
	p.edge()
	p.role = outer
}

// standsApart reports whether only a style sheet can keep the inline element n
// from running into the next word, as with the links of a menu.
func (p *page) standsApart(n *html.Node) bool {
	last, _ := utf8.DecodeLastRune(p.run)
	if !unicode.IsLetter(last) || n.NextSibling == nil || n.FirstChild == nil {
		return false
	}
	next := textAfter(n)
	if n.DataAtom == atom.A && n.NextSibling.DataAtom == atom.A {
		return unicode.IsLower(last) && unicode.IsUpper(firstRune(next))
	}
	kind, _ := markerOf(next[:min(len(next), 64)])
	return kind == section && n.Parent.DataAtom == atom.A
}

func isElement(n *html.Node, a atom.Atom) bool { return n != nil && n.DataAtom == a }

func isBlockAtom(a atom.Atom) bool {
	switch a {
	case atom.P, atom.Div, atom.Body, atom.Head, atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Caption,
		atom.Center, atom.Details, atom.Dialog, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form,
		atom.Header, atom.Hgroup, atom.Hr, atom.Legend, atom.Main, atom.Nav, atom.Section, atom.Summary, atom.Table,
		atom.Tr, atom.Option, atom.Optgroup, atom.Select, atom.Button, atom.Svg:
		return true
	}
	return false
}

// textAfter returns the text that comes right after n, if it is near.
func textAfter(n *html.Node) string {
	for n = n.NextSibling; n != nil; n = n.FirstChild {
		if n.Type == html.TextNode {
			return n.Data
		}
	}
	return ""
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
