package phrasekey

import (
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
)

// Spell returns the sequences of a side's words that make up a phrase. There is
// usually one at most, but "l'eau" may be one token in one place and two in
// another. It returns no more than eight.
func Spell(side *corpus.Side, phrase string) [][]corpus.WordID {
	key := Of(phrase)
	if key == "" {
		return nil
	}
	cuts := []int{0} // where a token may end
	for atom := range Atoms(key) {
		last := cuts[len(cuts)-1]
		cuts = append(cuts, last+strings.Index(key[last:], atom)+len(atom))
	}
	const maxWays, maxAtoms = 8, 32              // maxAtoms is for one token.
	ways := make([][][]corpus.WordID, len(cuts)) // to spell the key up to each cut
	ways[0] = [][]corpus.WordID{nil}
	for to := 1; to < len(cuts); to++ {
		for from := max(0, to-maxAtoms); from < to; from++ {
			if len(ways[from]) == 0 {
				continue
			}
			if id, ok := side.ID(strings.TrimPrefix(key[cuts[from]:cuts[to]], " ")); ok {
				for _, way := range ways[from][:min(len(ways[from]), maxWays-len(ways[to]))] {
					ways[to] = append(ways[to], append(slices.Clip(way), id))
				}
			}
		}
	}
	return ways[len(cuts)-1]
}

// Find appends to places the tokens, as a span of positions, of each occurrence
// in a segment of a phrase that [Spell] has spelled.
func Find(places []corpus.Span, words []corpus.WordID, ways [][]corpus.WordID) []corpus.Span {
	for _, way := range ways {
		for i := 0; i+len(way) <= len(words); i++ {
			if words[i] == way[0] && slices.Equal(words[i:i+len(way)], way) {
				places = append(places, corpus.Span{Start: i, End: i + len(way)})
			}
		}
	}
	return places
}

// Holds reports whether [Find] finds anything.
func Holds(words []corpus.WordID, ways [][]corpus.WordID) bool {
	var places [4]corpus.Span
	return len(Find(places[:0], words, ways)) > 0
}
