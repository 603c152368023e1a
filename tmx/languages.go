package tmx

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/langcode"
)

// A LanguageError reports that a memory lacks a language that was asked for, or
// has too many to choose from.
type LanguageError struct {
	Want language.Tag // language.Und if the caller has to choose
	Have []string     // the codes in the memory, as written
}

func (e *LanguageError) Error() string {
	have := strings.Join(e.Have, ", ")
	if e.Want == language.Und {
		return "name the source and the target language; the memory has " + have
	}
	return fmt.Sprintf("the memory has no text in %v; its languages are %s", e.Want, have)
}

// Variant returns the variant that fits a language best, or nil. Codes match in
// any letter case and with "_" or "-". The exact tag comes first, then the same
// language and script with no region, then with another region.
func (u *Unit) Variant(lang language.Tag) *Variant {
	i, _ := langcode.Pick(len(u.Variants), func(i int) (src, tgt langcode.Fit) {
		return langcode.Match(u.Variants[i].Lang, lang), langcode.None
	})
	if i < 0 {
		return nil
	}
	return &u.Variants[i]
}

// lookAhead reads the first units, and returns their language codes in order of
// appearance, one for each language.
func (r *Reader) lookAhead() []string {
	const enoughUnits, mostBytes = 1000, 1 << 20
	var codes codeList
	start := r.s.Offset()
	for i := 0; ; i++ {
		if i == len(r.ahead) {
			var u Unit
			if r.s.Offset()-start > mostBytes || i >= enoughUnits && len(codes) > 1 || !r.read(&u) {
				return codes
			}
			r.ahead = append(r.ahead, u)
		}
		for _, v := range r.ahead[i].Variants {
			codes.add(v.Lang)
		}
	}
}

// A codeList holds distinct language codes.
type codeList []string

// maxCodes bounds what is remembered of a file with endless codes.
const maxCodes = 1000

func (l *codeList) add(code string) {
	if len(*l) == maxCodes || slices.Contains(*l, code) {
		return
	}
	if key := langcode.Key(code); !slices.ContainsFunc(*l, func(c string) bool { return langcode.Key(c) == key }) {
		*l = append(*l, strings.Clone(code))
	}
}

// bestFit returns how well the best of the codes serves for a language.
func bestFit(codes []string, lang language.Tag) langcode.Fit {
	best := langcode.None
	for _, code := range codes {
		best = max(best, langcode.Match(code, lang))
	}
	return best
}

// Languages returns src and tgt, with the memory's own choice for either that is
// language.Und. The source is the one that the header names or, if no unit has
// it, the one that the first units name or put first. The target is the only
// other language. If there is a choice, the error is a [*LanguageError].
// Languages decides from the first thousand units, which it keeps for reading.
func (r *Reader) Languages(src, tgt language.Tag) (language.Tag, language.Tag, error) {
	if src != language.Und && tgt != language.Und {
		return src, tgt, nil
	}
	codes := r.lookAhead()
	whole := errors.Is(r.err, io.EOF)
	switch {
	case len(codes) == 0 && r.err != nil && !whole:
		return src, tgt, r.err
	case len(codes) == 0:
		if src == language.Und {
			src = langcode.Parse(r.header.SrcLang)
		}
		return src, tgt, nil
	}
	for _, given := range []language.Tag{src, tgt} {
		if given != language.Und && bestFit(codes, given) == langcode.None && (whole || len(codes) > 1) {
			return src, tgt, &LanguageError{given, codes}
		}
	}
	if src == language.Und {
		src = r.source(codes, tgt)
	}
	if src != language.Und && tgt == language.Und && (len(codes) > 1 || r.err != nil) {
		tgt = otherLanguage(codes, src)
	}
	if src == language.Und || tgt == language.Und {
		return src, tgt, &LanguageError{Have: codes}
	}
	return src, tgt, nil
}

// source returns the source language that goes with tgt, or language.Und.
func (r *Reader) source(codes []string, tgt language.Tag) language.Tag {
	for _, named := range []string{r.header.SrcLang, r.ahead[0].SrcLang} {
		tag := langcode.Parse(named)
		if fit := bestFit(codes, tag); fit > langcode.None && langcode.Match(named, tgt) == langcode.None {
			return tag
		}
	}
	if tgt != language.Und {
		return otherLanguage(codes, tgt)
	}
	for _, u := range r.ahead {
		if len(u.Variants) > 1 {
			return langcode.Parse(u.Variants[0].Lang)
		}
	}
	return langcode.Parse(codes[0])
}

// otherLanguage returns the one language among codes besides lang, or
// language.Und if there are several. Failing another language, another region
// will do, and failing that it returns lang.
func otherLanguage(codes []string, lang language.Tag) language.Tag {
	for _, own := range []langcode.Fit{langcode.Script, bestFit(codes, lang)} {
		others := slices.DeleteFunc(slices.Clone(codes), func(c string) bool { return langcode.Match(c, lang) >= own })
		if len(others) == 0 {
			continue
		}
		other := langcode.Parse(others[0])
		for _, code := range others[1:] {
			if fit := langcode.Match(code, other); fit < langcode.Script || own > langcode.Script {
				return language.Und
			}
		}
		return other
	}
	return lang
}

// A chooser finds the source and the target among the variants of units.
type chooser struct {
	langs [2]language.Tag
	least [2]langcode.Fit // that is accepted
	fits  map[string][2]langcode.Fit
	codes codeList
	found [2]bool
}

// newChooser accepts another script than a tag implies only if the first units,
// which have the given codes, offer nothing closer.
func newChooser(src, tgt language.Tag, codes []string) *chooser {
	c := &chooser{langs: [2]language.Tag{src, tgt}, fits: map[string][2]langcode.Fit{}}
	for side, lang := range c.langs {
		c.least[side] = min(bestFit(codes, lang), langcode.Script)
	}
	return c
}

func (c *chooser) fit(code string) (src, tgt langcode.Fit) {
	fits, ok := c.fits[code]
	if !ok {
		for side, lang := range c.langs {
			if fit := langcode.Match(code, lang); fit >= c.least[side] {
				fits[side] = fit
			}
		}
		if c.codes.add(code); len(c.fits) < maxCodes {
			c.fits[strings.Clone(code)] = fits
		}
	}
	return fits[0], fits[1]
}

// choose returns the source and the target of u; either can be nil.
func (c *chooser) choose(u *Unit) (sides [2]*Variant) {
	src, tgt := langcode.Pick(len(u.Variants), func(i int) (src, tgt langcode.Fit) { return c.fit(u.Variants[i].Lang) })
	for side, i := range [2]int{src, tgt} {
		if i >= 0 {
			sides[side], c.found[side] = &u.Variants[i], true
		}
	}
	return sides
}

// missing returns an error if no unit so far had the source or the target.
func (c *chooser) missing() error {
	for side, lang := range c.langs {
		if !c.found[side] && len(c.codes) > 0 && (side == 0 || lang != c.langs[0]) {
			return &LanguageError{lang, c.codes}
		}
	}
	return nil
}
