package comparable_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/comparable"
	"github.com/bitext/bitext/internal/gold"
)

// readTable drops the accents of translations, as the French text has none.
func readTable(t *testing.T, path string) *extract.Table {
	t.Helper()
	table, err := gold.ReadFile(path, func(r io.Reader) (*extract.Table, error) {
		table, _, err := extract.ReadTable(r, language.Und, language.Und)
		return table, err
	})
	if err != nil {
		t.Fatal(err)
	}
	entries := slices.Collect(table.All())
	for i, e := range entries {
		entries[i].Tgt = cognate.Fold(e.Tgt)
	}
	return extract.NewTable(entries)
}

// The first half of the English Hansards meets the second half of the French, so
// no sentence has its translation. The words to find are those that the FreeDict
// seed dictionary lacks and the MUSE dictionary has.
func TestHansardHalves(t *testing.T) {
	en, fr := gold.Lines(t, "scale", "hansard.en.gz"), gold.Lines(t, "scale", "hansard.fr.gz")
	src, tgt := text(t, en[:len(en)/2]...), text(t, fr[len(fr)/2:]...)
	seed, reference := readTable(t, gold.Path(t, "dict", "en-fr.tsv")), readTable(t, gold.Path(t, "word", "enfr-100k", "dict.tsv"))
	var words []string
	for entries := range reference.Sources() {
		if id, ok := src.ID(entries[0].Src); ok && src.Count(id) >= 100 && seed.Lookup(entries[0].Src) == nil {
			words = append(words, entries[0].Src)
		}
	}
	for _, c := range []struct {
		name           string
		method         comparable.FungYee
		first, hundred float64
	}{
		{"TF·IDF", comparable.FungYee{}, 13, 54},
		{"t-score", comparable.FungYee{Measure: extract.TScore}, 24, 60},
		{"t-score and spelling", comparable.FungYee{Measure: extract.TScore, Spelling: true}, 41, 63},
	} {
		c.method.Lexicon, c.method.Words, c.method.Top = seed, words, 100
		table, err := c.method.Extract(t.Context(), src, tgt)
		if err != nil {
			t.Fatal(err)
		}
		within := func(top int) (percent float64) {
			for _, word := range words {
				found := table.Lookup(word)
				if slices.ContainsFunc(found[:min(top, len(found))], func(e extract.Entry) bool {
					return slices.ContainsFunc(reference.Lookup(word), func(r extract.Entry) bool { return strings.EqualFold(r.Tgt, e.Tgt) })
				}) {
					percent += 100 / float64(len(words))
				}
			}
			return percent
		}
		t.Logf("%s, %d words: first %.1f, in ten %.1f, in a hundred %.1f", c.name, len(words), within(1), within(10), within(100))
		if within(1) < c.first || within(100) < c.hundred {
			t.Errorf("%s: want at least %v first and %v in a hundred", c.name, c.first, c.hundred)
		}
	}
}
