package kvec_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/kvec"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/extract"
)

func Example() {
	// The method needs a long text; this one is in two invented languages.
	text := corpustest.Translation{Beads: 600, Merge: 0.1}.Make(1)
	m, err := kvec.Aligner{}.Map(context.Background(), text.Src, text.Tgt)
	if err != nil {
		log.Fatal(err)
	}
	errs := eval.Map(text.Src, text.Tgt, align.MapOf(text.Src, text.Tgt, text.Truth), m)
	fmt.Println("mostly within 10 characters:", errs.Quantile(0.9) < 10)
	// Output: mostly within 10 characters: true
}

func ExampleAligner_Extract() {
	text := corpustest.Translation{Beads: 600}.Make(1)
	words, err := kvec.Aligner{Measure: extract.LogLikelihood}.Extract(context.Background(), text.Src, text.Tgt)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("punusu =", words.Lookup("punusu")[0].Tgt)
	// Output: punusu = worufe
}
