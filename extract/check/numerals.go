package check

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
)

// A numeral is a run of digits, with any separators between them.
type numeral struct {
	corpus.Span
	text      string // with ASCII digits
	value     string // as by cognate.Number; "" if it is not one number, as a date is not
	scaled    bool   // a word such as "million" follows
	afternoon bool   // "pm" follows
	wordy     bool   // other languages have no figure for it: a month, a decade, the minutes of a full hour
}

func hasDigit(s string) bool {
	for _, r := range s {
		if r-'0' < 10 && r >= '0' || r >= 0x660 && (r < 0x2000 || r >= 0xFF10) && unicode.IsDigit(r) {
			return true
		}
	}
	return false
}

func notDigit(r rune) bool { return r < '0' || r > '9' }

func trimZeros(digits string) string {
	return digits[min(len(digits)-1, len(digits)-len(strings.TrimLeft(digits, "0"))):]
}

// plainDigits returns the ASCII for a digit of any script, or a space between digits.
func plainDigits(r rune) rune {
	switch {
	case r == 0xA0 || r == 0x2009 || r == 0x202F:
		return ' '
	case r >= 0x660 && (r < 0x2000 || r >= 0xFF10) && unicode.IsDigit(r):
		digit, _ := cognate.Number(string(r), language.Und)
		return rune(digit[0])
	}
	return r
}

// numerals returns the numbers that s has in ASCII digits.
func numerals(s string) (found []numeral) {
	for i := 0; i < len(s); i++ {
		if !isDigit(s[i]) {
			continue
		}
		end := i + numeralLength(s[i:])
		n := numeral{Span: corpus.Span{Start: i, End: end}, text: s[i:end]}
		if strings.ContainsFunc(n.text, notDigit) {
			n.value, _ = cognate.Number(n.text, language.Und)
		} else {
			n.value = trimZeros(n.text)
		}
		after := strings.TrimPrefix(s[end:], " ")
		n.scaled, n.afternoon = startsWithScale(after), startsWithPM(after) || hasAnySuffix(s[:i], "午後", "下午", "晚上", "오후 ")
		n.wordy = n.text == "00" || hasAnyPrefix(after, "月", "월") || hasAnySuffix(s[:i], "&#", "&#x") || isEra(n.text, after)
		found, i = append(found, n), end
	}
	return found
}

// numeralLength returns the length of the numeral that starts s. A space parts
// only thousands.
func numeralLength(s string) int {
	run := func(from int) int { return len(s) - from - len(strings.TrimLeft(s[from:], "0123456789")) }
	end := run(0)
	for thousands := end <= 3; ; {
		sep, size := utf8.DecodeRuneInString(s[end:])
		next := run(end + size)
		thousands = thousands && sep == ' ' && next == 3
		if next == 0 || !thousands && !strings.ContainsRune(".,'’٬٫．，", sep) {
			return end
		}
		end += size + next
	}
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if len(s) >= len(p) && s[0]|0x20 == p[0]|0x20 && strings.EqualFold(s[:len(p)], p) {
			return true
		}
	}
	return false
}

func hasAnySuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}

// startsWithScale reports whether s starts with a word for a thousand or more.
func startsWithScale(s string) bool {
	word := s[:len(s)-len(strings.TrimLeft(s, "bkmnBKMN"))]
	if rest := s[len(word):]; word != "" && len(word) <= 2 && (rest == "" || !isLetter(rest[0]) && rest[0] < utf8.RuneSelf) {
		return !strings.EqualFold(word, "km") && !strings.EqualFold(word, "mm")
	}
	return hasAnyPrefix(s, "mil", "bil", "tril", "mio", "mia", "mrd", "mld", "mln", "thous", "taus", "tus", "tys", "tis", "tuh",
		"duiz", "ezer", "bin", "lakh", "crore", "elfu", "ribu", "juta", "triệu", "tỷ", "мил", "млн", "млрд", "трлн", "трил", "тыс",
		"тис", "хил", "хиљ", "εκατ", "δισ", "χιλ", "千", "万", "萬", "亿", "億", "兆", "百万", "多万", "천", "만", "억", "조", "백만",
		"हज", "लाख", "करोड", "अरब", "मिलि", "बिलि", "ألف", "آلاف", "ملي", "ملاي", "هزار", "میلی", "אלף", "מילי",
		"พัน", "หมื่น", "แสน", "ล้าน", "ஆயிர", "லட்ச", "கோடி", "மில்லி", "பில்லி")
}

// isEra reports whether digits name a decade or a century, as in "1930s" and
// the Swedish "1800-talet".
func isEra(digits, after string) bool {
	if len(digits) == 4 && digits[3] == '0' {
		return after == "s" || hasAnyPrefix(after, "s ", "s,", "s.", "'s", "’s", "er", "-tal", "-lu", "-х", "-е", "年代", "년대")
	}
	return false
}

// startsWithPM reports whether s goes on as a time in the afternoon does.
func startsWithPM(s string) bool {
	if hasAnyPrefix(s, ":", ". ") {
		s = strings.TrimLeft(s[1:min(len(s), 16)], " 0123456789")
	}
	return hasAnyPrefix(s, "pm", "p.m", "p. m", "p . m", "o'clock")
}
