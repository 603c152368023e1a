package table

import (
	"slices"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/langcode"
)

// Find returns the first column of a header that has the role, or -1.
func Find(header []string, role Role) int {
	return slices.IndexFunc(header, func(h string) bool { return RoleOf(h) == role })
}

// TextColumns returns the source and target columns of a header. src and tgt
// choose among language columns, and may be language.Und if there are just two.
func TextColumns(header []string, src, tgt language.Tag) (s, t int, err error) {
	s, t = Find(header, Source), Find(header, Target)
	if s >= 0 && t >= 0 && (LanguageOf(header[s]) == language.Und || LanguageOf(header[t]) == language.Und ||
		src == language.Und && tgt == language.Und) {
		return s, t, nil
	}
	var at []int
	var codes []string
	for i, h := range header {
		if tag := LanguageOf(h); tag != language.Und && i != Find(header, ID) {
			at, codes = append(at, i), append(codes, tag.String())
		}
	}
	if s, t, err = langcode.Choose(codes, src, tgt); err != nil {
		return -1, -1, err
	}
	return at[s], at[t], nil
}
