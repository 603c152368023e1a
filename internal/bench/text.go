package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bitext/bitext/internal/gold"
)

// textSuite measures reading, splitting and pairing documents.
func textSuite(b *bench) {
	b.splitAccuracy()
	b.splitSpeed()
	b.pairAccuracy()
}

// outputLines runs the command and returns the lines that it prints.
func (b *bench) outputLines(args ...string) ([]string, usage) {
	u := b.measure(job{Args: append([]string{b.bitext}, args...), Stdout: b.temp("lines")})
	out, err := os.ReadFile(b.temp("lines"))
	b.check(err)
	return strings.Split(strings.TrimSpace(string(out)), "\n"), u
}

func (b *bench) splitAccuracy() {
	texts, err := gold.ReadSplitTexts(b.path("split"))
	b.check(err)
	table("Splitting", "language", "F1", "with no --lang")
	var sum [2]float64
	var total usage
	n := 0.0
	for _, t := range texts {
		if b.wanted("split-" + t.Lang) {
			name := b.file("raw.txt", t.Text)
			own, u := b.outputLines("split", "--lang", t.Lang, name)
			generic, _ := b.outputLines("split", name)
			row(u, t.Lang, fmt.Sprintf("%.2f", t.F1(own)), fmt.Sprintf("%.2f", t.F1(generic)))
			sum, total, n = [2]float64{sum[0] + t.F1(own), sum[1] + t.F1(generic)}, total.then(u), n+1
		}
	}
	if n > 0 {
		row(total, "mean", fmt.Sprintf("%.2f", sum[0]/n), fmt.Sprintf("%.2f", sum[1]/n))
	}
}

func (b *bench) splitSpeed() {
	table("Reading and splitting", "document", "copies", "MB")
	for _, name := range []string{"text/install.en.txt", "text/install.ja.txt", "pdftotext/install.de.txt", "site/ja/ch06s03.html"} {
		data, err := os.ReadFile(b.path("documents", name))
		b.check(err)
		for _, copies := range []int{1, 10, 100} {
			if b.wanted(name) {
				file := b.file("copies"+filepath.Ext(name), strings.Repeat(string(data), copies))
				_, u := b.outputLines("split", "--verbatim=false", file)
				row(u, name, fmt.Sprint(copies), fmt.Sprintf("%.1f", float64(copies*len(data))/1e6))
			}
		}
	}
}

func (b *bench) pairAccuracy() {
	table("Pairing renamed documents", "set", "true pairs", "precision", "recall", "F1")
	texts := func(list []string, err error) []string {
		b.check(err)
		return list
	}
	for _, site := range [][]string{{"site", "en", "de", "ja"}, {"site-partial", "en-US", "de-DE", "ja-JP"}} {
		for _, lang := range site[2:] {
			for _, bare := range []bool{false, true} {
				name := map[bool]string{false: "%s, %s, no links", true: "%s, %s, no links or digits, gaps"}[bare]
				b.pairSet(fmt.Sprintf(name, site[0], lang), site[1], lang, func() gold.Collection {
					pages := func(lang string) []string { return texts(gold.Pages(b.path("documents", site[0], lang), bare)) }
					return gold.Shuffled(pages(site[1]), pages(lang), ".html", bare)
				})
			}
		}
	}
	for _, lang := range []string{"de", "ru", "ar", "hi", "ta", "th", "zh", "ja"} {
		b.pairSet("news, "+lang+", gaps", "en", lang, func() gold.Collection {
			news := func(lang string) []string {
				return texts(gold.Articles(b.path("scale", "ntrex."+lang), b.path("scale", "ntrex.docids"), 123, 0.08))
			}
			return gold.Shuffled(news("en"), news(lang), ".txt", true)
		})
	}
	for _, n := range []int{100, 1000, 10000} {
		for _, gaps := range []bool{false, true} {
			name := map[bool]string{false: "Kyoto, %d", true: "Kyoto, %d, gaps"}[gaps]
			b.pairSet(fmt.Sprintf(name, n), "ja", "en", func() gold.Collection {
				articles := func(lang string) []string {
					return texts(gold.Articles(b.path("scale", "kyoto."+lang+".gz"), b.path("scale", "kyoto.docids.gz"), n, 0))
				}
				return gold.Shuffled(articles("ja"), articles("en"), ".txt", gaps)
			})
		}
	}
}

func (b *bench) pairSet(name, src, tgt string, collect func() gold.Collection) {
	if !b.wanted(name) {
		return
	}
	c, dirs := collect(), []string{b.temp("sources"), b.temp("targets")}
	defer os.RemoveAll(dirs[0])
	defer os.RemoveAll(dirs[1])
	b.check(os.CopyFS(dirs[0], c.Src))
	b.check(os.CopyFS(dirs[1], c.Tgt))
	rows, u := b.outputLines("pair", "--src", src, "--tgt", tgt, dirs[0], dirs[1])
	found := map[string]string{}
	for _, r := range rows {
		if cells := strings.Split(r, "\t"); len(cells) > 2 {
			found[filepath.Base(cells[0])] = filepath.Base(cells[1])
		}
	}
	precision, recall, f1 := c.Score(found)
	row(u, name, fmt.Sprint(len(c.Truth)), fmt.Sprintf("%.3f", precision), fmt.Sprintf("%.3f", recall), fmt.Sprintf("%.3f", f1))
}
