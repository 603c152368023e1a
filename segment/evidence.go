package segment

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// A usage counts the ways in which a text has one spelling of a word.
type usage struct {
	dotted int32 // with a full stop after it; in small letters, only within a paragraph
	final  int32 // with a full stop that plainly ends a sentence; only for words with a capital
	runsOn int32 // with a full stop and then a small letter, a digit or a comma
	bare   int32 // with no full stop; estimated
	inner  int32 // where no sentence can start; estimated
}

// evidence is the usage of the words of a text. Each half of it is gathered
// when first asked for, as many texts leave no doubt.
//
// Words before a full stop are counted throughout. The others matter only if
// they are common, so in a long text they are counted in evenly spread samples.
type evidence struct {
	text         string
	listed       wordList
	slots        []slot    // a hash table, open-addressed
	runOn        endingSet // of the words whose runsOn is not 0
	used         int
	stops, words bool // what has been gathered

	// How often a full stop follows a word too long to be an abbreviation, and
	// how often a small letter follows that.
	longWords, smallStarts int
	// How often one follows a short number, and how often that is plainly an ordinal.
	numbers, ordinals int
}

const (
	sampleSize  = 1 << 10
	leastSample = 6 // samples, or else the whole text
	sampleEvery = 48
)

type slot struct {
	key uint64 // a hash of the word; 0 if the slot is free
	usage
}

// beforeStops returns the dotted, final and runsOn counts of word.
func (e *evidence) beforeStops(word string) usage {
	e.gatherStops()
	return e.find(hashWord(word)).usage
}

// mayRunOn is a quick test that most words fail, and that those with a runsOn pass.
func (e *evidence) mayRunOn(word string) bool { return len(word) < 3 || e.runOn.has(word) }

// isCasual reports whether the text often starts sentences with small letters.
func (e *evidence) isCasual() bool {
	e.gatherStops()
	return e.smallStarts >= 3 && 50*e.smallStarts > e.longWords
}

// hasOrdinals reports whether the text writes ordinals with a full stop.
func (e *evidence) hasOrdinals() bool {
	e.gatherStops()
	return 8*e.ordinals > e.numbers
}

// endsInArticle knows the words that show an ordinal in German, where a capital follows.
func endsInArticle(text string) bool {
	text = text[max(0, len(text)-4):]
	switch strings.ToLower(text[strings.LastIndexAny(text, " \n")+1:]) {
	case "am", "im", "vom", "zum", "der", "den", "dem":
		return true
	}
	return false
}

// elsewhere returns the bare and inner counts of word.
func (e *evidence) elsewhere(word string) usage {
	if !e.words {
		e.words = true
		stride := min(sampleEvery, max(1, len(e.text)/(leastSample*sampleSize)))
		for from := 0; from < len(e.text); from += stride * sampleSize {
			e.gatherWords(from, min(len(e.text), from+sampleSize), int32(stride))
		}
	}
	return e.find(hashWord(word)).usage
}

func (e *evidence) find(key uint64) *slot {
	if e.slots == nil {
		e.slots = make([]slot, 1<<min(12, max(4, bits.Len(uint(len(e.text)/16)))))
	}
	mask := uint64(len(e.slots) - 1)
	for i := key >> 32; ; i++ {
		if s := &e.slots[i&mask]; s.key == key || s.key == 0 {
			return s
		}
	}
}

