package check

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// converted reports whether n, a number of own, is a number of other in another
// unit of measure or calendar.
func converted(n *numeral, own, other *numberSet) bool {
	const mostNumbers = 50 // Among more, some would agree by chance.
	x, err := strconv.ParseFloat(n.value, 64)
	if err != nil || len(own.numerals) > mostNumbers || len(other.numerals) > mostNumbers {
		return false
	}
	thai := strings.Contains(own.text, "\xE0\xB8") || strings.Contains(other.text, "\xE0\xB8")
	for i := range other.numerals {
		m := &other.numerals[i]
		y, err := strconv.ParseFloat(m.value, 64)
		if err == nil && (own.converts(n, x, y) || other.converts(m, y, x) || thai && math.Abs(x-y) == buddhistEra) {
			return true
		}
	}
	return false
}

// buddhistEra is how far Thai years are ahead.
const buddhistEra = 543

// converts reports whether n, of value x, is in an English unit and about y in a metric one.
func (s *numberSet) converts(n *numeral, x, y float64) bool {
	after := s.text[n.End:min(len(s.text), n.End+40)]
	// In "2 to 3 inches" the unit follows the range.
	after = strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(after, " -–"), "to "), " -0123456789.,")
	unit := after[:len(after)-len(strings.TrimLeftFunc(after, func(r rune) bool { return r < 0x80 && isLetter(byte(r)) || r == '°' }))]
	return slices.ContainsFunc(metric(strings.TrimSuffix(strings.ToLower(unit), "s"), x), func(z float64) bool {
		return math.Abs(z-y) <= max(0.12*math.Abs(z), 0.5)
	})
}

// metric returns x of a unit in the metric units that translators use for it.
func metric(unit string, x float64) []float64 {
	switch unit {
	case "inch", "inche":
		return []float64{x * 2.54, x * 25.4}
	case "foot", "feet", "ft":
		return []float64{x * 0.3048, x * 30.48}
	case "yard", "yd":
		return []float64{x * 0.9144}
	case "mile", "mph":
		return []float64{x * 1.609, x * 0.447}
	case "pound", "lb":
		return []float64{x * 0.4536, x * 453.6}
	case "ounce", "oz":
		return []float64{x * 28.35}
	case "gallon":
		return []float64{x * 3.785, x * 4.546}
	case "acre":
		return []float64{x * 0.4047}
	case "°f", "degree":
		return []float64{math.Abs(x-32) / 1.8}
	}
	return nil
}
