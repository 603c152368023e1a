package check_test

import (
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/check"
	"github.com/bitext/bitext/segment/morph"
)

func pair(text string) corpus.Pair {
	src, tgt, _ := strings.Cut(text, " | ")
	return corpus.Pair{Src: src, Tgt: tgt}
}

// judge checks pairs, written as "source | target", in both Unicode forms and,
// for a symmetric filter, in both directions.
func judge(t *testing.T, f check.Filter, symmetric, faulty bool, pairs ...string) {
	t.Helper()
	for _, text := range pairs {
		p := pair(text)
		forms := []corpus.Pair{p, {Src: p.Src, Tgt: norm.NFD.String(p.Tgt)}}
		if symmetric {
			forms = append(forms, corpus.Pair{Src: p.Tgt, Tgt: p.Src})
		}
		for _, p := range forms {
			if fault := f.Check(p); (fault != nil) != faulty {
				t.Errorf("%T on %+q | %+q: fault %v, want one: %v", f, p.Src, p.Tgt, fault, faulty)
			}
		}
	}
}

func TestEmpty(t *testing.T) {
	judge(t, check.Empty{}, true, true, " | ", "Yes | ", "Yes |  \t\u00A0", "Yes | \uFEFF\u200B")
	judge(t, check.Empty{}, true, false, "Yes | Ja", "1 | …")
}

func TestConfidence(t *testing.T) {
	for _, c := range []struct {
		min, confidence float64
		faulty          bool
	}{{0, 0, false}, {0, 0.49, true}, {0, 0.5, false}, {0.9, 0.8, true}, {0.9, 0, false}} {
		if f := (check.Confidence{Min: c.min}).Check(corpus.Pair{Confidence: c.confidence}); (f != nil) != c.faulty {
			t.Errorf("%+v: fault %v", c, f)
		}
	}
}

func TestUntranslated(t *testing.T) {
	judge(t, check.Untranslated{}, true, true, "Open the file | Open the file", "Open the file. | « OPEN  the file »",
		"Café au lait | café au lait", "水车转得很慢。 | 水车转得很慢", "1. Go on | 2) Go on")
	judge(t, check.Untranslated{}, true, false, "OK | OK", "12 34 | 12 34", "https://example.org/a/b | https://example.org/a/b",
		"Open the file | Open the Datei", "<b>Linux</b> %s | <b>Linux</b> %s", "京都 | 京都")
	judge(t, check.Untranslated{MinWords: 1}, true, true, "OK | OK")
}

func TestLength(t *testing.T) {
	judge(t, check.Length{}, true, false, "OK | Einverstanden", "The old mill by the river turns very slowly today. | 河边的老水车今天转得很慢。",
		"The old mill by the river turns very slowly today. | 강가의 물레방아가 천천히 돈다.")
	judge(t, check.Length{}, true, true, "Yes. | Die alte Mühle am Fluss dreht sich heute sehr langsam.",
		"The old mill by the river turns very slowly today. | 是。")
	long := strings.Repeat("x", 40) + " | " + strings.Repeat("y", 160)
	judge(t, check.Length{}, false, true, long)
	judge(t, check.Length{Ratio: 4}, false, false, long)
	judge(t, check.Length{Max: 4}, false, false, long)
}

func TestScript(t *testing.T) {
	to := func(lang string) check.Filter {
		return check.Script{SrcLang: language.English, TgtLang: language.MustParse(lang)}
	}
	judge(t, to("ru"), false, false, "Open the file | Откройте файл", "Run apt-get install now | apt-get install", "12 | 12",
		`Go | <a href="https://example.org/somewhere/else">Иди</a>`, "The United States | USA")
	judge(t, to("ru"), false, true, "Open the file | Datei öffnen", "Откройте файл | Open the file", "Open the file | 打开文件")
	judge(t, to("ja"), false, false, "Install Debian packages | Debian パッケージを導入する", "Kyoto | 京都")
	judge(t, to("zh"), false, true, "Thank you | ありがとうございます", "Thank you | 감사합니다")
	judge(t, to("sr"), false, false, "Open the file | Otvori datoteku", "Open the file | Отвори датотеку")
	judge(t, to("sr-Latn"), false, true, "Open the file | Отвори датотеку")
	judge(t, to("und"), false, false, "Open the file | Отвори датотеку")
}

func TestTags(t *testing.T) {
	judge(t, check.Tags{}, true, false, "<b>Go</b> <i>on</i> | <I>Weiter</I> <b>so</b>", `<a href="/en">Go</a> | <a href="/de">Los</a>`,
		"cp <file> | cp <Datei>", "a < b and c > d | a ist kleiner", "%s of %d | %2$d: %1$s", "5% of it, 10%s | 5 % davon", "100%% sure | sicher",
		"{0} in {name} | {name}: {0}", "one<br/>two | eins<br>zwei", "{a, b} | a und b", "Mail <joe@example.org> | Post", "%50 of it | %50'si")
	judge(t, check.Tags{}, true, true, "<b>Go</b> | Los", "<b>Go</b> | <b>Los<b>", "<x>Go</x> | <y>Los</y>", "Save %s | Speichern",
		"%d files | %s Dateien", "{0} of {1} | {0} von {0}", "{name} | {Name}", "%(a)s | %(b)s", "<f0>Go | Los", "a<br>b | a b")
}

