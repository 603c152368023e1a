package capture

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/xmlio"
)

// readXML reads a file in any vocabulary, by its root element.
func readXML(data, encoding string) (*corpus.Document, error) {
	text := data
	if encoding != "" {
		var err error
		if text, err = decode(data, encoding, XML); err != nil {
			return nil, err
		}
		if declaration, rest, ok := strings.Cut(text, "?>"); ok && strings.HasPrefix(text, "<?xml") {
			text = strings.Replace(declaration, "encoding", "replaced", 1) + "?>" + rest
		}
	}
	scanner := func() *xmlio.Scanner { return xmlio.NewScanner(strings.NewReader(text)) }
	root := scanner()
	for root.Scan() && root.Kind != xmlio.Start {
	}
	var (
		token    func(*xmlio.Scanner) error
		document func() *corpus.Document
	)
	switch root.Name {
	case "html":
		text, err := decode(data, encoding, HTML)
		if err != nil {
			return nil, err
		}
		return readHTML(text)
	case "tmx", "xliff":
		return nil, errors.New("a file of segments in several languages, not a document in one")
	case "office:document":
		o := &openText{}
		token, document = o.token, o.document
	case "w:wordDocument", "w:document", "pkg:package":
		w := &wordText{}
		token, document = w.token, w.document
	default:
		t := &xmlTree{nodes: []xmlNode{{name: "#document"}}, open: []int32{0}}
		token, document = t.token, t.document
	}
	if err := scanXML(scanner(), token); err != nil {
		return nil, err
	}
	return document(), nil
}

// An xmlNode is an element, or text if it has no name. Its descendants follow it.
type xmlNode struct {
	name, text string
	end        int32 // the index after its descendants
	mixed      bool  // it has words of its own
	spaced     bool  // there is white space in it
	raised     bool
	glueLeft   bool // no space comes before it
	glueRight  bool
}

// An xmlTree finds the blocks of TEI, XCES, DocBook, DITA, JATS and vocabularies
// that it does not know. An element of unknown name is a block unless it stands
// among words.
type xmlTree struct {
	builder
	nodes []xmlNode
	open  []int32
	lang  string

	sections, lists, listings int     // how many of each enclose the current node
	notes                     []int32 // that wait for the end of the block
	glue                      bool    // white space is to be dropped up to the next word
}

func (t *xmlTree) token(s *xmlio.Scanner) error {
	at := t.open[len(t.open)-1]
	switch parent := &t.nodes[at]; s.Kind {
	case xmlio.Text:
		parent.mixed = parent.mixed || strings.TrimSpace(s.Text) != ""
		parent.spaced = parent.spaced || strings.ContainsAny(s.Text, " \n")
		t.nodes = append(t.nodes, xmlNode{text: s.Text, end: int32(len(t.nodes) + 1)})
	case xmlio.Start:
		if isApparatus(s.Local(), parent.name) {
			skipElement(s)
			break
		}
		if len(t.open) <= 2 {
			t.lang = cmp.Or(localAttr(s, "lang"), t.lang)
		}
		join, unbroken := s.Attr("join"), s.Attr("break") == "no"
		t.open = append(t.open, int32(len(t.nodes)))
		t.nodes = append(t.nodes, xmlNode{
			name:     s.Local(),
			raised:   s.Local() == "sup" || s.Local() == "superscript" || strings.HasPrefix(s.Attr("rend"), "sup"),
			glueLeft: unbroken || join == "left" || join == "both", glueRight: unbroken || join == "right" || join == "both",
		})
	case xmlio.End:
		parent.end, t.open = int32(len(t.nodes)), t.open[:len(t.open)-1]
		outer := &t.nodes[t.open[len(t.open)-1]]
		outer.spaced = outer.spaced || parent.spaced
	}
	return nil
}

// isApparatus reports whether an element holds no part of the text as it is to be read.
func isApparatus(name, parent string) bool {
	switch name {
	case "teiHeader", "cesHeader", "facsimile", "standOff", "del", "rt", "indexterm", "script", "style", "binaryObject":
		return true
	case "sic", "orig", "abbr":
		return parent == "choice"
	case "meta":
		return parent == "document" // in OPUS
	}
	return name == "rdg" && parent == "app"
}

