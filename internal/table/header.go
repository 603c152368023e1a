package table

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/langcode"
)

// A Role is what a column holds.
type Role int

// The roles that a heading can name.
const (
	Other Role = iota
	Source
	Target
	Language // text in the language that [LanguageOf] gives
	Score    // a confidence, score or probability
	Count
	ID
	Shape
	Doc
)

// RoleOf returns the role that a heading names, in any letter case.
func RoleOf(heading string) Role {
	name, _ := cutLanguage(heading)
	for _, suffix := range []string{"text", "term", "word", "segment", "sentence", "phrase"} {
		if stem, ok := strings.CutSuffix(name, suffix); ok && stem != "" {
			name = strings.TrimRight(stem, " -")
		}
	}
	switch name {
	case "source", "src", "original", "term", "word", "headword", "head", "quelle", "quell", "ausgangs", "origen":
		return Source
	case "target", "tgt", "trg", "translation", "translated", "ziel", "übersetzung", "cible", "traduction", "destino", "traducción":
		return Target
	case "confidence", "score", "certainty", "probability", "prob":
		return Score
	case "count", "frequency", "freq":
		return Count
	case "id", "tuid", "key", "#":
		if strings.TrimSpace(heading) != "id-ID" {
			return ID
		}
	case "shape":
		return Shape
	case "doc", "document", "file":
		return Doc
	}
	if LanguageOf(heading) != language.Und {
		return Language
	}
	return Other
}

// LanguageOf returns the language in a heading such as "de", "German" or
// "Source (en-US)", or language.Und.
func LanguageOf(heading string) language.Tag {
	if tag := langcode.Label(heading); tag != language.Und {
		return tag
	}
	_, tag := cutLanguage(heading)
	return tag
}

// cutLanguage parts "Source (en)" into "source" and English.
func cutLanguage(heading string) (string, language.Tag) {
	name, rest, _ := strings.Cut(langcode.Key(heading), "(")
	return strings.TrimSpace(name), langcode.Label(strings.TrimSuffix(rest, ")"))
}

// isHeader reports whether a row names two columns of text and holds no number.
func isHeader(cells []string) bool {
	var src, tgt bool
	languages := map[language.Tag]bool{}
	for _, c := range cells {
		if isFloat(c) {
			return false
		}
		switch RoleOf(c) {
		case Source:
			src = true
		case Target:
			tgt = true
		case Language:
			languages[LanguageOf(c)] = true
		}
	}
	return src && tgt || len(languages) > 1
}

// isTitle reports whether a row could be a title above the header, or headings
// that each span several of its columns.
func isTitle(cells []string) bool {
	spanning := len(cells) > 2 && (cells[0] == "" || cells[1] == "") && !slices.ContainsFunc(cells, isFloat)
	return filled(cells) <= 1 || spanning || strings.HasPrefix(cells[0], "# ")
}

func isFloat(cell string) bool {
	_, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
	return err == nil
}
