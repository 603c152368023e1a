package word

import (
	"slices"
	"strings"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/phrasekey"
)

// DropSubsumed returns t without the translations that are part of another
// translation of the same source, as these are mostly incomplete: of "spring"
// and "compression spring" it keeps the second. It compares whole words, so
// "press" and "pressing" both stay.
func DropSubsumed(t *extract.Table) *extract.Table {
	var kept []extract.Entry
	for entries := range t.Sources() {
		texts := make([]string, len(entries))
		for k, e := range entries {
			texts[k] = e.Tgt
		}
		dropped := make([]bool, len(entries))
		eachPart(texts, func(part, _ int) { dropped[part] = true })
		for k, e := range entries {
			if !dropped[k] {
				kept = append(kept, e)
			}
		}
	}
	return extract.NewTable(kept)
}

// eachPart calls f with the indices of each text that is a shorter run of the
// words of another, and of that other.
func eachPart(texts []string, f func(part, whole int)) {
	words, index := make([][]string, len(texts)), make(map[string]int, len(texts))
	var lengths []int
	for k, text := range texts {
		for atom := range phrasekey.Atoms(cognate.FoldCase(text)) {
			words[k] = append(words[k], atom)
		}
		index[strings.Join(words[k], " ")], lengths = k, append(lengths, len(words[k]))
	}
	slices.Sort(lengths)
	for _, n := range slices.Compact(lengths) {
		for whole, all := range words {
			for start := 0; n < len(all) && start+n <= len(all); start++ {
				if part, ok := index[strings.Join(all[start:start+n], " ")]; ok {
					f(part, whole)
				}
			}
		}
	}
}

// filter returns the scores of the translations that stay. It drops those that
// are rare beside the commonest translation of the same source, and then the
// subsumed ones, in both directions. The dictionary's always stay.
func (r *uppsalaRun) filter(all []tally) map[itemPair]float32 {
	dropped := make([]bool, len(all))
	for side := range r.sides {
		groups := make([][]int, r.sides[side].len())
		for k, t := range all {
			own := [2]int32{t.src, t.tgt}[side]
			groups[own] = append(groups[own], k)
		}
		for _, group := range groups {
			if len(group) > 1 {
				r.filterGroup(all, group, 1-side, dropped)
			}
		}
	}
	kept := map[itemPair]float32{}
	for k, t := range all {
		listed := int(t.src) < len(r.known) && slices.Contains(r.known[t.src], translation{t.tgt, 1})
		if !dropped[k] || listed {
			kept[t.itemPair] = t.score
		}
	}
	return kept
}

// filterGroup filters the translations of one item, which are on a side.
func (r *uppsalaRun) filterGroup(all []tally, group []int, side int, dropped []bool) {
	const rarest = 50
	texts, most := make([]string, len(group)), 0
	for k, at := range group {
		texts[k], most = r.sides[side].text([2]int32{all[at].src, all[at].tgt}[side]), max(most, all[at].count)
	}
	for _, at := range group {
		dropped[at] = dropped[at] || rarest*all[at].count < most
	}
	// One stray phrase must not oust a translation that is far commoner.
	eachPart(texts, func(part, whole int) {
		if 2*all[group[whole]].count < all[group[part]].count {
			dropped[group[whole]] = true
		}
	})
	eachPart(texts, func(part, whole int) { dropped[group[part]] = dropped[group[part]] || !dropped[group[whole]] })
}
