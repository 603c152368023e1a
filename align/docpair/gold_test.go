package docpair

import (
	"fmt"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/gold"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func checkF1(t *testing.T, name string, c gold.Collection, r *Result, least float64) {
	t.Helper()
	if precision, recall, f1 := c.Score(partners(r)); f1 < least {
		t.Errorf("%s: P %.3f, R %.3f, F1 %.3f; want %.3f", name, precision, recall, f1, least)
	}
}

var sites = map[string][]string{"site": {"en", "de", "fr", "sv", "ja"}, "site-partial": {"en-US", "de-DE", "fr-FR", "es-ES", "ja-JP"}}

func TestSites(t *testing.T) {
	for site, langs := range sites {
		root := gold.Path(t, "documents", site)
		left := map[string]float64{}
		for _, row := range gold.Lines(t, "documents", site+".gold.tsv")[1:] {
			cells := strings.Split(row, "\t")
			left[cells[1]+"/"+cells[0]] = must(strconv.ParseFloat(cells[2], 64))
		}
		for _, lang := range langs[1:] {
			f := Finder{SrcLang: language.English, TgtLang: language.Make(lang[:2])}
			r := must(f.Within(t.Context(), os.DirFS(root)))
			if len(r.Pairs) == 0 || len(r.UnpairedSrc)+len(r.UnpairedTgt) > 0 {
				t.Errorf("%s, %s: %q and %q are left", site, lang, r.UnpairedSrc, r.UnpairedTgt)
			}
			for _, p := range r.Pairs {
				share := left[p.Tgt]
				if path.Base(p.Src) != path.Base(p.Tgt) || p.Untranslated() != (share >= 0.5) && math.Abs(p.Copied-share) > 0.01 {
					t.Errorf("%s: %+v; the share left in English is %v", site, p, share)
				}
			}
			for _, bare := range []bool{false, true} {
				c := gold.Shuffled(must(gold.Pages(root+"/"+langs[0], bare)), must(gold.Pages(root+"/"+lang, bare)), ".html", bare)
				checkF1(t, fmt.Sprint(site, " renamed, ", lang, ", bare ", bare), c, must(f.Between(t.Context(), c.Src, c.Tgt)), 0.98)
			}
		}
	}
}

func TestSiteInOneFolder(t *testing.T) {
	all, truth := tree(), map[string]map[string]string{}
	for _, lang := range sites["site"] {
		truth[lang] = map[string]string{}
		for i, page := range must(gold.Pages(gold.Path(t, "documents", "site", lang), false)) {
			name := func(lang string) string { return fmt.Sprintf("%d.html", termOf(fmt.Sprint(lang, i))) }
			all[name(lang)] = tree("", page)[""]
			truth[lang][name("en")] = name(lang)
		}
	}
	for _, lang := range sites["site"][1:] {
		r := must(Finder{SrcLang: language.English, TgtLang: language.Make(lang)}.Within(t.Context(), all))
		// Two of the Swedish pages are all in English, and nothing else marks them.
		checkF1(t, lang, gold.Collection{Truth: truth[lang]}, r, 0.97)
	}
}

func news(t *testing.T, lang string, drop float64) []string {
	return must(gold.Articles(gold.Path(t, "scale", "ntrex."+lang), gold.Path(t, "scale", "ntrex.docids"), 123, drop))
}

func TestNewsInManyScripts(t *testing.T) {
	for _, lang := range []string{"ar", "fi", "hi", "ko", "ru", "sw", "ta", "th", "zh"} {
		c := gold.Shuffled(news(t, "en", 0.08), news(t, lang, 0.08), ".txt", true)
		checkF1(t, lang, c, must(Finder{TgtLang: language.Make(lang)}.Between(t.Context(), c.Src, c.Tgt)), 0.98)
	}
}

func TestGuessLanguage(t *testing.T) {
	for _, lang := range []string{"ar", "bg", "de", "en", "es", "fi", "fr", "hi", "ja", "ko", "ru", "sr", "sr-Latn", "sv", "sw", "ta", "th", "tr", "zh"} {
		wrong := 0
		for _, text := range news(t, lang, 0) {
			if g := guessLanguage(text); !g.is(language.Make(lang)) && (g.language != "" || !g.allows(language.Make(lang))) {
				wrong++
			}
		}
		if wrong > 3 {
			t.Errorf("%s: %d of 123 articles are not recognised", lang, wrong)
		}
	}
}

func TestKyoto(t *testing.T) {
	read := func(lang string) []string {
		return must(gold.Articles(gold.Path(t, "scale", "kyoto."+lang+".gz"), gold.Path(t, "scale", "kyoto.docids.gz"), 1000, 0))
	}
	c := gold.Shuffled(read("ja"), read("en"), ".txt", true)
	checkF1(t, "Kyoto", c, must(Finder{SrcLang: language.Japanese, TgtLang: language.English}.Between(t.Context(), c.Src, c.Tgt)), 0.98)
}
