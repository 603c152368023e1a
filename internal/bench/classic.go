package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/anchor"
	"github.com/bitext/bitext/align/brown"
	"github.com/bitext/bitext/align/charalign"
	"github.com/bitext/bitext/align/dkvec"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/galechurch"
	"github.com/bitext/bitext/align/kayroscheisen"
	"github.com/bitext/bitext/align/kvec"
	"github.com/bitext/bitext/align/simard"
	"github.com/bitext/bitext/align/simr"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
)

// A namedAligner is a value of the command's --method.
type namedAligner struct {
	name string
	align.Aligner
}

func classicMethods() []namedAligner {
	return []namedAligner{
		{"galechurch", galechurch.Aligner{}}, {"brown", brown.Aligner{}}, {"cognate", simard.Aligner{}},
		{"anchor", anchor.Aligner{}}, {"kayroscheisen", kayroscheisen.Aligner{}}, {"charalign", charalign.Aligner{}},
		{"kvec", kvec.Aligner{}}, {"dkvec", dkvec.Aligner{}}, {"simr", simr.Aligner{}},
	}
}

func allMethods() []namedAligner {
	return append([]namedAligner{{"adaptive", align.Adaptive{}}}, classicMethods()...)
}

// classicSuite compares the sentence aligners. Scores come from the library, and
// times from the command. -only chooses among its parts: scores, speed, maps and omissions.
func classicSuite(b *bench) {
	for _, part := range []suite{
		{"scores", (*bench).classicScores}, {"speed", (*bench).classicSpeed},
		{"maps", (*bench).classicMaps}, {"omissions", (*bench).classicOmissions},
	} {
		if b.wanted(part.name) {
			part.run(b)
		}
	}
}

