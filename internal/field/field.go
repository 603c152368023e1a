// Package field spells the confidence and the bead shape of a pair, the same
// way in every file format.
package field

import (
	"math"
	"strconv"
	"strings"
)

// Confidence returns c with at most four decimals. A known confidence never
// becomes 0, which means unknown.
func Confidence(c float64) string {
	if !(c > 0) {
		return "0"
	}
	return strconv.FormatFloat(min(max(math.Round(c*1e4), 1), 1e4)/1e4, 'f', -1, 64)
}

// ParseConfidence reads a number with a decimal point or comma, or a
// percentage. It reports whether s is a number; one outside [0, 1] gives 0.
func ParseConfidence(s string) (c float64, isNumber bool) {
	s, percent := strings.CutSuffix(strings.TrimSpace(s), "%")
	if s == "" || s[0] > '9' {
		return 0, false
	}
	c, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(s), ",", ".", 1), 64)
	if percent {
		c /= 100
	}
	if err != nil || !(c > 0 && c <= 1) {
		c = 0
	}
	return c, err == nil
}

// ParseShape reads a shape such as "2:1" or "2-1", and gives 0, 0 for anything else.
func ParseShape(s string) (src, tgt int) {
	at := strings.IndexAny(s, ":-")
	if at < 0 {
		return 0, 0
	}
	src, errSrc := strconv.Atoi(strings.TrimSpace(s[:at]))
	tgt, errTgt := strconv.Atoi(strings.TrimSpace(s[at+1:]))
	if errSrc != nil || errTgt != nil || src < 0 || tgt < 0 {
		return 0, 0
	}
	return src, tgt
}
