package term_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/term"
	"github.com/bitext/bitext/segment"
)

// manual returns a small corpus with its word links.
func manual(ctx context.Context) (*term.Corpus, error) {
	b, err := segment.Bitext(corpus.Stream([]corpus.Pair{
		{Src: "check the safety valve", Tgt: "vérifiez la soupape de sécurité"},
		{Src: "the safety valve is open", Tgt: "la soupape de sécurité est ouverte"},
		{Src: "clean the valve", Tgt: "nettoyez la soupape"},
		{Src: "check the pressure", Tgt: "vérifiez la pression"},
		{Src: "the door is open", Tgt: "la porte est ouverte"},
		{Src: "clean the water pump", Tgt: "nettoyez la pompe à eau"},
		{Src: "the water pump is new", Tgt: "la pompe à eau est neuve"},
		{Src: "the pump is open", Tgt: "la pompe est ouverte"},
	}), segment.Fields(), segment.Fields())
	if err != nil {
		return nil, err
	}
	links, err := word.HMM{}.Align(ctx, b)
	if err != nil {
		return nil, err
	}
	c, err := term.NewCorpus(ctx, b, links)
	if err != nil {
		return nil, err
	}
	// A corpus of real size needs no stop words.
	return c.WithStopWords(ctx, []string{"the", "is"}, []string{"la", "de", "à", "est"})
}

func Example() {
	ctx := context.Background()
	c, err := manual(ctx)
	if err != nil {
		log.Fatal(err)
	}
	terms, err := term.Glossary{Limit: 2}.Extract(ctx, c)
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range terms {
		fmt.Printf("%s = %s (%d pairs)\n", t.Text, t.Translations[0].Text, t.Translations[0].Pairs)
	}
	// Unordered output:
	// safety valve = soupape de sécurité (2 pairs)
	// water pump = pompe à eau (2 pairs)
}

func ExampleLinked() {
	ctx := context.Background()
	c, err := manual(ctx)
	if err != nil {
		log.Fatal(err)
	}
	terms, err := term.Linked{}.Translate(ctx, c, []term.Phrase{c.Src().Lookup("Safety Valve"), c.Src().Lookup("oil filter")})
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range terms {
		fmt.Println(t.Text, "occurs", t.Count, "times")
		for _, tr := range t.Translations {
			fmt.Printf("  %s: %s\n", tr.Text, c.Bitext().Pair(tr.Examples[0].Pair).Tgt)
		}
	}
	// Output:
	// Safety Valve occurs 2 times
	//   soupape de sécurité: la soupape de sécurité est ouverte
	// oil filter occurs 0 times
}

func ExampleRecurrent() {
	ctx := context.Background()
	c, err := manual(ctx)
	if err != nil {
		log.Fatal(err)
	}
	phrases, err := term.Recurrent{Measure: extract.Dice}.Find(ctx, c.Tgt())
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range phrases {
		fmt.Printf("%s %.2f\n", p.Text, p.Score)
	}
	// Output:
	// soupape de sécurité 0.80
	// pompe à eau 0.80
}

func ExamplePattern() {
	ctx := context.Background()
	c, err := manual(ctx)
	if err != nil {
		log.Fatal(err)
	}
	// Tags usually come from package segment/morph.
	tags := map[string]string{"soupape": "NOUN", "sécurité": "NOUN", "pompe": "NOUN", "eau": "NOUN", "de": "ADP", "à": "ADP"}
	b := c.Bitext().Analyze(nil, func(tokens []corpus.Token) {
		for i, t := range tokens {
			tokens[i].Analyses = []corpus.Analysis{{POS: tags[t.Form]}}
		}
	})
	x, err := term.NewIndex(ctx, b.Tgt())
	if err != nil {
		log.Fatal(err)
	}
	phrases, err := term.Pattern{Expr: `N "de" D? N`}.Find(ctx, x)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(phrases[0].Text, phrases[0].Count, len(phrases))
	// Output: soupape de sécurité 2 1
}
