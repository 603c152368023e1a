package extract

import "github.com/bitext/bitext/corpus"

// A Headword is one article of a glossary: a word or term with its
// translations. Package tbx writes glossaries.
type Headword struct {
	Src          string
	Count        int           // the pairs that hold Src; 0 if unknown
	Translations []Translation // best first
}

// A Translation is an entry of a glossary, with pairs that show it in use.
type Translation struct {
	Entry
	Examples []corpus.Pair
	New      bool // proposed by [BICORD], and not in the dictionary that it was given
}

// Glossary returns the entries of t by headword, with no examples. For those,
// see [Evidence.Glossary].
func (t *Table) Glossary() []Headword {
	var glossary []Headword
	translations := make([]Translation, 0, t.Len())
	for entries := range t.Sources() {
		start := len(translations)
		for _, e := range entries {
			translations = append(translations, Translation{Entry: e})
		}
		end := len(translations)
		glossary = append(glossary, Headword{Src: entries[0].Src, Translations: translations[start:end:end]})
	}
	return glossary
}

// GlossaryTable returns the translations of a glossary as a table, as
// [NewTable] makes it. Each takes the source of its headword.
func GlossaryTable(glossary []Headword) *Table {
	var entries []Entry
	for _, h := range glossary {
		for _, t := range h.Translations {
			t.Src = h.Src
			entries = append(entries, t.Entry)
		}
	}
	return NewTable(entries)
}
