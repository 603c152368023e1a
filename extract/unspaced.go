package extract

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/cooc"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrasekey"
	"github.com/bitext/bitext/segment"
)

// joinCharacters returns b with words in place of the characters and syllables
// into which segment.Words cuts unspaced scripts, and the links between those
// words. The result has words but no text. src and tgt are for the sides of b;
// with neither, it returns b and links.
func joinCharacters(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link, src, tgt *characters) (*corpus.Bitext, [][]corpus.Link, error) {
	if src == nil && tgt == nil {
		return b, links, nil
	}
	if err := cmp.Or(
		src.findWords(ctx, b.Tgt(), links, func(l corpus.Link) corpus.Link { return l }),
		tgt.findWords(ctx, b.Src(), links, func(l corpus.Link) corpus.Link { return corpus.Link{Src: l.Tgt, Tgt: l.Src} }),
	); err != nil {
		return nil, nil, err
	}
	var builder corpus.Builder
	joined := make([][]corpus.Link, len(links))
	for i, pair := range links {
		srcWords, srcPlaces := src.join(b.Src(), i)
		tgtWords, tgtPlaces := tgt.join(b.Tgt(), i)
		if err := cmp.Or(ctx.Err(), builder.Add(corpus.Pair{}, srcWords, tgtWords)); err != nil {
			return nil, nil, err
		}
		moved := make([]corpus.Link, len(pair))
		for k, l := range pair {
			moved[k] = corpus.Link{Src: srcPlaces[l.Src], Tgt: tgtPlaces[l.Tgt]}
		}
		slices.SortFunc(moved, byTargetThenSource)
		joined[i] = slices.Compact(moved)
	}
	return builder.Bitext(), joined, nil
}

func byTargetThenSource(a, b corpus.Link) int { return cmp.Or(a.Tgt-b.Tgt, a.Src-b.Src) }

// characters finds the words of a side that is cut into characters. A nil one
// stands for a side whose tokens stay as they are.
type characters struct {
	side   *corpus.Side
	starts []int // of each segment in the slices below

	// For each token of the side, and one more at the end:
	ids      []corpus.WordID
	touches  []bool          // it and the token before are unspaced, with nothing between them
	joined   []bool          // they are also in one word
	partners []corpus.WordID // the word of the other side that its word is linked to, or unlinked
}

const unlinked = -1

// newCharacters returns nil if the side has no characters to join: it is
// written with spaces, or a tokeniser that knows its language has found its words.
func newCharacters(side *corpus.Side) *characters {
	unspaced, cutter := make([]bool, side.NumWords()), segment.Words(language.Und)
	var tokens, whole int64
	for id := range corpus.WordID(side.NumWords()) {
		word := side.Word(id)
		if unspaced[id] = phrasekey.IsUnspaced(word); unspaced[id] {
			tokens += int64(side.Count(id))
			if len(slices.Collect(cutter.Segment(word))) > 1 {
				whole += int64(side.Count(id))
			}
		}
	}
	if 20*whole >= tokens {
		return nil
	}
	n := side.NumTokens() + 1
	c := &characters{side: side, starts: make([]int, side.Len()+1), ids: make([]corpus.WordID, n), touches: make([]bool, n)}
	for i := range side.Len() {
		start, words := c.starts[i], side.Words(i)
		c.starts[i+1] = start + copy(c.ids[start:], words)
		var spans []corpus.Span
		for k := 1; k < len(words); k++ {
			if unspaced[words[k-1]] && unspaced[words[k]] {
				if spans == nil {
					spans = side.Spans(i)
				}
				c.touches[start+k] = spans[k-1].End == spans[k].Start
			}
		}
	}
	if !slices.Contains(c.touches, true) {
		return nil
	}
	return c
}

