package kayroscheisen_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/kayroscheisen"
	"github.com/bitext/bitext/corpus/corpustest"
)

func Example() {
	// The method needs a long text; this one is in two invented languages.
	text := corpustest.Translation{Beads: 400, Merge: 0.1}.Make(1)
	beads, err := kayroscheisen.Aligner{}.Align(context.Background(), text.Src, text.Tgt)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("F1 %.1f\n", eval.Beads(text.Truth, beads).Strict.F1())

	words, err := kayroscheisen.Aligner{}.Extract(context.Background(), text.Src, text.Tgt)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("leki =", words.Lookup("leki")[0].Tgt)
	// Output:
	// F1 1.0
	// leki = jeho
}
