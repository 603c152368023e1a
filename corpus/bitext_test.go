package corpus_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/segment"
)

func wordTokens(text string) (tokens []corpus.Token) {
	for span := range segment.Words(language.Und).Segment(text) {
		tokens = append(tokens, corpus.Token{Span: span, Form: span.Of(text)})
	}
	return tokens
}

func bitextOf(t interface{ Fatal(...any) }, pairs ...corpus.Pair) *corpus.Bitext {
	b, err := segment.Bitext(corpus.Stream(pairs), segment.Words(language.Und), segment.Words(language.Und))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestBitextKeepsWhatItIsGiven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pairs := rapid.SliceOfN(corpustest.Pair(), 0, 8).Draw(t, "pairs")
		var one corpus.Builder
		for _, p := range pairs {
			if err := one.Add(p, wordTokens(p.Src), wordTokens(p.Tgt)); err != nil {
				t.Fatal(err)
			}
		}
		for _, b := range []*corpus.Bitext{one.Bitext(), bitextOf(t, pairs...)} {
			if b.Len() != len(pairs) {
				t.Fatalf("%d pairs, want %d", b.Len(), len(pairs))
			}
			for i, p := range pairs {
				if b.Pair(i) != p {
					t.Fatalf("pair %d is %+v, want %+v", i, b.Pair(i), p)
				}
			}
			checkBitextSide(t, b.Src())
			checkBitextSide(t, b.Tgt())
		}
	})
}

// checkBitextSide compares a side with a plain count of the tokens of its texts.
func checkBitextSide(t *rapid.T, s *corpus.Side) {
	var vocabulary []string
	counts, total := map[string]int{}, 0
	for i := range s.Len() {
		tokens := wordTokens(s.Text(i))
		if diff := cmp.Diff(tokens, s.Tokens(i), cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
		for k, token := range tokens {
			word := cognate.FoldCase(token.Form)
			if counts[word]++; counts[word] == 1 {
				vocabulary = append(vocabulary, word)
			}
			want := corpus.WordID(slices.Index(vocabulary, word))
			if id, _ := s.ID(token.Form); id != want || s.Words(i)[k] != want {
				t.Fatalf("%q is word %d and %d, want %d", token.Form, id, s.Words(i)[k], want)
			}
		}
		total += len(tokens)
	}
	if s.NumTokens() != total || s.NumWords() != len(vocabulary) {
		t.Fatalf("%d tokens of %d words, want %d of %d", s.NumTokens(), s.NumWords(), total, len(vocabulary))
	}
	for i, word := range vocabulary {
		if id := corpus.WordID(i); s.Word(id) != word || s.Count(id) != counts[word] {
			t.Fatalf("word %d is %q × %d, want %q × %d", i, s.Word(id), s.Count(id), word, counts[word])
		}
	}
}

func TestBitextSpelling(t *testing.T) {
	s := bitextOf(t, corpus.Pair{Src: "Water in Paris, water near Paris and paris"}).Src()
	for _, want := range []string{"water", "Paris"} {
		if id, ok := s.ID(strings.ToUpper(want)); !ok || s.Spelling(id) != want {
			t.Errorf("got %q, want %q", s.Spelling(id), want)
		}
	}
	if _, ok := s.ID("wine"); ok {
		t.Error("found a word that is not there")
	}
}

func TestBitextSwap(t *testing.T) {
	p := corpus.Pair{ID: "1", Src: "a", Tgt: "b", Shape: corpus.Shape{Src: 2, Tgt: 1}}
	b := bitextOf(t, p).Swap()
	if want := (corpus.Pair{ID: "1", Src: "b", Tgt: "a", Shape: corpus.Shape{Src: 1, Tgt: 2}}); b.Pair(0) != want || b.Swap().Pair(0) != p {
		t.Errorf("got %+v and then %+v", b.Pair(0), b.Swap().Pair(0))
	}
}

func TestBitextAnalyzeAndRekey(t *testing.T) {
	plain := bitextOf(t, corpus.Pair{Src: "a mill", Tgt: "moulins"}, corpus.Pair{}, corpus.Pair{Src: "Mills turn"})
	noun := []corpus.Analysis{{Lemma: "mill", POS: "N"}}
	b := plain.Analyze(func(tokens []corpus.Token) {
		for i := range tokens {
			if tokens[i].Span = (corpus.Span{}); strings.Contains(tokens[i].Form, "ill") {
				tokens[i].Analyses = noun
			}
		}
	}, nil).Rekey(func(t corpus.Token) string { return strings.TrimSuffix(t.Form, "s") }, nil)
	want := []corpus.Token{{Span: corpus.Span{End: 5}, Form: "mill", Analyses: noun}, {Span: corpus.Span{Start: 6, End: 10}, Form: "turn"}}
	if diff := cmp.Diff(want, b.Src().Tokens(2)); diff != "" {
		t.Error(diff)
	}
	if b.Src().NumWords() != 3 || !b.Src().Analyzed() || b.Tgt().Word(0) != "moulins" || b.Pair(2).Src != "Mills turn" {
		t.Errorf("%d words, and the pair %+v", b.Src().NumWords(), b.Pair(2))
	}
	if plain.Src().NumWords() != 4 || plain.Src().Analyzed() {
		t.Error("the first corpus has changed")
	}
}

func TestBuilderTakesSharedSpansAndRefusesBadOnes(t *testing.T) {
	var b corpus.Builder
	for _, span := range []corpus.Span{{Start: -1}, {Start: 2, End: 1}, {End: 3}} {
		if err := b.Add(corpus.Pair{Tgt: "du"}, nil, []corpus.Token{{Span: span}}); err == nil || !strings.Contains(err.Error(), "pair 1") {
			t.Errorf("%v: got %v", span, err)
		}
	}
	want := []corpus.Token{{Span: corpus.Span{End: 2}, Form: "de"}, {Span: corpus.Span{End: 2}, Form: "le"}}
	if err := b.Add(corpus.Pair{Tgt: "du"}, nil, want); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, b.Bitext().Tgt().Tokens(0)); diff != "" || b.Bitext().Len() != 0 {
		t.Errorf("%s or the Builder is not emptied", diff)
	}
}

func TestBuilderKeepsThePairsBeforeAnError(t *testing.T) {
	const n = 1500 // several batches
	broken := errors.New("broken")
	var b corpus.Builder
	err := b.AddAll(func(yield func(corpus.Pair, error) bool) {
		for i := 0; i < n && yield(corpus.Pair{Src: fmt.Sprint(i), Tgt: "x"}, nil); i++ {
		}
		yield(corpus.Pair{}, broken)
	}, segment.Fields().Segment, segment.Fields().Segment)
	if got := b.Bitext(); !errors.Is(err, broken) || got.Len() != n || got.Src().Word(n-1) != fmt.Sprint(n-1) || got.Tgt().Count(0) != n {
		t.Errorf("got %v and %d pairs", err, got.Len())
	}
}

func BenchmarkBuilder(b *testing.B) {
	src, err := corpus.Open(gold.Path(b, "scale", "hansard.en.gz"))
	if err != nil {
		b.Fatal(err)
	}
	defer src.Close()
	var pairs []corpus.Pair
	for line, err := range corpus.ReadText(src) {
		if err != nil {
			b.Fatal(err)
		}
		pairs = append(pairs, corpus.Pair{Src: line, Tgt: line})
	}
	for b.Loop() {
		if _, err := segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields()); err != nil {
			b.Fatal(err)
		}
	}
}
