package template_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/template"
	"github.com/bitext/bitext/internal/seeded"
	"github.com/bitext/bitext/segment"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// bitext makes a corpus of rows such as "source | target".
func bitext(rows ...string) *corpus.Bitext {
	var pairs []corpus.Pair
	for _, row := range rows {
		src, tgt, _ := strings.Cut(row, " | ")
		pairs = append(pairs, corpus.Pair{Src: src, Tgt: tgt})
	}
	return must(segment.Bitext(corpus.Stream(pairs), segment.Words(language.Und), segment.Words(language.Und)))
}

func lexicon(rows ...string) *extract.Table {
	var entries []extract.Entry
	for _, row := range rows {
		src, tgt, _ := strings.Cut(row, " | ")
		entries = append(entries, extract.Entry{Src: src, Tgt: tgt})
	}
	return extract.NewTable(entries)
}

// rules makes templates of rows such as "source | target" or "source | target | class".
func rules(rows ...string) []template.Template {
	var all []template.Template
	for _, row := range rows {
		cells := append(strings.Split(row, " | "), "")
		all = append(all, template.Template{Src: cells[0], Tgt: cells[1], Class: cells[2]})
	}
	return all
}

// rows is the reverse of rules.
func rows(templates []template.Template) []string {
	var all []string
	for _, t := range templates {
		all = append(all, strings.TrimSuffix(t.Src+" | "+t.Tgt+" | "+t.Class, " | "))
	}
	return all
}

func equal[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
