package capture

import (
	"errors"
	"strconv"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/xmlio"
)

// openText collects the text of an OpenDocument file once all changes are accepted.
type openText struct {
	flow
	lists, cells, notes int // how many of each enclose the current token

	styles map[string]runStyle // of spans, by name
	style  string              // the name of the one being defined
	spans  []runStyle          // of the spans that enclose the current token
}

func readODT(a *archive) (*corpus.Document, error) {
	err := a.scan("META-INF/manifest.xml", func(s *xmlio.Scanner) error {
		if s.Kind == xmlio.Start && s.Local() == "encryption-data" {
			return errors.New("the document is protected; save it without a password first")
		}
		return nil
	})
	var o openText
	for _, part := range []string{"content.xml", "styles.xml"} {
		if err == nil {
			err = a.scan(part, o.token)
		}
	}
	if err != nil {
		return nil, err
	}
	return o.document(), nil
}

func (o *openText) token(s *xmlio.Scanner) error {
	if s.Kind == xmlio.Text {
		if len(o.open) > 0 {
			o.writeRun(o.runStyle(), s.Text)
		}
		return nil
	}
	step := 1
	if s.Kind == xmlio.End {
		step = -1
	}
	switch name := s.Local(); {
	case name == "list":
		o.lists += step
	case name == "table-cell":
		o.cells += step
	case name == "note" || name == "master-styles": // The latter has the headers and footers.
		o.notes += step
	case name == "span" || name == "style" || name == "text-properties":
		o.styleToken(s)
	case s.Kind == xmlio.End:
		if name == "p" || name == "h" {
			o.end()
		}
	case name == "p" || name == "h":
		o.start(o.roleOf(s))
		o.current().note = o.notes > 0
	case name == "s" || name == "tab":
		o.write(" ")
	case name == "line-break":
		o.write(hardBreak)
	case name == "note-citation", name == "annotation", name == "tracked-changes", name == "ruby-text", name == "number", name == "page-number",
		name == "binary-data", name == "object", strings.HasPrefix(s.Name, "svg:"):
		skipElement(s)
	}
	return nil
}

// styleToken follows the definitions and the uses of the styles of spans.
func (o *openText) styleToken(s *xmlio.Scanner) {
	switch name := s.Local(); {
	case name == "span" && s.Kind == xmlio.Start:
		style, outer := o.styles[localAttr(s, "style-name")], o.runStyle()
		o.spans = append(o.spans, runStyle{style.hidden || outer.hidden, style.raised || outer.raised})
	case name == "span":
		o.spans = o.spans[:max(0, len(o.spans)-1)]
	case s.Kind == xmlio.End:
		o.style = ""
	case name == "style":
		o.style = localAttr(s, "name")
	case o.style != "":
		if o.styles == nil {
			o.styles = map[string]runStyle{}
		}
		position := localAttr(s, "text-position") // "super", or a percentage of the height
		raised := strings.HasPrefix(position, "super") || position != "" && position[0] >= '1' && position[0] <= '9'
		o.styles[o.style] = runStyle{hidden: localAttr(s, "display") == "none", raised: raised}
	}
}

func (o *openText) runStyle() runStyle {
	if len(o.spans) == 0 {
		return runStyle{}
	}
	return o.spans[len(o.spans)-1]
}

func (o *openText) roleOf(s *xmlio.Scanner) role {
	switch style := localAttr(s, "style-name"); {
	case s.Local() == "h":
		level, _ := strconv.Atoi(localAttr(s, "outline-level"))
		return role{corpus.Heading, max(1, level)}
	case style == "Title" || style == "Subtitle":
		return role{kind: corpus.Heading}
	case o.notes > 0:
	case o.lists > 0:
		return role{corpus.ListItem, o.lists}
	case o.cells > 0:
		return cellRole
	}
	return role{}
}
