package align_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
)

func ExampleAdaptive() {
	src := corpus.NewDocument(language.English, []string{
		"The ferry leaves Bergen at 8.",
		"It calls at Florø.",
		"It reaches Ålesund before dark.",
		"Is there a café on board?",
	})
	tgt := corpus.NewDocument(language.French, []string{
		"Le ferry quitte Bergen à 8 heures.",
		"Il fait escale à Florø et atteint Ålesund avant la nuit.",
		"Y a-t-il un café à bord ?",
	})
	beads, err := align.Adaptive{}.Align(context.Background(), src, tgt)
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range beads {
		fmt.Println(src.Join(b.Src), "|", tgt.Join(b.Tgt))
	}
	// Output:
	// The ferry leaves Bergen at 8. | Le ferry quitte Bergen à 8 heures.
	// It calls at Florø. It reaches Ålesund before dark. | Il fait escale à Florø et atteint Ålesund avant la nuit.
	// Is there a café on board? | Y a-t-il un café à bord ?
}

// Train once on a collection, and use the model for each of its documents or for new ones.
func ExampleAdaptive_Train() {
	ctx := context.Background()
	pair := func(en, de string) align.DocumentPair {
		return align.DocumentPair{
			Src: corpus.NewDocument(language.English, strings.Split(en, "\n")),
			Tgt: corpus.NewDocument(language.German, strings.Split(de, "\n")),
		}
	}
	docs := []align.DocumentPair{
		pair("Open the lid.\nClean the filter once a week.", "Öffnen Sie den Deckel.\nReinigen Sie den Filter einmal pro Woche."),
		pair("Dry the filter.\nClose the lid.\nPress Start.", "Trocknen Sie den Filter und schließen Sie den Deckel.\nDrücken Sie Start."),
	}
	model, err := align.Adaptive{}.Train(ctx, func(yield func(align.DocumentPair, error) bool) {
		for _, d := range docs {
			if !yield(d, nil) {
				return
			}
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	beads, err := model.Align(ctx, docs[1].Src, docs[1].Tgt)
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range beads {
		fmt.Println(b.Src, b.Tgt)
	}
	// Output:
	// [0 1] [0]
	// [2] [1]
}

// This evidence forbids any bead in which only one side has a warning sign.
func ExampleEvidence() {
	warningsAgree := func(src, tgt *corpus.Document, b corpus.Bead) float64 {
		if strings.Contains(src.Join(b.Src), "⚠") != strings.Contains(tgt.Join(b.Tgt), "⚠") {
			return math.Inf(-1)
		}
		return 0
	}
	src := corpus.NewDocument(language.English, []string{"Plug in the kettle.", "⚠ It gets hot.", "Wait three minutes."})
	tgt := corpus.NewDocument(language.Spanish, []string{"Enchufe el hervidor.", "Espere tres minutos."})
	beads, err := align.Adaptive{Evidence: []align.Evidence{warningsAgree}}.Align(context.Background(), src, tgt)
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range beads {
		fmt.Println(b.Src, b.Tgt)
	}
	// Output:
	// [0] [0]
	// [1] []
	// [2] [1]
}

func ExampleCoverage() {
	src := corpus.NewDocument(language.English, []string{"Thank you.", "Goodbye!!!"})
	tgt := corpus.NewDocument(language.Italian, []string{"Grazie."})
	beads := corpus.Alignment{{Src: []int{0}, Tgt: []int{0}, Confidence: 0.9}, {Src: []int{1}}}
	fmt.Println(align.Coverage(src, tgt, beads))
	// Output: 0.5 1
}
