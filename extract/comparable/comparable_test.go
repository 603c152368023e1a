package comparable_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/comparable"
	"github.com/bitext/bitext/segment"
)

func text(t *testing.T, sentences ...string) *corpus.Side {
	t.Helper()
	side, err := comparable.Text(func(yield func(string, error) bool) {
		for i := 0; i < len(sentences) && yield(sentences[i], nil); {
			i++
		}
	}, segment.Fields())
	if err != nil {
		t.Fatal(err)
	}
	return side
}

func dictionary(rows ...string) *extract.Table {
	var entries []extract.Entry
	for _, row := range rows {
		src, tgt, _ := strings.Cut(row, "=")
		entries = append(entries, extract.Entry{Src: src, Tgt: tgt})
	}
	return extract.NewTable(entries)
}

// All known words are equally frequent, so the vectors are (2,1,0) and (1,1,1).
func TestScoreIsCosineTimesDice(t *testing.T) {
	src, tgt := text(t, "word a a b", "b c c"), text(t, "mot x y z", "x y z")
	f := comparable.FungYee{Lexicon: dictionary("a=x", "b=y", "c=z"), MinCount: 1, Top: -1}
	table, err := f.Extract(t.Context(), src, tgt)
	if err != nil {
		t.Fatal(err)
	}
	found := table.Lookup("word")
	if i := slices.IndexFunc(found, func(e extract.Entry) bool { return e.Tgt == "mot" }); i < 0 || math.Abs(found[i].Score-0.580948) > 1e-6 {
		t.Errorf("got %v, want mot at 0.580948", found)
	}
	if table.Len() != len(found) {
		t.Error("known words were translated too")
	}
}

func TestLaterTranslationsCountLess(t *testing.T) {
	src, tgt := text(t, "word a", "filler filler"), text(t, "second y", "first x")
	f := comparable.FungYee{Lexicon: dictionary("a=x", "a=y"), Words: []string{"Word", "absent"}, MinCount: 1}
	table, err := f.Extract(t.Context(), src, tgt)
	if found := table.Lookup("word"); err != nil || table.Len() != 2 || found[0].Tgt != "first" || found[1].Score >= found[0].Score {
		t.Errorf("got %v, error %v", found, err)
	}
}

func TestSpellingDecidesBetweenLikeContexts(t *testing.T) {
	src, tgt := text(t, "virus a"), text(t, "болезнь вирус x")
	table, err := comparable.FungYee{Lexicon: dictionary("a=x"), MinCount: 1, Spelling: true, Top: 1}.Extract(t.Context(), src, tgt)
	if found := table.Lookup("virus"); err != nil || len(found) != 1 || found[0].Tgt != "вирус" {
		t.Errorf("got %v, error %v", found, err)
	}
}

func TestWindow(t *testing.T) {
	src, tgt := text(t, "word a"), text(t, "far near x")
	for window, want := range map[int]int{1: 1, 2: 2} {
		table, err := comparable.FungYee{Lexicon: dictionary("a=x"), MinCount: 1, Window: window}.Extract(t.Context(), src, tgt)
		if err != nil || table.Len() != want {
			t.Errorf("window %d: got %v, error %v", window, table.Lookup("word"), err)
		}
	}
}

func TestErrors(t *testing.T) {
	src, tgt := text(t, "word a"), text(t, "mot x")
	for _, lexicon := range []extract.Lexicon{nil, dictionary("x=a")} {
		if _, err := (comparable.FungYee{Lexicon: lexicon}).Extract(t.Context(), src, tgt); !errors.Is(err, comparable.ErrNoSeeds) {
			t.Errorf("with %v: error %v", lexicon, err)
		}
	}
	f := comparable.FungYee{Lexicon: dictionary("a=x"), MinCount: 1}
	if _, err := f.Extract(t.Context(), text(t), text(t)); !errors.Is(err, comparable.ErrNoSeeds) {
		t.Errorf("no text: error %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := f.Extract(ctx, src, tgt); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: error %v", err)
	}
}
