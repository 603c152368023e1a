package corpus_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
)

func ExampleAlignment_Pairs() {
	src := corpus.NewDocument(language.English, []string{"The sluice is shut.", "The wheel stands\n  still."})
	tgt := corpus.NewDocument(language.German, []string{"Der Schütz ist zu, und das Rad steht still."})
	beads := corpus.Alignment{{Src: []int{0, 1}, Tgt: []int{0}}}
	for pair, err := range beads.Pairs(src, tgt) {
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Printf("%v\n%s\n%s\n", pair.Shape, pair.Src, pair.Tgt)
	}
	// Output:
	// 2:1
	// The sluice is shut. The wheel stands still.
	// Der Schütz ist zu, und das Rad steht still.
}

func TestCollapse(t *testing.T) {
	for text, want := range map[string]string{
		" a \t b\r\n\fc ":  "a b c",
		"10\u00a0km":       "10\u00a0km",
		"a\u00a0\u00a0 b":  "a b",
		"水车\n  转动":         "水车转动",
		"他说：\n“好。”\n她走了。":  "他说：“好。”她走了。",
		"水车 转动":            "水车 转动",
		"物\nwheel":         "物 wheel",
		"물레\n방아":           "물레 방아",
		"“Yes.”\n“No.”\n…": "“Yes.” “No.” …",
	} {
		if got := corpus.Collapse(text); got != want {
			t.Errorf("Collapse(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCollapseChangesOnlyWhiteSpace(t *testing.T) {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	rapid.Check(t, func(t *rapid.T) {
		text := corpustest.Text().Draw(t, "text")
		got := corpus.Collapse(text)
		if squeeze(got) != squeeze(text) || strings.ContainsAny(got, "\n\r\t\f") || corpus.Collapse(got) != got {
			t.Fatalf("Collapse(%q) = %q", text, got)
		}
	})
}

func TestDocumentValidate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if err := corpustest.Document().Draw(t, "document").Validate(); err != nil {
			t.Fatal(err)
		}
	})
	for _, d := range []corpus.Document{
		{Text: "abc", Sentences: []corpus.Span{{Start: 0, End: 4}}},
		{Text: "abc", Sentences: []corpus.Span{{Start: 0, End: 2}, {Start: 1, End: 3}}},
		{Text: "abc", Blocks: []corpus.Block{{Span: corpus.Span{Start: 2, End: 1}}}},
	} {
		if d.Validate() == nil {
			t.Errorf("%+v is valid", d)
		}
	}
}

func TestAlignmentValidate(t *testing.T) {
	d := corpus.NewDocument(language.Und, []string{"a", "b"})
	both := []int{0, 1}
	for want, a := range map[string]corpus.Alignment{
		"empty on both sides":          {{Src: both, Tgt: both}, {}},
		"outside [0, 1]":               {{Src: both, Tgt: both, Confidence: math.NaN()}},
		"repeats source sentence 1":    {{Src: both, Tgt: both}, {Src: []int{1}}},
		"target sentence 1 is in no":   {{Src: both, Tgt: []int{0}}},
		"the document has 2 sentences": {{Src: both, Tgt: []int{0, 1, 2}}},
	} {
		if err := a.Validate(d, d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: error %v, want %q", a, err, want)
		}
	}
	crossing := corpus.Alignment{{Src: []int{0}, Tgt: []int{1}}, {Src: []int{1}, Tgt: []int{0}}}
	if err := crossing.Validate(d, d); err != nil || crossing.Monotone() || !crossing[:1].Monotone() {
		t.Errorf("crossing beads: error %v, monotone %v", err, crossing.Monotone())
	}
	if _, err := corpus.Collect(corpus.Alignment{{Src: []int{2}}}.Pairs(d, d)); err == nil {
		t.Error("Pairs accepted a bead outside the document")
	}
}
