package check

import (
	"strconv"
	"strings"

	"github.com/bitext/bitext/corpus"
)

// hanNumerals returns the numbers that s has in Chinese characters, which may
// be mixed with digits, as in "3万5000". Since the characters also spell
// ordinary words, such a number can match another but need not.
func hanNumerals(s string) (found []numeral) {
	if isASCII(s) {
		return nil
	}
	var total, section, digits int64 // the groups of myriads so far, the group being read, and its last figures
	han, start, length := false, 0, 0
	for i, r := range s + "." {
		digit, unit := hanValue(r)
		if length == 0 {
			start = i
		}
		switch {
		case length > 0 && (r == ',' || r == ' ' && digits == 0 || r == ' ' && hasAnyPrefix(s[i+1:], "万", "億", "亿", "千")):
			continue
		case digit < 0 && unit == 0 || length > 15:
			if han && length <= 15 {
				value := strconv.FormatInt(total+section+digits, 10)
				found = append(found, numeral{Span: corpus.Span{Start: start, End: i}, text: value, value: value, scaled: total > 0})
			}
			total, section, digits, han, length = 0, 0, 0, false, 0
			continue
		case unit == 0:
			digits = 10*digits + digit
		case unit < 1e4:
			section, digits = section+max(digits, 1)*unit, 0
		default:
			total, section, digits = total+max(section+digits, 1)*unit, 0, 0
		}
		han, length = han || notDigit(r), length+1
	}
	return found
}

// hanValue returns the digit or the unit that r stands for, and otherwise -1 and 0.
func hanValue(r rune) (digit, unit int64) {
	switch r {
	case '零':
		return 0, 0
	case '两', '兩':
		return 2, 0
	case '十':
		return -1, 10
	case '百', '백':
		return -1, 100
	case '千', '천':
		return -1, 1e3
	case '万', '萬', '만':
		return -1, 1e4
	case '亿', '億', '억':
		return -1, 1e8
	}
	if !notDigit(r) {
		return int64(r - '0'), 0
	}
	if at := strings.IndexRune("〇一二三四五六七八九", r); r >= '〇' && at >= 0 {
		return int64(at / len("〇")), 0
	}
	return -1, 0
}
