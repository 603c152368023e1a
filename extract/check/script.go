package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrasekey"
)

// Script finds pairs with a side that is mostly in another script than its
// language uses, as when the sides are swapped or a third language has crept in.
// Tags, and the words that both sides have, such as names and code, do not count.
//
// A language that is written in several scripts, such as Serbian, may use any
// of them unless the tag names one. A side whose language is language.Und is
// held to the corpus's own script in a [Cleaner] that learns, and otherwise passes.
type Script struct{ SrcLang, TgtLang language.Tag }

// Check implements [Filter].
func (s Script) Check(p corpus.Pair) *Fault {
	if f := wrongScript("source", p.Src, p.Tgt, scriptsOf(s.SrcLang)); f != nil {
		return f
	}
	return wrongScript("target", p.Tgt, p.Src, scriptsOf(s.TgtLang))
}

func wrongScript(side, text, other string, want scriptSet) *Fault {
	if want == 0 || isASCII(text) && want&(1<<latin) != 0 {
		return nil
	}
	var all, unshared scriptCounts
	if all.add(text); !all.mostlyOutside(want) {
		return nil
	}
	shared := map[string]bool{}
	for atom := range phrasekey.Atoms(cognate.FoldCase(other)) {
		shared[atom] = true
	}
	for atom := range phrasekey.Atoms(cognate.FoldCase(withoutTags(text))) {
		if !shared[atom] {
			unshared.add(atom)
		}
	}
	if !unshared.mostlyOutside(want) {
		return nil
	}
	return &Fault{"script", fmt.Sprintf("the %s is mostly in %s script", side, scripts[unshared.commonest()].name)}
}

func (s Script) learn(sample []corpus.Pair) Filter {
	return Script{
		learnScript(s.SrcLang, sample, func(p corpus.Pair) string { return p.Src }),
		learnScript(s.TgtLang, sample, func(p corpus.Pair) string { return p.Tgt }),
	}
}

// learnScript returns lang or, for language.Und, a tag for the script that leads
// in three quarters of the sample, if one does.
func learnScript(lang language.Tag, sample []corpus.Pair, side func(corpus.Pair) string) language.Tag {
	if lang != language.Und {
		return lang
	}
	var votes scriptCounts
	for _, p := range sample {
		var c scriptCounts
		if c.add(side(p)); c != (scriptCounts{}) {
			votes[c.commonest()]++
		}
	}
	best := votes.commonest()
	if inside, outside := votes.split(scriptsNamed(scripts[best].codes[:4])); inside <= 3*outside {
		return lang
	}
	return language.Make("und-" + scripts[best].codes[:4])
}

// scripts lists the scripts that are told apart, with the ISO 15924 codes of
// the writing systems that use each.
var scripts = [...]struct{ name, codes string }{
	{"Latin", "Latn"}, {"Cyrillic", "Cyrl"}, {"Han", "Jpan Hans Hant Hani Kore"}, {"Hiragana", "Jpan"},
	{"Katakana", "Jpan"}, {"Hangul", "Kore Hang"}, {"Arabic", "Arab Aran"}, {"Greek", "Grek"}, {"Hebrew", "Hebr"},
	{"Devanagari", "Deva"}, {"Thai", "Thai"}, {"Bengali", "Beng"}, {"Tamil", "Taml"}, {"Telugu", "Telu"},
	{"Kannada", "Knda"}, {"Malayalam", "Mlym"}, {"Gujarati", "Gujr"}, {"Gurmukhi", "Guru"}, {"Oriya", "Orya"},
	{"Sinhala", "Sinh"}, {"Lao", "Laoo"}, {"Khmer", "Khmr"}, {"Myanmar", "Mymr"}, {"Tibetan", "Tibt"},
	{"Georgian", "Geor"}, {"Armenian", "Armn"}, {"Ethiopic", "Ethi"}, {"Thaana", "Thaa"}, {"Mongolian", "Mong"},
}

const latin = 0 // in scripts

// A scriptSet has a bit for each of scripts.
type scriptSet uint32

func scriptsNamed(code string) (set scriptSet) {
	if code == "Latn" {
		return 1 << latin
	}
	for i := range scripts {
		if strings.Contains(scripts[i].codes, code) {
			set |= 1 << i
		}
	}
	return set
}

// scriptsOf returns the scripts of a language, or none if they are unknown.
func scriptsOf(lang language.Tag) scriptSet {
	base, script, _ := lang.Raw()
	if script != (language.Script{}) {
		return scriptsNamed(script.String())
	}
	switch base.String() {
	case "und":
		return 0
	case "sr", "bs", "sh", "cnr", "az", "kk", "uz", "tk", "tt":
		return scriptsNamed("Latn") | scriptsNamed("Cyrl")
	case "ku", "ha", "ms":
		return scriptsNamed("Latn") | scriptsNamed("Arab")
	case "pa":
		return scriptsNamed("Guru") | scriptsNamed("Arab")
	case "mn":
		return scriptsNamed("Cyrl") | scriptsNamed("Mong")
	case "grc":
		return scriptsNamed("Grek")
	}
	if script, sure := lang.Script(); sure != language.No {
		return scriptsNamed(script.String())
	}
	return 0
}

// scriptCounts holds the length of a text's letters in each of scripts.
type scriptCounts [len(scripts)]int

func (c *scriptCounts) add(text string) {
	last, table := latin, unicode.Latin // Neighbours mostly share their script.
	for _, r := range text {
		switch {
		case r < utf8.RuneSelf:
			if isLetter(byte(r)) {
				c[latin] += 2
			}
		case r >= 0x4E00 && r <= 0x9FFF:
			c[2] += weight(r)
		case r >= 0x3041 && r <= 0x30FF:
			c[3+(r-0x3041)/0x60] += weight(r)
		case unicode.Is(table, r):
			c[last] += weight(r)
		case unicode.IsLetter(r):
			for i := range scripts {
				if t := unicode.Scripts[scripts[i].name]; unicode.Is(t, r) {
					last, table = i, t
					c[last] += weight(r)
					break
				}
			}
		}
	}
}

func (c *scriptCounts) split(set scriptSet) (inside, outside int) {
	for i, n := range c {
		if set>>i&1 == 1 {
			inside += n
		} else {
			outside += n
		}
	}
	return inside, outside
}

// mostlyOutside leaves room for an acronym, and for a name that the other side
// has in its own script.
func (c *scriptCounts) mostlyOutside(set scriptSet) bool {
	const acronym = 2 * 4
	inside, outside := c.split(set)
	return outside > 3*inside && outside > acronym
}

func (c *scriptCounts) commonest() int { return slices.Index(c[:], slices.Max(c[:])) }

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
