package template_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/template"
)

// translates checks rows of a sentence and its translation, or "-" for no match.
func translates(t *testing.T, templates []template.Template, o template.Options, rows ...string) {
	t.Helper()
	tr := must(template.NewTranslator(templates, o))
	for _, row := range rows {
		src, want, _ := strings.Cut(row, " | ")
		got, err := tr.Translate(src)
		if errors.Is(err, template.ErrNoMatch) {
			got.Text = "-"
		}
		if got.Text != want {
			t.Errorf("%q: got %q (%v), want %q", src, got.Text, err, want)
		}
	}
}

func TestTranslateWithLexicon(t *testing.T) {
	for _, l := range learners()[1:] {
		translates(t, must(l.Learn(t.Context(), bitext(monkey, man, dog), nil)), template.Options{Lexicon: lexicon("old woman | obaasan", "café | kissaten")},
			"The man ate a pear | Hito wa nashi o tabeta",
			"The  OLD woman ate a pear | Obaasan wa nashi o tabeta",
			"the cafe\u0301 ate a pear | kissaten wa nashi o tabeta",
			"The dog ate a pear | -",
			"The man ate a pear today | -",
			"Frankfurt | -",
			" | -",
		)
	}
}

func TestTranslateGeneralized(t *testing.T) {
	b := bitext("John Miller flew to Frankfurt on December 3rd | John Miller flog am 3. Dezember nach Frankfurt")
	translates(t, must(template.Generalizer{}.Learn(t.Context(), b, nil)), template.Options{Lexicon: lexicon("may | dürfen", "may | Mai", "nobody | niemand")},
		"Dr Howard Johnson flew to Ithaca on 7 April 1997 | Dr Howard Johnson flog am 1997-04-07 nach Ithaca",
		"Anna flew to Aix-en-Provence on December 24 | Anna flog am 24. Dezember nach Aix-en-Provence",
		"Anna flew to Rome on May 1st | Anna flog am 1. Mai nach Rome",
		"Anna flew to Rome on June 1st | -",
		"Anna flew to Rome on December 32 | -",
		"Anna flew to work on December 24 | -",
		"He flew to Rome on December 24 | -",
		"Nobody flew to Rome on December 24 | -",
	)
}

func TestNamesThatStartASentence(t *testing.T) {
	templates := rules("{1:name} left | {1} ging")
	translates(t, templates, template.Options{SrcLang: language.English}, "Bob left | Bob ging", "She left | -", "They left | -", "He left | -")
	translates(t, templates, template.Options{SrcLang: language.Swedish}, "Hon left | -", "Anna left | Anna ging")
}

func TestClasses(t *testing.T) {
	classes := map[string]extract.Lexicon{
		"person": lexicon("John Miller | John Miller", "Dr Howard Johnson | Dr. Howard Johnson"),
		"City":   lexicon("Frankfurt | Frankfurt", "Ithaca | Ithaka"),
		"sport":  lexicon("tennis | tenisu", "golf | gorufu"), "instrument": lexicon("piano | piano", "guitar | gitaa"),
	}
	templates := must(template.Generalizer{Classes: classes}.Learn(t.Context(), bitext(
		"John Miller flew to Frankfurt on December 3rd | John Miller flog am 3. Dezember nach Frankfurt",
		"Born on 2 April 1950 | Geboren am 2. April 1950",
		"play tennis | tenisu o suru", "play piano | piano o hiku",
	), nil))
	equal(t, "{1:person} flew to {2:city} on {3:date}", templates[0].Src)
	translates(t, templates, template.Options{Classes: classes},
		"Dr Howard Johnson flew to Ithaca on 7 April 1997 | Dr. Howard Johnson flog am 7. April 1997 nach Ithaka",
		"Ithaca flew to John Miller on 7 April 1997 | -",
		"play golf | gorufu o suru", "play guitar | gitaa o hiku", "play Frankfurt | -",
	)
}

func TestDates(t *testing.T) {
	for _, test := range []struct{ lang, examples, date, want string }{
		{"fr", "1er mars 1990;12 avril 1991", "March 5, 2001", "5 mars 2001"},
		{"fr", "1er mars 1990;12 avril 1991", "April 1, 2001", "1er avril 2001"},
		{"es", "12 de abril de 1991", "April 1, 2001", "1 de abril de 2001"},
		{"de", "05.11.1991", "April 1, 2001", "01.04.2001"},
		{"de", "5.5.1991", "April 1, 2001", "2001-04-01"},
		{"ja", "1991年4月12日", "May 1, 2001", "2001年5月1日"},
		{"zh", "4月12日", "May 1", "5月1日"},
		{"ja", "1991年4月", "May 2001", "2001年5月"},
		{"ko", "1991년 4월 12일", "May 1, 2001", "2001년 5월 1일"},
		{"ru", "12 апреля 1991", "April 1, 2001", "1 апреля 2001"},
		{"hu", "1991. április 12", "April 1, 2001", "2001. április 1"},
	} {
		templates := rules("on {1:date} | * {1}")
		for example := range strings.SplitSeq(test.examples, ";") {
			templates = append(templates, template.Template{Src: "x", Tgt: example, Class: template.Date})
		}
		translates(t, templates, template.Options{SrcLang: language.English, TgtLang: language.MustParse(test.lang)}, "on "+test.date+" | * "+test.want)
	}
}

