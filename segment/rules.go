package segment

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A kind is a set of facts about a word.
type kind uint16

const (
	leading    kind = 1 << iota // an abbreviation that ends no sentence: Mr., e.g.
	ambiguous                   // one that a name or the next sentence may follow: U.S., St.
	trailing                    // one that ends a sentence if a capital follows: etc.
	initial                     // a capital letter alone
	numeric                     // an abbreviation only before a number: No., Art.
	partial                     // the first parts of an abbreviation of several
	starter                     // a common word that has a capital only at the start of a sentence
	determiner                  // a word after which a number with a full stop is an ordinal

	abbreviation = leading | ambiguous | trailing | initial
)

// longestWord is the size in bytes past which a word is in no list.
const longestWord = 32

// A wordList holds words in small letters. An entry has their kind when written
// so, and when written with a capital.
type wordList map[string][2]kind

// add lists a word. If it starts with a capital, it matches only with one.
func (l wordList) add(word string, k kind) {
	word = strings.TrimSuffix(squeeze(norm.NFC.String(word)), ".")
	// Only the part after a hyphen or apostrophe is seen as the word before a stop.
	word = word[strings.LastIndexAny(word, "-'/")+1:]
	if word == "" {
		return
	}
	key := strings.ToLower(word)
	entry := l[key]
	if first, _ := utf8.DecodeRuneInString(word); !unicode.IsUpper(first) {
		entry[0] |= k
	}
	entry[1] |= k
	l[key] = entry
	if dot := strings.LastIndexByte(word, '.'); dot > 0 && strings.Contains(word[:dot], ".") {
		l.add(word[:dot], partial)
	}
}

func (l wordList) kindOf(word string) kind {
	if len(word) > longestWord || word == "" {
		return 0
	}
	var buf [2 * longestWord]byte
	key, capital := buf[:0], 0
	for i, r := range word {
		if r < utf8.RuneSelf {
			if r >= 'A' && r <= 'Z' {
				r |= 0x20
				capital |= 1 >> i
			}
			key = append(key, byte(r))
			continue
		}
		if r >= 0x300 && r < 0x370 {
			if composed := norm.NFC.String(word); composed != word {
				return l.kindOf(composed)
			}
		}
		if classes().of(r) == upper {
			r = unicode.ToLower(r)
			capital |= 1 >> i
		}
		key = utf8.AppendRune(key, r)
	}
	k := l[string(key)][capital]
	if capital == 1 && k&abbreviation != 0 && k&leading == 0 && len(word) > 2 && unicode.IsUpper(lastRune(word)) && !strings.Contains(word, ".") {
		return k &^ abbreviation // an acronym
	}
	return k
}

// A profile is what is known about a language. Its lists have spaces between words.
type profile struct {
	leading, ambiguous, trailing, numeric, starters, determiners string
	habits
}

// habits are a language's ways with punctuation and capitals.
type habits struct {
	ordinals        bool // a full stop after a number can make it an ordinal
	learnsOrdinals  bool // only the text can tell whether it can
	capitalOrdinals bool // a capital often follows an ordinal
	capitalNouns    bool
	semicolonAsks   bool // the question mark looks like a semicolon
	colonEnds       bool // the full stop looks like a colon
	dandas          bool // sentences end in a stop of their own, so a dot mostly shortens
	spaceEnds       bool // there is no stop
}

// rules are a profile made ready for use.
type rules struct {
	words   wordList
	endings endingSet // of the abbreviations among words
	habits
}

// An endingSet holds the last three bytes of words. It may also claim to hold others.
type endingSet [64]uint64

func endingBit(word string) uint32 {
	end := word[len(word)-3:]
	return (uint32(end[0]) | uint32(end[1])<<8 | uint32(end[2])<<16) * 0x9E3779B1 >> 20
}

func (e *endingSet) add(word string) {
	if len(word) >= 3 {
		bit := endingBit(word)
		e[bit/64] |= 1 << (bit % 64)
	}
}

func (e *endingSet) has(word string) bool {
	bit := endingBit(word)
	return e[bit/64]>>(bit%64)&1 != 0
}

var compiledRules sync.Map // language code to *rules

func rulesFor(code string) *rules {
	if r, ok := compiledRules.Load(code); ok {
		return r.(*rules)
	}
	p := profileOf(code)
	r := &rules{words: wordList{}, habits: p.habits}
	for _, p := range []profile{p, international()} {
		for k, list := range map[kind]string{
			leading: p.leading, ambiguous: p.ambiguous, trailing: p.trailing,
			numeric: p.numeric, starter: p.starters, determiner: p.determiners,
		} {
			for word := range strings.FieldsSeq(list) {
				r.words.add(word, k)
			}
		}
	}
	for word, kinds := range r.words {
		if kinds[1]&^(starter|determiner) != 0 {
			for _, spelling := range []string{word, norm.NFD.String(word)} {
				first, size := utf8.DecodeRuneInString(spelling)
				r.endings.add(spelling)
				r.endings.add(string(unicode.ToUpper(first)) + spelling[size:])
			}
		}
	}
	compiledRules.Store(code, r)
	return r
}

func profileOf(code string) profile {
	for _, family := range []func(string) (profile, bool){germanic, romance, slavic, otherFamilies} {
		if p, ok := family(code); ok {
			return p
		}
	}
	p := profile{habits: habits{learnsOrdinals: true, capitalOrdinals: true}}
	if code == "und" {
		p.leading = "z.B d.h bzw vgl Mme Mlle Sra Dott Mt Sen Gov Rev Lt Col Capt Sgt ул им проф"
		p.numeric = "No Nos art para Abs ca Jan Feb Aug Sept Oct Nov Dec"
		p.starters = "the this that these it he she we they there however but der das ein eine und aber wir ich dann les une nous elle mais los las pero"
	}
	return p
}

// international has what turns up in text of any language.
func international() profile {
	return profile{
		leading:   "Mr Mrs Dr Prof e.g i.e cf P.S N.B",
		ambiguous: "v vs St Jr Inc Ltd Corp Bros Ph.D a.m p.m",
		trailing:  "etc",
		numeric:   "No nr vol fig pp p tel op",
	}
}