// findWords joins the neighbours that are linked to one token, and then lets
// words grow over unlinked characters. orient puts this side first in a link.
func (c *characters) findWords(ctx context.Context, other *corpus.Side, links [][]corpus.Link, orient func(corpus.Link) corpus.Link) error {
	if c == nil {
		return nil
	}
	c.joined, c.partners = make([]bool, len(c.ids)), slices.Repeat([]corpus.WordID{unlinked}, len(c.ids))
	var sorted []corpus.Link
	for i := 0; i < len(links) && ctx.Err() == nil; i++ {
		sorted = sorted[:0]
		for _, l := range links[i] {
			sorted = append(sorted, orient(l))
		}
		slices.SortFunc(sorted, byTargetThenSource)
		for k, l := range sorted {
			at, word := c.starts[i]+l.Src, other.Words(i)[l.Tgt]
			if c.partners[at] == unlinked || other.Count(word) < other.Count(c.partners[at]) {
				c.partners[at] = word
			}
			if c.touches[at] && k > 0 && sorted[k-1] == (corpus.Link{Src: l.Src - 1, Tgt: l.Tgt}) {
				c.joined[at] = true
			}
		}
	}
	// With each token as a segment, the segments of a character are its places.
	places := cooc.NewSets(len(c.ids)-1, c.side.NumWords(), func(at int) []corpus.WordID { return c.ids[at : at+1] })
	const rounds = 3
	fromLeft, fromRight := make([]float32, len(c.ids)), make([]float32, len(c.ids))
	for range rounds {
		par.Both(func() { c.bonds(ctx, fromLeft, places, 1) }, func() { c.bonds(ctx, fromRight, places, -1) })
		if err := ctx.Err(); err != nil {
			return err
		}
		c.grow(fromLeft, fromRight)
	}
	c.ids, c.touches, c.partners = nil, nil, nil // Only joined is needed from here on.
	return nil
}

// grow gives each unlinked character to the linked neighbour that it more
// probably belongs to, if that is more likely than not.
func (c *characters) grow(fromLeft, fromRight []float32) {
	for at, left := range fromLeft {
		switch right := fromRight[at]; {
		case max(left, right) < 0.5:
		case left >= right:
			c.joined[at], c.partners[at] = true, c.partners[at-1]
		default:
			c.joined[at+1], c.partners[at] = true, c.partners[at+1]
		}
	}
}

// bonds fills in, for each unlinked character that lies one step from a linked
// one, how often it lies there when that one has the same partner elsewhere. The
// estimate is smoothed with how often it lies there at all, which decides for
// rare partners.
func (c *characters) bonds(ctx context.Context, bonds []float32, places *cooc.Sets, step int) {
	const priorWeight = 2
	clear(bonds)
	beside := make([]int32, c.side.NumWords())
	var keys []uint64 // of the places of one character: its partner, and its neighbour or -1
	neighbour := func(at int32) corpus.WordID {
		if !c.touches[int(at)+max(0, step)] {
			return -1
		}
		return c.ids[int(at)+step]
	}
	key := func(partner, neighbour corpus.WordID) uint64 { return uint64(partner)<<32 + uint64(neighbour+1) }
	between := func(lo, hi uint64) float32 {
		first, _ := slices.BinarySearch(keys, lo)
		end, _ := slices.BinarySearch(keys, hi)
		return float32(end - first)
	}
	for id := int32(0); id < int32(places.NumItems()) && ctx.Err() == nil; id++ {
		keys = keys[:0]
		for _, at := range places.Segments(id) {
			next := neighbour(at)
			if next >= 0 {
				beside[next]++
			}
			if c.partners[at] != unlinked {
				keys = append(keys, key(c.partners[at], next))
			}
		}
		slices.Sort(keys)
		for _, at := range places.Segments(id) {
			if next, w := neighbour(at), c.partners[at]; next >= 0 && w != unlinked && c.partners[int(at)+step] == unlinked {
				prior := float32(beside[next]) / float32(places.Freq(id)+1)
				same, all := between(key(w, next), key(w, next+1))-1, between(key(w, -1), key(w+1, -1))-1
				bonds[int(at)+step] = (same + priorWeight*prior) / (all + priorWeight)
			}
		}
		for _, at := range places.Segments(id) {
			beside[max(0, neighbour(at))] = 0
		}
	}
}

// join returns the words of segment i of a side, and the position among them of
// each token.
func (c *characters) join(side *corpus.Side, i int) (words []corpus.Token, positions []int) {
	tokens := side.Tokens(i)
	words, positions = tokens[:0], make([]int, len(tokens))
	start := 0 // of the last word in the text
	for k, t := range tokens {
		if c != nil && c.joined[c.starts[i]+k] {
			words[len(words)-1].Form = side.Text(i)[start:t.End]
		} else {
			words, start = append(words, corpus.Token{Form: t.Form}), t.Start
		}
		positions[k] = len(words) - 1
	}
	return words, positions
}
