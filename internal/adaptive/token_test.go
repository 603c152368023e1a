package adaptive

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

func keysOf(s string) (keys []key) {
	var sc scanner
	sc.scan(s)
	for _, t := range sc.tokens {
		keys = append(keys, t.key)
	}
	return keys
}

func TestSpellingsThatShareTokens(t *testing.T) {
	for _, same := range [][2]string{
		{"Expédition", "expeditions"}, {"Банка", "bank"}, {"e\u0301te\u0301", "ÉTÉ"}, {"Straße", "STRASSE"},
		{"١٩٥٦", "1956"}, {"１２", "12"}, {"«oui»", `"oui"`}, {"好，？", "好,?"}, {"l’eau", "l eau"}, {"well-known", "well known"},
		{"co\u00adoperate", "cooperate"}, {". . . . 7", ". 7"},
	} {
		if a, b := keysOf(same[0]), keysOf(same[1]); len(a) == 0 || !slices.Equal(a, b) {
			t.Errorf("%q gives %v and %q gives %v", same[0], a, same[1], b)
		}
	}
	for _, other := range [][2]string{{"19561", "19562"}, {"car", "card"}, {"山", "川"}} {
		if slices.Equal(keysOf(other[0]), keysOf(other[1])) {
			t.Errorf("%q have the same tokens", other)
		}
	}
}

func TestTraits(t *testing.T) {
	for s, want := range map[string][2]uint8{
		"It ends.": {opensCapital, closesStop}, "“Does it?”": {opensQuote, closesQuestion | closesQuoted},
		"and so;": {opensSmall, closesComma}, "— Well...": {opensDash, closesDots}, "3. Scope": {opensDigit, closesBare},
		"他走了。": {opensOther, closesStop}, "(See below:)": {opensBracket, closesColon}, "": {opensOther, closesBare},
	} {
		var sc scanner
		if sc.scan(s); [2]uint8{sc.opening, sc.closing} != want {
			t.Errorf("%q opens and closes with %d and %d, want %v", s, sc.opening, sc.closing, want)
		}
	}
}

func TestBonds(t *testing.T) {
	for text, want := range map[string]bond{
		"It rained.|We left.": noBond, "See the report (no.|12).": bracketBond, "“Why?”|she asked.": speechBond,
		"why?|she asked.": noBond, "Smith et al.|, who agree.": scrapBond, ". . . . .|14": leaderBond, "a) One.|b) Two.": noBond,
	} {
		s := readSide(t.Context(), []*corpus.Document{corpus.NewDocument(language.Und, strings.Split(text, "|"))})
		if got := s.punctuation[0].bond; got != want {
			t.Errorf("%s has bond %d, want %d", text, got, want)
		}
	}
}

func FuzzAlign(f *testing.F) {
	f.Add("One (two.\nThree) 4!\n\"\n\xff", "Eins\u0301\n。\nแม่น้ำ が\n\n")
	f.Add(strings.Repeat("a b ", 2000)+"\nc", strings.Repeat("b, a ", 2000))
	f.Fuzz(func(t *testing.T, a, b string) {
		source, target := corpus.NewDocument(language.Und, strings.Split(a, "\n")), corpus.NewDocument(language.Und, strings.Split(b, "\n"))
		beads, err := Align(t.Context(), nil, Options{}, source, target)
		if err == nil {
			err = beads.Validate(source, target)
		}
		if err != nil {
			t.Error(err)
		}
	})
}
