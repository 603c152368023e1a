package concord_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
)

func Example() {
	ctx := context.Background()
	pairs := []corpus.Pair{
		{Src: "Take the wind into account.", Tgt: "Tenez compte du vent."},
		{Src: "Open an account first.", Tgt: "Ouvrez d'abord un compte."},
		{Src: "We took account of it.", Tgt: "Nous en avons tenu compte."},
	}
	ix, err := concord.Indexer{SrcLang: language.English, TgtLang: language.French}.IndexPairs(ctx, corpus.Stream(pairs))
	if err != nil {
		log.Fatal(err)
	}
	results, err := ix.Search(ctx, concord.Query{Text: "(take|took) {0,3} account"})
	if err != nil {
		log.Fatal(err)
	}
	hits, err := results.Page(ctx, concord.ByPair, 0, 20)
	if err != nil {
		log.Fatal(err)
	}
	for _, hit := range hits {
		left, match, right := hit.KWIC(10)
		fmt.Printf("%s[%s]%s = %s\n", left, match, right, hit.Pair.Tgt)
	}
	// Output:
	// [Take the wind into account]. = Tenez compte du vent.
	// We [took account] of it. = Nous en avons tenu compte.
}

func ExampleResults_Translations() {
	ctx := context.Background()
	b, err := segment.Bitext(corpus.Stream([]corpus.Pair{
		{Src: "the bank closed", Tgt: "la banque a fermé"},
		{Src: "the left bank", Tgt: "la rive gauche"},
		{Src: "a bank", Tgt: "une banque"},
	}), segment.Fields(), segment.Fields())
	if err != nil {
		log.Fatal(err)
	}
	// A real corpus gets its links from package word: word.HMM{}.Align(ctx, b).
	links := [][]corpus.Link{{{Src: 1, Tgt: 1}}, {{Src: 2, Tgt: 1}}, {{Src: 1, Tgt: 1}}}
	ix, err := concord.Indexer{}.Index(ctx, b, links)
	if err != nil {
		log.Fatal(err)
	}
	results, err := ix.Search(ctx, concord.Query{Text: "bank"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results.Translations(ctx))
	// Output: [{banque 2} {rive 1}] <nil>
}

func ExampleIndex_Add() {
	var memory concord.Index
	number, err := memory.Add(corpus.Pair{Src: "Close the valve.", Tgt: "Fermez la vanne."}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(number, memory.Pair(number).Tgt)
	// Output: 0 Fermez la vanne.
}

func ExampleQueryError() {
	_, err := new(concord.Index).Search(context.Background(), concord.Query{Text: "take (care|part"})
	if e, ok := errors.AsType[*concord.QueryError](err); ok {
		fmt.Printf("%s\n%*s %v\n", e.Pattern, e.Column(), "^", e.Err)
	}
	// Output:
	// take (care|part
	//      ^ this "(" is not closed; write \( for the character
}
