package term

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrasekey"
)

// A kind says what a word is made of.
type kind uint8

const (
	letters kind = iota // at least one
	digits
	joiner // a mark that can stand inside a word, such as a hyphen
	mark
)

// A wordInfo is what the methods know about a word.
type wordInfo struct {
	kind     kind
	partial  bool    // a character or syllable of a script without spaces
	burst    float32 // see burstiness
	stem     int32   // the same for words that start alike
	length   float32 // in Latin letters, or their worth in another script
	function float32 // the chance that it is a function word

	// The chances that the token before it, and the one after it, is no content
	// word. An adjective has a low one on the side of its noun.
	bounds [2]float32
	parts  [2]corpus.WordID // see splitCompound
}

func (w *wordInfo) stop() bool { return w.function > 0.5 }

// stemLength is the number of letters that the forms of a word are taken to share.
const stemLength = 5

func (x *Index) describeWords() {
	x.words = make([]wordInfo, x.side.NumWords())
	stems := make(map[string]int32, len(x.words)/2)
	for w := range x.words {
		word, info := x.side.Word(corpus.WordID(w)), &x.words[w]
		stem := word
		for i, r := range word {
			if info.length >= stemLength && len(stem) == len(word) {
				stem = word[:i]
			}
			info.length += runeLength(r)
		}
		if _, ok := stems[stem]; !ok {
			stems[stem] = int32(w)
		}
		info.kind, info.stem = kindOf(word), stems[stem]
		info.partial = info.kind == letters && isPartial(word)
	}
	if x.segmented() {
		for w := range x.words {
			x.words[w].partial = false
		}
	}
}

// segmented reports whether Chinese or Japanese came cut into words, not characters.
func (x *Index) segmented() bool {
	var characters, words int
	for w, info := range x.words {
		if r, _ := utf8.DecodeRuneInString(x.side.Word(corpus.WordID(w))); info.partial {
			characters += x.side.Count(corpus.WordID(w))
		} else if r >= 0x3400 && unicode.Is(unicode.Han, r) {
			words += x.side.Count(corpus.WordID(w))
		}
	}
	return words > characters/10
}

// isPartial reports whether a token is likely to be only part of a word, as
// tokenisers without a dictionary cut the scripts that have no spaces.
func isPartial(word string) bool {
	if word < "\u0E00" {
		return false
	}
	letters := 0
	for atom, spaced := range phrasekey.Atoms(word) {
		if r, _ := utf8.DecodeRuneInString(atom); spaced {
			return false
		} else if !unicode.IsMark(r) {
			letters++
		}
	}
	return letters == 1 || letters <= 4 && word < "\u2E80"
}

func kindOf(word string) kind {
	switch {
	case strings.ContainsFunc(word, unicode.IsLetter):
		return letters
	case strings.ContainsFunc(word, unicode.IsNumber):
		return digits
	}
	switch word {
	case "-", "‐", "‑", "'", "/", ".", "·", "・", "_", "&", "־", "་":
		return joiner
	}
	return mark
}

// runeLength returns about how many Latin letters a character is worth.
func runeLength(r rune) float32 {
	switch {
	case r < 0x590:
		return 1
	case r <= 0x6FF: // Hebrew and Arabic leave out vowels.
		return 1.3
	case r >= 0x3040 && r <= 0x30FF: // kana
		return 1.5
	case r >= 0xAC00 && r <= 0xD7A3, r >= 0x1200 && r <= 0x137F: // Hangul and Ethiopic syllables
		return 2.2
	case r >= 0x3400 && unicode.Is(unicode.Han, r):
		return 3
	}
	return 1
}

// readTokens notes what only the tokens' spans and analyses show.
func (x *Index) readTokens(ctx context.Context) error {
	size := x.side.NumTokens() + x.side.Len() + 1
	x.attach, x.long = make([]bool, size), map[int][]corpus.Span{}
	if x.side.Analyzed() {
		x.classes = make([]class, size)
	}
	for i := range x.side.Len() {
		if len(x.side.Words(i)) > longSegment {
			x.long[i] = x.side.Spans(i)
		}
	}
	spaced := x.spacedOut()
	return par.For(ctx, par.Workers(), x.side.Len(), 256, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			x.markJoiners(i, spaced)
			if x.classes != nil {
				for k, t := range x.side.Tokens(i) {
					x.classes[int(x.phrases.Start(i))+k] = classOfToken(t)
				}
			}
		}
	})
}

// spacedOut reports whether the text came tokenised, with space between all tokens.
func (x *Index) spacedOut() bool {
	for i := 0; i < x.side.Len(); i += 1 + x.side.Len()/1000 {
		spans := x.spans(i)
		for k := 1; k < len(spans); k++ {
			if spans[k].Start == spans[k-1].End {
				return false
			}
		}
	}
	return true
}

// markJoiners finds the marks of a segment that join two words. Where spacing
// tells nothing, hyphens and apostrophes between words are taken to.
func (x *Index) markJoiners(segment int, spaced bool) {
	words := x.side.Words(segment)
	var spans []corpus.Span
	for k := 1; k+1 < len(words); k++ {
		if x.words[words[k]].kind != joiner || x.words[words[k-1]].kind > digits || x.words[words[k+1]].kind > digits {
			continue
		}
		p := int(x.phrases.Start(segment)) + k
		if spaced {
			word := x.side.Word(words[k])
			x.attach[p] = word == "-" || word == "'"
			continue
		}
		if spans == nil {
			spans = x.spans(segment)
		}
		x.attach[p] = spans[k-1].End == spans[k].Start && spans[k].End == spans[k+1].Start
	}
}
