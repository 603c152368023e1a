package adaptive

import (
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A key stands for a token in any document or model: a hash of its folded
// stem, with its kind in the lowest bits. Saved models hold keys, so a change
// to them needs a new version of the file.
type key uint64

// The kinds of key.
const (
	wordKey  key = iota + 1 // the start of a word
	shortKey                // a word too short to be taken for a cognate
	numberKey
	symbolKey
	kindMask key = 7
)

func (k key) kind() key { return k & kindMask }

func makeKey(hash uint64, kind key) key { return key(mix(hash))&^kindMask | kind }

func extend(hash uint64, letter uint16) uint64 { return (hash + uint64(letter)) * 0x100000001B3 }

// maxTokens is the most tokens of a sentence that are looked at.
const maxTokens = 600

// A token is a key and the place of its middle in the sentence, as a width.
type token struct {
	key  key
	at   int
	mark uint16 // the plain form of a symbol
}

// A scanner cuts sentences into tokens.
type scanner struct {
	tokens  []token
	width   int // of the sentence
	opening uint8
	closing uint8
	cased   bool // a capital has been seen, in this sentence or an earlier one
}

// scan reads one sentence into the scanner's fields.
func (sc *scanner) scan(s string) {
	if !sc.read(s, false) {
		sc.read(norm.NFC.String(s), true)
	}
}

// read gives up if s may have to be normalised.
func (sc *scanner) read(s string, normal bool) bool {
	sc.tokens, sc.opening, sc.closing = sc.tokens[:0], opensOther, closesBare
	ascii := pageOf(0)
	var (
		run            = space // the class of the token being read
		hash           uint64
		letters, limit int
		start, width   int
		recent         [2]uint16 // letters of an unspaced script
	)
	for i := 0; i <= len(s); {
		r, l := rune(' '), &ascii[' ']
		switch {
		case i == len(s):
			i++
		case s[i] < utf8.RuneSelf:
			l = &ascii[s[i]]
			i++
		default:
			var size int
			r, size = utf8.DecodeRuneInString(s[i:])
			i += size
			if l = letterOf(r); l.combines && !normal {
				return false
			}
			if l.class == silent {
				continue
			}
		}
		if l.class != run {
			if letters > 0 {
				sc.emit(makeKey(hash, runKind(run, letters)), (start+width)/2, 0)
			}
			if width == 0 {
				sc.opening = openingOf(l)
			}
			if l.class != space && l.class != symbol {
				sc.closing, sc.cased = closesBare, sc.cased || l.capital
			}
			hash, letters, limit, start, recent = 0, 0, stemLength[l.class], width, [2]uint16{}
			if l.class == symbol && run == alphabetic && joinsWords(l, s[i:]) {
				run = space
				continue
			}
			run = l.class
		}
		width += int(l.width)
		switch run {
		case alphabetic, digit, katakana, hiragana:
			for _, f := range &l.folded {
				if f == 0 || letters >= limit {
					break
				}
				hash = extend(hash, f)
				letters++
			}
			for ; letters >= limit && i < len(s) && s[i]-'a' < 26 && run == alphabetic; i++ {
				width += widthUnit
			}
		case hangul:
			if letters < limit {
				hash = extend(hash, uint16(r))
				letters++
			}
		case ideograph:
			sc.emit(makeKey(uint64(r), wordKey), width-int(l.width)/2, 0)
		case unspaced:
			if recent[0] != 0 {
				sc.emit(makeKey(extend(extend(extend(0, recent[0]), recent[1]), l.folded[0]), wordKey), width-widthUnit, 0)
			}
			recent = [2]uint16{recent[1], l.folded[0]}
		case symbol:
			mark := l.folded[0]
			if mark == '\'' {
				mark = '"'
			}
			sc.closing = closingAfter(sc.closing, mark)
			sc.emit(makeKey(uint64(mark), symbolKey), width-widthUnit/2, mark)
		}
	}
	sc.width = width
	return true
}

func runKind(c class, letters int) key {
	switch {
	case c == digit:
		return numberKey
	case c == alphabetic && letters < 4:
		return shortKey
	}
	return wordKey
}

// joinsWords reports whether l is an apostrophe or hyphen with a letter after it.
func joinsWords(l *letter, rest string) bool {
	if l.folded[0] != '\'' && l.folded[0] != '-' || rest == "" {
		return false
	}
	r, _ := utf8.DecodeRuneInString(rest)
	return letterOf(r).class == alphabetic
}

// emit adds a token, unless it repeats the one before, as in a row of dots.
func (sc *scanner) emit(k key, at int, mark uint16) {
	if n := len(sc.tokens); n < maxTokens && (n == 0 || sc.tokens[n-1].key != k) {
		sc.tokens = append(sc.tokens, token{k, at, mark})
	}
}
