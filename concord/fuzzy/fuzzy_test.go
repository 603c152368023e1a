package fuzzy_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/concord/fuzzy"
	"github.com/bitext/bitext/corpus"
)

func indexOf(t interface{ Fatal(...any) }, x concord.Indexer, pairs ...corpus.Pair) *concord.Index {
	ix, err := x.IndexPairs(context.Background(), corpus.Stream(pairs))
	if err != nil {
		t.Fatal(err)
	}
	return ix
}

func distance(a, b []string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0]++
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// words returns the tokens of text as m compares them.
func words(m fuzzy.Matcher, text string) []string {
	tokens := strings.Fields(strings.ToLower(text))
	for i, token := range tokens {
		if m.Numbers && strings.Trim(token, "0123456789") == "" {
			tokens[i] = "0"
		}
	}
	return tokens
}

type ranked struct{ Number, Distance, Percent int }

// bruteForce compares text with every pair. The limits of m must be explicit.
func bruteForce(m fuzzy.Matcher, pairs []corpus.Pair, text string) (best []ranked) {
	query, similarity := words(m, text), make([]float64, len(pairs))
	for i, p := range pairs {
		stored := words(m, m.Side.Of(p))
		d, longer := distance(query, stored), max(len(query), len(stored))
		if len(query) > 0 && 100*(longer-d)/longer >= m.MinPercent {
			best, similarity[i] = append(best, ranked{i, d, 100 * (longer - d) / longer}), float64(longer-d)/float64(longer)
		}
	}
	slices.SortStableFunc(best, func(a, b ranked) int { return int((similarity[b.Number] - similarity[a.Number]) * 1e9) })
	if m.Top > 0 {
		return best[:min(m.Top, len(best))]
	}
	return best
}

func ranks(matches []fuzzy.Match) (got []ranked) {
	for _, m := range matches {
		got = append(got, ranked{m.Number, m.Distance, m.Percent})
	}
	return got
}

// marked returns the stored segment with the edits shown, and with them made.
func marked(stored, text string, edits []fuzzy.Edit) (shown, made string) {
	at := 0
	for _, e := range edits {
		shown += fmt.Sprintf("%s[%v %s>%s]", stored[at:e.Old.Start], e.Op, e.Old.Of(stored), e.New.Of(text))
		made += stored[at:e.Old.Start] + " " + e.New.Of(text) + " "
		at = e.Old.End
	}
	return shown + stored[at:], made + stored[at:]
}

func TestMatchesEqualBruteForce(t *testing.T) {
	word := rapid.SampledFrom(strings.Fields("a a a A b b c e é да Да 7 12 . x y z"))
	rapid.Check(t, func(t *rapid.T) {
		// The lengths cross the 64 bits of a word, and the 255 of a stored length.
		length := rapid.SampledFrom([]int{1, 3, 8, 8, 20, 64, 130, 256}).Draw(t, "length")
		base := rapid.SliceOfN(word, length, length).Draw(t, "base")
		variant := rapid.Custom(func(t *rapid.T) string {
			tokens := slices.Clone(base)
			for range rapid.IntRange(0, 6).Draw(t, "edits") {
				at := rapid.IntRange(0, len(tokens)).Draw(t, "at")
				end := min(len(tokens), at+rapid.IntRange(0, 1+length/4).Draw(t, "cut"))
				tokens = slices.Replace(tokens, at, end, rapid.SliceOfN(word, 0, 2).Draw(t, "new")...)
			}
			return strings.Join(tokens, " ")
		})
		var pairs []corpus.Pair
		padding := rapid.SampledFrom([]int{0, 0, 7, 150}).Draw(t, "padding") // makes words rare
		for _, text := range rapid.SliceOfN(variant, 0, 20).Draw(t, "texts") {
			pairs = append(append(pairs, corpus.Pair{Src: text, Tgt: "b " + text}), make([]corpus.Pair, padding)...)
		}
		built := rapid.IntRange(0, len(pairs)).Draw(t, "built")
		ix := indexOf(t, concord.Indexer{Tokenized: true}, pairs[:built]...)
		for _, p := range pairs[built:] {
			if _, err := ix.Add(p, nil); err != nil {
				t.Fatal(err)
			}
		}
		for range 4 {
			m := fuzzy.Matcher{
				MinPercent: rapid.SampledFrom([]int{70, 50, 100, 85, 33, 1, -1}).Draw(t, "min"),
				Top:        rapid.SampledFrom([]int{5, 1, 16, -1}).Draw(t, "top"),
				Side:       concord.Side(rapid.IntRange(0, 1).Draw(t, "side")), Numbers: rapid.Bool().Draw(t, "numbers"),
			}
			text := variant.Draw(t, "text") + rapid.SampledFrom([]string{"", " unseen"}).Draw(t, "end")
			got, err := m.Match(t.Context(), ix, text)
			if diff := cmp.Diff(bruteForce(m, pairs, text), ranks(got)); diff != "" || err != nil {
				t.Fatalf("%v (-brute force +index):\n%s", err, diff)
			}
			for _, match := range got[:min(len(got), 20)] {
				checkEdits(t, m, match, text)
			}
		}
	})
}

