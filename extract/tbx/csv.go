package tbx

import (
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/table"
)

// WriteCSV writes a glossary for a spreadsheet, which [extract.ReadTable] reads
// back once it is edited. Each translation has a row: source, target, score,
// probability, count, the headword's count, "new" if any translation is, and two
// columns for each example. A headword with no translation has an empty target.
//
// The languages go into the header, and may be language.Und. A cell that would
// run as a formula gets an apostrophe before it.
func WriteCSV(w io.Writer, src, tgt language.Tag, glossary []extract.Headword) error {
	examples, anyNew := 0, false
	for _, h := range glossary {
		for _, t := range h.Translations {
			examples, anyNew = max(examples, len(t.Examples)), anyNew || t.New
		}
	}
	header := []any{heading("source", src), heading("target", tgt), "score", "probability", "count", "source count"}
	if anyNew {
		header = append(header, "new")
	}
	for i := range examples {
		header = append(header, fmt.Sprint("source example ", i+1), fmt.Sprint("target example ", i+1))
	}
	tw := table.NewWriter(w)
	if err := tw.Write(header...); err != nil {
		return err
	}
	for _, h := range glossary {
		translations := h.Translations
		if len(translations) == 0 {
			translations = make([]extract.Translation, 1)
		}
		for _, t := range translations {
			row := csvRow(h, t, anyNew)
			if err := tw.Write(append(row, slices.Repeat([]any{""}, len(header)-len(row))...)...); err != nil {
				return err
			}
		}
	}
	return tw.Flush()
}

func csvRow(h extract.Headword, t extract.Translation, anyNew bool) []any {
	row := []any{h.Src, t.Tgt, table.Number(t.Score), table.Number(t.Prob), t.Count, h.Count}
	if t.New {
		row = append(row, "new")
	} else if anyNew {
		row = append(row, "")
	}
	for _, p := range t.Examples {
		row = append(row, p.Src, p.Tgt)
	}
	return row
}

func heading(side string, lang language.Tag) string {
	if lang == language.Und {
		return side
	}
	return fmt.Sprintf("%s (%v)", side, lang)
}
