package langcode

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/language"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		code, tag string
		want      Fit
	}{
		{"EN_us", "en-US", Exact}, {"CS-01", "cs", Region}, {"en", "en-GB", General}, {"en-US", "en", Script}, {"nb-NO", "no", Script},
		{"zh-TW", "zh", Language}, {"zh-TW", "zh-CN", None}, {"sr-Latn", "sr-Cyrl", None}, {"iw", "he", Exact}, {"deu", "de", Exact},
		{"de", "en", None}, {"", "en", None}, {"*all*", "und", None},
	} {
		if got := Match(c.code, language.MustParse(c.tag)); got != c.want {
			t.Errorf("Match(%q, %s) = %d, want %d", c.code, c.tag, got, c.want)
		}
	}
}

func TestLabel(t *testing.T) {
	for label, want := range map[string]string{"de": "de", "pt_BR": "pt-BR", " German": "de", "Deutsch (DE)": "de", "中文": "zh", "Englisch": "en", "Allemand": "de", "note": "und", "": "und"} {
		if got := Label(label).String(); got != want {
			t.Errorf("Label(%q) = %s, want %s", label, got, want)
		}
	}
}

func TestChoose(t *testing.T) {
	for _, c := range []struct{ codes, src, tgt, want string }{
		{"German English", "en", "de", "1 0 <nil>"},
		{"ar de en", "de", "en", "1 2 <nil>"}, {"de en", "en", "und", "1 0 <nil>"}, {"de en", "und", "und", "0 1 <nil>"},
		{"en-GB en-US", "en-US", "en-GB", "1 0 <nil>"}, {"ar de en", "und", "und", "name the source"},
		{"de en", "en", "fr", "no text in fr; the languages are de, en"},
	} {
		s, tgt, err := Choose(strings.Fields(c.codes), language.MustParse(c.src), language.MustParse(c.tgt))
		if got := fmt.Sprint(s, tgt, err); !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
