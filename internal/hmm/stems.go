package hmm

import (
	"context"
	"slices"

	"github.com/bitext/bitext/cognate"
)

// A stem numbers the start of a word, in order of the commonest word that has it.
// Small numbers keep the corpus in the cache. If there are too few, rare stems
// share them.
type stem uint16

const maxStems = 1 << 16

// stems is the words of one side, cut short.
type stems struct {
	of      []stem        // by word
	members groups[int32] // by stem: its words
	places  groups[place] // by word
	latin   []string      // by stem: its spelling in plain Latin letters
	rarity  []float32     // by stem: 1 over its relative frequency
	trust   []float32     // by stem: 1 over its smoothed count of links
}

func newStems(v *vocab, t *text) stems {
	s := stems{of: make([]stem, len(v.texts)), places: t.index()}
	ids := map[string]stem{}
	for i, text := range v.texts {
		start := head(text, stemLetters)
		id, ok := ids[start]
		switch {
		case ok:
		case len(ids) < maxStems:
			id = stem(len(ids))
			s.latin, s.rarity = append(s.latin, head(cognate.Latin(start), stemLetters)), append(s.rarity, 0)
		default:
			id = stem(len(ids)) | maxStems/2
		}
		ids[start], s.of[i] = id, id
		s.rarity[id] += float32(v.counts[i])
	}
	for id, seen := range s.rarity {
		s.rarity[id] = v.tokens / max(seen, 1)
	}
	s.trust = make([]float32, len(s.rarity))
	s.members = groupBy(len(s.rarity), func(add func(_, _ int32)) {
		for i, id := range s.of {
			add(int32(id), int32(i))
		}
	})
	return s
}

// batchSize is the number of places whose pairs are fetched from memory at once.
const batchSize = 16

// each calls visit with the places of a stem, a batch at a time, until ctx ends.
func (s *stems) each(ctx context.Context, id int, visit func([]place)) {
	for _, w := range s.members.of(id) {
		for batch := range slices.Chunk(s.places.of(int(w)), batchSize) {
			if ctx.Err() != nil {
				return
			}
			visit(batch)
		}
	}
}