func (t *xmlTree) document() *corpus.Document {
	t.nodes[0].end = int32(len(t.nodes))
	t.block(0, role{})
	doc := t.builder.document()
	doc.Lang = declaredLanguage(t.lang)
	return doc
}

func (t *xmlTree) block(at int32, r role) {
	outer := t.role
	t.edge()
	t.role = r
	t.children(at, false)
	t.edge()
	t.role = outer
}

// edge ends the block, and adds its notes after it.
func (t *xmlTree) edge() {
	t.endBlock()
	notes := t.notes
	t.notes = nil
	for _, note := range notes {
		t.block(note, role{})
	}
}

// children adds the content of an element. Inline says that the element stands among words.
func (t *xmlTree) children(at int32, inline bool) {
	parent := &t.nodes[at]
	inline = inline || parent.mixed || parent.name == "p" || parent.name == "para"
	for i := at + 1; i < parent.end; i = t.nodes[i].end {
		n := &t.nodes[i]
		if n.name == "" {
			if parent.raised {
				n.text = raise(lastOf(t.run), n.text)
			}
			t.characters(n.text)
			continue
		}
		if n.glueLeft {
			t.run = bytes.TrimRight(t.run, " \t\n")
		}
		t.element(i, parent, inline)
		t.glue = t.glue || n.glueRight
	}
}

func (t *xmlTree) characters(text string) {
	if t.glue {
		text = strings.TrimLeft(text, " \t\n")
		t.glue = text == ""
	}
	for t.listings > 0 && !t.inSentence && strings.Contains(text, "\n") {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		t.write(line)
		t.endBlock()
	}
	t.write(text)
}

func (t *xmlTree) element(at int32, parent *xmlNode, inline bool) {
	n := &t.nodes[at]
	r, isBlock := t.role, !inline
	switch n.name {
	case "note", "footnote", "fn", "fw":
		if inline {
			t.notes = append(t.notes, at)
			return
		}
	case "s", "seg", "sentence":
		if !t.inSentence && (n.name != "seg" || !inline || parent.name == "p" && !parent.mixed) {
			t.markSentence(true)
			t.children(at, true)
			t.markSentence(false)
			return
		}
		isBlock = false
	case "w", "tok", "lb", "br", "l":
		// Where a sentence is nothing but tokens, they need spaces between them.
		if !n.glueLeft && (n.name != "w" && n.name != "tok" || !parent.spaced) {
			t.characters("\n")
		}
		isBlock = false
	case "c", "pc", "pb", "cb", "milestone", "anchor", "hi", "emph", "emphasis", "b", "i", "em", "strong", "ref", "link", "choice":
		isBlock = false
	case "head", "title", "h1", "h2", "h3", "h4", "h5", "h6":
		r, isBlock = role{corpus.Heading, t.sections}, isBlock || n.name != "title"
	case "item", "listitem", "li", "list-item", "step":
		r, isBlock = role{corpus.ListItem, max(1, t.lists)}, true
	case "cell", "entry", "td", "th":
		r, isBlock = cellRole, true
	case "list", "itemizedlist", "orderedlist", "ul", "ol":
		t.lists++
		defer func() { t.lists-- }()
		isBlock = true
	case "p", "para", "simpara", "ab", "lg", "table", "figure", "blockquote":
		isBlock = true
	case "screen", "programlisting", "codeblock", "preformat", "pre":
		t.listings++
		defer func() { t.listings-- }()
		isBlock = true
	default:
		if slices.Contains([]string{"div", "chapter", "section", "sect", "sec", "topic"}, strings.TrimRight(n.name, "1234567")) {
			t.sections++
			defer func() { t.sections-- }()
		}
	}
	switch {
	case isBlock && t.inSentence:
		t.write("\n")
		t.children(at, true)
		t.write("\n")
	case isBlock:
		t.block(at, r)
	default:
		t.children(at, true)
	}
}
