package main

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/gold"
)

// lexiconSuite measures each method of the lexicon command against reference
// dictionaries, and then on corpora of growing size.
func lexiconSuite(b *bench) {
	table("Lexicons: first translation right, in percent", "set", "method", "seen 5+ times", "seen 1–4 times")
	methods := []string{"links", "cascade", "wuxia"}
	for _, m := range extract.Measures() {
		methods = append(methods, m.String())
	}
	for _, set := range []string{"enfr-10k", "lex-ende"} {
		if !b.wanted(set) {
			continue
		}
		src, tgt := b.path("word", set, "text.src"), b.path("word", set, "text.tgt")
		reference, tokens := b.dictionary(b.path("word", set, "dict.tsv")), strings.Fields(b.lexiconText(src))
		for _, method := range methods {
			u, frequent, rare := b.firstRight(reference, tokens, "--tokenized", "--method", method, src, tgt)
			row(u, set, method, frequent, rare)
		}
	}
	if b.wanted("ntrex-enzh") {
		src, tgt := b.path("scale", "ntrex.en"), b.path("scale", "ntrex.zh")
		tokens := strings.FieldsFunc(b.lexiconText(src), func(r rune) bool { return !unicode.IsLetter(r) })
		u, frequent, rare := b.firstRight(b.dictionary(b.path("dict", "zh-en.tsv")).Reverse(), tokens, src, tgt)
		row(u, "ntrex-enzh", "links", frequent, rare)
	}
	b.lexiconGrowth()
}

func (b *bench) lexiconGrowth() {
	table("Lexicons: cost by size", "corpus", "pairs", "method")
	for _, c := range []struct{ name, tgt string }{{"hansard", "fr"}, {"kyoto", "ja"}} {
		if !b.wanted(c.name) {
			continue
		}
		src := strings.SplitAfter(b.lexiconText(b.path("scale", c.name+".en.gz")), "\n")
		tgt := strings.SplitAfter(b.lexiconText(b.path("scale", c.name+"."+c.tgt+".gz")), "\n")
		for _, n := range []int{3_000, 30_000, 300_000} {
			files := []string{b.file("src", strings.Join(src[:n], "")), b.file("tgt", strings.Join(tgt[:n], ""))}
			for _, method := range []string{"links", "association", "cascade", "wuxia"} {
				args := append([]string{b.bitext, "lexicon", "--method", method}, files...)
				row(b.measure(job{Args: args, Stdout: b.temp("lexicon")}), c.name, fmt.Sprint(n), method)
			}
		}
	}
}

// firstRight runs the lexicon command and scores its result.
func (b *bench) firstRight(reference gold.Dictionary, tokens []string, args ...string) (u usage, frequent, rare string) {
	u = b.measure(job{Args: append([]string{b.bitext, "lexicon"}, args...), Stdout: b.temp("lexicon")})
	learnt := b.dictionary(b.temp("lexicon"))
	f, r := reference.FirstRight(tokens, func(word string) string { return append(learnt[word], "")[0] })
	return u, fmt.Sprintf("%.1f", f), fmt.Sprintf("%.1f", r)
}

func (b *bench) dictionary(name string) gold.Dictionary {
	d, err := gold.ReadFile(name, gold.ReadDictionary)
	b.check(err)
	return d
}

func (b *bench) lexiconText(name string) string {
	data, err := gold.ReadFile(name, io.ReadAll)
	b.check(err)
	return string(data)
}