func TestNumbers(t *testing.T) {
	judge(t, check.Numbers{}, true, false, "1,234.5 m | 1 234,5 m", "1,234 | 1.234", "1,234 | 1234", "12 and 345 | ٣٤٥ و ١٢", "２０１９ | 2019",
		"3 cats | drei Katzen", "500 men | fünfhundert Mann", "3.5 million | 350万", "3.5 million | 3 500 000", "125 million | 1億2,500万",
		"15,000 | 1 万 5 千", "1998 | 一九九八年", "365 days | 三百六十五天", "8 pm | 20:00 Uhr", "8:30 p.m. | 20.30 Uhr", "10.30 | 10 h 30",
		"14 July 1789 | 14.7.1789", "July 14, 1789 | 1789年7月14日", "7/14/1789 | 14.07.1789", "1998-99 | 1998–1999", "the 1930s | die Dreißiger",
		"385 miles | 620 km", "2 to 3 inches | 5 bis 7,5 cm", "in 2018 | ในปี 2561", "version 1.2.3 | Version 1.2.3", `<img width="120"/> | <img width="140"/>`,
		"in 2019 100 came | 100 kamen 2019", "€10.00 | 10 €", "007 | 7")
	judge(t, check.Numbers{}, true, true, "45 euros | 54 Euro", "3 cats | 4 Katzen", "100 mg | 1000 mg", "1.5 mg | 15 mg", "1.5 | 5.1", "5 mg | 5.5 mg",
		"in 1984 | damals", "version 1.2.3 | Version 1.2.4", "3 items | 15 Stück", "1,250 | 1.520", "385 miles | 360 km", "12 and 345 | ٣٤٦ و ١٢",
		"10 km | 100 km", "3.5 million | 360万")
	judge(t, check.Numbers{Strict: true}, true, true, "3 cats | drei Katzen")
}

func glossary(src, tgt morph.Analyzer, terms ...string) *check.Glossary {
	var entries []extract.Entry
	for _, term := range terms {
		entries = append(entries, extract.Entry{Src: pair(term).Src, Tgt: pair(term).Tgt})
	}
	return check.NewGlossary(extract.NewTable(entries), src, tgt)
}

func TestGlossary(t *testing.T) {
	g := glossary(nil, nil, "file | Datei", "file system | Ordnung", "house | Haus", "house | Gebäude", "directory | каталог",
		"credit card | carte de crédit", "mill | 水车", "水 | water", "egg | Ei", "river | река", "C++ | C++", "account | compte", "paper | journal")
	judge(t, g, false, false, "Open the FILES | Dateien öffnen", "A config file | Eine Konfigurationsdatei", "The file system | Die Ordnung",
		"Two houses | Zwei Häuser", "The house | Das Gebäude", "Directories | В каталогах", "Credit-cards | Des cartes de crédit",
		"The mill | 老水车转", "The profile | Das Profil", "Eggs | Eier", "By the river | У реки", `<a class="file">x</a> | y`, "In C++ | In C++", "Plan C | Plan", "Papers | Journaux")
	judge(t, g, false, true, "Open the file | Öffnen Sie das Dokument", "Open the files | Dokumente öffnen", "The file-system | Die Datei",
		"Directories | В папках", "A credit card | Une carte bleue", "The mill | 车水", "喝水 | Drink up", "An egg | Einige Hühner", "The house | ", "An account | Une compagnie")
	const want = `"house" should be "Haus" or "Gebäude"; "file" should be "Datei"`
	if f := g.Check(pair("A house, a file, a house | Nichts")); f == nil || f.Detail != want {
		t.Errorf("got %v, want %s", f, want)
	}
}

func TestGlossaryOnLemmas(t *testing.T) {
	lemma := morph.Stemmer(func(form string) string { return map[string]string{"mice": "mouse", "yeux": "œil"}[form] })
	terms := []string{"mouse | souris", "eye | œil"}
	judge(t, glossary(nil, nil, terms...), false, false, "mice | rats")
	judge(t, glossary(lemma, lemma, terms...), false, true, "mice | rats")
	judge(t, glossary(nil, nil, terms...), false, true, "eyes | yeux")
	judge(t, glossary(lemma, lemma, terms...), false, false, "eyes | yeux")
}

func FuzzFilters(f *testing.F) {
	f.Add("<b>1,234.5</b> {0} %1$s at 8:30 pm, 2 to 3 inches", "1億2,500万 %(a)s </ ٣ files")
	filters := append(check.Defaults(language.English, language.Japanese), glossary(nil, nil, "file | Datei", "- | -"))
	f.Fuzz(func(t *testing.T, src, tgt string) {
		for _, filter := range filters {
			if fault := filter.Check(corpus.Pair{Src: src, Tgt: tgt}); fault != nil && (fault.Kind == "" || fault.Detail == "") {
				t.Errorf("%T gives the fault %+v", filter, fault)
			}
		}
		for _, filter := range []check.Filter{check.Tags{}, check.Numbers{Strict: true}, check.Length{}} {
			if fault := filter.Check(corpus.Pair{Src: src, Tgt: src}); fault != nil {
				t.Errorf("%q differs from itself: %v", src, fault)
			}
		}
	})
}
