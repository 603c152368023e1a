package segment

import (
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

// Words returns a Segmenter whose pieces are words and punctuation marks.
//
// A word is a run of letters and digits. It goes on across an underscore, an
// apostrophe, and a point, comma or colon between digits; a hyphen is a token of
// its own. An elided article or pronoun ("l'", "qu'") and the English "'s" are
// split off. Scripts without spaces need no dictionary: each Han character and
// hiragana is a token, as is each run of katakana and each written syllable of
// Thai, Lao, Khmer and Burmese.
//
// The language matters only for apostrophes; [language.Und] serves for any text.
func Words(lang language.Tag) Segmenter {
	switch baseLanguage(lang) {
	case "fr", "it", "ca", "oc":
		return words{elision}
	case "tr", "az":
		return words{suffix}
	}
	return words{mixed}
}

// baseLanguage returns the language code that lang states, or "und".
func baseLanguage(lang language.Tag) string {
	base, _, _ := lang.Raw()
	return base.String()
}

// An apostrophes value says what an apostrophe inside a word usually marks.
type apostrophes uint8

const (
	mixed   apostrophes = iota // any of the others, or a contraction
	elision                    // the end of a short word: l'eau, dell'arte
	suffix                     // the start of an ending: Ankara'da
)

type words struct{ apostrophes apostrophes }

func (w words) Segment(text string) iter.Seq[corpus.Span] {
	return func(yield func(corpus.Span) bool) { w.cut(text, yield) }
}

func (w words) cut(text string, yield func(corpus.Span) bool) {
	t := classes()
	for i := 0; i < len(text); {
		start := i
		if text[i] < utf8.RuneSelf && i+17 < len(text) {
			// The commonest tokens by far: a plain word or a comma, and then a space.
			n := asciiLetters(text[i:])
			if n == 8 {
				n += asciiLetters(text[i+8:])
			}
			if n == 0 && text[i] > ' ' {
				n = 1
			}
			if i += n; n > 0 && text[i] == ' ' {
				if !yield(corpus.Span{Start: start, End: i}) {
					return
				}
				i++
				continue
			}
			if t[text[start]].isLetter() {
				i = w.wordEnd(t, text, start, i)
			} else {
				i = w.tokenEnd(t, text, start)
			}
		} else if end := t.narrowEnd(text, i); end > i {
			if i = end; i == len(text) || text[i] != ' ' {
				i = w.wordEnd(t, text, start, i)
			}
		} else if c := t.wideAt(text, i); c == ideograph {
			// Han and hiragana come in long runs.
			for i += 3; t.wideAt(text, i) == ideograph; i += 3 {
				if !yield(corpus.Span{Start: start, End: i}) {
					return
				}
				start = i
			}
			if t.wideAt(text, i) != katakana {
				i = t.skip(text, i, mark)
			}
		} else if c == hangul || c == katakana {
			i = eastAsianEnd(t, text, c, i+3)
		} else {
			i = w.tokenEnd(t, text, start)
		}
		if i == start {
			_, size := runeAt(text, i)
			i += size
			continue
		}
		if !yield(corpus.Span{Start: start, End: i}) {
			return
		}
		if i < len(text) && text[i] == ' ' {
			i++
		}
	}
}

// tokenEnd returns the end of the token at text[start], or start for white space.
func (w words) tokenEnd(t *classTable, text string, start int) int {
	r, size := runeAt(text, start)
	switch c, i := t.of(r), start+size; {
	case c.inWord():
		return w.wordEnd(t, text, start, i)
	case c == space:
		return start
	case c == symbol:
		return w.symbolEnd(t, text, r, start, i)
	case c == unspaced:
		return syllableEnd(t, text, r, i)
	default:
		return eastAsianEnd(t, text, c, i)
	}
}

// wordEnd returns the end of the word that starts as text[start:i].
func (w words) wordEnd(t *classTable, text string, start, i int) int {
	if i = t.wordEnd(text, i); i+1 < len(text) && text[i] != ' ' && text[i+1] != ' ' {
		return w.extend(t, text, start, i)
	}
	return i
}

// extend carries the word text[start:i] across the punctuation that belongs to it.
func (w words) extend(t *classTable, text string, start, i int) int {
	for i < len(text) {
		r, size := runeAt(text, i)
		next, _ := t.at(text, i+size)
		if !next.inWord() {
			break
		}
		switch r {
		case '_', '·', '״', '׳': // also the Catalan l·l and Hebrew acronyms
		case '.', ',', ':', '٫', '٬', '\u202F':
			if last, _ := t.before(text, i); last != digit || next != digit {
				return i
			}
		case '\'', '’':
			if w.elided(text[start:i], text[i+size:]) {
				return i + size
			}
			if w.startsEnding(t, text, i+size) {
				return i
			}
		default:
			return i
		}
		i = t.wordEnd(text, i+size)
	}
	return i
}

// elided reports whether word has lost its last vowel to the word that rest starts with.
func (w words) elided(word, rest string) bool {
	if w.apostrophes == suffix || rest[0] <= '9' && w.apostrophes == mixed {
		return false
	}
	if w.apostrophes == elision {
		return word[len(word)-1] > '9' && !strings.EqualFold(word, "aujourd") && !strings.EqualFold(word, "o")
	}
	if len(word) > len("puisqu") || rest[0] < utf8.RuneSelf && strings.IndexByte("aeiouyh", rest[0]|0x20) < 0 {
		return false
	}
	if len(word) == 1 {
		return strings.IndexByte("cdjlmnst", word[0]|0x20) >= 0
	}
	switch strings.ToLower(word) {
	case "qu", "jusqu", "lorsqu", "puisqu", "un", "all", "dall", "dell", "nell", "sull", "quell", "quest":
		return true
	}
	return false
}

// startsEnding reports whether the letters at text[i], which follow a word and
// an apostrophe, are a token of their own.
func (w words) startsEnding(t *classTable, text string, i int) bool {
	if i == len(text) || w.apostrophes == elision {
		return false
	}
	next, _ := t.at(text, i)
	if w.apostrophes == suffix {
		return next.isLetter()
	}
	after, _ := t.at(text, i+1)
	return text[i]|0x20 == 's' && !after.inWord()
}

// symbolEnd returns the end of the token that starts with r, which is text[start:i].
func (w words) symbolEnd(t *classTable, text string, r rune, start, i int) int {
	switch {
	case r == '.' || r == '-' || r == '_' || r == '=' || r == '*':
		for i < len(text) && text[i] == byte(r) {
			i++
		}
	case r == '\'' || r == '’':
		if last, _ := t.before(text, start); last.inWord() && w.startsEnding(t, text, i) {
			return t.wordEnd(text, i)
		}
	case isFlagHalf(r):
		if second, size := runeAt(text, i); isFlagHalf(second) {
			i += size
		}
	}
	for i < len(text) && text[i] >= utf8.RuneSelf && t.wideAt(text, i) != ideograph {
		c, size := t.at(text, i)
		joined := c == symbol && strings.HasSuffix(text[:i], "\u200D") // emoji
		if c != mark && !joined {
			break
		}
		i += size
	}
	return i
}

func isFlagHalf(r rune) bool { return r >= 0x1F1E6 && r <= 0x1F1FF }

// eastAsianEnd returns the end of a token whose first character, of class c,
// ends at text[i].
func eastAsianEnd(t *classTable, text string, c class, i int) int {
	for c != ideograph && t.wideAt(text, i) == c {
		i += 3
	}
	for i < len(text) && text[i] >= utf8.RuneSelf {
		r, size := runeAt(text, i)
		if next := t.of(r); next != mark && (next != c || c == ideograph) {
			break
		}
		i += size
	}
	return i
}

// syllableEnd returns the end of the smallest piece of an unspaced script that
// no word boundary can cut, after Theeramunkong and others (2000): a consonant
// with the vowels and marks around it. Its first character r ends at text[i].
func syllableEnd(t *classTable, text string, r rune, i int) int {
	for i < len(text) {
		next, size := runeAt(text, i)
		c := t.of(next)
		if c != mark && (c != unspaced || !bindsNext(r) && !bindsPrevious(next, text[i+size:])) {
			break
		}
		r, i = next, i+size
	}
	return i
}

// bindsNext reports whether r is a vowel written before its consonant, one that
// needs a final consonant, or a sign that stacks the next consonant.
func bindsNext(r rune) bool {
	return r >= 'เ' && r <= 'ไ' || r >= 'ເ' && r <= 'ໄ' || r == '\u0E31' || r == '\u0EB1' || r == '\u17D2' || r == '\u1039'
}

// bindsPrevious reports whether r is a vowel written after its consonant, or a
// consonant that the mark at the start of rest silences or makes final.
func bindsPrevious(r rune, rest string) bool {
	switch r {
	case 'ะ', 'า', 'ำ', 'ๅ', 'ະ', 'າ', 'ຳ':
		return true
	}
	next, _ := utf8.DecodeRuneInString(rest)
	return next == '\u0E4C' || next == '\u0ECC' || next == '\u103A' || next == '\u17CB'
}
