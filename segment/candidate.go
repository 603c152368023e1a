package segment

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// reach is the most bytes that a rule looks back or ahead, which keeps time linear.
const reach = 240

// A candidate is a run of stops with what closes it, and what comes next.
type candidate struct {
	stop    stop
	wide    bool // a stop of Chinese or Japanese, which needs no space after it
	at      int  // the first stop
	closers int  // after the last stop
	end     int  // after the closing quotes, brackets and note marks
	next    int  // after the white space
	breaks  int  // line breaks in that white space
}

func (c *candidate) closed() bool { return c.end > c.closers }
func (c *candidate) spaced() bool { return c.next > c.end }

func isOneOf(r rune, set string) bool { return r != utf8.RuneError && strings.ContainsRune(set, r) }

// complete takes in what follows the first stop of c.
func (s *splitter) complete(c *candidate) {
	if s.isBare(c.closers) {
		c.end = c.closers
		c.next, c.breaks = skipSpace(s.text, c.end)
		return
	}
	for {
		s.takeStops(c)
		c.end = s.takeClosers(c)
		// In (why?). and "Go!". the last stop decides.
		r, size := runeAt(s.text, c.end)
		if !c.closed() || s.stopOf(r) == noStop {
			break
		}
		c.stop, c.wide, c.at, c.closers = s.stopOf(r), r >= 0x3000, c.end, c.end+size
	}
	c.end = s.takeNotes(c)
	c.next, c.breaks = skipSpace(s.text, c.end)
}

// isBare reports whether a word or a blank line comes right after the stop that ends at text[i].
func (s *splitter) isBare(i int) bool {
	if strings.HasPrefix(s.text[i:], " ") {
		i++
	}
	next, _ := s.at(s.text, i)
	return next > space && next != mark || strings.HasPrefix(s.text[i:], "\n\n")
}

// takeStops extends c over further stops, as in "?!" and ". . .".
func (s *splitter) takeStops(c *candidate) {
	for {
		i := c.closers
		if strings.HasPrefix(s.text[i:], " ") {
			i++
		}
		r, size := runeAt(s.text, i)
		next := s.stopOf(r)
		if next == noStop {
			return
		}
		if i > c.closers && next != emphatic {
			// After a space, dots may start something: ".NET", "...and then".
			after := len(s.text) - len(strings.TrimLeft(s.text[i:], ".…"))
			if k, _ := s.at(s.text, after); k > space || strings.HasPrefix(s.text[after:], "/") {
				return
			}
		}
		if next == period && c.stop == period {
			next = ellipsis
		}
		c.stop, c.wide, c.closers = max(c.stop, next), c.wide || r >= 0x3000, i+size
	}
}

// takeClosers returns the end of the quotes and brackets that close c.
func (s *splitter) takeClosers(c *candidate) int {
	for i := c.closers; ; {
		r, size := runeAt(s.text, i)
		switch {
		case isOneOf(r, ")]}”’»›」』）】》〉〕］｣\u200E\u200F\u200B"):
		case isOneOf(r, "\"'“‘«‹"):
			// Where no space is needed, these may as well open the next sentence.
			if after, _ := s.at(s.text, i+size); after > space && !s.isOpen(r, i) {
				return i
			}
		case r == '*' || r == '_':
			if after, _ := s.at(s.text, i+size); after > space {
				return i
			}
		case r == ' ' || r == '\u00A0' || r == '\u202F' || r == '\n':
			next, breaks := skipSpace(s.text[:min(len(s.text), i+longestWord)], i)
			closer := s.spacedCloser(next)
			if closer == 0 || breaks > 1 {
				return i
			}
			size = next + closer - i
		default:
			return i
		}
		i += size
	}
}