// checkEdits checks that the edits lead to the text, at the cost of the distance.
func checkEdits(t *rapid.T, m fuzzy.Matcher, match fuzzy.Match, text string) {
	stored, cost := m.Side.Of(match.Pair), 0
	shown, made := marked(stored, text, match.Edits)
	for _, e := range match.Edits {
		cost += distance(words(m, e.Old.Of(stored)), words(m, e.New.Of(text)))
	}
	if cost != match.Distance || !slices.Equal(words(fuzzy.Matcher{}, made), words(fuzzy.Matcher{}, text)) {
		t.Fatalf("%s costs %d; want %q at %d", shown, cost, text, match.Distance)
	}
}

func TestTagHeavyStringIsFound(t *testing.T) {
	var b strings.Builder
	for i := range 60 {
		fmt.Fprintf(&b, `<g id="%d"><b>item</b></g><br/>`, i)
	}
	stored := "Open " + b.String() + " first"
	text := "Close " + b.String() + " last"
	ix := indexOf(t, concord.Indexer{}, corpus.Pair{Src: b.String()[:600]}, corpus.Pair{Src: stored})
	got, err := fuzzy.Matcher{}.Match(t.Context(), ix, text)
	if diff := cmp.Diff([]ranked{{1, 2, 99}}, ranks(got)); diff != "" || err != nil {
		t.Error(err, diff)
	}
}

func TestEdits(t *testing.T) {
	for _, c := range []struct{ stored, text, want string }{
		{"Open the red valve.", "open the big blue valve.", "Open the [replace red>big blue] valve."},
		{"Open the valve now.", "Please open the valve.", "[insert >Please]Open the valve [delete now>]."},
		{"请打开阀门。", "请关闭阀门。", "请[replace 打开>关闭]阀门。"},
	} {
		got, err := fuzzy.Matcher{MinPercent: 50}.Match(t.Context(), indexOf(t, concord.Indexer{}, corpus.Pair{Src: c.stored}), c.text)
		if len(got) != 1 {
			t.Fatalf("%s: got %v, %v", c.text, got, err)
		}
		if shown, _ := marked(c.stored, c.text, got[0].Edits); shown != c.want {
			t.Errorf("got %s, want %s", shown, c.want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for _, c := range []struct {
		lang, src, tgt, text, want string
		op                         fuzzy.Op
	}{
		{"de", "Add 3 of 12 parts.", "Von 12 Teilen 3 zugeben.", "Add 5 of 20 parts.", "Von 20 Teilen 5 zugeben.", fuzzy.Renumber},
		{"de", "Swap 1 and 2.", "1 und 2 tauschen.", "Swap 2 and 1.", "2 und 1 tauschen.", fuzzy.Renumber},
		{"de", "From 2 to 2.", "Von 2 bis 2.", "From 2 to 9.", "Von 2 bis 9.", fuzzy.Renumber},
		{"de", "Pay 1,250.50 now.", "Jetzt 1.250,50 zahlen.", "Pay 3,000.75 now.", "Jetzt 3.000,75 zahlen.", fuzzy.Renumber},
		{"fr", "Add 2 litres.", "Ajoutez 2 litres.", "Add 2.5 litres.", "Ajoutez 2,5 litres.", fuzzy.Renumber},
		{"de", "Get version 2.1 now.", "Version 2.1 holen.", "Get version 3.4 now.", "Version 3.4 holen.", fuzzy.Renumber},
		{"de", "Open on 03/04/2020.", "Ab 04.03.2020 offen.", "Open on 12/25/2021.", "Ab 25.12.2021 offen.", fuzzy.Renumber},
		{"ar", "See page 12.", "انظر الصفحة ١٢.", "See page 30.", "انظر الصفحة ٣٠.", fuzzy.Renumber},
		{"de", "Wait 2 days.", "Zwei Tage warten.", "Wait 3 days.", "Zwei Tage warten.", fuzzy.Replace},
	} {
		ix := indexOf(t, concord.Indexer{SrcLang: language.English, TgtLang: language.Make(c.lang)}, corpus.Pair{Src: c.src, Tgt: c.tgt})
		got, err := fuzzy.Matcher{Numbers: true}.Match(t.Context(), ix, c.text)
		if len(got) != 1 || got[0].Percent != 100 || got[0].Proposal != c.want || got[0].Edits[0].Op != c.op {
			t.Errorf("%s: got %+v, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func TestErrors(t *testing.T) {
	ix := indexOf(t, concord.Indexer{}, corpus.Pair{Src: "a"})
	if _, err := (fuzzy.Matcher{}).Match(t.Context(), ix, strings.Repeat("a ", 10_001)); !errors.Is(err, corpus.ErrTooLarge) {
		t.Errorf("a long text: got %v", err)
	}
	if _, err := (fuzzy.Matcher{MinPercent: 101}).Match(t.Context(), ix, "a"); err == nil {
		t.Error("101% is accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (fuzzy.Matcher{}).Match(ctx, ix, "a"); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancellation: got %v", err)
	}
}

func TestMatchingWhileAdding(t *testing.T) {
	var ix concord.Index
	var wg sync.WaitGroup
	for w := range 4 {
		wg.Go(func() {
			for i := range 100 {
				text := fmt.Sprintf("the same old words w%dx%d", w, i)
				n, _ := ix.Add(corpus.Pair{Src: text}, nil)
				if got, err := (fuzzy.Matcher{}).Match(t.Context(), &ix, text); len(got) == 0 || got[0].Number != n {
					t.Errorf("%s: got %v, %v; want pair %d", text, got, err, n)
				}
			}
		})
	}
	wg.Wait()
}
