package concord_test

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/segment"
)

var vocabulary = strings.Fields("a a a b b A ab Ab áb ba bab да Да 12 ,")

// A model is a pattern, with a naive way to list the ends of its matches from a start.
type model struct {
	text string
	ends func(tokens []string, start int) []int
}

func (m model) GoString() string { return m.text }

func oneToken(text string, test func(string) bool) model {
	return model{text, func(tokens []string, i int) []int {
		if i < len(tokens) && test(tokens[i]) {
			return []int{i + 1}
		}
		return nil
	}}
}

func (m model) after(tokens []string, starts []int) []int {
	ends := map[int]bool{}
	for _, start := range starts {
		for _, end := range m.ends(tokens, start) {
			ends[end] = true
		}
	}
	return slices.Sorted(maps.Keys(ends))
}

func (m model) repeated(text string, least, most int) model {
	return model{text, func(tokens []string, i int) (ends []int) {
		for n, at := 0, []int{i}; n <= min(most, least+len(tokens)); n, at = n+1, m.after(tokens, at) {
			if n >= least {
				ends = append(ends, at...)
			}
		}
		return ends
	}}
}

// normalizer returns what q makes of a word of the vocabulary.
func normalizer(q concord.Query) func(string) string {
	return func(s string) string {
		if !q.MatchCase {
			s = strings.ToLower(s)
		}
		if !q.MatchAccents {
			s = strings.ReplaceAll(s, "á", "a")
		}
		return s
	}
}

func drawModel(t *rapid.T, q concord.Query, depth int) model {
	normal, anything := normalizer(q), oneToken("*", func(string) bool { return true })
	least := rapid.IntRange(0, 2).Draw(t, "least")
	most := least + rapid.IntRange(0, 2).Draw(t, "more")
	switch kind := rapid.IntRange(0, 5+5*min(depth, 1)).Draw(t, "kind"); kind {
	case 0, 1:
		word := rapid.SampledFrom(append(vocabulary, "missing")).Draw(t, "word")
		return oneToken(word, func(s string) bool { return normal(s) == normal(word) })
	case 2:
		glob := rapid.SampledFrom([]string{"*", "a*", "*b", "?b", "b?b", "*a*", "д*"}).Draw(t, "glob")
		return oneToken(glob, func(s string) bool { ok, _ := path.Match(glob, normal(s)); return ok })
	case 3:
		expr := rapid.SampledFrom([]string{"a|b", "b.*", `\d+`, "[ab]{2}"}).Draw(t, "regexp")
		re := regexp.MustCompile("^(" + expr + ")$")
		return oneToken("/"+expr+"/", func(s string) bool { return re.MatchString(normal(s)) })
	case 4:
		return oneToken("<NB>", func(s string) bool { return s == "12" })
	case 5:
		return anything.repeated(fmt.Sprintf(" {%d,%d}", least, most), least, most)
	case 6:
		body := drawModel(t, q, depth-1)
		return body.repeated(fmt.Sprintf("(%s){%d,%d}", body.text, least, most), least, most)
	case 7:
		body := drawModel(t, q, depth-1)
		return body.repeated("("+body.text+")*", 0, 1000)
	case 8:
		a, b := drawModel(t, q, depth-1), drawModel(t, q, depth-1)
		return model{"(" + a.text + "|" + b.text + ")", func(tokens []string, i int) []int {
			return append(a.ends(tokens, i), b.ends(tokens, i)...)
		}}
	}
	a, b := drawModel(t, q, depth-1), drawModel(t, q, depth-1)
	return model{a.text + " " + b.text, func(tokens []string, i int) []int { return b.after(tokens, a.ends(tokens, i)) }}
}

// A scanned is a hit, with the tokens around it, nearest first.
type scanned struct {
	hit     concord.Hit
	context [3][]string // by order
}

func (m model) scan(text string) (hits []scanned) {
	spans, tokens := slices.Collect(segment.Fields().Segment(text)), strings.Fields(text)
	folded := strings.Fields(cognate.Fold(text))
	for i := 0; i < len(tokens); i++ {
		if end := slices.Max(append(m.ends(tokens, i), i)); end > i {
			left := slices.Clone(folded[max(0, i-8):i])
			slices.Reverse(left)
			hit := concord.Hit{Span: corpus.Span{Start: spans[i].Start, End: spans[end-1].End}}
			hits, i = append(hits, scanned{hit, [3][]string{nil, left, folded[end:min(len(folded), end+8)]}}), end-1
		}
	}
	return hits
}

// drawIndex indexes pairs in one of the ways that a caller can.
func drawIndex(t *rapid.T, x concord.Indexer, pairs []corpus.Pair) *concord.Index {
	built := rapid.IntRange(0, len(pairs)).Draw(t, "built")
	ix, err := x.IndexPairs(t.Context(), corpus.Stream(pairs[:built]))
	check(t, err)
	if rapid.Bool().Draw(t, "bitext") {
		b, err := segment.Bitext(corpus.Stream(pairs[:built]), ix.Segmenter(concord.Src), ix.Segmenter(concord.Tgt))
		check(t, err)
		ix, err = x.Index(t.Context(), b, nil)
		check(t, err)
	}
	if rapid.Bool().Draw(t, "saved") {
		ix = reloaded(t, ix)
	}
	for _, p := range pairs[built:] {
		_, err := ix.Add(p, nil)
		check(t, err)
	}
	if rapid.Bool().Draw(t, "saved again") {
		ix = reloaded(t, ix)
	}
	return ix
}

