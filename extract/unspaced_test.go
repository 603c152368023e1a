package extract_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/segment"
)

// linkedText makes a corpus of rows "source=target=links", cut by segment.Words.
// A link is two digits.
func linkedText(rows ...string) (*corpus.Bitext, [][]corpus.Link) {
	pairs, links := make([]corpus.Pair, len(rows)), make([][]corpus.Link, len(rows))
	for i, row := range rows {
		parts := strings.Split(row, "=")
		pairs[i] = corpus.Pair{Src: parts[0], Tgt: parts[1]}
		for l := range strings.FieldsSeq(parts[2]) {
			links[i] = append(links[i], corpus.Link{Src: int(l[0] - '0'), Tgt: int(l[1] - '0')})
		}
	}
	words := segment.Words(language.Und)
	return must(segment.Bitext(corpus.Stream(pairs), words, words)), links
}

func swapLinks(links [][]corpus.Link) (swapped [][]corpus.Link) {
	for _, pair := range links {
		pair = slices.Clone(pair)
		for k, l := range pair {
			pair[k] = corpus.Link{Src: l.Tgt, Tgt: l.Src}
		}
		swapped = append(swapped, pair)
	}
	return swapped
}

func TestLinksMakeWordsOfCharacters(t *testing.T) {
	for want, rows := range map[string][]string{
		"in=に|Kyoto=京都": {"in Kyoto=京都に=02 10 11"},
		// The links miss the first character, which is always there; the particles vary.
		"emperor=天皇": {"emperor=天皇は=01", "emperor=天皇の=01", "emperor=天皇が=01"},
		// A neighbour with a link of its own stays apart.
		"red=红|tea=茶": slices.Repeat([]string{"red tea=红茶=00 11"}, 3),
		// The user's spaces part words.
		"Kyoto=京|Kyoto=都": {"Kyoto=京 都=00 01"},
	} {
		b, links := linkedText(rows...)
		table := must(extract.Linked{}.Extract(background, b, links))
		if got := list(table); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		swapped := must(extract.Linked{}.Extract(background, b.Swap(), swapLinks(links)))
		for e := range table.All() {
			if back := swapped.Lookup(e.Tgt); len(back) != 1 || back[0].Tgt != e.Src || back[0].Count != len(rows) {
				t.Errorf("swapped, %s is %v", e.Tgt, back)
			}
		}
	}
}

func TestWordsOfATokeniserStay(t *testing.T) {
	var builder corpus.Builder
	spans := []corpus.Token{{Span: corpus.Span{End: 6}}, {Span: corpus.Span{Start: 6, End: 12}}}
	if err := builder.Add(corpus.Pair{Src: "Beida", Tgt: "北京大学"}, []corpus.Token{{Span: corpus.Span{End: 5}}}, spans); err != nil {
		t.Fatal(err)
	}
	if got := list(must(extract.Linked{}.Extract(background, builder.Bitext(), [][]corpus.Link{{{}, {Tgt: 1}}}))); got != "Beida=北京|Beida=大学" {
		t.Errorf("got %s", got)
	}
}

func TestJoinedWordsLeadBackToTheirPairs(t *testing.T) {
	side := rapid.StringMatching(`([一二三の、] ?|[ab] ){0,8}`)
	rapid.Check(t, func(t *rapid.T) {
		b, links := linkedText(rapid.SliceOf(rapid.Custom(func(t *rapid.T) string { return side.Draw(t, "src") + "=" + side.Draw(t, "tgt") + "=" })).Draw(t, "rows")...)
		for i := range links {
			if src, tgt := len(b.Src().Words(i)), len(b.Tgt().Words(i)); src > 0 && tgt > 0 {
				for _, n := range rapid.SliceOfN(rapid.IntRange(0, src*tgt-1), 0, 6).Draw(t, "links") {
					links[i] = append(links[i], corpus.Link{Src: n / tgt, Tgt: n % tgt})
				}
			}
		}
		evidence := must(extract.NewEvidence(b, links))
		for e := range must(extract.Linked{}.Extract(background, b, links)).All() {
			if len(evidence.Pairs(e)) == 0 {
				t.Fatalf("%+v comes from no pair", e)
			}
		}
	})
}

func TestBICORDProposesWholeWords(t *testing.T) {
	b, links := linkedText(slices.Concat(
		slices.Repeat([]string{"emperor=天皇は=01", "emperor=天皇の=01", "emperor=天皇が=01"}, 2), slices.Repeat([]string{"tea=茶=00"}, 30))...)
	glossary := must(extract.BICORD{}.Extend(background, must(extract.NewEvidence(b, links)), dictionary("emperor=帝")))
	if got := list(extract.GlossaryTable(glossary)); got != "emperor=天皇|emperor=帝" {
		t.Errorf("got %s", got)
	}
}
