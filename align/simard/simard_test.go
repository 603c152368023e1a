package simard_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/align/galechurch"
	"github.com/bitext/bitext/align/simard"
	"github.com/bitext/bitext/corpus"
)

// By length alone, the second French sentence would go with the third.
func Example() {
	src := corpus.NewDocument(language.English, []string{
		"The president visited Toronto in 1990.", "It rained on all of the five days that the trip lasted.",
	})
	tgt := corpus.NewDocument(language.French, []string{
		"Le président a fait une visite.", "Toronto, en 1990.", "Il a plu pendant tout le séjour.",
	})
	for _, a := range []align.Aligner{galechurch.Aligner{}, simard.Aligner{}} {
		beads, err := a.Align(context.Background(), src, tgt)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%T: %v %v\n", a, beads[0].Src, beads[0].Tgt)
	}
	// Output:
	// galechurch.Aligner: [0] [0]
	// simard.Aligner: [0] [0 1]
}

func TestConformance(t *testing.T) { aligntest.Check(t, simard.Aligner{}) }
