package concord_test

import (
	"strings"
	"testing"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
)

// A fataler is a *testing.T or a *rapid.T.
type fataler interface {
	Helper()
	Fatal(...any)
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pairsOf makes pairs of rows such as "source = target".
func pairsOf(rows ...string) (pairs []corpus.Pair) {
	for _, row := range rows {
		src, tgt, _ := strings.Cut(row, " = ")
		pairs = append(pairs, corpus.Pair{Src: src, Tgt: tgt})
	}
	return pairs
}

func indexOf(t testing.TB, rows ...string) *concord.Index {
	t.Helper()
	ix, err := concord.Indexer{}.IndexPairs(t.Context(), corpus.Stream(pairsOf(rows...)))
	check(t, err)
	return ix
}

func reloaded(t fataler, ix *concord.Index) *concord.Index {
	t.Helper()
	data, err := ix.MarshalBinary()
	check(t, err)
	ix = new(concord.Index)
	check(t, ix.UnmarshalBinary(data))
	return ix
}

func search(t testing.TB, ix *concord.Index, q concord.Query) *concord.Results {
	t.Helper()
	results, err := ix.Search(t.Context(), q)
	check(t, err)
	return results
}

func hitsOf(t testing.TB, ix *concord.Index, q concord.Query) (hits []concord.Hit) {
	t.Helper()
	for hit, err := range search(t, ix, q).Hits(t.Context(), concord.ByPair) {
		check(t, err)
		hits = append(hits, hit)
	}
	return hits
}

// found returns the texts of the hits, with bars between them.
func found(t testing.TB, ix *concord.Index, q concord.Query) string {
	t.Helper()
	var texts []string
	for _, hit := range hitsOf(t, ix, q) {
		texts = append(texts, hit.Span.Of(hit.Side.Of(hit.Pair)))
	}
	return strings.Join(texts, "|")
}
