package extract

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/lis"
	"github.com/bitext/bitext/internal/par"
)

// filters holds what a Cascade's filters found in each pair. That takes space in
// proportion to the tokens, where the word pairs that pass would not.
type filters struct {
	Cascade
	src, tgt filterSide
	listed   [][]corpus.WordID // for each source word, its translations in the Lexicon
	matches  [][]match         // for each pair, by source position and falling target position
}

type match struct{ src, tgt int16 }

type filterSide struct {
	*corpus.Side
	starts    []int    // of each segment in parts and classes
	parts     []int16  // for each token, the part of its pair, or matched
	classes   []uint64 // for each token, a bit for each coarse tag; nil if unused
	spellings []sketch
}

// matched marks the tokens that go only with their matches.
const matched = -1

// A sketch is a spelling with enough of a summary to rule out most cognates.
type sketch struct {
	text    string
	length  int
	letters uint64
}

func newFilterSide(side *corpus.Side) filterSide {
	f := filterSide{
		Side: side, starts: make([]int, side.Len()+1),
		parts: make([]int16, side.NumTokens()), spellings: make([]sketch, side.NumWords()),
	}
	for i := range side.Len() {
		f.starts[i+1] = f.starts[i] + len(side.Words(i))
	}
	for id := range f.spellings {
		s := &f.spellings[id]
		s.text = cognate.Latin(side.Word(corpus.WordID(id)))
		for _, r := range s.text {
			s.length++
			s.letters |= 1 << (r % 64)
		}
	}
	return f
}

func (f *filterSide) partsOf(pair int) []int16 { return f.parts[f.starts[pair]:f.starts[pair+1]] }

func newFilters(ctx context.Context, c Cascade, b *corpus.Bitext) (*filters, error) {
	f := &filters{Cascade: c, matches: make([][]match, b.Len())}
	par.Both(func() { f.src = newFilterSide(b.Src()) }, func() { f.tgt = newFilterSide(b.Tgt()) })
	if !c.NoPOS && b.Src().Analyzed() && b.Tgt().Analyzed() {
		if err := f.classify(ctx); err != nil {
			return nil, err
		}
	}
	if c.Lexicon != nil {
		f.listed = make([][]corpus.WordID, b.Src().NumWords())
		for s := range f.listed {
			for _, e := range c.Lexicon.Lookup(b.Src().Word(corpus.WordID(s))) {
				if t, ok := b.Tgt().ID(e.Tgt); ok {
					f.listed[s] = append(f.listed[s], t)
				}
			}
		}
	}
	return f, par.For(ctx, par.Workers(), b.Len(), 64, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			f.filter(i)
		}
	})
}

// classify fills in the classes of both sides.
func (f *filters) classify(ctx context.Context) error {
	const maxClasses = 64
	classOf := map[string]uint64{"": math.MaxUint64} // by tag
	bitOf := map[string]uint64{"": math.MaxUint64}   // by coarse tag
	var used [2]uint64
	for n, side := range []*filterSide{&f.src, &f.tgt} {
		side.classes = make([]uint64, 0, side.NumTokens())
		for i := 0; i < side.Len() && ctx.Err() == nil; i++ {
			for _, token := range side.Tokens(i) {
				var classes uint64
				for _, a := range token.Analyses {
					if classOf[a.POS] == 0 {
						classOf[a.POS] = classBit(bitOf, f.coarse(a.POS))
					}
					if len(bitOf) > maxClasses+1 {
						return fmt.Errorf("extract: %w: the corpus has over %d tags; map them to fewer with Cascade.Coarse", corpus.ErrTooLarge, maxClasses)
					}
					classes |= classOf[a.POS]
				}
				used[n] |= classes
				side.classes = append(side.classes, cmp.Or(classes, math.MaxUint64))
			}
		}
	}
	if ctx.Err() == nil && used[0]&used[1] == 0 {
		return errors.New("extract: the two sides have no part of speech in common; map their tags to one set, or skip that filter")
	}
	return ctx.Err()
}

