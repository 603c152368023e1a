package capture

import (
	"strconv"
	"strings"
	"unicode"
)

// pageEdge is how many lines at each end of a page may be furniture.
const pageEdge = 3

// markFurniture finds the page numbers and running headers and footers among
// lines. They stand at the top or foot of a page. They come again on other pages
// with only their numbers changed, or hold the number of their page, or repeat
// the title of their section.
func markFurniture(lines []line) {
	var pages [][]line
	start := 0
	for i := 1; i <= len(lines); i++ {
		if i == len(lines) || lines[i].newPage {
			pages = append(pages, lines[start:i])
			start = i
		}
	}
	recurs, numbered := recurring(pages), numbering(pages)
	titles := map[string]bool{} // of the pages before, by titleKey
	for p, page := range pages {
		for i := range min(pageEdge, len(page)) {
			l := &page[i]
			apart := i+1 < len(page) && page[i+1].gap
			// The second part of a header names the section, which may last one page only.
			second := i > 0 && page[0].furniture && l.gap && isCapitals(page[0].text) && isCapitals(l.text)
			named := apart && (numbered(p, l) || titles[titleKey(l)] || i == 0 && isTitle(l.text) && isPageNumber(page[1].text) && numbered(p, &page[1]))
			l.furniture = second || (i == 0 || page[i-1].furniture) && (recurs(l) || isPageNumber(l.text) || named)
		}
		for i := len(page) - 1; i >= max(0, len(page)-pageEdge); i-- {
			l := &page[i]
			if !recurs(l) && (!isPageNumber(l.text) || i < len(page)-1) && (!l.gap || !numbered(p, l) && !titles[titleKey(l)]) {
				break
			}
			l.furniture = true
		}
		for i := range page {
			if l := &page[i]; l.gap {
				titles[titleKey(l)] = true
			}
		}
		delete(titles, "")
	}
}

// edges calls f on the lines at the top and foot of each page.
func edges(pages [][]line, f func(page int, l *line)) {
	for p, page := range pages {
		for i := range page {
			if i < pageEdge || i >= len(page)-pageEdge {
				f(p, &page[i])
			}
		}
	}
}

// A sighting counts the pages that have something.
type sighting struct{ pages, last int }

func (s sighting) on(page int) sighting {
	if s.last == page+1 {
		return s
	}
	return sighting{s.pages + 1, page + 1}
}

// recurring returns a test of whether a line is at the edge of several pages.
func recurring(pages [][]line) func(*line) bool {
	seen := map[string]sighting{}
	edges(pages, func(p int, l *line) {
		if key := furnitureKey(l); key != "" {
			seen[key] = seen[key].on(p)
		}
	})
	return func(l *line) bool {
		n := seen[furnitureKey(l)].pages
		return n >= 3 || n == 2 && (len(pages) <= 6 || isCapitals(l.text))
	}
}

// numbering returns a test of whether a line starts or ends with the number of its page:
// one that goes up with those of most pages.
func numbering(pages [][]line) func(page int, l *line) bool {
	offsets := func(p int, l *line) (found []int) {
		if l.width > widest || l.closed {
			return nil
		}
		for _, word := range [...]string{firstWord(l.text), l.text[strings.LastIndexAny(l.text, " \t")+1:]} {
			if n, _ := strconv.Atoi(word); isDigits(word, 4) {
				found = append(found, n-p)
			}
		}
		return found
	}
	seen := map[int]sighting{}
	edges(pages, func(p int, l *line) {
		for _, offset := range offsets(p, l) {
			seen[offset] = seen[offset].on(p)
		}
	})
	return func(p int, l *line) bool {
		for _, offset := range offsets(p, l) {
			// Blank pages are not counted here, so each of them starts a new run.
			if seen[offset].pages >= min(6, max(3, len(pages)/2)) {
				return true
			}
		}
		return false
	}
}

// titleKey returns the letters of a line that could be the title of a section, or "".
func titleKey(l *line) string {
	if l.width > widest || l.marker == bullet || !isTitle(l.text) || !strings.Contains(l.text, " ") {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, l.text)
}

// furnitureKey returns what is constant in a running header, or "" if l cannot be one.
func furnitureKey(l *line) string {
	if l.width > widest || l.marker == bullet || !hasLetter(l.text) {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, l.text)
}

// isPageNumber reports whether s is like "12", "xiv", "- 12 -" or "3/20".
func isPageNumber(s string) bool {
	page, total, ok := strings.Cut(strings.Trim(s, "-–—[] "), "/")
	if ok {
		return isDigits(strings.TrimSpace(page), 4) && isDigits(strings.TrimSpace(total), 4)
	}
	return isDigits(page, 4) || isRoman(page)
}

func isCapitals(s string) bool {
	return !strings.ContainsFunc(s, unicode.IsLower) && strings.ContainsFunc(s, func(r rune) bool { return unicode.IsUpper(r) }) && len(s) > 8
}
