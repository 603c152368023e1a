package check_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/check"
	"github.com/bitext/bitext/segment"
)

func ExampleCleaner_Clean() {
	pairs := corpus.Stream([]corpus.Pair{
		{Src: "The wheel weighs 1,250 kg.", Tgt: "Das Rad wiegt 1.250 kg."},
		{Src: "It was built in 1842.", Tgt: "Es wurde 1824 gebaut."},
		{Src: "Mind the step.", Tgt: "Mind the step."},
		{Src: "The wheel weighs 1,250 kg.", Tgt: "Das Rad wiegt 1.250 kg."},
	})
	cleaner := check.Cleaner{
		Filters: check.Defaults(language.English, language.German),
		Dropped: func(n int, _ corpus.Pair, f check.Fault) { fmt.Printf("pair %d: %s\n", n, f.Detail) },
	}
	clean, tally := cleaner.Clean(pairs)
	if err := corpus.WriteFastAlign(os.Stdout, clean); err != nil {
		log.Fatal(err)
	}
	fmt.Println(tally.Kept, "of", tally.Read, tally.Dropped)
	// Output:
	// pair 2: the source has 1842, and the target 1824
	// pair 3: the target copies the source
	// pair 4: the same as pair 1
	// The wheel weighs 1,250 kg. ||| Das Rad wiegt 1.250 kg.
	// 1 of 4 map[duplicate:1 numbers:1 untranslated:1]
}

// Workers that each see part of a corpus share one Cleaner, or make equal ones.
func ExampleCleaner_Check() {
	cleaner := check.Cleaner{Filters: check.Defaults(language.English, language.Russian)}
	fmt.Println(cleaner.Check(corpus.Pair{Src: "Save the file", Tgt: "Сохраните файл"}))
	fmt.Println(cleaner.Check(corpus.Pair{Src: "Save the file", Tgt: "Datei speichern"}).Detail)
	// Output:
	// <nil>
	// the target is mostly in Latin script
}

func ExampleGlossary() {
	terms := extract.NewTable([]extract.Entry{{Src: "sluice gate", Tgt: "Schütz"}, {Src: "wheel", Tgt: "Wasserrad"}})
	glossary := check.NewGlossary(terms, nil, nil)
	fault := glossary.Check(corpus.Pair{Src: "Sluice gates feed the wheels.", Tgt: "Schieber speisen die Wasserräder."})
	fmt.Println(fault.Detail)
	// Output: "sluice gate" should be "Schütz"
}

func ExampleConsistency() {
	var c check.Consistency
	c.Add(corpus.Pair{Src: "Save", Tgt: "Sichern"})
	c.Add(corpus.Pair{Src: "Save", Tgt: "Speichern"})
	c.Add(corpus.Pair{Src: "Store", Tgt: "Speichern"})
	c.Add(corpus.Pair{Src: "Save", Tgt: "Speichern"})
	fmt.Println(c.Sources())
	fmt.Println(c.Targets())
	// Output:
	// [{Save [{Speichern [2 4]} {Sichern [1]}]}]
	// [{Speichern [{Save [2 4]} {Store [3]}]}]
}

func ExampleRepetition() {
	pairs := corpus.Stream([]corpus.Pair{{Src: "Close the lid."}, {Src: "Press the button."}, {Src: "Close the lid."}})
	words := segment.Words(language.English)
	b, err := segment.Bitext(pairs, words, words)
	if err != nil {
		log.Fatal(err)
	}
	r, err := check.Repetition{}.Measure(context.Background(), b.Src())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f%% recurs: %v\n", 100*r.Segments, r.Recurring)
	// Output: 67% recurs: [{Close the lid. 2 4}]
}