// scoreTable starts a table that has no usage.
func scoreTable(title string, columns ...string) {
	fmt.Printf("\n## %s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func scoreRow(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

// classicSet returns a gold set, or as "kyoto" the first 5,000 lines of that corpus.
func (b *bench) classicSet(name string) []gold.Text {
	if name == "kyoto" {
		return []gold.Text{b.kyotoLines(5000)}
	}
	texts, err := gold.ReadSet(b.path("sentence", name))
	b.check(err)
	return texts
}

// kyotoLines returns the start of the Kyoto corpus as one text.
func (b *bench) kyotoLines(n int) gold.Text {
	read := func(lang language.Tag) *corpus.Document {
		data, err := gold.ReadFile(b.path("scale", fmt.Sprintf("kyoto.%v.gz", lang)), io.ReadAll)
		b.check(err)
		d := corpus.NewDocument(lang, strings.SplitN(string(data), "\n", n+1)[:n])
		d.ID = b.file(fmt.Sprintf("kyoto%d.%v", n, lang), strings.Join(strings.SplitAfterN(string(data), "\n", n+1)[:n], ""))
		return d
	}
	t := gold.Text{Name: "kyoto", Src: read(language.Japanese), Tgt: read(language.English)}
	for i := range n {
		t.Gold = append(t.Gold, corpus.Bead{Src: []int{i}, Tgt: []int{i}})
	}
	return t
}

func (b *bench) classicScores() {
	columns := []string{"set", "texts"}
	for _, m := range allMethods() {
		columns = append(columns, m.name)
	}
	scoreTable("Strict F1; a refused text counts as missed, and their number is in brackets", columns...)
	sets, err := os.ReadDir(b.path("sentence"))
	b.check(err)
	names := []string{"kyoto"}
	for _, set := range sets {
		if set.IsDir() {
			names = append(names, set.Name())
		}
	}
	for _, name := range names {
		texts := b.classicSet(name)
		cells := []string{name, fmt.Sprint(len(texts))}
		for _, m := range allMethods() {
			cells = append(cells, b.libraryF1(m, texts))
		}
		scoreRow(cells...)
	}
}

func (b *bench) libraryF1(a align.Aligner, texts []gold.Text) string {
	var score eval.Score
	refused := 0
	for _, t := range texts {
		beads, err := a.Align(context.Background(), t.Src, t.Tgt)
		if errors.Is(err, align.ErrNoEvidence) {
			refused, err = refused+1, nil
		}
		b.check(err)
		score = score.Add(eval.Beads(t.Gold, beads).Strict)
	}
	if refused > 0 {
		return fmt.Sprintf("%.3f (%d)", score.F1(), refused)
	}
	return fmt.Sprintf("%.3f", score.F1())
}

func (b *bench) classicSpeed() {
	novel := b.classicSet("1984-hu")[0]
	tenfold := func(d *corpus.Document) *corpus.Document {
		data, err := os.ReadFile(d.ID)
		b.check(err)
		return &corpus.Document{ID: b.file("tenfold."+d.Lang.String(), strings.Repeat(string(data), 10)), Lang: d.Lang}
	}
	table("Speed of the sentence aligners", "text", "method")
	if b.has("hunalign") {
		u, _ := b.hunalignSet([]gold.Text{novel})
		row(u, "1984-hu", "hunalign")
	}
	names := []string{"1984-hu", "1984-hu ten times", "kyoto, 5,000 lines", "kyoto, 50,000 lines"}
	for k, t := range []gold.Text{novel, {Src: tenfold(novel.Src), Tgt: tenfold(novel.Tgt)}, b.kyotoLines(5000), b.kyotoLines(50_000)} {
		for _, m := range allMethods() {
			row(b.measure(job{Args: b.alignArgs(t, "--method", m.name, t.Src.ID, t.Tgt.ID), Stdout: b.temp("beads")}), names[k], m.name)
		}
	}
}

func (b *bench) classicMaps() {
	sets := []string{"baf-science", "1984-hu", "baf-verne", "kyoto"}
	scoreTable("Map error in characters: median / root mean square", append([]string{"method"}, sets...)...)
	for _, m := range classicMethods() {
		mapper, ok := m.Aligner.(align.Mapper)
		if !ok {
			continue
		}
		cells := []string{m.name}
		for _, set := range sets {
			var errs eval.MapErrors
			for _, t := range b.classicSet(set) {
				got, err := mapper.Map(context.Background(), t.Src, t.Tgt)
				b.check(err)
				errs = append(errs, eval.Map(t.Src, t.Tgt, align.MapOf(t.Src, t.Tgt, t.Gold), got)...)
			}
			cells = append(cells, fmt.Sprintf("%.0f / %.0f", errs.Quantile(0.5), errs.RMS()))
		}
		scoreRow(cells...)
	}
}

func (b *bench) classicOmissions() {
	const trials = 10
	text := b.classicSet("1984-ro")[0]
	scoreTable("Of ten omissions planted in 1984-ro, those listed before a false alarm: mean (least) of 10 trials",
		"method", "Omissions of its beads", "ADOMIT on its map")
	for _, m := range allMethods() {
		sums, least := [2]int{}, [2]int{10, 10}
		for seed := range uint64(trials) {
			p := gold.Plant(text, seed)
			beads, err := m.Align(context.Background(), p.Src, p.Tgt)
			b.check(err)
			line := align.MapOf(p.Src, p.Tgt, beads)
			if mapper, ok := m.Aligner.(align.Mapper); ok {
				line, err = mapper.Map(context.Background(), p.Src, p.Tgt)
				b.check(err)
			}
			for k, report := range [][]align.Omission{align.Omissions(p.Src, p.Tgt, beads), align.ADOMIT{}.Omissions(p.Src, p.Tgt, line)} {
				n := p.Found(len(report), func(k int) ([]int, bool) { return report[k].Sentences, report[k].Inserted })
				sums[k], least[k] = sums[k]+n, min(least[k], n)
			}
		}
		cell := func(k int) string { return fmt.Sprintf("%.1f (%d)", float64(sums[k])/trials, least[k]) }
		scoreRow(m.name, cell(0), cell(1))
	}
}
