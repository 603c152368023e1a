package phrasekey_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrasekey"
	"github.com/bitext/bitext/segment"
)

func TestOf(t *testing.T) {
	for phrase, want := range map[string]string{
		"ice cream": "ice cream", " Ice\u00A0 CREAM ": "ice cream", "L’ eau": "l'eau", "e - mail": "e-mail",
		"中 国": "中国", "E\u0301te\u0301": "été", "한국 사람": "한국 사람", " ": "",
	} {
		if got := phrasekey.Of(phrase); got != want {
			t.Errorf("Of(%q) = %q, want %q", phrase, got, want)
		}
	}
}

func TestKeysSurviveTokenising(t *testing.T) {
	words := []string{"l'eau", "John’s", "e-mail", "3.5", "a_b", "中国", "カタカナ", "3C", "ภาษาไทย", "été", "हिन्दी", " ", ", ", "%"}
	rapid.Check(t, func(t *rapid.T) {
		phrase := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 4).Draw(t, "words"), rapid.SampledFrom([]string{"", " "}).Draw(t, "gap"))
		b, _ := segment.Bitext(corpus.Stream([]corpus.Pair{{Src: phrase}}), segment.Words(language.Und), segment.Fields())
		var tokens []string
		for _, token := range b.Src().Tokens(0) {
			tokens = append(tokens, token.Form)
		}
		if joined := strings.Join(tokens, " "); phrasekey.Of(joined) != phrasekey.Of(phrase) || len(tokens) > phrasekey.MaxTokens(phrase) {
			t.Fatalf("%q and %q differ", phrase, joined)
		}
		if len(tokens) > 0 && !phrasekey.Holds(b.Src().Words(0), phrasekey.Spell(b.Src(), phrase)) {
			t.Fatalf("%q is not found in itself", phrase)
		}
	})
}

func TestFindEitherTokenisation(t *testing.T) {
	b, _ := segment.Bitext(corpus.Stream([]corpus.Pair{{Src: "l'eau et L' eau et eau"}}), segment.Fields(), segment.Fields())
	got := phrasekey.Find(nil, b.Src().Words(0), phrasekey.Spell(b.Src(), "l'eau"))
	if want := []corpus.Span{{Start: 0, End: 1}, {Start: 2, End: 4}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestShortcutsAgreeWithFolding(t *testing.T) {
	for r := rune('!'); r < 0x600; r++ {
		word := "a" + string(r)
		if unicode.IsSpace(r) {
			continue
		}
		if got, want := phrasekey.Of(word), cognate.FoldCase(word); got != want {
			t.Errorf("the key of %q is %q, want %q", word, got, want)
		}
		if whole := phrasekey.MaxTokens(word) == 1; whole != unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.Cf) {
			t.Errorf("%q is one token: %v", word, whole)
		}
	}
}
