package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/segment"
)

// sentenceSuite measures the default sentence aligner and hunalign on every
// gold set, and then the former on long, damaged and raw texts.
func sentenceSuite(b *bench) {
	hunalign := b.has("hunalign")
	table("Sentence alignment", "set", "aligner", "strict F1")
	b.eachSentenceSet(func(set string, texts []gold.Text) {
		u, f1 := b.alignSet(texts)
		row(u, set, "bitext", f1)
		if len(texts) > 1 {
			u, f1 = b.alignPooled(texts)
			row(u, set, "bitext, pooled", f1)
		}
		if hunalign {
			u, f1 = b.hunalignSet(texts)
			row(u, set, "hunalign", f1)
		}
	})
	for _, part := range []struct {
		name string
		run  func()
	}{
		{"long", b.sentenceGrowth},
		{"damaged", b.sentenceDamage},
		{"confidence", b.sentenceConfidence},
		{"unrelated", b.sentenceUnrelated},
		{"news", b.sentenceNews},
	} {
		if b.wanted(part.name) {
			part.run()
		}
	}
}

func (b *bench) eachSentenceSet(f func(set string, texts []gold.Text)) {
	sets, err := os.ReadDir(b.path("sentence"))
	b.check(err)
	for _, set := range sets {
		if b.wanted(set.Name()) {
			texts, err := gold.ReadSet(b.path("sentence", set.Name()))
			b.check(err)
			f(set.Name(), texts)
		}
	}
}

func (b *bench) alignArgs(t gold.Text, more ...string) []string {
	return append([]string{
		b.bitext, "align", "--lines", "--format", "beads", "--src", t.Src.Lang.String(), "--tgt", t.Tgt.Lang.String(),
	}, more...)
}

// alignSet aligns each text by itself, with further flags, and returns the cost and strict F1.
func (b *bench) alignSet(texts []gold.Text, flags ...string) (usage, string) {
	var total usage
	for _, t := range texts {
		args := append(b.alignArgs(t, flags...), t.Src.ID, t.Tgt.ID)
		total = total.then(b.measure(job{Args: args, Stdout: b.temp(t.Name)}))
	}
	return total, b.strictF1(texts, b.readBeads)
}

func (b *bench) alignPooled(texts []gold.Text) (usage, string) {
	var list strings.Builder
	for _, t := range texts {
		fmt.Fprintf(&list, "%s\t%s\t%s\n", t.Src.ID, t.Tgt.ID, b.temp(t.Name))
	}
	u := b.measure(job{Args: b.alignArgs(texts[0], "--batch", b.file("list", list.String()))})
	return u, b.strictF1(texts, b.readBeads)
}

// hunalignSet runs hunalign's one pass with no dictionary. It needs lower-case,
// tokenised input, whose preparation is not counted.
func (b *bench) hunalignSet(texts []gold.Text) (usage, string) {
	var total usage
	for _, t := range texts {
		args := []string{"hunalign", "-utf", b.file("null.dic", ""), b.file("src", tokenized(t.Src)), b.file("tgt", tokenized(t.Tgt))}
		total = total.then(b.measure(job{Args: args, Stdout: b.temp(t.Name)}))
	}
	return total, b.strictF1(texts, func(name string) corpus.Alignment {
		a, err := gold.ReadFile(name, corpus.ReadLadder)
		b.check(err)
		return a
	})
}

func tokenized(d *corpus.Document) string {
	var text strings.Builder
	words := segment.Words(d.Lang)
	for i := range d.Sentences {
		sentence := strings.ToLower(d.Sentence(i))
		var tokens []string
		for span := range words.Segment(sentence) {
			tokens = append(tokens, span.Of(sentence))
		}
		text.WriteString(strings.Join(tokens, " ") + "\n")
	}
	return text.String()
}

func (b *bench) readBeads(name string) corpus.Alignment {
	a, err := gold.ReadFile(name, corpus.ReadBeads)
	b.check(err)
	return a
}

// strictF1 scores the results that lie in the scratch folder under the texts' names.
func (b *bench) strictF1(texts []gold.Text, read func(name string) corpus.Alignment) string {
	var score eval.Score
	for _, t := range texts {
		score = score.Add(eval.Beads(t.Gold, read(b.temp(t.Name))).Strict)
	}
	return fmt.Sprintf("%.3f", score.F1())
}
