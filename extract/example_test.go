package extract_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/segment"
)

func ExampleLinked() {
	ctx := context.Background()
	b, err := segment.Bitext(corpus.Stream([]corpus.Pair{
		{Src: "Open the valve.", Tgt: "Ouvrez la vanne."},
		{Src: "Close the valve.", Tgt: "Fermez la vanne."},
		{Src: "Open the door.", Tgt: "Ouvrez la porte."},
		{Src: "Close the door.", Tgt: "Fermez la porte."},
	}), segment.Words(language.English), segment.Words(language.French))
	if err != nil {
		log.Fatal(err)
	}
	links, err := word.HMM{}.Align(ctx, b)
	if err != nil {
		log.Fatal(err)
	}
	lexicon, err := extract.Linked{Top: 1}.Extract(ctx, b, links)
	if err != nil {
		log.Fatal(err)
	}
	for e := range lexicon.All() {
		fmt.Println(e.Src, e.Tgt)
	}
	// Output:
	// the la
	// Close Fermez
	// door porte
	// Open Ouvrez
	// valve vanne
}

func ExampleAssociation() {
	b, err := segment.Bitext(corpus.Stream([]corpus.Pair{
		{Src: "Open the valve.", Tgt: "Ouvrez la vanne."},
		{Src: "Close the valve.", Tgt: "Fermez la vanne."},
		{Src: "Open the door.", Tgt: "Ouvrez la porte."},
	}), segment.Words(language.English), segment.Words(language.French))
	if err != nil {
		log.Fatal(err)
	}
	lexicon, err := extract.Association{Measure: extract.Dice}.Extract(context.Background(), b)
	if err != nil {
		log.Fatal(err)
	}
	best := lexicon.Lookup("valve")[0]
	fmt.Println(best.Tgt, best.Score)

	evidence, err := extract.NewEvidence(b, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, i := range evidence.Pairs(best) {
		fmt.Println(b.Pair(i).Tgt)
	}
	// Output:
	// vanne 1
	// Ouvrez la vanne.
	// Fermez la vanne.
}

// Each worker counts the links of its shard, and the sum gives the lexicon.
func ExampleCounts_Merge() {
	ctx := context.Background()
	var sum extract.Counts
	for _, shard := range [][]corpus.Pair{{{Src: "red wine", Tgt: "vin rouge"}}, {{Src: "white wine", Tgt: "vin blanc"}}} {
		b, err := segment.Bitext(corpus.Stream(shard), segment.Fields(), segment.Fields())
		if err != nil {
			log.Fatal(err)
		}
		links := [][]corpus.Link{{{Src: 0, Tgt: 1}, {Src: 1, Tgt: 0}}} // as from package align/word
		counts, err := extract.CountLinks(ctx, b, links)
		if err == nil {
			err = sum.Merge(counts)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	lexicon, err := extract.Linked{}.Rank(ctx, &sum)
	if err != nil {
		log.Fatal(err)
	}
	for e := range lexicon.All() {
		fmt.Println(e.Src, e.Tgt, e.Count)
	}
	// Output:
	// wine vin 2
	// red rouge 1
	// white blanc 1
}

func ExampleReadTable() {
	file := strings.NewReader("German;English\nVentil;valve\nDichtung;\nFeder;spring\n")
	dict, rejected, err := extract.ReadTable(file, language.English, language.German)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(dict.Lookup("Valve")[0].Tgt, dict.Reverse().Lookup("feder")[0].Tgt)
	fmt.Println(rejected)
	// Output:
	// Ventil spring
	// [line 3: "Dichtung" has no other side]
}

func ExampleMeasure() {
	// Two words share 10 of 1,000 pairs. One is in 30 pairs, and the other in 40.
	table := extract.NewContingency(10, 30, 40, 1000)
	for _, m := range []extract.Measure{extract.Dice, extract.MI, extract.LogLikelihood} {
		fmt.Printf("%v %.2f\n", m, m.Score(table))
	}
	// Output:
	// dice 0.29
	// mi 3.06
	// loglikelihood 30.07
}
