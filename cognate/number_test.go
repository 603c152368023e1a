package cognate

import (
	"strings"
	"testing"

	"golang.org/x/text/language"
)

func check(t *testing.T, parse func(string, language.Tag) (string, bool), cases [][3]string) {
	t.Helper()
	for _, c := range cases {
		if got, ok := parse(c[1], language.MustParse(c[0])); got != c[2] || ok != (c[2] != "") {
			t.Errorf("%s %q = %q, %v; want %q", c[0], c[1], got, ok, c[2])
		}
	}
}

func TestNumber(t *testing.T) {
	check(t, Number, [][3]string{
		{"de", "1.234,50", "1234.5"}, {"fr", "1\u202f234,5", "1234.5"}, {"en", "1,234.5", "1234.5"},
		{"de-CH", "1’234.5", "1234.5"}, {"hi", "12,34,567", "1234567"}, {"ar", "١٬٢٣٤٫٥", "1234.5"}, {"ja", "１２３", "123"},
		{"en", "1,234", "1234"}, {"de", "1,234", "1.234"}, {"de", "1.234", "1234"}, {"es-MX", "1,234", "1234"},
		{"und", "1.234", "1234"}, {"und", "0,125", "0.125"}, {"de", "3.14", "3.14"}, {"en", ".5", "0.5"},
		{"en", "−007", "-7"}, {"en", "-0.0", "0"}, {"en", "1,000,000", "1000000"},
		{"en", "", ""}, {"en", "-", ""}, {"en", "1.", ""}, {"en", "1.2.3", ""}, {"en", "12 34", ""},
		{"en", "3rd", ""}, {"en", "1;5", ""}, {"de", "14.07.789", ""},
	})
}

func TestDate(t *testing.T) {
	var cases [][3]string
	for lang, s := range map[string]string{
		"fr": "14 juillet 1789", "en": "July 14th, 1789", "sr": "14.7.1789", "hr": "14 srpanj 1789",
		"en-GB": "the 14th of Jul. 1789", "en-US": "7/14/1789", "und": "1789-07-14", "de": "14. Juli 1789",
		"es": "14 de julio de 1789", "hu": "1789. július 14-én", "ru": "14 июля 1789 г.", "bg": "14 юли 1789 г.",
		"el": "14 Ιουλίου 1789", "uk": "14 липня 1789 року", "cs": "14. července 1789", "pl": "14 VII 1789 r.",
		"fi": "14. heinäkuuta 1789", "lt": "1789 m. liepos 14 d.", "ja": "１７８９年７月１４日", "ko": "1789년 7월 14일",
		"sw": "14 July 1789", "tr": "14 Temmuz 1789",
	} {
		cases = append(cases, [3]string{lang, s, "1789-07-14"})
	}
	check(t, Date, append(cases, [][3]string{
		{"en-US", "4/7/1776", "1776-04-07"}, {"en-GB", "4/7/1776", "1776-07-04"}, {"en", "4/7/1776", ""},
		{"cs", "1. listopadu 1918", "1918-11-01"}, {"hr", "1. listopada 1918.", "1918-10-01"}, {"und", "1 listopad 1918", ""},
		{"fr", "1er août 1914", "1914-08-01"}, {"und", "3 Oktober 1990", "1990-10-03"}, {"fr", "3 jui 1990", ""},
		{"en", "30 February 2000", ""}, {"en", "July 1789", ""}, {"de", "14.7.89", ""}, {"en", "14 cats 1789", ""},
		{"en", "", ""}, {"en", "14 July 17890", ""}, {"en", "14 May June 1789", ""},
	}...))
}

func TestMonthNames(t *testing.T) {
	for line := range strings.Lines(monthNames) {
		_, names, _ := strings.Cut(line, ":")
		months := strings.Fields(names)
		if len(months) != 12 {
			t.Errorf("%d months in %q", len(months), line)
		}
		for m, forms := range months {
			for form := range strings.SplitSeq(strings.ReplaceAll(forms, "-", ""), "/") {
				if got := monthIn(names, form); got != m+1 {
					t.Errorf("%s is month %d, want %d", form, got, m+1)
				}
			}
		}
	}
}

func FuzzNumberAndDate(f *testing.F) {
	for _, s := range []string{"1,234.50", "-١٢٫٥", "July 14th, 1789", "14.7.1789"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, parse := range []func(string, language.Tag) (string, bool){Number, Date} {
			if once, ok := parse(s, language.English); ok {
				if twice, _ := parse(once, language.English); twice != once {
					t.Errorf("%q gives %q, which gives %q", s, once, twice)
				}
			}
		}
	})
}
