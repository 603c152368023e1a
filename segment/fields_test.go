package segment_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bitext/bitext/segment"
)

func TestFieldsCutsAsTheStandardLibraryDoes(t *testing.T) {
	piece := rapid.SampledFrom([]string{" ", "\t", "\x00", "\x1f", "!", "\x7f", "\u0085", "\u00A0", "\u2003", "\u3000", "\xc2", "\xa0", "é", "水", "paddlewheel"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, rapid.IntRange(0, 100).Draw(t, "n"), 120).Draw(t, "text"), "")
		var got []string
		for span := range segment.Fields().Segment(text) {
			got = append(got, span.Of(text))
		}
		if want := strings.Fields(text); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
