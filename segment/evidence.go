package segment

import (
	"math/bits"
	"unicode/utf8"
)

// A usage counts the ways in which a text has one spelling of a word.
type usage struct {
	bare   int32 // with no full stop after it
	dotted int32 // with one
	runsOn int32 // with a full stop and then a small letter, a digit or a comma
	inner  int32 // where no sentence can start
}

// evidence is the usage of every word of a text. It is gathered when first
// asked for, as many texts leave no doubt.
type evidence struct {
	text  string
	slots []slot // a hash table, open-addressed
	used  int
}

type slot struct {
	key uint64 // a hash of the word; 0 if the slot is free
	usage
}

// of returns the usage of word.
func (e *evidence) of(word string) usage {
	if e.slots == nil {
		e.gather()
	}
	return e.find(hashWord(word)).usage
}

func (e *evidence) find(key uint64) *slot {
	mask := uint64(len(e.slots) - 1)
	for i := key >> 32; ; i++ {
		if s := &e.slots[i&mask]; s.key == key || s.key == 0 {
			return s
		}
	}
}

func (e *evidence) gather() {
	t, text := classes(), e.text
	e.slots = make([]slot, 1<<min(14, max(4, bits.Len(uint(len(text)/16)))))
	inner := false
	for i := 0; i < len(text); {
		end := t.wordEnd(text, i)
		if end == i {
			r, size := utf8.DecodeRuneInString(text[i:])
			inner = inner && (r == ' ' || r == ',')
			i += size
			continue
		}
		s := e.add(hashWord(text[i:end]))
		if inner {
			s.inner++
		}
		i, inner = end, true
		switch {
		case end < len(text) && text[end] == ' ':
			s.bare++
			i++
		case end < len(text) && text[end] == '.':
			s.dotted++
			if followsOn(t, text[end+1:]) {
				s.runsOn++
			}
		default:
			s.bare++
		}
	}
}

// followsOn reports whether the text after a full stop goes on as within a sentence.
func followsOn(t *classTable, rest string) bool {
	if len(rest) < 2 {
		return false
	}
	c, _ := t.at(rest, 1)
	return rest[0] == ',' || (rest[0] == ' ' || rest[0] == '\n') && (c == lower || c == digit)
}

func (e *evidence) add(key uint64) *slot {
	s := e.find(key)
	if s.key != 0 {
		return s
	}
	if e.used++; 4*e.used > 3*len(e.slots) {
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
	for i := range len(word) {
		h = bits.RotateLeft64(h, 7) ^ uint64(word[i])
	}
	h *= prime
	return (h^h>>29)*prime | 1
}
