package galechurch

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

// document returns a text with one block for each list of sentence lengths.
func document(blocks ...[]int) *corpus.Document {
	var sentences []string
	for _, b := range blocks {
		for _, n := range b {
			sentences = append(sentences, strings.Repeat("x", n))
		}
	}
	d := corpus.NewDocument(language.Und, sentences)
	i := 0
	for _, b := range blocks {
		d.Blocks = append(d.Blocks, corpus.Block{Span: corpus.Span{Start: d.Sentences[i].Start, End: d.Sentences[i+len(b)-1].End}})
		i += len(b)
	}
	return d
}

func TestAlign(t *testing.T) {
	type lengths = [][]int
	for _, c := range []struct {
		name     string
		aligner  Aligner
		src, tgt lengths
		want     string
	}{
		{"reference", Aligner{}, lengths{{10, 30, 15, 12}}, lengths{{12, 14, 15, 12, 11, 2}}, "[1:1 1:2 1:1 1:2]"},
		{"hard regions", Aligner{}, lengths{{40, 50}, {40}}, lengths{{40}, {50, 40}}, "[2:1 1:2]"},
		{"blocks ignored", Aligner{IgnoreBlocks: true}, lengths{{40, 50}, {40}}, lengths{{40}, {50, 40}}, "[1:1 1:1 1:1]"},
		{"unequal blocks", Aligner{}, lengths{{90}, {20}, {150}, {60}}, lengths{{90, 20, 150}, {60}}, "[1:1 1:1 1:1 1:1]"},
		{"equal blocks with a shift", Aligner{}, lengths{{90}, {30}, {300}, {50}, {200, 100}},
			lengths{{90, 30}, {300}, {50}, {200}, {100}}, "[1:1 1:1 1:1 1:1 1:1 1:1]"},
		{"dense script", Aligner{}, lengths{{300, 40, 80, 200}}, lengths{{100, 40, 66}}, "[1:1 2:1 1:1]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			beads, err := c.aligner.Align(t.Context(), document(c.src...), document(c.tgt...))
			if err != nil {
				t.Fatal(err)
			}
			var shapes []corpus.Shape
			for _, b := range beads {
				shapes = append(shapes, b.Shape())
			}
			if got := fmt.Sprint(shapes); got != c.want {
				t.Errorf("shapes = %s, want %s", got, c.want)
			}
		})
	}
}
