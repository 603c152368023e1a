package dkvec_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bitext/bitext/align/dkvec"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus/corpustest"
)

func Example() {
	// The method needs a long text; this one is in two invented languages.
	text := corpustest.Translation{Beads: 600, Merge: 0.1, Omit: 0.05}.Make(1)
	beads, err := dkvec.Aligner{}.Align(context.Background(), text.Src, text.Tgt)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("F1 %.1f\n", eval.Beads(text.Truth, beads).Strict.F1())

	words, err := dkvec.Aligner{}.Extract(context.Background(), text.Src, text.Tgt)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("timi =", words.Lookup("timi")[0].Tgt)
	// Output:
	// F1 1.0
	// timi = wiri
}
