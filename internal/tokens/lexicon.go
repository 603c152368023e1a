package tokens

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/segment"
)

const (
	maxPhrase       = 4  // the most tokens of a source phrase that is looked up
	maxTranslations = 12 // the most entries used for one source
)

// AddLexicon makes the two sides of each entry of a lexicon match. A side that
// ends in an asterisk is a stem, and matches all words that start with it. Call
// it at most once. A nil lexicon is empty.
func (m *Matching) AddLexicon(ctx context.Context, lexicon extract.Lexicon) error {
	if lexicon == nil {
		return nil
	}
	x := newTargetIndex(m)
	for id := 0; id < len(m.Src.Words) && ctx.Err() == nil; id++ {
		word := m.Src.Words[id].Key
		give := func(key int32) { m.give(0, int32(id), key) }
		x.keys(lexicon.Lookup(word), give)
		for end := range word + "*" {
			if end > 0 {
				x.keys(lexicon.Lookup(word[:end]+"*"), give)
			}
		}
	}
	longest := min(lexicon.MaxWords(), maxPhrase)
	for k := 0; k < len(m.Src.IDs) && longest > 1 && (k%1024 != 0 || ctx.Err() == nil); k++ {
		phrase := m.Src.Words[m.Src.IDs[k]].Key
		for _, id := range m.Src.IDs[k+1 : min(k+longest, len(m.Src.IDs))] {
			phrase += " " + m.Src.Words[id].Key
			x.keys(lexicon.Lookup(phrase), func(key int32) {
				m.extra[0] = append(m.extra[0], chain.Mark{Pos: m.Src.Pos[k], Key: key})
			})
		}
	}
	slices.SortStableFunc(m.extra[1], func(a, b chain.Mark) int { return cmp.Compare(a.Pos, b.Pos) })
	return ctx.Err()
}

// A targetIndex finds the target sides of entries in the target text.
type targetIndex struct {
	*Matching
	sorted      []int32 // the words in alphabetical order
	occurrences [][]int32
	known       map[string]int32 // the key of each side met so far, or -1
}

func newTargetIndex(m *Matching) *targetIndex {
	x := &targetIndex{m, make([]int32, len(m.Tgt.Words)), m.Tgt.Occurrences(), map[string]int32{}}
	for id := range x.sorted {
		x.sorted[id] = int32(id)
	}
	slices.SortFunc(x.sorted, func(a, b int32) int { return cmp.Compare(m.Tgt.Words[a].Key, m.Tgt.Words[b].Key) })
	return x
}

// keys calls f with the key of each entry whose target side is in the text.
func (x *targetIndex) keys(entries []extract.Entry, f func(key int32)) {
	used := 0
	for _, e := range entries {
		key, ok := x.known[e.Tgt]
		if !ok {
			key = x.find(cognate.FoldCase(e.Tgt))
			x.known[e.Tgt] = key
		}
		if key >= 0 && used < maxTranslations {
			f(key)
			used++
		}
	}
}

func (x *targetIndex) search(word string) (int, bool) {
	return slices.BinarySearchFunc(x.sorted, word, func(id int32, word string) int { return cmp.Compare(x.Tgt.Words[id].Key, word) })
}

// find marks a stem, word or phrase and returns its key, or -1 if the text lacks it.
func (x *targetIndex) find(side string) int32 {
	if stem, ok := strings.CutSuffix(side, "*"); ok && stem != "" && !strings.Contains(stem, " ") {
		return x.findStem(stem)
	}
	side = strings.ReplaceAll(side, "*", "")
	var phrase []int32
	for span := range segment.Words(x.Tgt.Lang).Segment(side) {
		at, ok := x.search(span.Of(side))
		if !ok {
			return -1
		}
		phrase = append(phrase, x.sorted[at])
	}
	switch len(phrase) {
	case 0:
		return -1
	case 1:
		return x.keyOf(phrase[0])
	}
	return x.findPhrase(phrase)
}

func (x *targetIndex) findStem(stem string) int32 {
	key := int32(-1)
	for at, _ := x.search(stem); at < len(x.sorted) && strings.HasPrefix(x.Tgt.Words[x.sorted[at]].Key, stem); at++ {
		if key < 0 {
			key = x.newKey()
		}
		x.give(1, x.sorted[at], key)
	}
	return key
}

func (x *targetIndex) findPhrase(phrase []int32) int32 {
	rarest := 0
	for k, id := range phrase {
		if len(x.occurrences[id]) < len(x.occurrences[phrase[rarest]]) {
			rarest = k
		}
	}
	key := int32(-1)
	for _, at := range x.occurrences[phrase[rarest]] {
		start := int(at) - rarest
		if start < 0 || !slices.Equal(x.Tgt.IDs[start:min(start+len(phrase), len(x.Tgt.IDs))], phrase) {
			continue
		}
		if key < 0 {
			key = x.newKey()
		}
		x.extra[1] = append(x.extra[1], chain.Mark{Pos: x.Tgt.Pos[start], Key: key})
	}
	return key
}
