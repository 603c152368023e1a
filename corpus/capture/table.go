package capture

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
)

var cellRole = role{kind: corpus.Cell}

// isGridLine reports whether s could be a line of a table with a drawn frame.
func isGridLine(s string) bool {
	first := firstRune(s)
	return len(s) > 2 && (isBar(first) && isBar(lastRune(s)) || (first == '+' || isFrame(first)) && isBorder(s))
}

func isFrame(r rune) bool { return r >= 0x2500 && r <= 0x257F }

func isBar(r rune) bool {
	return r == '|' || isFrame(r) && strings.ContainsRune("│├┤┃┠┨┣┫┝┥║╠╣╟╢╞╡", r)
}

// isBorder reports whether s is part of a horizontal line of a frame.
func isBorder(s string) bool {
	if s = strings.TrimSpace(s); len(s) < 3 {
		return false
	}
	return !strings.ContainsFunc(s, func(r rune) bool { return !isFrame(r) && !strings.ContainsRune("-+=:", r) })
}

// gridEnd returns the end of the table with a drawn frame that starts at
// lines[i], or i if there is none.
func gridEnd(lines []line, i int) int {
	end := i
	for end < len(lines) && isGridLine(lines[end].text) && !isRule(lines[end].text) && (end == i || !lines[end].gap) {
		end++
	}
	if end-i < 2 {
		return i
	}
	return end
}

// A slot is the part of a table's line that lies between two bars.
type slot struct {
	text       string
	start, end int // columns
}

// slots cuts a line of a table at its bars. If there are more than the table
// has room for, some are text, and only those in line with a border count.
func slots(s string, borders map[int]bool) []slot {
	strict := len(borders) > 2 && strings.Count(s, "|") > len(borders)
	var out []slot
	column, from, start := 0, 0, 0
	for i, r := range s {
		if isBar(r) && (r != '|' || !strict && s[max(0, i-1)] != '\\' || borders[column] || i == len(s)-1) {
			if i > 0 {
				out = append(out, slot{s[from:i], start, column})
			}
			from, start = i+utf8.RuneLen(r), column
		}
		column += runeColumns(r)
	}
	if from == 0 {
		return []slot{{s, 0, column}}
	}
	return out
}

// surveyGrid returns the columns at which the lines of a frame meet, and whether
// lines are drawn between rows, so that a cell can have several lines of text.
func surveyGrid(lines []line) (borders map[int]bool, ruled bool) {
	borders = map[int]bool{}
	inner, continued := 0, false
	for i := range lines {
		s := lines[i].text
		if !isBorder(strings.ReplaceAll(s, "|", "+")) {
			row := slots(s, nil)
			continued = continued || len(row) == 1 || len(row) > 1 && strings.TrimSpace(row[0].text) == ""
			continue
		}
		if i > 0 && i < len(lines)-1 {
			inner++
		}
		column := 0
		for _, r := range s {
			if r == '+' || r == '|' {
				borders[column] = true
			}
			column++
		}
	}
	framed := !isBar(firstRune(lines[0].text))
	return borders, inner > 1 || framed && continued
}

// addGrid adds the cells of a table with a drawn frame, in the order in which they start.
func (t *plainText) addGrid(lines []line) {
	if t.verbatim {
		for i := range lines {
			t.add(cellRole, lines[i].text)
		}
		return
	}
	type cell struct{ start, index int }
	var texts [][]byte
	var above, current []cell // in the last line and in this one; index -1 is under a border
	borders, ruled := surveyGrid(lines)
	for i := range lines {
		row := slots(lines[i].text, borders)
		for k, s := range row {
			c := cell{s.start, -1}
			if !isBorder(s.text) || s.text[0] == ' ' && ruled {
				// Characters of uncertain width can put the bars out of line.
				at, found := slices.BinarySearchFunc(above, s.start, func(c cell, start int) int { return c.start - start })
				if !found && len(above) == len(row) {
					at, found = k, true
				}
				if found && ruled {
					c.index = above[at].index
				}
				if c.index < 0 {
					c.index, texts = len(texts), append(texts, nil)
				}
				if text := strings.TrimSpace(s.text); text != "" {
					texts[c.index] = t.appendLine(texts[c.index], text)
				}
			}
			current = append(current, c)
		}
		above, current = current, above[:0]
	}
	for _, text := range texts {
		t.add(cellRole, string(text))
	}
}

// columnStarts returns the columns at which the cells of a row start, after the
// first, and the cells. Tabs or wide gaps divide them.
func columnStarts(l *line) (starts []int, cells []string) {
	s := l.text
	if !strings.Contains(s, "\t") && !strings.Contains(s, "   ") {
		return nil, nil
	}
	from, column := 0, int(l.indent)
	for i := 0; i < len(s); i++ {
		tab := s[i] == '\t'
		if !tab && !strings.HasPrefix(s[i:], "   ") {
			continue
		}
		next := len(s) - len(strings.TrimLeftFunc(s[i:], unicode.IsSpace))
		if from > 0 || l.marker == noMarker || strings.Contains(strings.TrimSpace(s[:i]), " ") {
			if column += columns(s[from:next]); tab {
				column = -1 // Any tab is in line with any other.
			}
			starts, cells = append(starts, column), append(cells, s[from:i])
			from = next
		}
		i = next - 1
	}
	return starts, append(cells, s[from:])
}

// rowCells returns the cells of lines[i] if they are in line with those of a neighbour.
func rowCells(lines []line, i int) []string {
	starts, cells := columnStarts(&lines[i])
	if len(starts) == 0 {
		return nil
	}
	for _, k := range []int{i - 1, i + 1} {
		if k < 0 || k == len(lines) || lines[max(i, k)].gap {
			continue
		}
		other, _ := columnStarts(&lines[k])
		if len(other) > 0 && (other[0] == starts[0] || other[len(other)-1] == starts[len(starts)-1]) {
			return cells
		}
	}
	return nil
}
