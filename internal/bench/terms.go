package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/segment"
)

// termSuite measures the translation of listed terms, the cost of a glossary
// beside that of word alignment, and templates on sentences that were held out.
func termSuite(b *bench) {
	if b.wanted("terms-enfr") {
		b.termAccuracy()
	}
	table("The cost of a glossary", "corpus", "pairs", "job", "rows")
	for _, size := range []int{3000, 30000, 309661} {
		b.termCost("hansard", "en", "fr", size, "--tokenized")
	}
	for _, size := range []int{1000, 10000, 100000} {
		b.termCost("kyoto", "ja", "en", size)
	}
	if b.wanted("templates") {
		b.templateAccuracy()
	}
}

func (b *bench) termLines(name string) []string {
	data, err := gold.ReadFile(name, io.ReadAll)
	b.check(err)
	var lines []string
	for line := range strings.Lines(string(data)) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines
}

func (b *bench) termFile(name string, lines []string) string {
	return b.file(name, strings.Join(lines, "\n")+"\n")
}

func squashed(s string) string { return strings.Join(strings.Fields(strings.ToLower(s)), "") }

// termAccuracy counts a term as right if its first translation is one of the
// gold's, whatever its case and spacing.
func (b *bench) termAccuracy() {
	path := func(name string) string { return b.path("word", "terms-enfr", name) }
	right := map[string][]string{}
	for _, line := range b.termLines(path("terms.tsv")) {
		cells := strings.Split(line, "\t")
		right[cells[0]] = append(right[cells[0]], squashed(cells[1]))
	}
	table("Translating the terms of terms-enfr", "method", "all %", "multiword %")
	for _, method := range []string{"linked", "termight", "gaussier-words", "gaussier", "alister", "kupiec", "vandereijk", "champollion --min-count 1", "champollion"} {
		args := slices.Concat([]string{b.bitext, "terms", "--tokenized", "--top", "1", "--method"}, strings.Fields(method))
		u := b.measure(job{Args: append(args, "--list", path("terms.tsv"), path("text.src"), path("text.tgt")), Stdout: b.temp("terms")})
		first := map[string]string{}
		for _, line := range b.termLines(b.temp("terms")) {
			cells := strings.Split(line, "\t")
			first[cells[0]] = squashed(cells[1])
		}
		var hits, total [2]float64
		for src, translations := range right {
			for band := range min(2, len(strings.Fields(src))) {
				if total[band]++; slices.Contains(translations, first[src]) {
					hits[band]++
				}
			}
		}
		row(u, method, fmt.Sprintf("%.1f", 100*hits[0]/total[0]), fmt.Sprintf("%.1f", 100*hits[1]/total[1]))
	}
}

func (b *bench) termCost(name, src, tgt string, size int, flags ...string) {
	if !b.wanted(fmt.Sprintf("%s-%d.", name, size)) {
		return
	}
	for _, lang := range []string{src, tgt} {
		flags = append(flags, b.termFile("corpus."+lang, b.termLines(b.path("scale", name+"."+lang+".gz"))[:size]))
	}
	for _, run := range []struct {
		name, out string
		args      []string
	}{
		{"words", "links", []string{"words"}},
		{"terms, given links", "rows", []string{"terms", "--links", b.temp("links")}},
		{"terms", "rows", []string{"terms"}},
		{"templates, given links", "rows", []string{"templates", "--links", b.temp("links")}},
	} {
		u := b.measure(job{Args: slices.Concat([]string{b.bitext}, run.args, flags), Stdout: b.temp(run.out)})
		row(u, name, fmt.Sprint(size), run.name, fmt.Sprint(len(b.termLines(b.temp(run.out)))))
	}
}

// templateAccuracy learns from the Hansards but for their last pairs, and
// translates those whose source is new. The cost is that of learning.
func (b *bench) templateAccuracy() {
	const heldOut = 5000
	src, tgt := b.termLines(b.path("scale", "hansard.en.gz")), b.termLines(b.path("scale", "hansard.fr.gz"))
	n := len(src) - heldOut
	seen := map[string]bool{}
	for _, s := range src[:n] {
		seen[s] = true
	}
	var sentences, references []string
	for i := n; i < len(src); i++ {
		if !seen[src[i]] {
			sentences, references = append(sentences, src[i]), append(references, tgt[i])
		}
	}
	text, train := b.termFile("new", sentences), []string{"--tokenized", b.termFile("train.en", src[:n]), b.termFile("train.fr", tgt[:n])}
	b.measure(job{Args: append([]string{b.bitext, "words"}, train...), Stdout: b.temp("links")})
	table(fmt.Sprintf("Templates on %d new sentences", len(sentences)), "method", "rules", "matched", "exact %", "token F")
	for _, method := range []string{"general,mctait", "general", "mctait", "mctait --no-links", "cicekli", "cicekli --no-links"} {
		args := slices.Concat([]string{b.bitext, "templates", "--method"}, strings.Fields(method), train)
		if method != "general" && !strings.Contains(method, "no-links") {
			args = append(args, "--links", b.temp("links"))
		}
		u := b.measure(job{Args: args, Stdout: b.temp("rules")})
		b.measure(job{Args: []string{b.bitext, "templates", "--src", "en", "--tgt", "fr", "--rules", b.temp("rules"), "--translate", text}, Stdout: b.temp("rows")})
		var matched, exact, f float64
		for i, line := range b.termLines(b.temp("rows")) {
			if got := strings.Split(line, "\t")[1]; got != "" {
				if matched, f = matched+1, f+tokenF(got, references[i]); squashed(got) == squashed(references[i]) {
					exact++
				}
			}
		}
		rules := len(b.termLines(b.temp("rules"))) - 1
		row(u, method, fmt.Sprint(rules), fmt.Sprint(matched), fmt.Sprintf("%.0f", 100*exact/matched), fmt.Sprintf("%.0f", 100*f/matched))
	}
}

// tokenF returns the F-measure of the tokens of two texts, in any order and case.
func tokenF(a, b string) float64 {
	counts, total := map[string][2]int{}, 0
	for side, text := range []string{strings.ToLower(a), strings.ToLower(b)} {
		for span := range segment.Words(language.Und).Segment(text) {
			n := counts[span.Of(text)]
			n[side]++
			counts[span.Of(text)], total = n, total+1
		}
	}
	shared := 0
	for _, n := range counts {
		shared += min(n[0], n[1])
	}
	return 2 * float64(shared) / float64(total)
}
