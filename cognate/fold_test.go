package cognate

import (
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func TestFolding(t *testing.T) {
	for _, c := range []struct{ in, foldCase, fold, latin string }{
		{"Été", "été", "ete", "ete"},
		{"Straße", "straße", "strasse", "strasse"},
		{"ＡＢ", "ａｂ", "ab", "ab"},
		{"L’Œuvre", "l'œuvre", "l'oeuvre", "l'oeuvre"},
		{"İSTANBUL", "istanbul", "istanbul", "istanbul"},
		{"Łódź", "łódź", "lodz", "lodz"},
		{"Банка", "банка", "банка", "banka"},
		{"Джулия", "джулия", "джулия", "julia"},
		{"ΛΌΓΟΣ", "λόγοσ", "λογοσ", "logos"},
		{"Ἀκούω", "ἀκούω", "ακουω", "akuo"},
		{"がぎ", "がぎ", "がぎ", "がぎ"},
		{"हिंदी", "हिंदी", "हिंदी", "हिंदी"},
		{"한국", "한국", "한국", "한국"},
		{"كَتَبَ", "كَتَبَ", "كتب", "كتب"},
	} {
		for _, in := range []string{c.in, norm.NFD.String(c.in)} {
			if a, b, l := FoldCase(in), Fold(in), Latin(in); a != c.foldCase || b != c.fold || l != c.latin {
				t.Errorf("%q: FoldCase %q, Fold %q, Latin %q; want %q, %q, %q", in, a, b, l, c.foldCase, c.fold, c.latin)
			}
		}
	}
}

func TestFoldingIsStable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.String().Draw(t, "s")
		for name, fold := range map[string]func(string) string{"FoldCase": FoldCase, "Fold": Fold, "Latin": Latin} {
			if once := fold(s); fold(once) != once || fold(norm.NFD.String(s)) != once {
				t.Errorf("%s(%+q) = %+q, which changes when repeated or decomposed", name, s, once)
			}
		}
	})
}

func TestTransliterator(t *testing.T) {
	tr := NewTransliterator(Cyrillic(), map[string]string{"Щ": "shch", "s": "1", "sch": "2", "sc": "3", "": "x"})
	if got, want := tr.Rewrite("Щи sch sc s 語"), "shchi 2 3 1 語"; got != want {
		t.Errorf("Rewrite = %q, want %q", got, want)
	}
	if got := new(Transliterator).Rewrite("Щи"); got != "щи" {
		t.Errorf("with no rules, Rewrite = %q", got)
	}
}
