package concord_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
)

func TestZeroIndex(t *testing.T) {
	for _, ix := range []*concord.Index{new(concord.Index), reloaded(t, new(concord.Index))} {
		for _, pattern := range []string{"a", "a*", "<NB>", "水", ""} {
			if hits := hitsOf(t, ix, concord.Query{Text: pattern, Guess: true}); len(hits) > 0 {
				t.Errorf("%s: got %v", pattern, hits)
			}
		}
	}
}

func TestBadLinksAreRefused(t *testing.T) {
	ix := indexOf(t, "a = b")
	if _, err := ix.Add(corpus.Pair{Src: "c", Tgt: "d"}, []corpus.Link{{Tgt: 1}}); err == nil || ix.Len() != 1 {
		t.Errorf("Add gave %v, and %d pairs", err, ix.Len())
	}
	b, err := segment.Bitext(corpus.Stream(pairsOf("a = b")), segment.Fields(), segment.Fields())
	check(t, err)
	for want, links := range map[string][][]corpus.Link{"links for 2 pairs": {nil, nil}, "pair 1: link -1-0": {{{Src: -1}}}} {
		if _, err := (concord.Indexer{}).Index(t.Context(), b, links); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestIndexPairsReportsTheStreamsError(t *testing.T) {
	broken := errors.New("broken")
	_, err := concord.Indexer{}.IndexPairs(t.Context(), func(yield func(corpus.Pair, error) bool) {
		_ = yield(corpus.Pair{Src: "a"}, nil) && yield(corpus.Pair{}, broken)
	})
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestResultsIgnoreLaterPairs(t *testing.T) {
	ix := indexOf(t, "a b", "a")
	old := search(t, ix, concord.Query{Text: "a*"})
	_, err := ix.Add(corpus.Pair{Src: "a ab"}, nil)
	check(t, err)
	for want, results := range map[int]*concord.Results{2: old, 4: search(t, ix, concord.Query{Text: "a*"})} {
		if hits, _, err := results.Count(t.Context()); hits != want {
			t.Errorf("got %d hits, %v; want %d", hits, err, want)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	const writers, each = 2, 300
	ix := reloaded(t, indexOf(t, "common word = mot"))
	var wg sync.WaitGroup
	for w := range writers {
		wg.Go(func() {
			for i := range each {
				p := corpus.Pair{Src: fmt.Sprintf("common word%dx%d", w, i), Tgt: "mot", Doc: fmt.Sprint(i)}
				if n, err := ix.Add(p, []corpus.Link{{}}); err != nil || ix.Pair(n) != p {
					t.Errorf("added %v as pair %d: %v", p, n, err)
				}
			}
		})
	}
	for range 3 {
		wg.Go(func() {
			for range 30 {
				least := ix.Len()
				results, err := ix.Search(t.Context(), concord.Query{Text: "common word*", Guess: true})
				if err != nil {
					t.Error(err)
					return
				}
				hits, _, _ := results.Count(t.Context())
				page, _ := results.Page(t.Context(), concord.ByRight, 0, 1000)
				if hits < least || hits > ix.Len() || len(page) != hits {
					t.Errorf("%d hits and %d on the page, of at least %d pairs", hits, len(page), least)
				}
				data, _ := ix.MarshalBinary()
				if err := new(concord.Index).UnmarshalBinary(data); err != nil {
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()
	if got := len(hitsOf(t, ix, concord.Query{Text: "common"})); got != 1+writers*each {
		t.Errorf("got %d hits", got)
	}
}
