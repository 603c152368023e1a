package corpus_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
)

func spanOf(start, end int) corpus.Span { return corpus.Span{Start: start, End: end} }

func TestReplace(t *testing.T) {
	for _, c := range []struct {
		edit corpus.Edit
		want []string // the annotation, and the sentences
	}{
		{corpus.Edit{Span: spanOf(0, 0), Text: "See: "}, []string{"old mill", "See: The old mill turns.", "It is wet."}},
		{corpus.Edit{Span: spanOf(8, 8), Text: "red "}, []string{"old red mill", "The old red mill turns.", "It is wet."}},
		{corpus.Edit{Span: spanOf(4, 12), Text: "wheel"}, []string{"wheel", "The wheel turns.", "It is wet."}},
		{corpus.Edit{Span: spanOf(12, 12), Text: "s"}, []string{"old mill", "The old mills turns.", "It is wet."}},
		{corpus.Edit{Span: spanOf(0, 8), Text: "A "}, []string{"mill", "A mill turns.", "It is wet."}},
		{corpus.Edit{Span: spanOf(0, 20)}, []string{"", "", "It is wet."}},
		{corpus.Edit{Span: spanOf(20, 20), Text: "Yes, "}, []string{"old mill", "The old mill turns.", "Yes, It is wet."}},
	} {
		d := corpus.NewDocument(language.English, []string{"The old mill turns.", "It is wet."})
		d.Annotations = []corpus.Annotation{{Span: spanOf(4, 12)}}
		err := d.Replace(c.edit)
		if diff := cmp.Diff(c.want, []string{d.Annotations[0].Of(d.Text), d.Sentence(0), d.Sentence(1)}); err != nil || diff != "" {
			t.Errorf("%+v: %v\n%s", c.edit, err, diff)
		}
	}
}

func TestReplaceRefuses(t *testing.T) {
	for _, edits := range [][]corpus.Edit{{{Span: spanOf(1, 2)}}, {{Span: spanOf(0, 9)}}, {{Span: spanOf(0, 3)}, {Span: spanOf(2, 3)}}} {
		d := corpus.NewDocument(language.French, []string{"été"})
		if err := d.Replace(edits...); err == nil || d.Text != "été" {
			t.Errorf("%v: error %v, text %q", edits, err, d.Text)
		}
	}
}

// Every character of the old text is distinct, so a span's own text can be told from any other.
func TestSpansKeepTheirOwnText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		old := corpus.NewDocument(language.Und, []string{"abc", "d", "", "efgh"})
		place := rapid.IntRange(0, len(old.Text))
		for range 3 {
			a, b := place.Draw(t, "from"), place.Draw(t, "to")
			old.Annotations = append(old.Annotations, corpus.Annotation{Span: spanOf(min(a, b), max(a, b))})
		}
		cuts := slices.Sorted(slices.Values(rapid.SliceOfN(place, 0, 6).Draw(t, "cuts")))
		var edits []corpus.Edit
		for ; len(cuts) > 1; cuts = cuts[2:] {
			edits = append(edits, corpus.Edit{Span: spanOf(cuts[0], cuts[1]), Text: rapid.SampledFrom([]string{"", "X", " X X "}).Draw(t, "text")})
		}
		d := *old
		if err := d.Replace(edits...); err != nil || d.Validate() != nil {
			t.Fatal(err, d.Validate())
		}
		surviving := func(s string) string {
			return strings.Map(func(r rune) rune {
				if r >= 'a' && strings.ContainsRune(d.Text, r) {
					return r
				}
				return -1
			}, s)
		}
		same := func(before, after corpus.Span) {
			if surviving(before.Of(old.Text)) != surviving(after.Of(d.Text)) {
				t.Fatalf("%q became %q in %q", before.Of(old.Text), after.Of(d.Text), d.Text)
			}
		}
		for i, a := range old.Annotations {
			same(a.Span, d.Annotations[i].Span)
		}
		added := strings.Count(d.Text, "X")
		for i, s := range old.Sentences {
			same(s, d.Sentences[i])
			added -= strings.Count(d.Sentence(i), "X")
		}
		if added != 0 {
			t.Fatalf("some new text of %q is in none of the sentences %v", d.Text, d.Sentences)
		}
	})
}