func (f *filters) coarse(pos string) string {
	if f.Coarse == nil {
		return pos
	}
	return f.Coarse(pos)
}

// classBit returns the bit of a class, and gives a new class the next one.
func classBit(bitOf map[string]uint64, class string) uint64 {
	if bitOf[class] == 0 {
		bitOf[class] = 1 << (len(bitOf) - 1)
	}
	return bitOf[class]
}

// sameClass reports whether two tokens of a pair pass the part-of-speech filter.
func (f *filters) sameClass(pair, i, j int) bool {
	return f.src.classes == nil || f.src.classes[f.src.starts[pair]+i]&f.tgt.classes[f.tgt.starts[pair]+j] != 0
}

func (f *filters) cognates(s, t corpus.WordID) bool {
	a, b := &f.src.spellings[s], &f.tgt.spellings[t]
	// Each letter that the other word lacks is lost to a common subsequence.
	most := min(a.length-bits.OnesCount64(a.letters&^b.letters), b.length-bits.OnesCount64(b.letters&^a.letters))
	return float64(most)+1e-9 >= f.MinLCSR*float64(max(a.length, b.length)) && cognate.LCSR(a.text, b.text) >= f.MinLCSR
}

// filter finds the matches and parts of one pair.
func (f *filters) filter(pair int) {
	if f.listed != nil {
		f.match(pair, func(s, t corpus.WordID) bool { return slices.Contains(f.listed[s], t) })
	}
	if !f.NoCognates {
		f.match(pair, f.cognates)
	}
	matches := f.matches[pair]
	slices.SortFunc(matches, func(a, b match) int { return cmp.Or(cmp.Compare(a.src, b.src), cmp.Compare(b.tgt, a.tgt)) })
	if f.NoAlignment || len(matches) == 0 {
		return
	}
	targets := make([]int32, len(matches))
	for k, m := range matches {
		targets[k] = int32(m.tgt)
	}
	var srcCuts, tgtCuts []int16
	for _, k := range lis.Find(targets) {
		srcCuts, tgtCuts = append(srcCuts, matches[k].src), append(tgtCuts, matches[k].tgt)
	}
	numberParts(f.src.partsOf(pair), srcCuts)
	numberParts(f.tgt.partsOf(pair), tgtCuts)
}

// match adds the matches among the tokens that no earlier filter matched.
func (f *filters) match(pair int, matches func(s, t corpus.WordID) bool) {
	srcParts, tgtParts := f.src.partsOf(pair), f.tgt.partsOf(pair)
	all, tgt := f.matches[pair], f.tgt.Words(pair)
	earlier := len(all)
	for i, s := range f.src.Words(pair) {
		if srcParts[i] == matched {
			continue
		}
		for j, t := range tgt {
			if tgtParts[j] != matched && matches(s, t) && f.sameClass(pair, i, j) {
				all = append(all, match{int16(i), int16(j)})
			}
		}
	}
	for _, m := range all[earlier:] {
		srcParts[m.src], tgtParts[m.tgt] = matched, matched
	}
	f.matches[pair] = all
}

// numberParts gives each unmatched token the number of cuts before it.
func numberParts(parts, cuts []int16) {
	part := 0
	for i := range parts {
		if part < len(cuts) && int(cuts[part]) == i {
			part++
		} else if parts[i] != matched {
			parts[i] = int16(part)
		}
	}
}

// appendPartners appends the target words that pass the filters with s in a pair.
func (f *filters) appendPartners(partners []int32, pair int, s corpus.WordID) []int32 {
	src, tgt := f.src.Words(pair), f.tgt.Words(pair)
	for _, m := range f.matches[pair] {
		if src[m.src] == s {
			partners = append(partners, int32(tgt[m.tgt]))
		}
	}
	tgtParts := f.tgt.partsOf(pair)
	for i, part := range f.src.partsOf(pair) {
		if src[i] != s || part == matched {
			continue
		}
		for j, t := range tgt {
			if tgtParts[j] == part && f.sameClass(pair, i, j) {
				partners = append(partners, int32(t))
			}
		}
	}
	return partners
}
