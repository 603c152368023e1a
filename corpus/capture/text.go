package capture

import (
	"strings"
	"unicode"

	"github.com/bitext/bitext/corpus"
)

// plainText finds the blocks of a text file.
type plainText struct {
	builder
	lines    []line
	verbatim bool
	paged    bool // form feeds divide pages
	width    int  // see wrapWidth
	airy     bool // see isAiry
	hyphens  *hyphens
	paths    map[string]bool // see isPath
	indents  []int32         // of the list items that enclose the current line
	scratch  []byte
}

func readText(text string, verbatim bool) *corpus.Document {
	t := &plainText{lines: scanLines(text), verbatim: verbatim, paged: strings.Contains(text, "\f")}
	t.text.Grow(len(text))
	if t.paged {
		markFurniture(t.lines)
	}
	t.width = wrapWidth(t.lines, t.paged)
	t.airy = !t.paged && isAiry(t.lines, t.width)
	for i := 0; i < len(t.lines); {
		if end := gridEnd(t.lines, i); end > i {
			t.addGrid(t.lines[i:end])
			i = end
		} else if cells := rowCells(t.lines, i); cells != nil {
			for _, c := range cells {
				t.add(cellRole, c)
			}
			i++
		} else {
			i = t.addBlock(i)
		}
	}
	return t.document()
}

// addBlock adds the block that starts at lines[start], and returns its end.
func (t *plainText) addBlock(start int) int {
	first := &t.lines[start]
	if first.furniture {
		t.add(role{}, first.text)
		return start + 1
	}
	text, last := append(t.scratch[:0], first.text...), start
	for {
		next, ok := t.continuation(start, last)
		if !ok {
			break
		}
		line := t.lines[next].text
		if first.marker == prompt && !t.verbatim {
			line = strings.TrimPrefix(line, "# ")
		}
		text, last = t.appendLine(text, line), next
	}
	t.scratch = text
	end := last + 1
	r := t.roleOf(start, last, string(text))
	if level := t.underline(start, end); level > 0 {
		r = role{corpus.Heading, level}
		if !t.verbatim {
			end++
		}
	}
	t.add(r, string(text))
	for i := start; i < last; i++ {
		if t.lines[i].furniture {
			t.add(role{}, t.lines[i].text)
		}
	}
	return end
}

// continuation returns the line, if any, that goes on with the block from lines[start] to lines[last].
func (t *plainText) continuation(start, last int) (int, bool) {
	i, newPage := last+1, false
	for ; i < len(t.lines) && t.lines[i].furniture && !t.verbatim; i++ {
		newPage = newPage || t.lines[i].newPage
	}
	if i == len(t.lines) || t.lines[i].furniture {
		return 0, false
	}
	next := t.lines[i]
	next.newPage = next.newPage || newPage
	next.gap = next.gap || i > last+1
	return i, t.joins(&t.lines[start], &t.lines[last], &next) && gridEnd(t.lines, i) == i && rowCells(t.lines, i) == nil
}

// underline returns the level of heading that a rule under lines[start:end] shows, or 0.
func (t *plainText) underline(start, end int) int {
	if end != start+1 || end == len(t.lines) {
		return 0
	}
	title, rule := &t.lines[start], &t.lines[end]
	if rule.gap || !isRule(rule.text) || !hasLetter(title.text) || max(title.width-rule.width, rule.width-title.width) > 4 {
		return 0
	}
	if rule.text[0] == '=' {
		return 1
	}
	return 2
}

// roleOf tells what the block from lines[start] to lines[last] is.
func (t *plainText) roleOf(start, last int, text string) role {
	first := &t.lines[start]
	title := isTitle(text) && last-start < 3
	switch first.marker {
	case section:
		if title || len(text) < longestTitle && strings.ContainsRune("?!？", lastRune(text)) {
			t.indents = t.indents[:0]
			return role{corpus.Heading, int(first.depth)}
		}
		return role{}
	case number:
		if title && !t.inList(start, last) && !startsLower(strings.TrimSpace(text[len(firstWord(text)):])) && strings.HasSuffix(firstWord(first.text), ".") {
			t.indents = t.indents[:0]
			return role{corpus.Heading, 1}
		}
		return role{corpus.ListItem, t.itemLevel(first.indent)}
	case bullet, dash:
		if isRule(text) {
			return role{}
		}
		return role{corpus.ListItem, t.itemLevel(first.indent)}
	case prompt:
		return role{}
	}
	if len(t.indents) > 0 && first.indent <= t.indents[0] {
		t.indents = t.indents[:0]
	}
	if title && start == last && (isLabel(text) || t.introduces(start)) {
		return role{kind: corpus.Heading}
	}
	return role{}
}

const longestTitle = 160 // bytes

// isTitle reports whether text has the form of a heading.
func isTitle(text string) bool {
	r := firstRune(text)
	return len(text) < longestTitle && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '§') && !startsLower(text) &&
		(hasLetter(text) || r == '§') && (!isClosed(text) || isLabel(text)) && !strings.ContainsRune(",，、،", lastRune(text))
}

// isLabel reports whether text is a word and a number, such as "Article 1",
// "CHAPTER IV.", "3. cikk" or "第三条".
func isLabel(text string) bool {
	if strings.HasPrefix(text, "第") {
		return len(text) <= 21 && strings.ContainsRune("章条條节節編编部款项項", lastRune(text))
	}
	a, b, _ := strings.Cut(strings.Join(strings.Fields(text), " "), " ")
	b = strings.TrimSuffix(b, ".")
	return (isDigits(b, 3) || isRoman(b)) && (hasLetter(a) || a == "§")
}

// introduces reports whether running text, or a title and running text, comes after lines[i].
func (t *plainText) introduces(i int) bool {
	for k := i + 1; k < min(i+3, len(t.lines)); k++ {
		if l := &t.lines[k]; l.closed || l.marker != noMarker || int(l.width) > max(2*narrowest, t.width*3/4) {
			return true
		}
	}
	return false
}

// inList reports whether a numbered item comes right before lines[start] or after lines[last].
func (t *plainText) inList(start, last int) bool {
	return start > 0 && t.lines[start-1].marker == number || last+1 < len(t.lines) && t.lines[last+1].marker == number
}

// itemLevel returns the depth of a list item from its indentation.
func (t *plainText) itemLevel(indent int32) int {
	for len(t.indents) > 0 && t.indents[len(t.indents)-1] >= indent {
		t.indents = t.indents[:len(t.indents)-1]
	}
	t.indents = append(t.indents, indent)
	return len(t.indents)
}
