// Package langcode matches the language codes found in files, which are often
// not quite BCP 47, against the tags that callers ask for.
package langcode

import (
	"strings"

	"golang.org/x/text/language"
)

// Parse returns the tag nearest to a code in any letter case, with "_" or "-".
// Trailing parts that are not BCP 47, as in "CS-01", are dropped. A name such
// as "German" serves too. It returns language.Und if no language is left.
func Parse(code string) language.Tag {
	name := code
	code = Key(code)
	for {
		if tag, err := language.Parse(code); err == nil {
			return tag
		}
		cut := strings.LastIndexAny(code, "-.@ ")
		if cut < 0 {
			return Label(name)
		}
		code = code[:cut]
	}
}

// Key returns code in lower case and with "-" for "_".
func Key(code string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(code)), "_", "-")
}

// A Fit says how well a code serves for a tag. Higher is better.
type Fit int

// The degrees of fit.
const (
	None     Fit = iota
	Language     // another script, where the tag names neither script nor region
	Script       // the same language and script, in another region
	General      // the same language and script, with no region
	Region       // the same language, script and region
	Exact
)

// Match returns how well code serves a caller who asked for want.
func Match(code string, want language.Tag) Fit {
	if exact, err := language.Parse(Key(code)); err == nil && exact == want {
		return Exact
	}
	have := Parse(code)
	haveBase, _, haveRegion := have.Raw()
	wantBase, wantScript, wantRegion := want.Raw()
	if !sameLanguage(haveBase.String(), wantBase.String()) {
		return None
	}
	haveLikely, _ := have.Script()
	wantLikely, _ := want.Script()
	switch {
	case haveLikely != wantLikely && wantScript == (language.Script{}) && wantRegion == (language.Region{}):
		return Language
	case haveLikely != wantLikely:
		return None
	case haveRegion == wantRegion:
		return Region
	case haveRegion == (language.Region{}):
		return General
	}
	return Script
}

// sameLanguage counts Bokmål as Norwegian, since tools use either code for it.
func sameLanguage(a, b string) bool {
	return a == b && a != "und" || a == "no" && b == "nb" || a == "nb" && b == "no"
}

// Pick returns the positions, among n candidates, of the source and the target,
// or -1. fit gives a candidate's fit for each. No candidate serves both: the
// side that it fits better takes it, and among equals the first wins.
func Pick(n int, fit func(i int) (src, tgt Fit)) (src, tgt int) {
	src, tgt = -1, -1
	var bestSrc, bestTgt Fit
	for i := range n {
		if s, t := fit(i); s > bestSrc && s >= t {
			src, bestSrc = i, s
		}
	}
	for i := range n {
		if s, t := fit(i); t > bestTgt && i != src && t >= s {
			tgt, bestTgt = i, t
		}
	}
	return src, tgt
}

// names lists widely used languages: the code, then its names in lower case.
const names = `af afrikaans|ar arabic العربية|bg bulgarian български|bn bengali|ca catalan català|cs czech čeština|` +
	`cy welsh|da danish dansk|de german deutsch|el greek ελληνικά|en english|es spanish español|et estonian eesti|` +
	`eu basque|fa persian|fi finnish suomi|fr french français|ga irish|gl galician|he hebrew עברית|hi hindi|` +
	`hr croatian hrvatski|hu hungarian magyar|id indonesian|is icelandic|it italian italiano|ja japanese 日本語|` +
	`ko korean 한국어|lt lithuanian|lv latvian|ms malay|mt maltese|nb bokmål|nl dutch nederlands|nn nynorsk|` +
	`no norwegian norsk|pl polish polski|pt portuguese português|ro romanian română|ru russian русский|sk slovak|` +
	`sl slovenian|sq albanian|sr serbian|sv swedish svenska|sw swahili|ta tamil|th thai|tr turkish türkçe|` +
	`uk ukrainian українська|ur urdu|vi vietnamese|zh chinese 中文`

// foreignNames lists the commonest languages as German, French, Spanish, Italian,
// Portuguese, Dutch, Polish, Russian, Japanese and Chinese name them.
const foreignNames = `en englisch anglais inglés inglese inglês engels angielski английский 英語 英语 英文|` +
	`de allemand alemán tedesco alemão duits niemiecki немецкий ドイツ語 德语|` +
	`fr französisch francés francese francês frans francuski французский フランス語 法语|` +
	`es spanisch espagnol spagnolo espanhol spaans hiszpański испанский スペイン語 西班牙语|` +
	`it italienisch italien italiaans włoski итальянский|pt portugiesisch portugais portugués portoghese|` +
	`nl niederländisch néerlandais neerlandés olandese|pl polnisch polonais polaco polacco польский|` +
	`ru russisch russe ruso russo rosyjski ロシア語 俄语|ja japanisch japonais japonés giapponese японский 日语|` +
	`zh chinesisch chinois chino cinese китайский 中国語`

// Label returns the language that a column heading or a file extension names,
// such as "de", "pt_BR", "German" or "Deutsch (DE)", or language.Und. As most
// short words are the code of some language, it knows only widely used ones.
func Label(s string) language.Tag {
	if len(s) > 40 {
		return language.Und
	}
	s = Key(s)
	word, _, _ := strings.Cut(s, " (")
	base, _, _ := strings.Cut(word, "-")
	for entry := range strings.SplitSeq(names+"|"+foreignNames, "|") {
		if base == entry[:2] {
			if tag, err := language.Parse(word); err == nil {
				return tag
			}
		}
		for name := range strings.SplitSeq(entry[3:], " ") {
			if word == name {
				return language.Make(entry[:2])
			}
		}
	}
	return language.Und
}
