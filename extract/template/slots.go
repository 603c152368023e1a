package template

import (
	"cmp"
	"context"
	"slices"

	"github.com/bitext/bitext/corpus"
)

// A filling is the source and target tokens of one pair that a slot stands for.
type filling struct {
	pair int32
	at   [2]run
}

// filling returns what the i-th source gap and j-th target gap hold in the k-th pair of m.
func (m *match) filling(k, i, j int) filling {
	return filling{m.pairs[k], [2]run{m.gaps[source].at[i][k], m.gaps[target].at[j][k]}}
}

func (e *exampleSet) words(f filling, s int) []corpus.WordID {
	return e.sides[s].Words(int(f.pair))[f.at[s].start:f.at[s].end]
}

// slotted reports whether the gaps of m can all be slots: both sides have as
// many, and each holds a word in both pairs.
func (e *exampleSet) slotted(m *match) bool {
	if m.gaps[source].n != m.gaps[target].n {
		return false
	}
	for i := range m.gaps[source].all() {
		for k := range m.pairs {
			for s, side := range e.sides {
				if side.countWords(e.words(m.filling(k, i, i), s)) == 0 {
					return false
				}
			}
		}
	}
	return true
}

// linked reports whether a link joins the two sides of f, and none leaves it.
func (e *exampleSet) linked(f filling) (joined bool) {
	for _, l := range e.links[f.pair] {
		src, tgt := f.at[source].holds(l.Src), f.at[target].holds(l.Tgt)
		if src != tgt {
			return false
		}
		joined = joined || src
	}
	return joined
}

// An assignment gives the target gap of each source gap.
type assignment [maxGaps]int

// assign pairs the gaps of a slotted match. With links, they decide every gap.
// Otherwise tied must decide all but one.
func (e *exampleSet) assign(m *match, tied func(a, b filling) bool) (to assignment, ok bool) {
	n, spare := int(m.gaps[source].n), 1
	if e.links != nil {
		tied, spare = func(a, b filling) bool { return e.linked(a) && e.linked(b) }, 0
	} else if n == 1 {
		return to, true
	}
	var taken [maxGaps]bool
	for i := range n {
		to[i] = -1
		for j := range n {
			if tied(m.filling(0, i, j), m.filling(1, i, j)) {
				if to[i] >= 0 || taken[j] {
					return to, false
				}
				to[i], taken[j] = j, true
			}
		}
		if to[i] < 0 {
			if spare--; spare < 0 {
				return to, false
			}
		}
	}
	if i := slices.Index(to[:n], -1); i >= 0 {
		to[i] = slices.Index(taken[:n], false)
	}
	return to, true
}

// A cut is one pair with the runs that become slots. Unused runs are empty.
type cut struct {
	pair int32
	runs [maxGaps][2]run
}

// appendCuts appends the cuts of the two pairs of m, unless the lengths of a slot
// or of what is left show that the sides do not translate each other.
func (e *exampleSet) appendCuts(cuts []cut, m *match, to assignment) (_ []cut, ok bool) {
	var both [2]cut
	for k, pair := range m.pairs {
		both[k].pair = pair
		rest := [2]int{e.sides[source].size(e.sides[source].Words(int(pair))), e.sides[target].size(e.sides[target].Words(int(pair)))}
		for i := range m.gaps[source].all() {
			f := m.filling(k, i, to[i])
			src, tgt := e.sides[source].size(e.words(f, source)), e.sides[target].size(e.words(f, target))
			if !e.balanced(src, tgt) {
				return cuts, false
			}
			both[k].runs[i], rest = f.at, [2]int{rest[source] - src, rest[target] - tgt}
		}
		if !e.balanced(rest[source], rest[target]) {
			return cuts, false
		}
	}
	return append(cuts, both[:]...), true
}

// size returns about the number of bytes that words take in a text.
func (s *side) size(words []corpus.WordID) (n int) {
	for _, w := range words {
		n += len(s.Word(w)) + 1
	}
	return n
}

// templatesOf returns the templates and lexical pairs of cuts.
func (e *exampleSet) templatesOf(ctx context.Context, cuts []cut, minCount int) ([]Template, error) {
	slices.SortStableFunc(cuts, func(a, b cut) int { return cmp.Compare(a.pair, b.pair) })
	return e.gather(ctx, len(cuts), minCount, func(int) {}, func(_, i int, found []sighting) []sighting {
		c := cuts[i]
		for k := i - 1; k >= 0 && cuts[k].pair == c.pair; k-- {
			if cuts[k] == c {
				return found
			}
		}
		holes, texts := e.holesOf(c), e.texts(c.pair)
		if holes == nil {
			return found
		}
		found = append(found, sighting{cutOut(texts, holes), c.pair})
		for _, h := range holes {
			found = append(found, sighting{e.lexicalPair(texts, h), c.pair})
		}
		return found
	})
}

// holesOf returns the bytes of the runs of c, or nil if one parts tokens that
// share their text, as "de" and "le" share "du".
func (e *exampleSet) holesOf(c cut) []hole {
	var holes []hole
	spans := [2][]corpus.Span{e.sides[source].Spans(int(c.pair)), e.sides[target].Spans(int(c.pair))}
	for _, runs := range c.runs {
		if runs[source].len() == 0 {
			break
		}
		var h hole
		for s, r := range runs {
			h.at[s] = r.bytes(spans[s])
			before := func(t corpus.Span) bool { return t.End > h.at[s].Start }
			after := func(t corpus.Span) bool { return t.Start < h.at[s].End }
			if h.at[s].End == h.at[s].Start || slices.ContainsFunc(spans[s][:r.start], before) || slices.ContainsFunc(spans[s][r.end:], after) {
				return nil
			}
		}
		holes = append(holes, h)
	}
	return holes
}

// bytes returns the place of a run that is not empty, given those of all tokens.
func (r run) bytes(spans []corpus.Span) corpus.Span {
	return corpus.Span{Start: spans[r.start].Start, End: max(spans[r.start].End, spans[r.end-1].End)}
}