func TestNumbers(t *testing.T) {
	templates := rules("pay {1:number} | zahle {1}", "see {1} | siehe {1}")
	en, de := language.English, language.German
	translates(t, templates, template.Options{SrcLang: en, TgtLang: de},
		"pay 1,234.50 | zahle 1.234,50", "pay 1,234 | zahle 1.234", "pay 2.0 | zahle 2,0", "pay 1.000 | zahle 1,000",
		"pay 007 | zahle 007", "pay 1.2.3 | -", "see 1.2.3 | siehe 1.2.3", "see 1.2 | siehe 1,2")
	translates(t, templates, template.Options{SrcLang: de, TgtLang: en}, "pay 1.234,5 | zahle 1,234.5", "pay 1.234 | zahle 1,234")
	translates(t, templates, template.Options{}, "pay 2.5 | zahle 2.5")
	translates(t, append(templates, rules("0.5 | 0,5 | number")...), template.Options{}, "pay 2.5 | zahle 2,5")
	translates(t, append(templates, rules("3.1 | 3.1 | name")...), template.Options{SrcLang: en, TgtLang: de}, "see 1.2 | siehe 1.2", "pay 1.2 | zahle 1,2")
}

func TestNestingAndScores(t *testing.T) {
	templates := rules("I see {1} | Je vois {1}", "The {1} | Le {1}", "red {1} | {1} rouge | thing", "book | livre", "dhcp | dhcp")
	translates(t, templates, template.Options{}, "I see the book | -", "I see red book | Je vois livre rouge", "I see DHCP | Je vois DHCP")
	translates(t, templates, template.Options{Nested: true}, "I see the red book | Je vois le livre rouge")

	counted := []template.Template{{Src: "a {1}", Tgt: "un {1}", Count: 5}, {Src: "a {1}", Tgt: "une {1}", Count: 4}, {Src: "bed", Tgt: "lit", Count: 1}}
	translates(t, counted, template.Options{}, "a bed | un lit")
	translates(t, counted, template.Options{MinScore: 0.3}, "a bed | -")
	translates(t, append(counted, rules("a {1} | 1 {1}")...), template.Options{}, "a bed | 1 lit")
}

func TestTranslatorRefuses(t *testing.T) {
	if _, err := template.NewTranslator(rules("a | b", "a {1} | b"), template.Options{}); err == nil || !strings.Contains(err.Error(), "number 2") {
		t.Errorf("got %v", err)
	}
	tr := must(template.NewTranslator(rules("{1} a {2} | {2} b {1}", "a | b"), template.Options{Nested: true, MinScore: -1}))
	equal(t, "b b b", must(tr.Translate("a a a")).Text)
	must(tr.Translate(strings.Repeat("a ", template.MaxTokens-1)))
	if _, err := tr.Translate(strings.Repeat("a ", 1e6)); !errors.Is(err, corpus.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

// derives is a plain search for whether rules, with "_" for a slot, yield words.
func derives(rules [][]string, words []string) bool {
	var fits func(rule, words []string) bool
	fits = func(rule, words []string) bool {
		switch {
		case len(rule) == 0 || len(words) < len(rule):
			return len(rule) == 0 && len(words) == 0
		case rule[0] != "_":
			return rule[0] == words[0] && fits(rule[1:], words[1:])
		}
		for n := 1; n <= len(words)-len(rule)+1; n++ {
			if fits(rule[1:], words[n:]) && derives(rules, words[:n]) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(rules, func(rule []string) bool { return fits(rule, words) })
}

func TestMatchesAsBruteForceDoes(t *testing.T) {
	rule := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "_"}), 1, 3).Filter(func(r []string) bool { return slices.Max(r) != "_" })
	rapid.Check(t, func(t *rapid.T) {
		grammar := rapid.SliceOfN(rule, 1, 8).Draw(t, "rules")
		var templates []template.Template
		for _, r := range grammar {
			text := strings.Replace(strings.Replace(strings.Join(r, " "), "_", "{2}", 1), "_", "{1}", 1)
			templates = append(templates, template.Template{Src: text, Tgt: strings.ToUpper(text)})
		}
		tr := must(template.NewTranslator(templates, template.Options{Nested: true, MinScore: -1}))
		for _, words := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b"}), 1, 6), 10, 10).Draw(t, "sentences") {
			text := strings.Join(words, " ")
			got, err := tr.Translate(text)
			if (err == nil) != derives(grammar, words) || err == nil && got.Text != strings.ToUpper(text) {
				t.Fatalf("%q: got %q, %v", text, got.Text, err)
			}
		}
	})
}

func FuzzTranslate(f *testing.F) {
	f.Add("{1:name} left on {2:date}", "{2} ging {1} {{", "1er mai 2001", "Ann left on 3 May 1999")
	f.Add("pay {7}", "{7}{7}", "2001年5月", "pay 1,234.5")
	f.Fuzz(func(t *testing.T, src, tgt, date, text string) {
		templates := []template.Template{{Src: src, Tgt: tgt}, {Src: "x", Tgt: date, Class: template.Date}}
		tr, err := template.NewTranslator(templates, template.Options{Nested: true, TgtLang: language.French})
		if valid := errors.Join(templates[0].Validate(), templates[1].Validate()) == nil; valid != (err == nil) {
			t.Fatalf("valid is %v, but the error %v", valid, err)
		} else if !valid {
			return
		}
		if got, err := tr.Translate(text); err == nil && (len(got.Used) == 0 || got.Score <= 0 || got.Score >= 1) {
			t.Errorf("got %+v", got)
		}
	})
}
