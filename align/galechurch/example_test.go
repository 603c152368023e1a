package galechurch_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/align/galechurch"
	"github.com/bitext/bitext/corpus"
)

func Example() {
	src := corpus.NewDocument(language.English, []string{
		"The ferry leaves at dawn.", "It takes cars.", "It takes bicycles too.", "In winter, when the river is high, it may not run for weeks.",
	})
	tgt := corpus.NewDocument(language.German, []string{
		"Die Fähre legt früh ab.", "Sie nimmt Autos und auch Fahrräder mit.", "Im Winter, bei Hochwasser, ruht sie manchmal wochenlang.",
	})
	beads, err := galechurch.Aligner{}.Align(context.Background(), src, tgt)
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range beads {
		fmt.Println(b.Src, b.Tgt)
	}
	// Output:
	// [0] [0]
	// [1 2] [1]
	// [3] [2]
}

func TestConformance(t *testing.T) { aligntest.Check(t, galechurch.Aligner{}) }