func (e *evidence) gatherStops() {
	if e.stops {
		return
	}
	e.stops = true
	t, text := classes(), e.text
	for end := 0; ; end++ {
		n := strings.IndexByte(text[end:], '.')
		if n < 0 {
			return
		}
		end += n
		next := followerOf(t, text[end+1:])
		if next == mark {
			continue
		}
		switch start, ok := shortWordBefore(t, text, end); {
		case next == space && (!ok || t[text[start]] == lower):
		case !ok:
			e.longWords++
			if next == lower {
				e.smallStarts++
			}
		case start < end:
			s := e.add(hashWord(text[start:end]))
			s.dotted++
			if t[text[start]] == digit && end-start <= 2 && start > 1 && text[start-1] == ' ' {
				e.numbers++
				if next == lower || endsInArticle(text[:start-1]) {
					e.ordinals++
				}
			}
			if next == lower || next == digit {
				s.runsOn++
				e.runOn.add(text[start:end])
			} else if first, _ := t.at(text, start); first == upper && (next != upper || e.startsSentence(t, end+2)) {
				s.final++
			}
		}
	}
}

// followerOf returns the class of what follows a space at the start of rest. It
// counts a comma as a digit. It gives mark within a word, and space for anything else.
func followerOf(t *classTable, rest string) class {
	switch {
	case len(rest) < 2:
	case rest[0] == ' ' || rest[0] == '\n':
		c, _ := t.at(rest, 1)
		return c
	case rest[0] == ',':
		return digit
	case rest[0] >= '0' && rest[0] < 0xE2:
		return mark
	}
	return space
}

// startsSentence reports whether the word at text[i] is one of the usual starters.
func (e *evidence) startsSentence(t *classTable, i int) bool {
	return e.listed.kindOf(e.text[i:t.wordEnd(e.text[:min(len(e.text), i+longestWord)], i)])&starter != 0
}

// shortWordBefore returns the start of the word that ends at text[end], unless
// it has more than longestLearnt letters.
func shortWordBefore(t *classTable, text string, end int) (start int, ok bool) {
	if end >= 8 {
		n := bits.LeadingZeros64(nonLetters(text[end-8:])) >> 3
		if n > longestLearnt || text[end-n-1] == ' ' {
			return end - n, n <= longestLearnt
		}
	}
	start = end
	for range longestLearnt + 1 {
		c, size := t.before(text, start)
		if !c.inWord() {
			return start, true
		}
		start -= size
	}
	return 0, false
}

// gatherWords counts the words that start in text[from:to], each weight times.
func (e *evidence) gatherWords(from, to int, weight int32) {
	t, text := classes(), e.text
	if from > 0 {
		from += strings.IndexByte(text[from-1:to], ' ')
	}
	inner := false
	for i := from; i < to; {
		end := t.wordEnd(text[:min(len(text), to+longestWord)], i)
		if end == i {
			inner = inner && (text[i] == ' ' || text[i] == ',')
			i++
			continue
		}
		s := e.add(hashWord(text[i:end]))
		if inner {
			s.inner += weight
		}
		if end == len(text) || text[end] != '.' {
			s.bare += weight
		}
		if i, inner = end, true; i < to && text[i] == ' ' {
			i++
		}
	}
}

func (e *evidence) add(key uint64) *slot {
	s := e.find(key)
	if s.key != 0 {
		return s
	}
	if e.used++; 2*e.used > len(e.slots) {
		old := e.slots
		e.slots = make([]slot, 2*len(old))
		for _, o := range old {
			if o.key != 0 {
				*e.find(o.key) = o
			}
		}
		s = e.find(key)
	}
	s.key = key
	return s
}

// hashWord returns a hash that is never 0.
func hashWord(word string) uint64 {
	const prime = 0x9E3779B97F4A7C15
	h := uint64(len(word))
	switch n := len(word); {
	case n > 8:
		for i := range n {
			h = bits.RotateLeft64(h, 7) ^ uint64(word[i])
		}
	case n >= 4: // The two halves may overlap.
		head, tail := binary.LittleEndian.Uint32([]byte(word[:4])), binary.LittleEndian.Uint32([]byte(word[n-4:]))
		h += uint64(head)<<32 | uint64(tail)
	case n > 0:
		h |= uint64(word[0])<<8 | uint64(word[n/2])<<16 | uint64(word[n-1])<<24
	}
	h *= prime
	return (h^h>>29)*prime | 1
}
