package word_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
)

// pairs is a tiny corpus. Real ones want a few hundred pairs at least.
var pairs = []corpus.Pair{
	{Src: "the black cat sleeps", Tgt: "le chat noir dort"},
	{Src: "the white dog sleeps", Tgt: "le chien blanc dort"},
	{Src: "a black dog eats", Tgt: "un chien noir mange"},
	{Src: "a white cat eats", Tgt: "un chat blanc mange"},
	{Src: "the cat eats", Tgt: "le chat mange"},
	{Src: "a dog sleeps", Tgt: "un chien dort"},
	{Src: "the dog is white", Tgt: "le chien est blanc"},
	{Src: "the cat is black", Tgt: "le chat est noir"},
	{Src: "a cat", Tgt: "un chat"},
	{Src: "black", Tgt: "noir"},
	{Src: "white", Tgt: "blanc"},
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return v
}

func tokenized(pairs []corpus.Pair) *corpus.Bitext {
	return must(segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields()))
}

func Example() {
	b, err := segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields())
	if err != nil {
		log.Fatal(err)
	}
	links, err := word.HMM{}.Align(context.Background(), b)
	if err != nil {
		log.Fatal(err)
	}
	src, tgt := b.Src().Tokens(0), b.Tgt().Tokens(0)
	for _, l := range links[0] {
		fmt.Println(src[l.Src].Form, "=", tgt[l.Tgt].Form)
	}
	// Output:
	// the = le
	// black = noir
	// cat = chat
	// sleeps = dort
}

func ExampleHMM_Train() {
	model, err := word.HMM{}.Train(context.Background(), tokenized(pairs))
	if err != nil {
		log.Fatal(err)
	}
	// model.Save and word.LoadModel carry the model to another program.
	r := model.AlignPair(strings.Fields("A white cat sleeps"), strings.Fields("Un chat blanc dort"))
	fmt.Println(r.Links, r.Score >= word.MinScore)

	r = model.AlignPair(strings.Fields("A white cat sleeps"), strings.Fields("Le chien est noir"))
	fmt.Println(r.Score >= word.MinScore)
	// Output:
	// [{0 0} {1 2} {2 1} {3 3}] true
	// false
}

// A stream of any length is aligned in bounded memory.
func ExampleParts() {
	stream := corpus.Stream(pairs) // or corpus.ReadLines, corpus.ReadTSV, …
	for b, err := range word.Parts(stream, segment.Fields(), segment.Fields(), 0) {
		if err != nil {
			log.Fatal(err)
		}
		links, err := word.HMM{}.Align(context.Background(), b)
		if err != nil {
			log.Fatal(err)
		}
		if err := word.WritePharaoh(os.Stdout, links[:2]); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// 0-0 1-2 2-1 3-3
	// 0-0 1-2 2-1 3-3
}

func ExampleSample() {
	var sample word.Sample
	for _, p := range pairs { // however many
		sample.Add(p)
	}
	b, err := segment.Bitext(sample.Pairs(), segment.Fields(), segment.Fields())
	if err != nil {
		log.Fatal(err)
	}
	model, err := word.HMM{}.Train(context.Background(), b)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.AlignPair([]string{"black", "dog"}, []string{"chien", "noir"}).Links)
	// Output: [{0 1} {1 0}]
}

func ExampleUppsala() {
	b := tokenized([]corpus.Pair{
		{Src: "replace the compression spring", Tgt: "byt tryckfjädern"},
		{Src: "clean the compression spring", Tgt: "rengör tryckfjädern"},
		{Src: "replace the filter", Tgt: "byt filtret"},
		{Src: "clean the filter", Tgt: "rengör filtret"},
	})
	a := word.Uppsala{Src: word.Resources{
		Phrases:       []string{"compression spring"},
		FunctionWords: map[string]string{"the": "article"},
	}}
	links, err := a.Align(context.Background(), b)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(word.Units(links[0]))
	// Output: [{[0] [0]} {[2 3] [1]}]
}

func ExampleGrowDiagFinalAnd() {
	forward := []corpus.Link{{Src: 0, Tgt: 0}, {Src: 1, Tgt: 1}, {Src: 1, Tgt: 2}, {Src: 0, Tgt: 5}}
	reverse := []corpus.Link{{Src: 0, Tgt: 0}, {Src: 1, Tgt: 1}}
	fmt.Println(word.GrowDiagFinalAnd(forward, reverse))
	// Output: [{0 0} {1 1} {1 2}]
}
