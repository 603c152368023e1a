package capture

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Wrapping is looked for between these widths, in columns.
const (
	narrowest = 28
	widest    = 220
)

// wrapWidth returns the usual width of a full line if the text is hard-wrapped,
// and otherwise 0.
//
// Wrapping shows in long lines that stop in mid-sentence at much the same
// width. In a script with capitals, many of them plainly run on into the next
// line; in any script, few lines are much longer.
func wrapWidth(lines []line, paged bool) int {
	var all, open, runOn, cased widthCounts
	for i := range lines {
		l := &lines[i]
		if l.width < narrowest || isGridLine(l.text) || isRule(l.text) {
			continue
		}
		w := min(int(l.width), widest+1)
		all[w]++
		if l.closed || i+1 == len(lines) || lines[i+1].gap || lines[i+1].marker != noMarker {
			continue
		}
		open[w]++
		if runsOn(l.text, lines[i+1].text) {
			runOn[w]++
		}
		if r := firstRune(lines[i+1].text); unicode.IsUpper(r) || startsLower(lines[i+1].text) {
			cased[w]++
		}
	}
	width, most := 0, 0
	for w := narrowest; w <= widest; w++ {
		if n := open.near(w); n > most && open[w] > 0 {
			width, most = w, n
		}
	}
	if most == 0 {
		return 0
	}
	total, longer := all.between(0, widest+1), all.between(min(width+width/4, widest+1), widest+1)
	switch {
	case 2*cased.near(width) > most && 4*runOn.near(width) < most:
		return 0 // a list of titles or names
	case 2*cased.near(width) > most:
		// pdftotext doubles the length of the lines whose hyphen it removes.
		if 5*most < open.between(0, widest+1) || !paged && (2*longer > total && 10*most < total || longer >= most && most < 4) {
			return 0
		}
	case 5*most < total || 3*longer > total || !paged && (20*longer > total || 5*most < 2*open.between(0, widest+1)):
		return 0
	case total < 8 && !endsClosed(lines):
		return 0 // too little to tell from a few captions
	}
	return width
}

// isAiry reports whether wrapped text has blank lines between its paragraphs, so
// that a mere line break is unlikely to end one.
func isAiry(lines []line, width int) bool {
	gaps, ends := 0, 0
	for i := 1; i < len(lines); i++ {
		if l := &lines[i-1]; l.closed && 4*int(l.width) < 3*width && lines[i].marker == noMarker {
			if ends++; lines[i].gap {
				gaps++
			}
		}
	}
	return gaps > 0 && 5*gaps >= 4*ends
}

func endsClosed(lines []line) bool { return lines[len(lines)-1].closed }

// widthCounts counts lines by their width; the last entry is for all wider ones.
type widthCounts [widest + 2]int

func (c *widthCounts) between(lo, hi int) int {
	n := 0
	for w := lo; w <= hi; w++ {
		n += c[w]
	}
	return n
}

// near counts the lines that would be full if the text were wrapped at width.
func (c *widthCounts) near(width int) int { return c.between(width-max(8, width/7), width) }

// runsOn reports whether a line that is not closed plainly goes on in the next.
func runsOn(text, next string) bool {
	if startsLower(next) || strings.ContainsRune(",，、،", lastRune(text)) {
		return true
	}
	last := text[strings.LastIndexByte(text, ' ')+1:]
	return utf8.RuneCountInString(last) <= 3 && startsLower(last) && unicode.IsLetter(lastRune(last))
}

// joins reports whether next goes on with the block that runs from first to last.
func (t *plainText) joins(first, last, next *line) bool {
	switch {
	case next.marker == bullet || isRule(last.text) || isRule(next.text):
		return false
	case isBareMarker(last):
		// pdftotext puts a section's number and its title on separate lines.
		return first == last && next.marker == noMarker && hasLetter(next.text) &&
			(!next.gap || t.paged && (last.marker != section || !next.closed || lastRune(next.text) == '?' || lastRune(next.text) == '!'))
	case next.gap:
		return t.paged && !last.closed && next.marker == noMarker && t.full(last, next, 80) &&
			(startsLower(next.text) || next.newPage && !t.standsAlone(next))
	case first.marker == prompt && isComment(last) && strings.HasPrefix(next.text, "# ") && next.indent == last.indent:
		return true
	case next.marker != noMarker:
		// Wrapping can leave a dash or a number at the start of a line.
		sibling := first.marker != noMarker && next.indent <= first.indent
		return !sibling && !last.closed && next.indent == last.indent && t.full(last, next, 90) && !isBareMarker(next)
	case first.marker != noMarker && first.marker != prompt && next.indent > first.indent && (first != last || hangs(first, next)):
		return next.indent >= last.indent
	case t.airy && (last.closed || strings.ContainsFunc(last.text, isWide)) && first.marker == noMarker && next.indent == last.indent && t.full(last, next, 60):
		return true
	case last.closed:
		return t.full(last, next, 93) && next.indent <= last.indent && !t.standsAlone(next)
	case t.full(last, next, 75):
		return first.marker != prompt || startsLower(next.text)
	}
	// A short line that stops in mid-sentence, as typed by hand.
	return runsOn(last.text, next.text) && !startsLower(first.text) && first.marker != prompt &&
		strings.Count(last.text, " ") >= 2 && (next.closed || strings.Count(next.text, " ") >= 2) &&
		(startsLower(next.text) || t.width > 0 && 2*int(last.width) > t.width)
}

// full reports whether the first word of next would take l past the given
// percentage of the wrapping width.
func (t *plainText) full(l, next *line, percent int) bool {
	return t.width > 0 && 100*int64(int(l.width)+1+columns(firstWord(next.text))) > int64(percent*t.width) &&
		2*int(l.width) > t.width-columns(firstWord(next.text))
}

// standsAlone reports whether l is too short for running text and yet ends no sentence.
func (t *plainText) standsAlone(l *line) bool {
	return !l.closed && 2*int(l.width) < t.width && !startsLower(l.text)
}

// isComment reports whether l is a line of prose after "#" that stops in mid-sentence.
func isComment(l *line) bool {
	last := strings.TrimSuffix(l.text[strings.LastIndexByte(l.text, ' ')+1:], ",")
	return strings.HasPrefix(l.text, "# ") && len(l.text) > 55 && strings.Count(l.text, " ") >= 7 && !strings.Contains(l.text, "  ") &&
		!strings.Contains(l.text, " -") && last != "" && leadingWord(last) == last
}

// hangs reports whether next is indented to the text after the marker of item.
func hangs(item, next *line) bool {
	end := strings.IndexFunc(item.text, unicode.IsSpace)
	if end < 0 {
		return false
	}
	rest := strings.TrimLeftFunc(item.text[end:], unicode.IsSpace)
	return int(next.indent-item.indent) == columns(item.text[:len(item.text)-len(rest)]) &&
		(item.marker != section || item.width >= 2*narrowest)
}

func isBareMarker(l *line) bool {
	return (l.marker == section || l.marker == number || l.marker == bullet) && len(l.text) <= 12 && !strings.ContainsFunc(l.text, unicode.IsSpace) &&
		!isWide(lastRune(l.text)) && (l.marker != bullet || !hasLetter(l.text))
}
