package template_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/template"
)

const (
	monkey = "The monkey ate a pear | Saru wa nashi o tabeta"
	man    = "The man ate a pear | Hito wa nashi o tabeta"
	dog    = "The dog ate a rabbit | Inu wa usagi o tabeta"
)

func learners() template.Learners {
	return template.Learners{template.Generalizer{}, template.CicekliGuvenir{}, template.McTaitTrujillo{}}
}

func TestCicekliGuvenir(t *testing.T) {
	for _, test := range []struct {
		name       string
		learner    template.CicekliGuvenir
		rows, want []string
	}{{
		name: "one difference",
		rows: []string{"I took a ticket from Mary | Mary'den bir bilet aldım", "I took a pen from Mary | Mary'den bir kalem aldım"},
		want: []string{"I took a {1} from Mary | Mary'den bir {1} aldım", "ticket | bilet", "pen | kalem"},
	}, {
		name: "two unknown differences teach nothing",
		rows: []string{monkey, man, dog},
		want: []string{"The {1} ate a pear | {1} wa nashi o tabeta", "monkey | saru", "man | hito"},
	}, {
		name: "order does not decide",
		rows: []string{"The dog ate the cake | Keeki wa inu ga tabeta", "The cat ate the fish | Sakana wa neko ga tabeta"},
	}, {
		name:    "a lexicon decides",
		learner: template.CicekliGuvenir{Lexicon: lexicon("dog | inu", "cat | neko")},
		rows:    []string{"The dog ate the cake | Keeki wa inu ga tabeta", "The cat ate the fish | Sakana wa neko ga tabeta"},
		want:    []string{"The {1} ate the {2} | {2} wa {1} ga tabeta", "dog | inu", "cake | keeki", "cat | neko", "fish | sakana"},
	}, {
		name: "nothing but punctuation is shared",
		rows: []string{"Yes. | Oui.", "No. | Non."},
	}, {
		name: "one side does not differ",
		rows: []string{"Shut the door | Ferme la porte", "Close the door | Ferme la porte"},
	}, {
		name:    "copies count",
		learner: template.CicekliGuvenir{MinCount: 2},
		rows:    []string{monkey, monkey, man},
		want:    []string{"The {1} ate a pear | {1} wa nashi o tabeta", "monkey | saru"},
	}, {
		name: "braces are text",
		rows: []string{"Type {name} here now | Tapez {name} ici", "Type {name} there now | Tapez {name} là"},
		want: []string{"Type {{name}} {1} now | Tapez {{name}} {1}", "here | ici", "there | là"},
	}} {
		t.Run(test.name, func(t *testing.T) {
			equal(t, test.want, rows(must(test.learner.Learn(t.Context(), bitext(test.rows...), nil))))
		})
	}
}

// Each couple of pairs can be used only once the next has been.
func TestCicekliGuvenirIterates(t *testing.T) {
	b := bitext(
		"red and tea | cha to aka", "blue and rice | gohan to ao",
		"dog likes red | inu wa aka suki", "cat likes blue | neko wa ao suki",
		"dog sleeps | inu neru", "cat sleeps | neko neru",
	)
	got := rows(must(template.CicekliGuvenir{}.Learn(t.Context(), b, nil)))
	for _, want := range []string{"{1} and {2} | {2} to {1}", "tea | cha", "rice | gohan"} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not in %q", want, got)
		}
	}
}

func TestLinksDecideAndRefuse(t *testing.T) {
	b := bitext("The dog ate the cake | Keeki wa inu ga tabeta", "The cat ate the fish | Sakana wa neko ga tabeta")
	right := []corpus.Link{{Src: 1, Tgt: 2}, {Src: 2, Tgt: 4}, {Src: 4, Tgt: 0}}
	stray := append([]corpus.Link{{Src: 1, Tgt: 4}}, right...)
	for _, l := range learners()[1:] {
		equal(t, "The {1} ate the {2} | {2} wa {1} ga tabeta", rows(must(l.Learn(t.Context(), b, [][]corpus.Link{right, right})))[0])
		equal(t, nil, must(l.Learn(t.Context(), b, [][]corpus.Link{right, stray})))
		for _, links := range [][][]corpus.Link{{right}, {right, {{Src: 5}}}} {
			if _, err := l.Learn(t.Context(), b, links); err == nil {
				t.Errorf("%T takes links that do not fit: %v", l, links)
			}
		}
	}
}

