package hmm

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"
)

// The views of a word. What is learnt of one form serves all that share a view.
const (
	wholeWord = iota
	longPrefix
	shortPrefix
	suffix
	views
)

// Lengths of the parts of a word, in Latin letters.
const (
	longPrefixLetters  = 5
	shortPrefixLetters = 3
	suffixLetters      = 4
	stemLetters        = 4 // for Model 1
	endingLetters      = 2 // for word classes
)

// Jumps depend on a word's class: a common word is a class of its own, others
// go by their ending, and class 0 holds the rest.
const (
	wordClasses   = 300
	endingClasses = 200
	classes       = 1 + wordClasses + endingClasses
)

// halfLetters returns how much of a word r spells, in halves of a Latin letter.
func halfLetters(r rune) int {
	switch {
	case r < 0x2E80:
		return 2
	case unicode.Is(unicode.Han, r):
		return 5
	case unicode.Is(unicode.Hangul, r):
		return 4
	}
	return 3
}

// head returns the start of s that is worth a number of letters, and at least
// one character.
func head(s string, letters int) string {
	room := 2 * letters
	for i, r := range s {
		if room -= halfLetters(r); room < 0 && i > 0 {
			return s[:i]
		}
	}
	return s
}

// tail is like head for the end of s.
func tail(s string, letters int) string {
	room := 2 * letters
	for i := len(s); i > 0; {
		r, size := utf8.DecodeLastRuneInString(s[:i])
		if room -= halfLetters(r); room < 0 && i < len(s) {
			return s[i:]
		}
		i -= size
	}
	return s
}

func viewsOf(text string) [views]string {
	return [views]string{text, head(text, longPrefixLetters), head(text, shortPrefixLetters), tail(text, suffixLetters)}
}

// A word is all that the models need to know of a spelling.
type word struct {
	keys  [views]int32 // 0 if training did not see it
	class int32
	kind  uint8
	size  float32 // its length, relative to the mean of its language's tokens
	spelling
}

// A vocab is the words of one language, the commonest first. The key of word i
// in the view wholeWord is i+1.
type vocab struct {
	texts   []string
	counts  []uint32
	words   []word
	keys    [views]map[string]int32
	seen    [views][]float32 // by key: its occurrences in training
	tokens  float32
	letters float32          // the mean length of a token
	common  int              // the number of words that are classes 1, 2, …
	endings []string         // the endings of the classes that follow wordClasses
	classOf map[string]int32 // by ending
}

// newVocab indexes distinct words. They have no class yet.
func newVocab(texts []string, counts []uint32) *vocab {
	v := &vocab{texts: texts, counts: counts, words: make([]word, len(texts))}
	for view := range views {
		v.keys[view], v.seen[view] = make(map[string]int32, len(texts)>>view), []float32{0}
	}
	// A few imagined tokens keep the frequencies of a tiny corpus in reason.
	const imagined, usualLetters = 20, 4
	tokens, letters := int64(imagined), float64(imagined*usualLetters)
	for _, n := range counts {
		tokens += int64(n)
	}
	v.tokens = float32(tokens)
	for i, text := range texts {
		w, seen := &v.words[i], float32(counts[i])
		w.spelling = spell(text)
		w.kind, w.size = kindOf(text, seen, v.tokens)
		letters += float64(w.size * seen)
		for view, part := range viewsOf(text) {
			key, ok := v.keys[view][part]
			if !ok {
				key = int32(len(v.seen[view]))
				v.keys[view][part], v.seen[view] = key, append(v.seen[view], 0)
			}
			w.keys[view] = key
			v.seen[view][key] += seen
		}
	}
	v.letters = float32(letters) / v.tokens
	for i := range v.words {
		v.words[i].size /= v.letters
	}
	return v
}

// chooseClasses returns the number of words that are classes, and the commonest
// endings of the rest.
func (v *vocab) chooseClasses() (common int, endings []string) {
	common = min(len(v.texts), wordClasses)
	seen := map[string]int64{}
	for i := common; i < len(v.texts) && v.counts[i] > 0; i++ {
		ending := tail(v.texts[i], endingLetters)
		if seen[ending] == 0 {
			endings = append(endings, ending)
		}
		seen[ending] += int64(v.counts[i])
	}
	slices.SortStableFunc(endings, func(a, b string) int { return cmp.Compare(seen[b], seen[a]) })
	return common, endings[:min(len(endings), endingClasses)]
}

func (v *vocab) setClasses(common int, endings []string) {
	v.common, v.endings, v.classOf = common, endings, make(map[string]int32, len(endings))
	for k, ending := range endings {
		v.classOf[ending] = int32(1 + wordClasses + k)
	}
	for i, text := range v.texts {
		v.words[i].class = int32(1 + i)
		if i >= common {
			v.words[i].class = v.classOf[tail(text, endingLetters)]
		}
	}
}

// lookup returns the word for a case-folded text, which training need not have seen.
func (v *vocab) lookup(text string) word {
	if key, ok := v.keys[wholeWord][text]; ok {
		return v.words[key-1]
	}
	w := word{class: v.classOf[tail(text, endingLetters)], spelling: spell(text)}
	w.kind, w.size = kindOf(text, 1, v.tokens)
	w.size /= v.letters
	for view, part := range viewsOf(text) {
		w.keys[view] = v.keys[view][part]
	}
	return w
}
