package extract_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
)

func TestEntriesLeadBackToTheirPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := rows().Draw(t, "rows")
		b := bitext(all...)
		together, linked := must(extract.NewEvidence(b, nil)), must(extract.NewEvidence(b, diagonal(b)))
		for e := range must(extract.Association{}.Extract(background, b)).All() {
			if got := together.Pairs(e); len(got) != e.Count {
				t.Fatalf("%+v comes from %v", e, got)
			}
		}
		for e := range must(extract.Linked{}.Extract(background, b, diagonal(b))).All() {
			if got := linked.Pairs(e); len(got) == 0 || len(got) > e.Count {
				t.Fatalf("%+v comes from %v", e, got)
			}
		}
		e := extract.Entry{Src: rapid.StringMatching(`([a-c] ){1,2}`).Draw(t, "src"), Tgt: rapid.StringMatching(`([a-c] ){1,2}`).Draw(t, "tgt")}
		var want []int
		for i, row := range all {
			if src, tgt, _ := strings.Cut(row, "="); strings.Contains(src, e.Src) && strings.Contains(tgt, e.Tgt) {
				want = append(want, i)
			}
		}
		if got := together.Pairs(e); !slices.Equal(got, want) {
			t.Fatalf("%+v comes from %v, want %v", e, got, want)
		}
	})
}

func TestEvidenceGlossary(t *testing.T) {
	b := bitext("ice cream=glace", "ice cream=glace", "some ice cream please=une glace merci", "ice cream and ice=sorbet et la glace", "ice=glace")
	links := diagonal(b)
	got := must(must(extract.NewEvidence(b, links)).Glossary(background, dictionary("Ice cream=glace", "tea=thé"), 5))
	want := []extract.Headword{
		{Src: "Ice cream", Count: 4, Translations: []extract.Translation{{
			Entry:    extract.Entry{Src: "Ice cream", Tgt: "glace"},
			Examples: []corpus.Pair{{ID: "3", Src: "some ice cream please", Tgt: "une glace merci"}, {ID: "1", Src: "ice cream", Tgt: "glace"}},
		}}},
		{Src: "tea", Translations: []extract.Translation{{Entry: extract.Entry{Src: "tea", Tgt: "thé"}}}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBICORD(t *testing.T) {
	var rows []string
	for row, n := range map[string]int{
		"climb stairs=monter escalier": 6, "climb trees=grimper arbres": 4, "climb walls=grimper murs": 4,
		"climb rocks=escalader rochers": 2, "other words=autres mots": 60,
	} {
		rows = append(rows, slices.Repeat([]string{row}, n)...)
	}
	b := bitext(rows...)
	for _, links := range [][][]corpus.Link{nil, diagonal(b)} {
		glossary := must(extract.BICORD{}.Extend(background, must(extract.NewEvidence(b, links)), dictionary("climb=gravir", "climb=monter", "swim=nager")))
		var got []string
		for _, h := range glossary {
			for _, tr := range h.Translations {
				got = append(got, fmt.Sprint(h.Src, "=", tr.Tgt, " ", tr.Count, h.Count, tr.Prob, tr.New, len(tr.Examples)))
			}
		}
		// "escalier" always comes with "monter", and "escalader" is too rare.
		want := []string{"climb=grimper 8 16 0.5 true 2", "climb=monter 6 16 0.375 false 1", "climb=gravir 0 16 0 false 0", "swim=nager 0 0 0 false 0"}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}
