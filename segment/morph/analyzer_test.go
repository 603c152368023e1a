package morph_test

import (
	"strings"
	"testing"

	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/segment"
	"github.com/bitext/bitext/segment/morph"
)

func TestLemmatize(t *testing.T) {
	pairs := []corpus.Pair{{Src: "cats and a cat", Tgt: "chats et un chat"}}
	b, _ := segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields())
	b = morph.Lemmatize(b, morph.Stemmer(func(form string) string { return strings.TrimSuffix(form, "s") }), nil)
	if b.Src().NumWords() != 3 || b.Tgt().NumWords() != 4 || b.Pair(0) != pairs[0] {
		t.Errorf("%d and %d words in %v, want 3 and 4 in the same text", b.Src().NumWords(), b.Tgt().NumWords(), b.Pair(0))
	}
}

func TestLemmatizeDocument(t *testing.T) {
	d := corpus.NewDocument(language.French, []string{"L’eau a coulé.", "", "Les yeux"})
	d.Blocks = []corpus.Block{{Span: corpus.Span{End: d.Sentences[0].End}, Kind: corpus.Heading}, {Span: d.Sentences[2]}}
	got, err := morph.LemmatizeDocument(d, segment.Words(d.Lang), delaf(t, "l',le.DET", "a,avoir.V", "coulé,couler.V", "yeux,œil.N"))
	if err != nil {
		t.Fatal(err)
	}
	if got.Text != "le eau avoir couler.\n\nLes œil" || got.Sentence(2) != "Les œil" ||
		got.Blocks[0].Span != got.Sentences[0] || got.Blocks[1].Span != got.Sentences[2] || d.Sentence(2) != "Les yeux" {
		t.Errorf("got %+v", got)
	}
}

func TestLemmatizeDocumentKeepsSentences(t *testing.T) {
	double := morph.Stemmer(func(form string) string { return form + form })
	rapid.Check(t, func(t *rapid.T) {
		d := corpustest.Document().Draw(t, "document")
		got, err := morph.LemmatizeDocument(d, segment.Fields(), double)
		if err != nil || got.Validate() != nil || len(got.Sentences) != len(d.Sentences) {
			t.Fatalf("got %+v, %v", got, err)
		}
		for i, s := range d.Sentences {
			words := strings.Fields(got.Sentences[i].Of(got.Text))
			for k, word := range strings.Fields(s.Of(d.Text)) {
				if words[k] != word+word {
					t.Fatalf("sentence %d has %q for %q", i, words[k], word)
				}
			}
		}
	})
}
