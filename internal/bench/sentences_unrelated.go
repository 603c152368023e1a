package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
)

// sentenceUnrelated aligns short passages with their translations, and with
// those of other passages of about their size.
func (b *bench) sentenceUnrelated() {
	scoreTable("Short texts: sentences that are paired", "text", "beads", "translations", "unrelated")
	sizes := [][2]int{{6, 9}, {10, 14}, {15, 24}, {25, 60}}
	report := func(name string, size [2]int, groups [][][2][]string) {
		var paired, all [2]float64
		for _, passages := range groups {
			for k, p := range passages {
				for shift := range 2 {
					other := passages[(k+shift)%len(passages)]
					for _, bead := range b.adaptiveBeads(corpus.NewDocument(language.Und, p[0]), corpus.NewDocument(language.Und, other[1])) {
						n := float64(len(bead.Src) + len(bead.Tgt))
						if all[shift] += n; bead.Shape().Paired() {
							paired[shift] += n
						}
					}
				}
			}
		}
		scoreRow(name, fmt.Sprintf("%d to %d", size[0], size[1]), fmt.Sprintf("%.1f%%", 100*paired[0]/all[0]), fmt.Sprintf("%.1f%%", 100*paired[1]/all[1]))
	}
	for _, size := range sizes {
		var groups [][][2][]string
		for lang := range strings.FieldsSeq("es sv sw tr bg ar hi ta ko ja zh th") {
			groups = append(groups, b.newsPassages(lang, size))
		}
		report("news", size, groups)
	}
	for _, size := range sizes {
		var groups [][][2][]string
		for set := range strings.FieldsSeq("textberg-dev mac-dev zh-political baf-verne steinbeck 1984-ro greek-ancient") {
			for _, t := range b.sentenceTexts(set) {
				if passages := bookPassages(t, size); len(passages) > 1 {
					groups = append(groups, passages)
				}
			}
		}
		report("books", size, groups)
	}
}

// newsPassages returns the NTREX articles of a range of sizes, in English and another language.
func (b *bench) newsPassages(lang string, size [2]int) (passages [][2][]string) {
	ids, en, other := b.searchLines("ntrex.docids"), b.searchLines("ntrex.en"), b.searchLines("ntrex."+lang)
	for from, to := 0, 1; from < len(ids); to++ {
		if to == len(ids) || ids[to] != ids[from] {
			if to-from >= size[0] && to-from <= size[1] {
				passages = append(passages, [2][]string{en[from:to], other[from:to]})
			}
			from = to
		}
	}
	return passages
}

// bookPassages returns at most 30 passages of a text, of the middle of a range of sizes, in random order.
func bookPassages(t gold.Text, size [2]int) (passages [][2][]string) {
	for beads := range slices.Chunk(t.Gold, (size[0]+size[1]+1)/2) {
		var p [2][]string
		paired := 0
		for _, bead := range beads {
			for _, i := range bead.Src {
				p[0] = append(p[0], t.Src.Sentence(i))
			}
			for _, i := range bead.Tgt {
				p[1] = append(p[1], t.Tgt.Sentence(i))
			}
			if bead.Shape().Paired() {
				paired++
			}
		}
		if paired >= size[0] {
			passages = append(passages, p)
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(passages), func(a, b int) { passages[a], passages[b] = passages[b], passages[a] })
	return passages[:min(len(passages), 30)]
}
