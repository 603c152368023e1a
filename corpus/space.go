package corpus

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Collapse trims s and replaces each run of white space inside it by one
// space. A line break between two Chinese or Japanese characters leaves no
// space, and a lone no-break or ideographic space between words stays as typed.
func Collapse(s string) string {
	s = strings.TrimSpace(s)
	var b strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		// s is trimmed, so a space is never its last byte.
		if c := s[i]; plainByte(c) || c == ' ' && plainByte(s[i+1]) {
			i++
			continue
		}
		end := len(s) - len(strings.TrimLeftFunc(s[i:], unicode.IsSpace))
		if end == i {
			i++
			continue
		}
		if glue := replacement(s, i, end); glue != s[i:end] {
			if copied == 0 {
				b.Grow(len(s))
			}
			b.WriteString(s[copied:i])
			b.WriteString(glue)
			copied = end
		}
		i = end
	}
	if copied == 0 {
		return s
	}
	b.WriteString(s[copied:])
	return b.String()
}

// plainByte reports whether no white space character starts with c.
func plainByte(c byte) bool { return c > ' ' && c != 0xC2 && (c < 0xE1 || c > 0xE3) }

// replacement returns what stands for the white space s[start:end].
func replacement(s string, start, end int) string {
	run := s[start:end]
	if !strings.ContainsAny(run, "\n\r\f\v\u0085\u2028\u2029") {
		if _, size := utf8.DecodeRuneInString(run); size > 1 && size == len(run) {
			return run
		}
		return " "
	}
	before, _ := utf8.DecodeLastRuneInString(s[:start])
	after, _ := utf8.DecodeRuneInString(s[end:])
	if unspaced(before) && (unspaced(after) || isQuote(after)) || isQuote(before) && unspaced(after) {
		return ""
	}
	return " "
}

// unspaced reports whether r is a Han character, kana or their punctuation.
func unspaced(r rune) bool {
	return r >= 0x2E80 && (r <= 0x312F || r >= 0x3190 && r <= 0x9FFF || r >= 0xF900 && r <= 0xFAFF ||
		r >= 0xFE30 && r <= 0xFE4F || r >= 0xFF00 && r <= 0xFF9F || r >= 0x20000 && r <= 0x3FFFF)
}

// isQuote reports whether r is a mark that Chinese shares with spaced scripts.
func isQuote(r rune) bool { return strings.ContainsRune("“”‘’…—", r) }
