package textio

import (
	"strings"
	"unicode/utf8"
)

// A Position is a line and a column in characters, both from 1.
type Position struct{ Line, Column int }

// After returns the position after s, which starts at p.
func (p Position) After(s string) Position {
	breaks := strings.Count(s, "\n")
	if cr := strings.Count(s, "\r"); cr > 0 {
		breaks += cr - strings.Count(s, "\r\n")
	}
	if breaks == 0 {
		return Position{p.Line, p.Column + utf8.RuneCountInString(s)}
	}
	return Position{p.Line + breaks, 1 + utf8.RuneCountInString(s[strings.LastIndexAny(s, "\r\n")+1:])}
}
