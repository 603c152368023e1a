package capture

import (
	"fmt"
	"strings"

	"github.com/bitext/bitext/corpus"
)

// markdown finds the blocks of CommonMark text, with GitHub's tables, notes and
// task lists, front matter, and the admonitions of documentation sites.
type markdown struct {
	containers []container
	leaves     []leaf
	labels     map[string]bool // of the links and notes that the text defines
	lang       string

	open   leafKind // of the leaf in progress
	lines  []string // and its lines
	closer string   // what ends the fenced code or HTML in progress
}

// A container is a quotation, or something that holds indented blocks.
type container struct {
	indent int // 0 for a quotation
	item   bool
}

type leafKind uint8

const (
	noLeaf leafKind = iota
	proseLeaf
	tableLeaf
	codeLeaf
	htmlLeaf
)

// A leaf is a block whose inline markup is still in it.
type leaf struct {
	role
	form leafKind
	text string
}

func readMarkdown(text string) (*corpus.Document, error) {
	m := &markdown{labels: map[string]bool{}}
	body := m.frontMatter(text)
	number := strings.Count(text[:len(text)-len(body)], "\n")
	for line := range strings.Lines(body) {
		m.line(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    "))
		if number++; len(m.containers) > maxDepth {
			return nil, &corpus.ParseError{Line: number, Err: fmt.Errorf("%w: lists or quotations are nested more than %d deep", corpus.ErrTooLarge, maxDepth)}
		}
	}
	m.closeLeaf()
	var p page
	p.text.Grow(len(text))
	for _, l := range m.leaves {
		switch l.form {
		case codeLeaf:
			p.add(l.role, l.text)
		case htmlLeaf:
			p.role = l.role
			if err := p.parse(l.text); err != nil {
				return nil, err
			}
		default:
			p.addLines(l.role, plainInline(l.text, m.labels))
		}
	}
	doc := p.document()
	doc.Lang = declaredLanguage(m.lang)
	return doc, nil
}

// frontMatter takes the title and the summary from the YAML or TOML at the start
// of text, and returns the rest of text.
func (m *markdown) frontMatter(text string) string {
	fence, rest, _ := strings.Cut(text, "\n")
	if fence = strings.TrimSpace(fence); fence != "---" && fence != "+++" {
		return text
	}
	matter, body, closed := strings.Cut(rest, "\n"+fence)
	if key := strings.IndexAny(matter, ":=\n"); !closed || key <= 0 || matter[key] == '\n' || strings.Contains(strings.TrimSpace(matter[:key]), " ") {
		return text // a rule, and then text
	}
	wanted := false
	for line := range strings.Lines(matter) {
		if line[0] == ' ' && wanted {
			m.leaves[len(m.leaves)-1].text += line[:min(len(line), 1<<12)]
			wanted = len(m.leaves[len(m.leaves)-1].text) < 1<<16
			continue
		}
		at := max(0, strings.IndexAny(line, ":="))
		value := strings.TrimSpace(line[at+1:])
		if n := len(value); n > 1 && value[0] == value[n-1] && (value[0] == '"' || value[0] == '\'') {
			value = value[1 : n-1]
		} else if strings.Trim(value, ">|-+") == "" {
			value = ""
		}
		switch wanted = true; strings.TrimRight(line[:at], " ") {
		case "title":
			m.leaves = append(m.leaves, leaf{role{kind: corpus.Heading}, proseLeaf, value})
		case "subtitle", "description", "summary", "abstract", "excerpt":
			m.leaves = append(m.leaves, leaf{role{}, proseLeaf, value})
		case "lang", "language":
			m.lang, wanted = value, false
		default:
			wanted = false
		}
	}
	return body
}

func indentOf(s string) int { return len(s) - len(strings.TrimLeft(s, " ")) }

// enter returns how many of the open containers the line stays in, and what is left of it.
func (m *markdown) enter(line string) (int, string) {
	indent := indentOf(line)
	for i, c := range m.containers {
		switch {
		case c.indent == 0 && indent < 4 && strings.HasPrefix(line[indent:], ">"):
			line = strings.TrimPrefix(line[indent+1:], " ")
			indent = indentOf(line)
		case c.indent > 0 && indent >= c.indent:
			line, indent = line[c.indent:], indent-c.indent
		case c.indent == 0 || indent < len(line):
			return i, line
		}
	}
	return len(m.containers), line
}

func (m *markdown) line(line string) {
	depth, line := m.enter(line)
	if depth == len(m.containers) && m.continueLiteral(line) {
		return
	}
	for len(m.containers) <= maxDepth {
		c, rest, ok := m.containerStart(line, m.open == proseLeaf && depth == len(m.containers))
		if !ok {
			break
		}
		m.closeLeaf()
		m.containers, line = append(m.containers[:depth], c), rest
		depth++
	}
	text := strings.TrimLeft(line, " ")
	// Writers often indent a fence further than CommonMark allows.
	indented := len(line)-len(text) >= 4 && (text == "" || fenceOf(text) == "")
	if m.open == proseLeaf && text != "" {
		if depth == len(m.containers) && !indented && m.reinterpret(strings.TrimSpace(text)) {
			return
		}
		if indented || !interrupts(text) {
			m.lines = append(m.lines, text)
			return
		}
	}
	if m.open == tableLeaf && text != "" && depth == len(m.containers) && !interrupts(text) {
		m.addRow(text)
		return
	}
	m.closeLeaf()
	m.containers = m.containers[:depth]
	if indented {
		m.add(codeLeaf, text)
	} else if text != "" {
		m.startLeaf(text)
	}
}

// continueLiteral adds the line to the fenced code or HTML in progress, if there is any.
func (m *markdown) continueLiteral(line string) bool {
	switch text := strings.TrimSpace(line); {
	case m.open == codeLeaf && strings.HasPrefix(text, m.closer) && strings.Trim(text, m.closer[:1]) == "":
		m.closeLeaf()
	case m.open == codeLeaf:
		m.add(codeLeaf, text)
	case m.open == htmlLeaf:
		m.lines = append(m.lines, line)
		if m.closer == "" && text == "" || m.closer != "" && strings.Contains(strings.ToLower(text), m.closer) {
			m.closeLeaf()
		}
	default:
		return false
	}
	return true
}

// containerStart returns the container that the line opens, and the rest of the line.
func (m *markdown) containerStart(line string, inParagraph bool) (c container, rest string, ok bool) {
	indent := indentOf(line)
	text := line[indent:]
	if indent > 3 || text == "" || len(text) < 1<<10 && isThematicBreak(text) {
		return c, "", false
	}
	if text[0] == '>' {
		return c, strings.TrimPrefix(text[1:], " "), true
	}
	if strings.HasPrefix(text, "!!! ") || strings.HasPrefix(text, "??? ") {
		if kind, title, _ := strings.Cut(strings.TrimSpace(text[4:]), " "); kind != "" && (title == "" || title[0] == '"') {
			return container{indent: indent + 4}, "# " + strings.Trim(title, `"`), true
		}
	}
	if label, rest, ok := cutLabel(text); ok && label[0] == '^' {
		m.labels[label] = true
		return container{indent: indent + 4}, strings.TrimLeft(rest, " "), true
	}
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	if digits > 9 || digits == len(text) || !strings.Contains([]string{"-*+", ".)"}[min(1, digits)], text[digits:digits+1]) {
		return c, "", false
	}
	rest = text[digits+1:]
	gap := indentOf(rest)
	// Wrapping can leave a year at the start of a line.
	if gap == 0 && rest != "" || inParagraph && (gap == len(rest) || digits > 0 && text[:digits] != "1") {
		return c, "", false
	}
	if gap > 4 || gap == len(rest) {
		gap = 1
	}
	rest = rest[min(gap, len(rest)):]
	for _, box := range [...]string{"[ ] ", "[x] ", "[X] "} {
		rest = strings.TrimPrefix(rest, box)
	}
	return container{indent + digits + 1 + gap, true}, rest, true
}

// cutLabel splits a line such as "[label]: rest".
func cutLabel(text string) (label, rest string, ok bool) {
	if text[0] != '[' {
		return "", "", false
	}
	label, rest, _ = strings.Cut(text[1:], "]")
	rest, ok = strings.CutPrefix(rest, ":")
	label = labelKey(label)
	return label, rest, ok && label != ""
}

func labelKey(label string) string { return strings.ToLower(corpus.Collapse(label)) }

func isThematicBreak(text string) bool { return strings.Contains("-*_", text[:1]) && isRule(text) }

func headingLevel(text string) int {
	rest := strings.TrimLeft(text, "#")
	if level := len(text) - len(rest); level <= 6 && (rest == "" || rest[0] == ' ') {
		return level
	}
	return 0
}

func fenceOf(text string) string {
	rest := strings.TrimLeft(text, text[:1])
	if n := len(text) - len(rest); n >= 3 && (text[0] == '~' || text[0] == '`' && !strings.Contains(rest, "`")) {
		return text[:n]
	}
	return ""
}

// htmlStart reports whether text opens a block of HTML, and returns what closes
// that if it is not a blank line.
func htmlStart(text string) (closer string, ok bool) {
	if strings.HasPrefix(text, "<!--") {
		return "-->", true
	}
	switch name := tagName(text); name {
	case "script", "style", "pre", "textarea":
		return "</" + name + ">", text[1] != '/'
	default:
		return "", isBlockName(name)
	}
}

// interrupts reports whether a line ends the paragraph before it.
func interrupts(text string) bool {
	_, isHTML := htmlStart(text)
	return isHTML || headingLevel(text) > 0 || fenceOf(text) != "" || isThematicBreak(text) || strings.HasPrefix(text, ":::")
}

// reinterpret turns the paragraph in progress into a heading or the head of a
// table, if the line under it says so.
func (m *markdown) reinterpret(under string) bool {
	switch {
	case under == "":
		return false
	case strings.Trim(under, "=") == "" || strings.Trim(under, "-") == "":
		level := 1 + strings.IndexByte("=-", under[0])
		m.leaves = append(m.leaves, leaf{role{corpus.Heading, level}, proseLeaf, strings.Join(m.lines, "\n")})
		m.open, m.lines = noLeaf, m.lines[:0]
	case strings.Trim(under, "|-: ") == "" && strings.Contains(under, "|") && strings.Contains(under, "-"):
		head := m.lines[len(m.lines)-1]
		m.lines = m.lines[:len(m.lines)-1]
		m.closeLeaf()
		m.open = tableLeaf
		m.addRow(head)
	default:
		return false
	}
	return true
}

func (m *markdown) addRow(row string) {
	from := 0
	for i := 0; i <= len(row); i++ {
		if i == len(row) || row[i] == '|' && (i == 0 || row[i-1] != '\\') {
			m.leaves = append(m.leaves, leaf{cellRole, proseLeaf, strings.ReplaceAll(row[from:i], `\|`, "|")})
			from = i + 1
		}
	}
}

func (m *markdown) startLeaf(text string) {
	if closer, ok := htmlStart(text); ok {
		m.open, m.closer = htmlLeaf, closer
		m.continueLiteral(text)
		return
	}
	label, target, defines := cutLabel(text)
	switch level, fence := headingLevel(text), fenceOf(text); {
	case level > 0:
		m.leaves = append(m.leaves, leaf{role{corpus.Heading, level}, proseLeaf, headingText(text[level:])})
	case fence != "":
		m.open, m.closer = codeLeaf, fence
	case isThematicBreak(text), isAlert(text):
	case strings.HasPrefix(text, ":::"):
		_, title, _ := strings.Cut(strings.TrimLeft(text, ": "), " ")
		m.add(proseLeaf, title)
	case defines && isLinkTarget(strings.TrimSpace(target)):
		m.labels[label] = true
	default:
		m.open, m.lines = proseLeaf, append(m.lines, text)
	}
}

// isAlert reports whether text is like GitHub's "[!NOTE]".
func isAlert(text string) bool {
	kind, ok := strings.CutPrefix(strings.TrimSpace(text), "[!")
	return ok && strings.TrimLeft(kind, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "]"
}

// headingText drops the closing hashes and the "{#id}" of a heading.
func headingText(text string) string {
	text = strings.TrimRight(text, " ")
	if at := strings.LastIndex(text, " {#"); at >= 0 && strings.HasSuffix(text, "}") {
		text = text[:at]
	}
	if bare := strings.TrimRight(text, "#"); strings.HasSuffix(bare, " ") {
		return bare
	}
	return text
}

// isLinkTarget reports whether s is an address and perhaps a title.
func isLinkTarget(s string) bool {
	if strings.HasPrefix(s, "<") {
		s = "address" + s[strings.IndexByte(s, '>')+1:]
	}
	at := strings.IndexAny(s, " \n")
	if at < 0 {
		return s != ""
	}
	title := strings.TrimSpace(s[at:])
	return len(title) > 1 && strings.Contains(`"" '' ()`, title[:1]+title[len(title)-1:])
}

func (m *markdown) add(form leafKind, text string) {
	var r role
	for _, c := range m.containers {
		if c.item {
			r = role{corpus.ListItem, r.level + 1}
		}
	}
	m.leaves = append(m.leaves, leaf{r, form, text})
}

func (m *markdown) closeLeaf() {
	if len(m.lines) > 0 {
		m.add(m.open, strings.Join(m.lines, "\n"))
	}
	m.open, m.lines = noLeaf, m.lines[:0]
}
