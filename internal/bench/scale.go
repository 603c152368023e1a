package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
)

// scaleSuite aligns the Kyoto articles as one batch: on one core, on all, and
// with every article listed ten times.
func scaleSuite(b *bench) {
	sizes := b.kyotoArticles()
	table("A batch of Kyoto articles", "run", "documents", "strict F1")
	for _, run := range []struct {
		name   string
		copies int
		env    []string
	}{
		{"one core", 1, []string{"GOMAXPROCS=1"}},
		{"all cores", 1, nil},
		{"ten times the list", 10, nil},
	} {
		if !b.wanted(run.name) {
			continue
		}
		out := func(k int) string { return b.temp(fmt.Sprintf("batch/%d/%d", k/1000, k)) }
		var list strings.Builder
		for k := range run.copies * len(sizes) {
			fmt.Fprintf(&list, "%s\t%s\t%s\n", b.kyotoArticle(k%len(sizes), "ja"), b.kyotoArticle(k%len(sizes), "en"), out(k))
		}
		args := strings.Fields("align --src ja --tgt en --lines --format beads --batch")
		u := b.measure(job{Args: append(append([]string{b.bitext}, args...), b.file("list", list.String())), Env: run.env})
		var score eval.Score
		for k, n := range sizes {
			lineByLine := make(corpus.Alignment, n)
			for i := range lineByLine {
				lineByLine[i] = corpus.Bead{Src: []int{i}, Tgt: []int{i}}
			}
			score = score.Add(eval.Beads(lineByLine, b.readBeads(out(k))).Strict)
		}
		row(u, run.name, fmt.Sprint(run.copies*len(sizes)), fmt.Sprintf("%.3f", score.F1()))
		b.check(os.RemoveAll(b.temp("batch")))
	}
}

func (b *bench) kyotoArticle(k int, lang string) string {
	return b.temp(fmt.Sprintf("articles/%d.%s", k, lang))
}

// kyotoArticles writes each article to a file in each language, and returns their numbers of lines.
func (b *bench) kyotoArticles() []int {
	lines := func(name string) []string {
		data, err := gold.ReadFile(b.path("scale", "kyoto."+name+".gz"), io.ReadAll)
		b.check(err)
		return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
	}
	var sizes []int
	last := ""
	for _, line := range lines("docids") {
		if id, _, _ := strings.Cut(line, "\t"); id != last {
			sizes, last = append(sizes, 0), id
		}
		sizes[len(sizes)-1]++
	}
	b.check(os.MkdirAll(b.temp("articles"), 0o777))
	for _, lang := range []string{"ja", "en"} {
		rest := lines(lang)
		for k, n := range sizes {
			b.check(os.WriteFile(b.kyotoArticle(k, lang), []byte(strings.Join(rest[:n], "\n")+"\n"), 0o666))
			rest = rest[n:]
		}
	}
	return sizes
}
