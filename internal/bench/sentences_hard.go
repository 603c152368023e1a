package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/segment"
)

func (b *bench) sentenceTexts(set string) []gold.Text {
	texts, err := gold.ReadSet(b.path("sentence", set))
	b.check(err)
	return texts
}

func (b *bench) adaptiveBeads(src, tgt *corpus.Document) corpus.Alignment {
	beads, err := align.Adaptive{}.Align(context.Background(), src, tgt)
	b.check(err)
	return beads
}

// sentenceGrowth aligns line-aligned corpora as single documents.
func (b *bench) sentenceGrowth() {
	table("One long document", "text", "source sentences", "strict F1")
	run := func(name string, src, tgt []string, gapFrom, gapTo int) {
		text := gold.Text{Name: "long"}
		for i := range src {
			bead := corpus.Bead{Src: []int{i}}
			if i < gapFrom {
				bead.Tgt = []int{i}
			} else if i >= gapTo {
				bead.Tgt = []int{i - gapTo + gapFrom}
			}
			text.Gold = append(text.Gold, bead)
		}
		tgt = slices.Concat(tgt[:gapFrom], tgt[gapTo:])
		u := b.measure(job{Stdout: b.temp(text.Name), Args: []string{b.bitext, "align", "--lines", "--format", "beads",
			b.file("src", strings.Join(src, "\n")), b.file("tgt", strings.Join(tgt, "\n"))}})
		row(u, name, fmt.Sprint(len(src)), fmt.Sprintf("%.3f", eval.Beads(text.Gold, b.readBeads(b.temp(text.Name))).Strict.F1()))
	}
	en, fr := b.searchLines("hansard.en.gz"), b.searchLines("hansard.fr.gz")
	run("Hansard, a tenth", en[:len(en)/10], fr[:len(en)/10], 0, 0)
	run("Hansard", en, fr, 0, 0)
	run("Hansard, repeated", slices.Repeat(en, 4)[:1_000_000], slices.Repeat(fr, 4)[:1_000_000], 0, 0)
	ja, english := b.searchLines("kyoto.ja.gz"), b.searchLines("kyoto.en.gz")
	run("Kyoto, a tenth", ja[:len(ja)/10], english[:len(ja)/10], 0, 0)
	run("Kyoto", ja, english, 0, 0)
	cipher := make([]string, 300_000)
	for i := range cipher {
		cipher[i] = strings.Map(func(r rune) rune {
			if r >= '0' && r <= '9' || r >= 'A' && r <= 'z' {
				return 'ა' + r%32
			}
			return r
		}, fr[i])
	}
	for _, n := range []int{30_000, 300_000} {
		run("Hansard with no shared tokens and a third missing", en[:n], cipher[:n], n/3, 2*n/3)
	}
}

// sentenceDamage aligns the gold sets with parts cut or swapped, and with a dictionary.
func (b *bench) sentenceDamage() {
	scoreTable("Damaged texts", "set", "whole", "start cut", "middle cut", "end cut", "parts swapped", "halves swapped", "paired if unrelated", "dictionary")
	for _, set := range [][2]string{
		{"textberg-dev", "de-fr"}, {"mac-dev", "zh-en"}, {"zh-political", "zh-en"}, {"baf-verne", "en-fr"}, {"steinbeck", "hu-en"}, {"1984-hu", "hu-en"},
	} {
		texts := b.sentenceTexts(set[0])
		f1 := func(change func(k int, t gold.Text) gold.Text) string {
			changed := make([]gold.Text, len(texts))
			for k, t := range texts {
				changed[k] = change(k, t)
			}
			return b.libraryF1(align.Adaptive{}, changed)
		}
		cells := []string{set[0], b.libraryF1(align.Adaptive{}, texts)}
		for third := range 3 {
			cells = append(cells, f1(func(k int, t gold.Text) gold.Text { return t.Cut((k+third)%2, float64(third)/3, float64(third+1)/3) }))
		}
		cells = append(cells, f1(func(_ int, t gold.Text) gold.Text { return t.Swap(0.2, 0.3, 0.6, 0.75) }))
		cells = append(cells, f1(func(_ int, t gold.Text) gold.Text { return t.Swap(0, 0.5, 0.5, 1) }))

		paired, all := 0, 0
		for _, t := range texts {
			halves := t.Cut(gold.Target, 0, 0.5)
			for _, bead := range b.adaptiveBeads(t.Cut(gold.Source, 0.5, 1).Src, halves.Tgt) {
				if all += len(bead.Src) + len(bead.Tgt); bead.Shape().Paired() {
					paired += len(bead.Src) + len(bead.Tgt)
				}
			}
		}
		dictionary, err := gold.ReadFile(b.path("dict", set[1]+".tsv"), func(r io.Reader) (*extract.Table, error) {
			t, _, err := extract.ReadTable(r, language.Und, language.Und)
			return t, err
		})
		b.check(err)
		if !strings.HasPrefix(set[1], texts[0].Src.Lang.String()) {
			dictionary = dictionary.Reverse()
		}
		scoreRow(append(cells, fmt.Sprintf("%.1f%%", 100*float64(paired)/float64(all)), b.libraryF1(align.Adaptive{Lexicon: dictionary}, texts))...)
	}
}

