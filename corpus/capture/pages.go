package capture

import (
	"strings"
	"unicode"
)

// markFurniture finds the page numbers and running headers and footers among
// lines. They stand at the top or foot of a page, and come again on other pages
// with only their numbers changed.
func markFurniture(lines []line) {
	const edge = 3 // lines at each end of a page that may be furniture
	var pages [][]line
	start := 0
	for i := 1; i <= len(lines); i++ {
		if i == len(lines) || lines[i].newPage {
			pages = append(pages, lines[start:i])
			start = i
		}
	}
	type sighting struct{ pages, last int }
	seen := map[string]sighting{}
	for p, page := range pages {
		for i := range page {
			if i < edge || i >= len(page)-edge {
				if key := furnitureKey(&page[i]); key != "" && seen[key].last != p+1 {
					seen[key] = sighting{seen[key].pages + 1, p + 1}
				}
			}
		}
	}
	recurs := func(l *line) bool {
		n := seen[furnitureKey(l)].pages
		return n >= 3 || n == 2 && (len(pages) <= 6 || isCapitals(l.text))
	}
	for _, page := range pages {
		for i := 0; i < min(edge, len(page)); i++ {
			l := &page[i]
			// The second part of a header names the section, which may last one page only.
			second := i > 0 && page[0].furniture && l.gap && isCapitals(page[0].text) && isCapitals(l.text)
			l.furniture = second || (i == 0 || page[i-1].furniture) && (recurs(l) || isPageNumber(l.text))
		}
		for i := len(page) - 1; i >= max(0, len(page)-edge); i-- {
			if l := &page[i]; recurs(l) || isPageNumber(l.text) && i == len(page)-1 {
				l.furniture = true
			} else {
				break
			}
		}
	}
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
