package template

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"
)

// pronouns returns the words of a language that take the place of a name at the
// start of a sentence, and its other function words of three letters, or "".
func pronouns(lang language.Tag) string {
	switch base, _, _ := lang.Raw(); base.String() {
	case "en":
		return `she you they one who what this that these those there here both some none each nobody somebody everybody anybody
			someone everyone anyone nothing something everything the all any few his her its our two six ten and but for nor not now yet how why yes`
	case "de":
		return `ich sie wir ihr man wer was dies jemand niemand jeder alle beide nichts etwas der die das den dem des ein und mit von vor aus bei auf für wie nur nun`
	case "fr":
		return `elle nous vous ils elles qui que ceci cela chacun personne rien tout tous les des une ces cet son ses mon mes nos vos par sur car oui non`
	case "es":
		return `ella ellos ellas usted ustedes nosotros vosotros esto eso esa ese alguien nadie nada todo todos qué quién los las una uno del con por sin sus mis hoy`
	}
	return ""
}

// mayBePronoun reports whether a word, given in small letters, owes its capital to
// starting a sentence. A short one does, unless the language's own are known.
func mayBePronoun(key string, lang language.Tag) bool {
	known, length := pronouns(lang), utf8.RuneCountInString(key)
	return !hasDigit(key) && (length < 3 || length == 3 && known == "") || slices.Contains(strings.Fields(known), key)
}
