package segment_test

import (
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/segment"
)

func TestAccuracy(t *testing.T) {
	texts, err := gold.ReadSplitTexts(gold.Path(t, "split"))
	if err != nil || len(texts) == 0 {
		t.Fatalf("%d texts: %v", len(texts), err)
	}
	var own, generic float64
	for _, text := range texts {
		f1 := text.F1(pieces(segment.Sentences(language.Make(text.Lang)), text.Text))
		if f1 < 97.5 {
			t.Errorf("%s: F1 %.2f", text.Lang, f1)
		}
		own += f1 / float64(len(texts))
		generic += text.F1(pieces(segment.SentenceRules{}, text.Text)) / float64(len(texts))
	}
	if t.Logf("mean F1 %.2f, and %.2f with generic rules", own, generic); own < 99.3 || generic < 98.5 {
		t.Fail()
	}
}
