package anchor

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
)

func TestReadList(t *testing.T) {
	want := []string{"are=er", "is=er", "old age=år*", "old age=høy alder"}
	slices.Sort(want)
	for _, text := range []string{
		"is, are / er\nold age / år*, høy alder",
		"\uFEFF# English / Norwegian\r\n\r\nIS;ARE,/er \r\n old\u00A0age\t/ a\u030Ar* , høy alder\r\n",
	} {
		table, err := ReadList(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for e := range table.All() {
			got = append(got, cognate.FoldCase(e.Src+"="+e.Tgt))
		}
		if diff := cmp.Diff(want, slices.Sorted(slices.Values(got))); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestReadListNamesTheBadLine(t *testing.T) {
	for _, line := range []string{"is er", "is / ,", "/ er", "a / b / c", "\xff / er", strings.Repeat("a,", 101) + "/ b"} {
		var parse *corpus.ParseError
		if _, err := ReadList(strings.NewReader("and / og\n" + line)); !errors.As(err, &parse) || parse.Line != 2 {
			t.Errorf("%q: error %v, want one at line 2", line, err)
		}
	}
}

func FuzzReadList(f *testing.F) {
	f.Add("# note\nboat*, a boat / båt*; en båt\n* / *\n")
	src, tgt := corpus.NewDocument(language.Und, []string{"A boat.", "Boats *"}), corpus.NewDocument(language.Und, []string{"En båt *"})
	f.Fuzz(func(t *testing.T, text string) {
		list, err := ReadList(strings.NewReader(text))
		if err != nil {
			return
		}
		beads, err := Aligner{Lexicon: list}.Align(t.Context(), src, tgt)
		if err = errors.Join(err, beads.Validate(src, tgt)); err != nil {
			t.Fatal(err)
		}
	})
}
