package tokens

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/lattice"
)

// matches returns the pairs of words at which the marks of two sentences meet.
func matches(t *testing.T, src, tgt string, lexicon extract.Lexicon) []string {
	t.Helper()
	p, err := Read(t.Context(), corpus.NewDocument(language.English, []string{src}), corpus.NewDocument(language.German, []string{tgt}))
	if err != nil {
		t.Fatal(err)
	}
	m := NewMatching(p)
	if err := errors.Join(m.AddCognates(t.Context(), cognate.Matcher{MinScore: 0.71}), m.AddLexicon(t.Context(), lexicon)); err != nil {
		t.Fatal(err)
	}
	word := func(t *Text, pos int32) string { return t.Words[t.IDs[slices.Index(t.Pos, pos)]].Key }
	var pairs []string
	xs, ys := m.Marks()
	for _, x := range xs {
		for _, y := range ys {
			if x.Key == y.Key {
				pairs = append(pairs, word(p.Src, x.Pos)+"="+word(p.Tgt, y.Pos))
			}
		}
	}
	return pairs
}

func TestMatching(t *testing.T) {
	lexicon := extract.NewTable([]extract.Entry{
		{Src: "water wheel", Tgt: "Wasserrad"}, {Src: "turn*", Tgt: "dreh*"}, {Src: "today", Tgt: "am heutigen Tag"}, {Src: "the", Tgt: "fehlt"},
	})
	for _, c := range []struct{ src, tgt, want string }{
		{"The President met the UN", "Der Präsident traf die UN", "[president=präsident un=un]"},
		{"It costs 1,200.50 “net”?", "Es macht 1.200,50 »rein«?", "[1,200.50=1.200,50 “=» “=« ”=» ”=« ?=?]"},
		{"Anna in Berlin", "Анна в Берлине", "[anna=анна berlin=берлине]"},
		{"Today the water wheel turned", "Am heutigen Tag drehte sich das WASSERRAD", "[today=am water=wasserrad turned=drehte]"},
		{"water today", "Wasserrad am Tag", "[]"},
	} {
		if got := fmt.Sprint(matches(t, c.src, c.tgt, lexicon)); got != c.want {
			t.Errorf("%q and %q match at %s, want %s", c.src, c.tgt, got, c.want)
		}
	}
}

func TestBagsMatchEachMarkOnce(t *testing.T) {
	marks := func(keys ...int32) (out []chain.Mark) {
		for pos, key := range keys {
			out = append(out, chain.Mark{Pos: int32(pos), Key: key})
		}
		return out
	}
	b := NewBags(marks(0, 0, 1), marks(0, 1, 1, 0, 0, 0, 2), []int32{0, 3}, []int32{0, 3, 6, 7})
	b.Weights[1] = 10
	got := make([]float64, 3)
	b.Reward(lattice.Step{Src: 1, Tgt: 1}, 1, 1, got)
	if diff := cmp.Diff([]float64{-11, -2, 0}, got); diff != "" {
		t.Error(diff)
	}
}
