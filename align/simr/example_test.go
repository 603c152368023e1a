package simr_test

import (
	"context"
	"fmt"
	"log"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/kvec"
	"github.com/bitext/bitext/align/simr"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
)

func Example() {
	src := corpus.NewDocument(language.English, []string{
		"The expedition left Marseille in October 1871.",
		"Of the crossing, which was long and dull, we shall say as little as we decently can.",
		"Professor Lambert examined the volcano with his instruments.",
		"His barometer indicated an altitude of 2,900 metres.",
		"The descent was rapid and dangerous.",
	})
	tgt := corpus.NewDocument(language.French, []string{
		"L'expédition quitta Marseille en octobre 1871.",
		"Le professeur Lambert examina le volcan avec ses instruments.",
		"Son baromètre indiquait une altitude de 2900 mètres.",
		"La descente fut rapide et dangereuse.",
	})
	beads, err := simr.Aligner{}.Align(context.Background(), src, tgt)
	if err != nil {
		log.Fatal(err)
	}
	for _, o := range align.Omissions(src, tgt, beads) {
		fmt.Println("not translated:", o.Text)
	}
	// Output: not translated: Of the crossing, which was long and dull, we shall say as little as we decently can.
}

// Where the languages have no cognates, K-vec learns a lexicon from the texts,
// SIMR maps them with it, and GSA makes beads of the map.
func Example_composed() {
	ctx := context.Background()
	text := corpustest.Translation{Beads: 600, Merge: 0.1, Omit: 0.02}.Make(1)
	lexicon, err := kvec.Aligner{}.Extract(ctx, text.Src, text.Tgt)
	if err != nil {
		log.Fatal(err)
	}
	m, err := simr.Aligner{Lexicon: lexicon, LexiconOnly: true}.Map(ctx, text.Src, text.Tgt)
	if err != nil {
		log.Fatal(err)
	}
	beads, err := align.GSA{}.Beads(ctx, text.Src, text.Tgt, m)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("F1 %.1f\n", eval.Beads(text.Truth, beads).Strict.F1())
	// Output: F1 1.0
}