// sentenceConfidence compares confidence with the share of beads that are right.
func (b *bench) sentenceConfidence() {
	scoreTable("Confidence", "set", "calibration error", "errors in the lowest tenth")
	sets := strings.Fields("textberg-dev mac-dev zh-political baf-science baf-verne steinbeck 1984-ro greek-ancient")
	for _, set := range sets {
		var judged [][2]float64 // confidence, and 1 if right
		for _, t := range b.sentenceTexts(set) {
			right := map[string]float64{}
			for _, bead := range t.Gold {
				right[fmt.Sprint(bead.Src, bead.Tgt)] = 1
			}
			for _, bead := range b.adaptiveBeads(t.Src, t.Tgt) {
				judged = append(judged, [2]float64{bead.Confidence, right[fmt.Sprint(bead.Src, bead.Tgt)]})
			}
		}
		slices.SortStableFunc(judged, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
		var apart [10]float64
		var wrong, wrongLow, sum float64
		for k, j := range judged {
			apart[k*10/len(judged)] += j[0] - j[1]
			if wrong += 1 - j[1]; k < len(judged)/10 {
				wrongLow = wrong
			}
		}
		for _, d := range apart {
			sum += math.Abs(d)
		}
		scoreRow(set, fmt.Sprintf("%.3f", sum/float64(len(judged))), fmt.Sprintf("%.0f%%", 100*wrongLow/wrong))
	}
}

// A newsText is an article as running text, and where each line of the corpus starts in it.
type newsText struct {
	*corpus.Document
	starts, lines []int
}

// newsArticle joins lines into paragraphs. It drops a tenth of them, and a
// tenth of the breaks between paragraphs.
func newsArticle(lang language.Tag, lines []string, breaks []bool, random *rand.Rand) newsText {
	n := newsText{Document: &corpus.Document{Lang: lang}}
	open := true
	for k, line := range lines {
		if open = open || breaks[k] && random.IntN(10) > 0; k > 0 && random.IntN(10) == 0 {
			continue
		}
		if open {
			n.Text += "\n\n"
			n.Blocks = append(n.Blocks, corpus.Block{Span: corpus.Span{Start: len(n.Text)}})
		} else {
			n.Text += " "
		}
		n.starts, n.lines = append(n.starts, len(n.Text)), append(n.lines, k)
		n.Text += strings.TrimSpace(line)
		n.Blocks[len(n.Blocks)-1].End, open = len(n.Text), k == 0
	}
	segment.Split(n.Document, segment.Sentences(lang))
	return n
}

// linesOf returns the lines of the corpus that some sentences come from.
func (n newsText) linesOf(sentences []int) (lines []int) {
	for _, i := range sentences {
		s := n.Sentences[i]
		lines = append(lines, n.lines[sort.SearchInts(n.starts, s.Start+1)-1:sort.SearchInts(n.starts, s.End)]...)
	}
	return slices.Compact(lines)
}

// sentenceNews splits and aligns the NTREX articles, each by itself and pooled.
// A bead is right if both sides come from the same lines of the corpus.
func (b *bench) sentenceNews() {
	scoreTable("Raw news articles: paired beads that are right", "English and", "no paragraphs", "paragraphs", "paragraphs, pooled")
	ids, en := b.searchLines("ntrex.docids"), b.searchLines("ntrex.en")
	for lang := range strings.FieldsSeq("de fi ru ar hi ta ko ja zh th") {
		other, random := b.searchLines("ntrex."+lang), rand.New(rand.NewPCG(1, 1))
		breaks := make([]bool, len(ids))
		for k := range breaks {
			breaks[k] = random.IntN(3) == 0
		}
		var articles [][2]newsText
		for from, to := 0, 1; from < len(ids); to++ {
			if to == len(ids) || ids[to] != ids[from] {
				articles = append(articles, [2]newsText{
					newsArticle(language.English, en[from:to], breaks[from:to], random),
					newsArticle(language.MustParse(lang), other[from:to], breaks[from:to], random),
				})
				from = to
			}
		}
		model, err := align.Adaptive{}.Train(context.Background(), func(yield func(align.DocumentPair, error) bool) {
			for k := 0; k < len(articles) && yield(align.DocumentPair{Src: articles[k][0].Document, Tgt: articles[k][1].Document}, nil); {
				k++
			}
		})
		b.check(err)
		share := func(a align.Aligner, blocks bool) string {
			right, all := 0, 0
			for _, article := range articles {
				src, tgt := *article[0].Document, *article[1].Document
				if !blocks {
					src.Blocks, tgt.Blocks = nil, nil
				}
				beads, err := a.Align(context.Background(), &src, &tgt)
				b.check(err)
				for _, bead := range beads {
					if bead.Shape().Paired() {
						if all++; slices.Equal(article[0].linesOf(bead.Src), article[1].linesOf(bead.Tgt)) {
							right++
						}
					}
				}
			}
			return fmt.Sprintf("%d of %d", right, all)
		}
		scoreRow(lang, share(align.Adaptive{}, false), share(align.Adaptive{}, true), share(model, true))
	}
}
