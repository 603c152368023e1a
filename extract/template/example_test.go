package template_test

import (
	"context"
	"fmt"
	"log"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/template"
	"github.com/bitext/bitext/segment"
)

func Example() {
	en, de := language.English, language.German
	b, err := segment.Bitext(corpus.Stream([]corpus.Pair{
		{Src: "Ada Berg paid 12.50 euros on May 3, 2021.", Tgt: "Ada Berg zahlte am 3. Mai 2021 12,50 Euro."},
		{Src: "The valve is missing.", Tgt: "Das Ventil fehlt."},
		{Src: "The cable is missing.", Tgt: "Das Kabel fehlt."},
	}), segment.Words(en), segment.Words(de))
	if err != nil {
		log.Fatal(err)
	}
	learner := template.Learners{template.Generalizer{SrcLang: en, TgtLang: de}, template.McTaitTrujillo{}}
	templates, err := learner.Learn(context.Background(), b, nil)
	if err != nil {
		log.Fatal(err)
	}
	words := extract.NewTable([]extract.Entry{{Src: "front wheel", Tgt: "Vorderrad"}})
	t, err := template.NewTranslator(templates, template.Options{SrcLang: en, TgtLang: de, Lexicon: words})
	if err != nil {
		log.Fatal(err)
	}
	for _, sentence := range []string{"Tom Reed paid 7.25 euros on 30 May 2024.", "The front wheel is missing.", "The valve leaks."} {
		if result, err := t.Translate(sentence); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(result.Text)
		}
	}
	// Output:
	// Tom Reed zahlte am 30. Mai 2024 7,25 Euro.
	// Das Vorderrad fehlt.
	// template: no template matches
}

func ExampleCicekliGuvenir() {
	b, err := segment.Bitext(corpus.Stream([]corpus.Pair{
		{Src: "She sold the boat today", Tgt: "Hon sålde båten i dag"},
		{Src: "She sold the house today", Tgt: "Hon sålde huset i dag"},
	}), segment.Fields(), segment.Fields())
	if err != nil {
		log.Fatal(err)
	}
	templates, err := template.CicekliGuvenir{}.Learn(context.Background(), b, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range templates {
		fmt.Println(t.Src, "=", t.Tgt, t.Count)
	}
	// Output:
	// She sold the {1} today = Hon sålde {1} i dag 2
	// boat = båten 1
	// house = huset 1
}

func ExampleTranslator_Translate() {
	t, err := template.NewTranslator([]template.Template{
		{Src: "{1:number} files in {2}", Tgt: "{2} に {1} 個のファイル"},
		{Src: "the bin", Tgt: "ごみ箱"},
	}, template.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := t.Translate("12 files in the bin")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Text)
	for _, used := range result.Used {
		fmt.Println(used.Src, "=", used.Tgt)
	}
	// Output:
	// ごみ箱 に 12 個のファイル
	// {1:number} files in {2} = {2} に {1} 個のファイル
	// 12 = 12
	// the bin = ごみ箱
}