// spacedCloser returns the size of the closing mark that stands by itself at
// text[i], as in French and in tokenised text, or 0.
func (s *splitter) spacedCloser(i int) int {
	r, size := runeAt(s.text, i)
	if strings.HasPrefix(s.text[i:], "''") {
		r, size = '”', 2
	}
	if after, _ := s.at(s.text, i+size); after > space && (!isEastAsian(after) || r == '"') || !isOneOf(r, ")]»›”’\"") {
		return 0
	}
	if r == '"' && !s.isOpen(r, i) {
		return 0
	}
	return size
}

// isOpen reports whether the straight quote r at text[i] has a partner earlier in the sentence.
func (s *splitter) isOpen(r rune, i int) bool {
	return r == '"' && strings.Count(s.text[max(s.start, i-2*reach):i], `"`)%2 == 1
}

// takeNotes returns the end of the note marks after c, as in ".[12]" and ".³",
// and of any smileys.
func (s *splitter) takeNotes(c *candidate) int {
	for i := c.end; ; {
		r, size := runeAt(s.text, i)
		switch {
		case isOneOf(r, "¹²³⁰⁴⁵⁶⁷⁸⁹†‡"):
		case r == '[':
			if size = strings.IndexByte(s.text[i:min(len(s.text), i+24)], ']') + 1; size == 0 || strings.Contains(s.text[i:i+size], "\n") {
				return i
			}
		default:
			if size = s.smiley(i); size == 0 {
				return i
			}
		}
		i += size
	}
}

// smiley returns the size of the smiley or emoji at text[i], with a space before it, or 0.
func (s *splitter) smiley(i int) int {
	rest := strings.TrimPrefix(s.text[i:], " ")
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case r == ':' || r == ';' || r == '=':
		mouth := strings.TrimPrefix(rest[1:], "-")
		after := strings.TrimLeft(mouth, "()DP")
		if next, _ := s.at(after, 0); len(after) == len(mouth) || next != space {
			return 0
		}
		size = len(rest) - len(after)
	case r < 0x1F300 && r != '☺' && r != '❤' && r != '\uFE0F' && r != '\u200D', r > 0x1FAFF:
		return 0
	}
	return len(s.text) - i - len(rest) + size
}

// An opening is how the text after a candidate starts.
type opening struct {
	word   string // the first run of letters and digits, if it is near
	class  class  // of its first character, or symbol
	first  rune   // the first character of all
	marked bool   // quotes, brackets, dashes or other signs come before word
	after  int    // the end of word
}

func (s *splitter) openingAt(start int) opening {
	var o opening
	o.first, _ = runeAt(s.text, start)
	for i := start; i < min(len(s.text), start+12); {
		c, size := s.at(s.text, i)
		if c > space && c != mark {
			limit := s.text[:min(len(s.text), i+longestWord)]
			o.class, o.marked, o.after = c, i > start, max(i+size, s.wordEnd(limit, i))
			o.word = s.text[i:o.after]
			break
		}
		i += size
	}
	return o
}

func isDash(r rune) bool { return r == '-' || r > 0x2000 && unicode.Is(unicode.Pd, r) }

// wordBefore returns the start of the word that ends at text[end]. The word may have stops within it.
func (s *splitter) wordBefore(end int) int {
	i, limit := end, max(s.start, end-2*longestWord)
	if i-limit >= 8 {
		i -= bits.LeadingZeros64(nonLetters(s.text[i-8:])) >> 3
	}
	for i > limit {
		if b := s.text[i-1]; b < utf8.RuneSelf && s.classTable[b].inWord() {
			i--
			continue
		} else if b == ' ' {
			break
		}
		c, size := s.before(s.text, i)
		if !c.inWord() && (c != unspaced && c != hangul || i < end && !s.sameClass(i, c)) {
			if previous, _ := s.before(s.text, i-size); s.text[i-1] != '.' || i == end || !previous.inWord() {
				break
			}
		}
		i -= size
	}
	return max(i, s.start)
}

func (s *splitter) sameClass(i int, c class) bool {
	next, _ := s.at(s.text, i)
	return next == c
}
