package morph_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment/morph"
)

// treebank has spaces for tabs in its rows.
const treebank = `# sent_id = s1
# text = Le chat  du roi.
1 Le le DET _ Definite=Def|Number=Sing 2 det _ _
2 chat chat _ NC _ 0 root _ _
2.1 est être AUX _ _ _ _ _ _
3-4 du _ _ _ _ _ _ _ _
3 de de ADP _ _ 5 case _ _
4 le le DET _ _ 5 det _ _
5 roi _ _ _ _ 2 nmod _ SpaceAfter=No
6 . . PUNCT _ _ 2 punct _ _

# text = something else
1 Oui oui INTJ _ _ 0 root _ SpaceAfter=No
2 ! ! PUNCT _ _ 1 punct _ _`

func tabbed(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if !strings.HasPrefix(line, "#") {
			lines[i] = strings.ReplaceAll(line, " ", "\t")
		}
	}
	return strings.Join(lines, "\n")
}

func readAll(text string) (all []morph.Sentence, err error) {
	for s, err := range morph.ReadCoNLLU(strings.NewReader(text)) {
		if err != nil {
			return all, err
		}
		all = append(all, s)
	}
	return all, nil
}

func TestReadCoNLLU(t *testing.T) {
	token := func(start, end int, form, lemma, pos string, codes ...string) corpus.Token {
		t := corpus.Token{Span: corpus.Span{Start: start, End: end}, Form: form}
		if pos != "" {
			t.Analyses = []corpus.Analysis{{Lemma: lemma, POS: pos, Codes: codes}}
		}
		return t
	}
	want := []morph.Sentence{
		{ID: "s1", Text: "Le chat  du roi.", Tokens: []corpus.Token{
			token(0, 2, "Le", "le", "DET", "Definite=Def", "Number=Sing"), token(3, 7, "chat", "chat", "NC"),
			token(9, 11, "de", "de", "ADP"), token(9, 11, "le", "le", "DET"), token(12, 15, "roi", "", ""), token(15, 16, ".", ".", "PUNCT"),
		}},
		{Text: "Oui!", Tokens: []corpus.Token{token(0, 3, "Oui", "oui", "INTJ"), token(3, 4, "!", "!", "PUNCT")}},
	}
	text := tabbed(treebank)
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\n\r\n\r\n", strings.ReplaceAll(text, "\n\n", "\n")} {
		got, err := readAll(saved)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("error %v (-want +got):\n%s", err, diff)
		}
	}
}

func TestCoNLLUErrors(t *testing.T) {
	for row, want := range map[string]string{
		"3 x x X":               "this has 4",
		"5 x x X _ _ _ _ _ _":   `"5", but 3 comes next`,
		"3-2 x x X _ _ _ _ _ _": `"3-2"`,
		"3  x X _ _ _ _ _ _":    "form is empty",
	} {
		got, err := readAll(tabbed(treebank + "\n" + row))
		if pe, ok := errors.AsType[*corpus.ParseError](err); !ok || pe.Line != 15 || !strings.Contains(err.Error(), want) || len(got) != 1 {
			t.Errorf("%q: %d sentences and error %v, want 1 and line 15: %s", row, len(got), err, want)
		}
	}
}

func TestBitextFromCoNLLU(t *testing.T) {
	sentences, _ := readAll(tabbed(treebank))
	b, err := morph.Bitext(stream(sentences), stream(sentences))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(sentences[0].Tokens[2], b.Tgt().Tokens(0)[2]); diff != "" || b.Pair(0).ID != "s1" {
		t.Errorf("ID %q, token (-want +got):\n%s", b.Pair(0).ID, diff)
	}
	if _, err := morph.Bitext(stream(sentences), stream(sentences[:1])); err == nil || !strings.Contains(err.Error(), "target ends after 1") {
		t.Errorf("unequal files gave %v", err)
	}
}

func FuzzReadCoNLLU(f *testing.F) {
	f.Add(tabbed(treebank))
	f.Fuzz(func(t *testing.T, text string) {
		sentences, _ := readAll(text)
		if _, err := morph.Bitext(stream(sentences), stream(sentences)); err != nil {
			t.Fatal(err)
		}
	})
}
