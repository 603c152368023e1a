package capture

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/xmlio"
)

// wordText collects the text of WordprocessingML as Word shows it once all changes are accepted.
type wordText struct {
	flow
	styles map[string]*wordStyle
	style  *wordStyle // the one being defined, or the properties of the paragraph in hand

	cells        int  // how many enclose the current token
	inProperties bool // of a paragraph
	inText       bool
	run          runStyle
}

// A wordStyle is what a style or a paragraph's properties say about its role.
type wordStyle struct {
	basedOn      string
	heading      int // the level from 1, -1 for a title, or bodyLevel
	item         int // the level from 1
	numberingOff bool
}

const bodyLevel = 10

func readDOCX(a *archive) (*corpus.Document, error) {
	root, err := relationships(a, "")
	if err != nil {
		return nil, err
	}
	main := append(root["officeDocument"], "word/document.xml")[0]
	if !a.has(main) || strings.HasPrefix(main, "xl/") || strings.HasPrefix(main, "ppt/") {
		return nil, errors.New("a ZIP archive that is no DOCX or ODT document; unpack it, or save its text as one of those")
	}
	related, err := relationships(a, main)
	if err != nil {
		return nil, err
	}
	var w wordText
	for _, part := range slices.Concat(append(related["styles"], "word/styles.xml"), []string{main},
		related["diagramData"], related["footnotes"], related["endnotes"], related["header"], related["footer"]) {
		if err := a.scan(part, w.token); err != nil {
			return nil, err
		}
	}
	return w.document(), nil
}

// relationships returns the parts that a part refers to, by the last word of their type.
func relationships(a *archive, part string) (map[string][]string, error) {
	related := map[string][]string{}
	dir, name := path.Split(part)
	err := a.scan(dir+"_rels/"+name+".rels", func(s *xmlio.Scanner) error {
		if s.Kind == xmlio.Start && s.Local() == "Relationship" {
			kind, target := path.Base(s.Attr("Type")), s.Attr("Target")
			if !path.IsAbs(target) {
				target = path.Join(dir, target)
			}
			related[kind] = append(related[kind], partKey(target))
		}
		return nil
	})
	for _, parts := range related {
		slices.Sort(parts)
	}
	return related, err
}

func (w *wordText) token(s *xmlio.Scanner) error {
	switch s.Kind {
	case xmlio.Text:
		if w.inText {
			w.show(s.Text)
		}
	case xmlio.Start:
		return w.startElement(s)
	case xmlio.End:
		switch s.Local() {
		case "t":
			w.inText = false
		case "p":
			w.end()
		case "tc":
			w.cells--
		case "style":
			w.style = nil
		case "pPr":
			if w.inProperties = false; len(w.open) > 0 && w.style != nil {
				w.current().role, w.style = w.roleOf(w.style), nil
			}
		}
	}
	return nil
}

func (w *wordText) show(text string) { w.writeRun(w.run, text) }

func (w *wordText) startElement(s *xmlio.Scanner) error {
	switch s.Local() {
	case "r":
		w.run = runStyle{}
	case "t":
		w.inText = true
	case "p":
		w.start(w.roleOf(nil))
	case "tc":
		w.cells++
	case "tab", "ptab":
		if !w.inProperties {
			w.show(" ")
		}
	case "br", "cr":
		w.show(hardBreak)
	case "noBreakHyphen":
		w.show("\u2011")
	case "vanish":
		value := localAttr(s, "val")
		w.run.hidden = value != "0" && value != "false" && value != "off"
	case "vertAlign":
		w.run.raised = localAttr(s, "val") == "superscript"
	case "del", "moveFrom", "Fallback", "rt", "pPrChange", "rPrChange":
		skipElement(s)
	case "altChunk":
		return errors.New("the document holds text in another format that Word has yet to merge; open it in Word and save it again")
	case "style":
		if w.style = (&wordStyle{}); w.styles == nil {
			w.styles = map[string]*wordStyle{}
		}
		w.styles[localAttr(s, "styleId")] = w.style
	case "pPr":
		if w.inProperties = true; len(w.open) > 0 {
			w.style = &wordStyle{}
		}
	default:
		if w.style != nil {
			w.style.set(s.Local(), localAttr(s, "val"))
		}
	}
	return nil
}

func (s *wordStyle) set(property, value string) {
	switch n, _ := strconv.Atoi(value); property {
	case "pStyle", "basedOn":
		s.basedOn = value
	case "name":
		// The names of the built-in styles are English in every edition of Word.
		if name := strings.ToLower(value); name == "title" || name == "subtitle" {
			s.heading = -1
		} else if level, ok := strings.CutPrefix(name, "heading "); ok {
			s.heading, _ = strconv.Atoi(level)
		}
	case "outlineLvl":
		s.heading = 1 + max(0, min(n, bodyLevel-1))
	case "ilvl":
		s.item = 1 + max(0, min(n, 8))
	case "numId":
		s.item, s.numberingOff = max(1, s.item), n == 0
	}
}

// roleOf returns the role of a paragraph with the given properties, which may be nil.
func (w *wordText) roleOf(s *wordStyle) role {
	var sum wordStyle
	for depth := 0; s != nil && depth < 20; depth++ {
		if sum.heading == 0 {
			sum.heading = s.heading
		}
		if sum.item == 0 {
			sum.item, sum.numberingOff = s.item, s.numberingOff
		}
		s = w.styles[s.basedOn]
	}
	switch {
	case sum.heading != 0 && sum.heading < bodyLevel:
		return role{corpus.Heading, max(0, sum.heading)}
	case sum.item > 0 && !sum.numberingOff:
		return role{corpus.ListItem, sum.item}
	case w.cells > 0:
		return cellRole
	}
	return role{}
}