func TestMcTaitTrujillo(t *testing.T) {
	pairs := []string{
		"The Commission gave the plan up | La Comisión abandonó el plan",
		"Our Government gave all laws up | Nuestro Gobierno abandonó todas las leyes",
	}
	equal(t, []extract.Entry{
		{Src: "gave … up", Tgt: "abandonó", Score: 2, Count: 2},
		{Src: "The Commission … the plan", Tgt: "La Comisión … el plan", Score: 1, Count: 1},
		{Src: "Our Government … all laws", Tgt: "Nuestro Gobierno … todas las leyes", Score: 1, Count: 1},
	}, must(template.McTaitTrujillo{}.Patterns(t.Context(), bitext(pairs...))))
	equal(t, []string{
		"{1} gave {2} up | {1} abandonó {2}",
		"the Commission | la Comisión", "the plan | el plan", "Our Government | Nuestro Gobierno", "all laws | todas las leyes",
	}, rows(must(template.McTaitTrujillo{}.Learn(t.Context(), bitext(append(pairs, "the the the | la la la")...), nil))))

	// A third pair has the source's words without the target's.
	b := bitext(append(pairs, "She gave a long speech to everyone who had stayed and then stood up | Dio un discurso")...)
	equal(t, nil, must(template.McTaitTrujillo{}.Patterns(t.Context(), b)))
	equal(t, 3, len(must(template.McTaitTrujillo{MinShare: 0.6}.Patterns(t.Context(), b))))

	equal(t, []string{"The {1} ate a pear | {1} wa nashi o tabeta", "monkey | saru", "man | hito"},
		rows(must(template.McTaitTrujillo{}.Learn(t.Context(), bitext(monkey, man, dog), nil))))
}

func TestGeneralizer(t *testing.T) {
	g := template.Generalizer{SrcLang: language.English, TgtLang: language.German, Terms: lexicon("compression spring | Druckfeder", "spring | Feder")}
	for row, want := range map[string]string{
		"John Miller flew to Frankfurt on December 3rd | John Miller flog am 3. Dezember nach Frankfurt": "{1:name} flew to {2:name} on {3:date} | {1:name} flog am {3:date} nach {2:name}",
		"It costs 1,234.50 euros. | Es kostet 1.234,50 Euro.":                                            "It costs {1:number} euros. | Es kostet {1:number} Euro.",
		"See section 3.2 of B-17. | Siehe Abschnitt 3.2 von B-17.":                                       "See section {1:name} of {2:name}. | Siehe Abschnitt {1:name} von {2:name}.",
		"Remove the compression spring. | Die Druckfeder entfernen.":                                     "Remove the {1:term}. | Die {1:term} entfernen.",
		"Move 2 of 5 | Von 5 verschiebe 2":                                                               "Move {1:number} of {2:number} | Von {2:number} verschiebe {1:number}",
		"Due in April 1997 | Fällig im April 1997":                                                       "Due in {1:date} | Fällig im {1:date}",
		"Ask O'Neill's team | Frag das Team von O'Neill":                                                 "Ask {1:name}'s team | Frag das Team von {1:name}",
		"Use eth0 now | Jetzt eth0 verwenden":                                                            "Use {1:name} now | Jetzt {1:name} verwenden",
		"It opened on 14 July 1789. | 1789年7月14日に開いた。":                                                   "It opened on {1:date}. | {1:date}に開いた。",
		"Wait 5 days | Warte fünf Tage":                                                                  "",
		"Wait 5 days | Warte 5 Tage, ja 5":                                                               "",
		"It was spring | Es war Frühling":                                                                "",
		"Frankfurt, 12 | Frankfurt, 12":                                                                  "",
	} {
		got := append(rows(must(g.Learn(t.Context(), bitext(row), nil))), "")
		equal(t, want, got[0])
	}
	if _, err := (template.Generalizer{Classes: map[string]extract.Lexicon{"a b": lexicon()}}).Learn(t.Context(), bitext(), nil); err == nil {
		t.Error("a class of two words is accepted")
	}
}

func TestTokensThatShareText(t *testing.T) {
	var b corpus.Builder
	token := func(start, end int, form string) corpus.Token {
		return corpus.Token{Span: corpus.Span{Start: start, End: end}, Form: form}
	}
	src := []corpus.Token{token(0, 2, ""), token(3, 6, ""), token(7, 10, "")}
	must(0, b.Add(corpus.Pair{Src: "of the cat", Tgt: "du chat"}, src, []corpus.Token{token(0, 2, "de"), token(0, 2, "le"), token(3, 7, "")}))
	must(0, b.Add(corpus.Pair{Src: "of the cow", Tgt: "de la vache"}, src, []corpus.Token{token(0, 2, ""), token(3, 5, ""), token(6, 11, "")}))
	equal(t, []string{"of the {1} | de {1}", "cow | la vache"}, rows(must(template.CicekliGuvenir{}.Learn(t.Context(), b.Bitext(), nil))))
}

