package comparable_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/comparable"
	"github.com/bitext/bitext/segment"
)

func ExampleFungYee() {
	tokenize := func(text string) *corpus.Side {
		side, err := comparable.Text(func(yield func(string, error) bool) {
			strings.Lines(text)(func(line string) bool { return yield(line, nil) })
		}, segment.Fields())
		if err != nil {
			log.Fatal(err)
		}
		return side
	}
	english := tokenize("flu brings fever\nflu spreads in winter\nskiers love winter")
	german := tokenize("im Winter droht Grippe\nhohes Fieber bei Grippe\nim Winter fällt Schnee")
	known := extract.NewTable([]extract.Entry{{Src: "fever", Tgt: "Fieber"}, {Src: "winter", Tgt: "Winter"}})

	method := comparable.FungYee{Lexicon: known, Words: []string{"flu"}, MinCount: 2}
	lexicon, err := method.Extract(context.Background(), english, german)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(lexicon.Lookup("flu")[0].Tgt)
	// Output: Grippe
}
