package fuzzy_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/concord/fuzzy"
	"github.com/bitext/bitext/corpus"
)

func Example() {
	var memory concord.Index
	if _, err := memory.Add(corpus.Pair{Src: "Tighten the 4 upper screws.", Tgt: "Serrez les 4 vis du haut."}, nil); err != nil {
		log.Fatal(err)
	}
	const text = "Tighten the 6 lower screws."
	matches, err := fuzzy.Matcher{Numbers: true}.Match(context.Background(), &memory, text)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range matches {
		fmt.Printf("%d%% %s\n", m.Percent, m.Proposal)
		for _, e := range m.Edits {
			fmt.Println(e.Op, e.Old.Of(m.Pair.Src), "→", e.New.Of(text))
		}
	}
	// Output:
	// 83% Serrez les 6 vis du haut.
	// renumber 4 → 6
	// replace upper → lower
}