// noise returns n random pairs, word for word.
func noise(n int) []string {
	r := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(r, 1.1, 2, 5000)
	all := make([]string, n)
	for i := range all {
		var src string
		for range 4 + r.IntN(12) {
			src += " s" + strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprint(zipf.Uint64()))
		}
		all[i] = src[1:] + " |" + strings.ReplaceAll(src, "s", "t")
	}
	return all
}

// Pairs that differ in one word find each other among thousands, wherever the word is.
func TestNeighborsFindSimilarPairs(t *testing.T) {
	const planted = 200
	all := noise(10000)
	var want []string
	for i, row := range all[:planted] {
		src, tgt, _ := strings.Cut(row, " | ")
		s, t := strings.Fields(src), strings.Fields(tgt)
		k := i % len(s)
		s[k], t[k] = fmt.Sprint("x", i), fmt.Sprint("y", i)
		all, want = append(all, strings.Join(s, " ")+" | "+strings.Join(t, " ")), append(want, s[k]+" | "+t[k])
	}
	got := rows(must(template.CicekliGuvenir{}.Learn(t.Context(), bitext(all...), nil)))
	if missed := slices.DeleteFunc(want, func(row string) bool { return slices.Contains(got, row) }); len(missed) > planted/50 {
		t.Errorf("missed %q", missed)
	}
}

func TestSameOnAnyNumberOfCores(t *testing.T) {
	b := bitext(noise(1500)...)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := must(learners().Learn(t.Context(), b, nil))
	runtime.GOMAXPROCS(5)
	equal(t, want, must(learners().Learn(t.Context(), b, nil)))
	if len(want) == 0 {
		t.Error("nothing was learnt")
	}
}

func TestCancelProgressAndLimits(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	long := strings.Repeat("word ", template.MaxTokens)
	for _, l := range learners() {
		if _, err := l.Learn(ctx, bitext(monkey, man), nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%T: %v", l, err)
		}
		equal(t, nil, must(l.Learn(t.Context(), bitext(), nil)))
		equal(t, nil, must(l.Learn(t.Context(), bitext("a | ", " | b", long+"1 | "+long+"1", long+"2 | "+long+"2"), nil)))
	}
	var last [2]int
	must(template.CicekliGuvenir{Progress: func(done, total int) { last = [2]int{done, total} }}.Learn(t.Context(), bitext(monkey, man, man), nil))
	equal(t, [2]int{2, 2}, last)
}

// Whatever is learnt is valid, and with its lexical pairs it covers a pair of the corpus.
func TestLearntTemplatesMatchTheirCorpus(t *testing.T) {
	word := rapid.SampledFrom([]string{"a", "b", "cc", "Dora", "E-1", "7", "2.5", "3 May", "{", "}", ",", "漢", "é"})
	side := rapid.Map(rapid.SliceOfN(word, 1, 6), func(words []string) string { return strings.Join(words, " ") })
	rapid.Check(t, func(t *rapid.T) {
		var pairs, sources []string
		for _, src := range rapid.SliceOfN(side, 1, 12).Draw(t, "sources") {
			pairs, sources = append(pairs, src+" | "+strings.ReplaceAll(src, "cc", "x y")+rapid.SampledFrom([]string{"", " z"}).Draw(t, "end")), append(sources, src)
		}
		for _, l := range learners() {
			templates := must(l.Learn(t.Context(), bitext(pairs...), nil))
			for _, tpl := range templates {
				if err := tpl.Validate(); err != nil || tpl.Count < 1 || tpl.Count > len(pairs) {
					t.Fatalf("%T: %+v: %v", l, tpl, err)
				}
				if tpl.Slots() == 0 {
					continue
				}
				one := append(slices.DeleteFunc(slices.Clone(templates), func(o template.Template) bool { return o.Slots() > 0 }), tpl)
				tr := must(template.NewTranslator(one, template.Options{MinScore: -1}))
				if !slices.ContainsFunc(sources, func(src string) bool { _, err := tr.Translate(src); return err == nil }) {
					t.Fatalf("%T: %+v matches no source", l, tpl)
				}
			}
		}
	})
}

func BenchmarkLearn(b *testing.B) {
	for _, n := range []int{1000, 10000, 100000} {
		pairs := bitext(noise(n)...)
		for _, l := range learners() {
			b.Run(fmt.Sprintf("%T/%d", l, n), func(b *testing.B) {
				for b.Loop() {
					must(l.Learn(b.Context(), pairs, nil))
				}
			})
		}
	}
}
