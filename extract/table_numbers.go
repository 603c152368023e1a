package extract

import (
	"strconv"
	"strings"
	"unicode"
)

// parseNumber reads a number or a percentage as a spreadsheet shows it. The last
// point or comma is the decimal mark, unless it occurs twice.
func parseNumber(s string) (float64, bool) {
	s, percent := strings.CutSuffix(plainDigits(s), "%")
	if s == "" || s[0] > '9' {
		return 0, false
	}
	if at := strings.LastIndexAny(s, ".,"); at >= 0 && strings.IndexByte(s, s[at]) < at {
		s = withoutMarks(s)
	} else if at >= 0 && strings.ContainsRune(s, ',') {
		s = withoutMarks(s[:at]) + "." + s[at+1:]
	}
	n, err := strconv.ParseFloat(s, 64)
	if err != nil {
		return 0, false
	}
	if percent {
		n /= 100
	}
	return n, true
}

// parseCount reads a whole number, in which a mark before the last three digits
// groups thousands. It returns 0 for anything else.
func parseCount(s string) float64 {
	s = plainDigits(s)
	if at := strings.LastIndexAny(s, ".,"); at > 0 && at == len(s)-4 && s[0] != '0' && !strings.Contains(s, "e") {
		s = withoutMarks(s)
	}
	n, _ := parseNumber(s)
	return n
}

// plainDigits narrows full-width characters, and drops spaces and apostrophes.
func plainDigits(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || r == '\'' || r == '’':
			return -1
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		}
		return r
	}, s)
}

func withoutMarks(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, ".", ""), ",", "")
}
