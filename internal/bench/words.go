package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/internal/gold"
)

// wordSuite measures the word aligners on every gold set, beside fast_align, and
// the default on large corpora and with a saved model.
func wordSuite(b *bench) {
	peer := b.has("fast_align") && b.has("atools")
	out := b.temp("links")
	table("Word alignment", "set", "aligner", "precision", "recall", "AER")
	for set := range strings.FieldsSeq("enfr-10k enfr-100k roen encs ensv xlwa-hu zhen") {
		if !b.wanted(set) {
			continue
		}
		src, tgt := b.path("word", set, "text.src"), b.path("word", set, "text.tgt")
		show := func(name string, u usage) { row(u, append([]string{set, name}, b.linkScores(set, out)...)...) }
		words := func(env []string, flags ...string) usage {
			return b.measure(job{Args: append([]string{b.bitext, "words", "--tokenized", src, tgt}, flags...), Stdout: out, Env: env})
		}
		show("hmm", words(nil))
		if strings.HasPrefix(set, "enfr") {
			show("hmm, one core", words([]string{"GOMAXPROCS=1"}))
		}
		for method := range strings.FieldsSeq("ibm1 ibm2 competitive dagan linkoping uppsala") {
			show(method, words(nil, "--method", method))
		}
		if peer {
			u := b.fastAlign(src, tgt)
			for _, join := range []string{"intersect", "grow-diag-final-and"} {
				args := []string{"atools", "-i", b.temp("forward"), "-j", b.temp("reverse"), "-c", join}
				show("fast_align, "+join, u.then(b.measure(job{Args: args, Stdout: out})))
			}
		}
	}

	table("Word alignment at scale", "corpus", "job")
	for _, c := range [][3]string{{"hansard", "en", "fr"}, {"kyoto", "ja", "en"}} {
		if !b.wanted(c[0]) {
			continue
		}
		args := []string{b.bitext, "words", b.path("scale", c[0]+"."+c[1]+".gz"), b.path("scale", c[0]+"."+c[2]+".gz")}
		model := b.temp("model")
		row(b.measure(job{Args: args, Stdout: out}), c[0], "learn and align")
		row(b.measure(job{Args: append(args, "--save-model", model), Stdout: out}), c[0], "also save a model")
		row(b.measure(job{Args: append(args, "--model", model), Stdout: out}), c[0], "align with the model")
		one := b.file("one.tsv", "a\tb\n")
		row(b.measure(job{Args: []string{b.bitext, "words", "--model", model, one}, Stdout: out}), c[0], "load it and align one pair")
	}
}

// fastAlign runs both directions on one thread, with the settings that its
// authors recommend and lower-case text.
func (b *bench) fastAlign(src, tgt string) usage {
	var sides [2][]string
	for k, name := range [2]string{src, tgt} {
		text, err := os.ReadFile(name)
		b.check(err)
		sides[k] = strings.Split(strings.TrimSuffix(strings.ToLower(string(text)), "\n"), "\n")
	}
	var pairs strings.Builder
	for k := range sides[0] {
		fmt.Fprintf(&pairs, "%s ||| %s\n", sides[0][k], sides[1][k])
	}
	args, env := []string{"fast_align", "-d", "-o", "-v", "-i", b.file("pairs", pairs.String())}, []string{"OMP_NUM_THREADS=1"}
	forward := b.measure(job{Args: args, Stdout: b.temp("forward"), Env: env})
	return forward.then(b.measure(job{Args: append(args, "-r"), Stdout: b.temp("reverse"), Env: env}))
}

// linkScores returns the precision, recall and AER of a file of links, in percent.
func (b *bench) linkScores(set, name string) []string {
	read := func(name string) []word.Graded {
		all, err := gold.ReadFile(name, func(r io.Reader) (all []word.Graded, _ error) {
			for g, err := range word.ReadPharaoh(r) {
				if err != nil {
					return nil, err
				}
				all = append(all, g)
			}
			return all, nil
		})
		b.check(err)
		return all
	}
	var s eval.LinkScore
	got := read(name)
	for pair, g := range read(b.path("word", set, "gold.txt")) {
		s = s.Add(eval.Links(g, got[pair].Sure))
	}
	return strings.Fields(fmt.Sprintf("%.1f %.1f %.1f", 100*s.Precision(), 100*s.Recall(), 100*s.AER()))
}
