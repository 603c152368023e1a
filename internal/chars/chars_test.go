package chars

import (
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func TestCountIgnoresLayoutAndForm(t *testing.T) {
	for _, s := range []string{"été 한が", "été \r\n\t한が", norm.NFD.String("été 한が")} {
		if got := Count(s); got != 6 {
			t.Errorf("Count(%q) = %d, want 6", s, got)
		}
	}
}

func TestAxisAndCursorAgreeWithCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(corpustest.Text(), 0, 4).Draw(t, "text"), "")
		axis, cursor := NewAxis(text), NewCursor(text)
		for offset := range text + " " {
			want := Count(text[:offset])
			if a, c := axis.Pos(offset), cursor.Pos(offset); a != want || c != want {
				t.Fatalf("offset %d is at %d on the axis and %d for the cursor, want %d", offset, a, c, want)
			}
			if back := axis.Offset(want); axis.Pos(back) != want || !utf8.ValidString(text[:back]) {
				t.Fatalf("Offset(%d) = %d, which is not the start of that character", want, back)
			}
		}
	})
}