func TestSearchEqualsAScan(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 0, 12), func(w []string) string { return strings.Join(w, " ") })
	pair := rapid.Custom(func(t *rapid.T) corpus.Pair {
		return corpus.Pair{Src: text.Draw(t, "src"), Tgt: text.Draw(t, "tgt"), Doc: rapid.SampledFrom([]string{"", "x"}).Draw(t, "doc")}
	})
	rapid.Check(t, func(t *rapid.T) {
		// The padding makes the words rare, and those are looked up in another way.
		padding := make([]corpus.Pair, rapid.SampledFrom([]int{0, 60, 1500}).Draw(t, "padding"))
		pairs := slices.Concat(rapid.SliceOfN(pair, 0, 15).Draw(t, "first"), padding, rapid.SliceOfN(pair, 0, 15).Draw(t, "last"))
		ix := drawIndex(t, concord.Indexer{Tokenized: true}, pairs)
		for range 10 {
			compareWithScan(t, ix, pairs)
		}
	})
}

func compareWithScan(t *rapid.T, ix *concord.Index, pairs []corpus.Pair) {
	q := concord.Query{
		Side: concord.Side(rapid.IntRange(0, 1).Draw(t, "side")), Doc: rapid.SampledFrom([]string{"", "", "x"}).Draw(t, "doc"),
		MatchCase: rapid.Bool().Draw(t, "case"), MatchAccents: rapid.Bool().Draw(t, "accents"),
	}
	m, other := drawModel(t, q, 3), drawModel(t, q, 1)
	q.Text = m.text
	switch rapid.IntRange(0, 3).Draw(t, "condition") {
	case 2:
		q.Contains = other.text
	case 3:
		q.Lacks = other.text
	}
	var all []scanned
	holders := map[int]bool{}
	for i, p := range pairs {
		has := len(other.scan(q.Side.Other().Of(p))) > 0
		if q.Contains != "" && !has || q.Lacks != "" && has || q.Doc != "" && p.Doc != q.Doc {
			continue
		}
		for _, s := range m.scan(q.Side.Of(p)) {
			s.hit.Number, s.hit.Pair, s.hit.Side, holders[i] = i, p, q.Side, true
			all = append(all, s)
		}
	}
	order := concord.Order(rapid.IntRange(0, 2).Draw(t, "order"))
	slices.SortStableFunc(all, func(a, b scanned) int { return slices.CompareFunc(a.context[order], b.context[order], cmp.Compare) })
	offset, limit := rapid.IntRange(0, 3).Draw(t, "offset"), rapid.SampledFrom([]int{1000, 3, 1, 0}).Draw(t, "limit")
	var want []concord.Hit
	for _, s := range all[min(offset, len(all)):min(offset+limit, len(all))] {
		want = append(want, s.hit)
	}

	results, err := ix.Search(t.Context(), q)
	check(t, err)
	got, err := results.Page(t.Context(), order, offset, limit)
	check(t, err)
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Fatalf("%+v (-scan +index):\n%s", q, diff)
	}
	if hits, n, err := results.Count(t.Context()); hits != len(all) || n != len(holders) || err != nil {
		t.Fatalf("%+v: %d hits in %d pairs, %v; want %d in %d", q, hits, n, err, len(all), len(holders))
	}
}

func TestAnyTextIsKeptAndFindsItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pairs := rapid.SliceOfN(corpustest.Pair(), 1, 6).Draw(t, "pairs")
		ix := drawIndex(t, concord.Indexer{SrcLang: language.French, Tokenized: rapid.Bool().Draw(t, "tokenized")}, pairs)
		for i, p := range pairs {
			if got := ix.Pair(i); got != p {
				t.Fatalf("pair %d is %+v, want %+v", i, got, p)
			}
			if strings.TrimSpace(p.Src) == "" {
				continue
			}
			results, err := ix.Search(t.Context(), concord.Query{Text: concord.Quote(p.Src)})
			check(t, err)
			if got, err := corpus.Collect(results.Pairs(t.Context())); !slices.Contains(got, p) {
				t.Fatalf("%q does not find itself: %v", p.Src, err)
			}
		}
	})
}

// In scripts without spaces, a phrase is found wherever its characters are.
func TestUnspacedSearchEqualsASubstringScan(t *testing.T) {
	text := func(most int) *rapid.Generator[string] {
		return rapid.StringOfN(rapid.RuneFrom([]rune("水車のはカメラ。")), 1, most, -1)
	}
	rapid.Check(t, func(t *rapid.T) {
		var pairs, want []corpus.Pair
		phrase := text(3).Draw(t, "phrase")
		for _, s := range rapid.SliceOfN(text(20), 20, 60).Draw(t, "texts") {
			if pairs = append(pairs, corpus.Pair{Src: s}); strings.Contains(s, phrase) {
				want = append(want, corpus.Pair{Src: s})
			}
		}
		results, err := drawIndex(t, concord.Indexer{}, pairs).Search(t.Context(), concord.Query{Text: phrase})
		check(t, err)
		got, err := corpus.Collect(results.Pairs(t.Context()))
		check(t, err)
		if diff := gocmp.Diff(want, got); diff != "" {
			t.Fatalf("%s (-scan +index):\n%s", phrase, diff)
		}
	})
}
