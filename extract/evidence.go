package extract

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/cooc"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrasekey"
)

// Evidence leads from the entries of a lexicon back to the pairs that support
// them. Entries may have several words, and may come from any lexicon. It is
// safe for concurrent use.
type Evidence struct {
	b        *corpus.Bitext
	links    [][]corpus.Link
	src, tgt *cooc.Sets
}

// NewEvidence indexes b. With links, a list for each pair, a pair supports an
// entry if a link joins its two sides. With nil, holding both is enough.
func NewEvidence(b *corpus.Bitext, links [][]corpus.Link) (*Evidence, error) {
	if links != nil {
		if err := checkLinks(b, links); err != nil {
			return nil, err
		}
	}
	ev := &Evidence{b: b, links: links}
	par.Both(func() { ev.src = cooc.Words(b.Src()) }, func() { ev.tgt = cooc.Words(b.Tgt()) })
	return ev, nil
}

// withTargetWords returns ev with the characters of an unspaced target joined
// into words, if it has the links to tell them.
func (ev *Evidence) withTargetWords(ctx context.Context) (*Evidence, error) {
	tgt := newCharacters(ev.b.Tgt())
	if ev.links == nil || tgt == nil {
		return ev, nil
	}
	b, links, err := joinCharacters(ctx, ev.b, ev.links, nil, tgt)
	if err != nil {
		return nil, err
	}
	return NewEvidence(b, links)
}

// Pairs returns the indices of the pairs that support e, in increasing order.
func (ev *Evidence) Pairs(e Entry) []int {
	return ev.support(ev.source(e.Src), ev.target(e.Tgt))
}

// A phrase is a side of an entry as the corpus has it.
type phrase struct {
	ways  [][]corpus.WordID
	maybe []int32 // in order, the segments that hold it and perhaps others
}

func (ev *Evidence) source(text string) phrase { return newPhrase(ev.b.Src(), ev.src, text) }
func (ev *Evidence) target(text string) phrase { return newPhrase(ev.b.Tgt(), ev.tgt, text) }

func newPhrase(side *corpus.Side, sets *cooc.Sets, text string) phrase {
	p := phrase{ways: phrasekey.Spell(side, text)}
	for i, way := range p.ways {
		rarest := slices.MinFunc(way, func(a, b corpus.WordID) int { return side.Count(a) - side.Count(b) })
		if segments := sets.Segments(int32(rarest)); i == 0 {
			p.maybe = segments
		} else {
			p.maybe = slices.Concat(p.maybe, segments)
			slices.Sort(p.maybe)
			p.maybe = slices.Compact(p.maybe)
		}
	}
	return p
}

// segments returns exactly the segments that hold p.
func (p phrase) segments(side *corpus.Side) []int32 {
	if len(p.ways) == 1 && len(p.ways[0]) == 1 {
		return p.maybe
	}
	return slices.DeleteFunc(slices.Clone(p.maybe), func(i int32) bool { return !phrasekey.Holds(side.Words(int(i)), p.ways) })
}

func (ev *Evidence) support(src, tgt phrase) []int {
	few, many := src.maybe, tgt.maybe
	if len(few) > len(many) {
		few, many = many, few
	}
	var pairs []int
	var srcPlaces, tgtPlaces []corpus.Span
	for _, segment := range few {
		if many = skipTo(many, segment); len(many) == 0 || many[0] != segment {
			continue
		}
		i := int(segment)
		srcPlaces = phrasekey.Find(srcPlaces[:0], ev.b.Src().Words(i), src.ways)
		tgtPlaces = phrasekey.Find(tgtPlaces[:0], ev.b.Tgt().Words(i), tgt.ways)
		joins := func(l corpus.Link) bool { return covers(srcPlaces, l.Src) && covers(tgtPlaces, l.Tgt) }
		if len(srcPlaces) > 0 && len(tgtPlaces) > 0 && (ev.links == nil || slices.ContainsFunc(ev.links[i], joins)) {
			pairs = append(pairs, i)
		}
	}
	return pairs
}

// appendLinked appends the target words of a pair that src is linked to.
func (ev *Evidence) appendLinked(words []int32, pair int, src phrase) []int32 {
	places := phrasekey.Find(make([]corpus.Span, 0, 4), ev.b.Src().Words(pair), src.ways)
	for _, l := range ev.links[pair] {
		if covers(places, l.Src) {
			words = append(words, int32(ev.b.Tgt().Words(pair)[l.Tgt]))
		}
	}
	return words
}

// skipTo drops the values below least from a sorted list, by galloping.
func skipTo(sorted []int32, least int32) []int32 {
	reach := 1
	for reach < len(sorted) && sorted[reach] < least {
		reach *= 2
	}
	at, _ := slices.BinarySearch(sorted[:min(reach, len(sorted))], least)
	return sorted[at:]
}

func covers(places []corpus.Span, position int) bool {
	return slices.ContainsFunc(places, func(p corpus.Span) bool { return p.Start <= position && position < p.End })
}

// Glossary returns the entries of t by headword, each with up to the given
// number of examples. Examples are distinct, and near the length of a short
// sentence. One with no ID of its own gets the number of its pair, from 1.
func (ev *Evidence) Glossary(ctx context.Context, t *Table, examples int) ([]Headword, error) {
	glossary := t.Glossary()
	err := par.For(ctx, par.Workers(), len(glossary), 4, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			h := &glossary[i]
			src := ev.source(h.Src)
			h.Count = len(src.segments(ev.b.Src()))
			for k := 0; k < len(h.Translations) && examples > 0; k++ {
				h.Translations[k].Examples = ev.examples(ev.support(src, ev.target(h.Translations[k].Tgt)), examples)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return glossary, nil
}

// examples returns the n of the given pairs that read best. It reorders pairs.
func (ev *Evidence) examples(pairs []int, n int) []corpus.Pair {
	const idealTokens, considered = 12, 200
	awkward := func(i int) int {
		src, tgt := len(ev.b.Src().Words(i)), len(ev.b.Tgt().Words(i))
		return max(src-idealTokens, idealTokens-src) + max(tgt-src, src-tgt)/2
	}
	pairs = pairs[:min(len(pairs), max(n, considered))]
	slices.SortFunc(pairs, func(i, j int) int { return cmp.Or(awkward(i)-awkward(j), i-j) })
	var examples []corpus.Pair
	seen := map[string]bool{}
	for k := 0; k < len(pairs) && len(examples) < n; k++ {
		if p := ev.b.Pair(pairs[k]); !seen[p.Src] {
			seen[p.Src] = true
			p.ID = cmp.Or(p.ID, strconv.Itoa(pairs[k]+1))
			examples = append(examples, p)
		}
	}
	return examples
}
