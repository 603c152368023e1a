package extract

import (
	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/internal/phrasekey"
)

// Separate splits a learnt lexicon into the entries that are specific to its
// corpus and those of the general language (Resnik and Melamed 1997,
// "Semi-Automatic Acquisition of Domain-Specific Translation Lexicons"). An
// entry is general if a reference has it: an ordinary dictionary, or a lexicon
// learnt from a corpus on another subject.
func Separate(t *Table, references ...Lexicon) (specific, general *Table) {
	var parts [2][]Entry
	for entries := range t.Sources() {
		known := map[string]int{}
		for _, reference := range references {
			for _, e := range reference.Lookup(cognate.FoldCase(entries[0].Src)) {
				known[phrasekey.Of(e.Tgt)] = 1
			}
		}
		for _, e := range entries {
			part := known[phrasekey.Of(e.Tgt)]
			parts[part] = append(parts[part], e)
		}
	}
	return NewTable(parts[0]), NewTable(parts[1])
}
