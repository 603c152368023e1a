package concord_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
)

func labelledIndex(t *testing.T) *concord.Index {
	ix, err := concord.Indexer{}.IndexPairs(t.Context(), corpus.Stream([]corpus.Pair{
		{Src: "a", Tgt: "x"},
		{Src: "a", Tgt: "y", ID: "one", Doc: "d", Shape: corpus.Shape{Src: 1, Tgt: 1}, Confidence: 0.9},
		{Src: "b", Tgt: "y", ID: "two", Doc: "d", Shape: corpus.Shape{Src: 2, Tgt: 1}, Confidence: 0.4},
		{Src: "a", Doc: "d", Shape: corpus.Shape{Src: 1}},
		{Src: "a", Tgt: "x", Doc: "e"},
	}))
	check(t, err)
	return reloaded(t, ix)
}

func TestFilters(t *testing.T) {
	ix := labelledIndex(t)
	for _, c := range []struct {
		query concord.Query
		want  []int
	}{
		{concord.Query{ID: "two"}, []int{2}},
		{concord.Query{Text: "a", Doc: "d"}, []int{1, 3}},
		{concord.Query{Shapes: []corpus.Shape{{Src: 2, Tgt: 1}, {Src: 1}}}, []int{2, 3}},
		{concord.Query{MinConfidence: 0.4}, []int{1, 2}},
		{concord.Query{MaxConfidence: 0.5}, []int{2}},
		{concord.Query{Text: "a", Lacks: "x"}, []int{1, 3}},
		{concord.Query{Contains: "y"}, []int{1, 2}},
	} {
		var got []int
		for _, hit := range hitsOf(t, ix, c.query) {
			got = append(got, hit.Number)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: got pairs %v, want %v", c.query, got, c.want)
		}
	}
}

func TestContextStaysInItsDocument(t *testing.T) {
	ix := labelledIndex(t)
	before, after := ix.Context(3, 5)
	if diff := cmp.Diff([]corpus.Pair{ix.Pair(1), ix.Pair(2)}, before); diff != "" || len(after) > 0 {
		t.Errorf("%s\nafter: %v", diff, after)
	}
	if before, after := ix.Context(1, 1); len(before) > 0 || len(after) != 1 {
		t.Errorf("got %v and %v", before, after)
	}
}

func TestKWICCountsCharacters(t *testing.T) {
	left, match, right := hitsOf(t, indexOf(t, "вода в реке"), concord.Query{Text: "в"})[0].KWIC(3)
	if got := left + "[" + match + "]" + right; got != "да [в] ре" {
		t.Errorf("got %q", got)
	}
}

func TestCollocates(t *testing.T) {
	ix := indexOf(t, "the strong tea, please", "Strong tea is the best", "strong tea tea", "the man is the best", "the dog is here and the cat is there")
	got, err := search(t, ix, concord.Query{Text: "tea"}).Collocates(t.Context(), 1, nil)
	check(t, err)
	if len(got) == 0 || got[0].Word != "strong" || got[0].Count != 3 {
		t.Fatalf("got %v, want strong first, 3 times", got)
	}
	if slices.ContainsFunc(got, func(c concord.Collocate) bool { return strings.Contains("tea the ,", c.Word) }) {
		t.Errorf("got %v, with the hit itself, a far word or punctuation", got)
	}
}

// linkedIndex makes an index of rows such as "source = target = 0-0 1-1".
func linkedIndex(t testing.TB, rows ...string) *concord.Index {
	ix := new(concord.Index)
	for _, p := range pairsOf(rows...) {
		var links []corpus.Link
		tgt, text, _ := strings.Cut(p.Tgt, " = ")
		for field := range strings.FieldsSeq(text) {
			var l corpus.Link
			_, err := fmt.Sscanf(field, "%d-%d", &l.Src, &l.Tgt)
			check(t, err)
			links = append(links, l)
		}
		_, err := ix.Add(corpus.Pair{Src: p.Src, Tgt: tgt}, links)
		check(t, err)
	}
	return reloaded(t, ix)
}

func TestTranslations(t *testing.T) {
	ix := linkedIndex(t,
		"I do not know = Je ne sais pas = 0-0 2-1 3-2 2-3",
		"Not now = Pas maintenant = 0-0 1-1",
		"not here, not there = pas ici, pas là = 0-0 1-1 2-2 3-3 4-4",
		"not linked = sans lien",
		"a potato field = un champ de patates = 0-0 1-3 2-1")
	for _, c := range []struct {
		query concord.Query
		want  []concord.Translation
	}{
		{concord.Query{Text: "not"}, []concord.Translation{{"pas", 3}, {"ne … pas", 1}}},
		{concord.Query{Text: "not", Translation: "NE … pas"}, []concord.Translation{{"ne … pas", 1}}},
		{concord.Query{Text: "potato field"}, []concord.Translation{{"champ de patates", 1}}},
		{concord.Query{Text: "sais", Side: concord.Tgt}, []concord.Translation{{"know", 1}}},
	} {
		got, err := search(t, ix, c.query).Translations(t.Context())
		check(t, err)
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s:\n%s", c.query.Text, diff)
		}
	}
	want := []corpus.Span{{Start: 3, End: 5}, {Start: 11, End: 14}}
	if diff := cmp.Diff(want, hitsOf(t, ix, concord.Query{Text: "not"})[0].Translation); diff != "" {
		t.Error(diff)
	}
}

func TestGuessing(t *testing.T) {
	ix := indexOf(t, "the potato is hot = la pomme de terre est chaude", "I peel a potato = je pèle une pomme de terre",
		"which potato? = quelle pomme de terre ?", "the apple is red = la pomme est rouge", "a glass of water = un verre de eau",
		"the earth is round = la terre est ronde")
	got, err := search(t, ix, concord.Query{Text: "potato", Guess: true}).Translations(t.Context())
	check(t, err)
	if diff := cmp.Diff([]concord.Translation{{"pomme de terre", 3}}, got); diff != "" {
		t.Error(diff)
	}
	if got, _ := search(t, ix, concord.Query{Text: "potato"}).Translations(t.Context()); got != nil {
		t.Errorf("got %v without links or guessing", got)
	}
}

func TestCancellation(t *testing.T) {
	ix := linkedIndex(t, "a b = c d = 0-0")
	results := search(t, ix, concord.Query{Text: "a"})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	errs := map[string]error{}
	_, errs["Search"] = ix.Search(ctx, concord.Query{Text: "a*"})
	_, _, errs["Count"] = results.Count(ctx)
	_, errs["Page"] = results.Page(ctx, concord.ByLeft, 0, 5)
	_, errs["Pairs"] = corpus.Collect(results.Pairs(ctx))
	_, errs["Translations"] = results.Translations(ctx)
	_, errs["Collocates"] = results.Collocates(ctx, 2, nil)
	_, errs["IndexPairs"] = concord.Indexer{}.IndexPairs(ctx, corpus.Stream(pairsOf("a")))
	for name, err := range errs {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
