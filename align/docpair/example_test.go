package docpair_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/docpair"
)

func ExampleFinder_Within() {
	site := fstest.MapFS{ // or os.DirFS("www.example.org")
		"en/ferry.txt":  {Data: []byte("The ferry leaves Bergen at 7:15. It takes 40 cars and 300 passengers.")},
		"de/faehre.txt": {Data: []byte("Die Fähre verlässt Bergen um 7:15. Sie fasst 40 Autos und 300 Passagiere.")},
		"en/terms.txt":  {Data: []byte("Tickets cannot be returned once the journey has begun.")},
		"de/terms.txt":  {Data: []byte("Tickets cannot be returned once the journey has begun.")},
		"en/jobs.txt":   {Data: []byte("We need a cook.")},
	}
	result, err := docpair.Finder{SrcLang: language.English, TgtLang: language.German}.Within(context.Background(), site)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range result.Pairs {
		fmt.Println(p.Src, p.Tgt, "untranslated:", p.Untranslated())
	}
	fmt.Println("unpaired:", result.UnpairedSrc)
	// Output:
	// en/ferry.txt de/faehre.txt untranslated: false
	// en/terms.txt de/terms.txt untranslated: true
	// unpaired: [en/jobs.txt]
}

func ExampleCompareMarkup() {
	en := `<h1>Ferries</h1><p>The first boat leaves at dawn, whatever the weather.</p><p>Bicycles go free.</p><p>No dogs.</p>`
	fr := `<h1>Les bacs</h1><p>Le premier bateau part à l'aube, quel que soit le temps qu'il fait.</p><p>Les vélos sont gratuits.</p><p>Pas de chiens.</p>`
	s, err := docpair.CompareMarkup(strings.NewReader(en), strings.NewReader(fr))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("unmatched %.0f%%, r = %.2f, parallel: %v\n", 100*s.Unmatched, s.Correlation, s.Parallel())
	// Output: unmatched 0%, r = 1.00, parallel: true
}
