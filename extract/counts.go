package extract

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/cooc"
	"github.com/bitext/bitext/internal/par"
)

// Counts holds how often the words of two languages go together: either how
// many pairs they share ([CountCooccurrences]) or how often they are linked
// ([CountLinks]). The counts of parts of a corpus merge into exactly those of
// the whole, in any order, so workers can count shards and a combiner can add
// them up. [Association.Rank] and [Linked.Rank] turn counts into a lexicon.
//
// The zero value is empty, and merges with either kind. Counts are safe for
// concurrent use as long as nothing is merged or unmarshalled into them.
type Counts struct {
	kind     countKind
	pairs    int64
	total    int64 // of a contingency table: pairs or links
	src, tgt vocabulary
	rows     [][]cell // by source word, in order of target word
}

type countKind uint8

const (
	noCounts countKind = iota
	cooccurrenceCounts
	linkCounts
)

// A cell is the count of one source word with one target word.
type cell struct {
	tgt   int32
	count int64
	share int64 // of links: the count in units of 1/wholeShare, less if a token has several links
}

// wholeShare is divisible by the usual numbers of links of a token, and lets
// shares add up as integers, which is exact in any order.
const wholeShare = 720

// A vocabulary is the words of one side of some Counts.
type vocabulary struct {
	words []word
	ids   map[string]int32
}

type word struct {
	key       string
	freq      int64      // its margin in a contingency table
	spellings []spelling // the commonest of each part that was counted
}

type spelling struct {
	text  string
	count int64 // occurrences of the word in the parts that prefer text
}

func newVocabulary(side *corpus.Side) vocabulary {
	v := vocabulary{make([]word, side.NumWords()), make(map[string]int32, side.NumWords())}
	spellings := make([]spelling, side.NumWords())
	for i := range v.words {
		// Copies let the corpus be freed while its counts live on.
		id := corpus.WordID(i)
		key := strings.Clone(side.Word(id))
		spellings[i] = spelling{key, int64(side.Count(id))}
		if text := side.Spelling(id); text != key {
			spellings[i].text = strings.Clone(text)
		}
		v.words[i], v.ids[key] = word{key: key, spellings: spellings[i : i+1 : i+1]}, int32(i)
	}
	return v
}

// spelling returns the commonest way to write w.
func (w *word) spelling() string {
	return slices.MaxFunc(w.spellings, func(a, b spelling) int {
		return cmp.Or(cmp.Compare(a.count, b.count), strings.Compare(a.text, b.text))
	}).text
}

// occurrences returns the number of tokens of w.
func (w *word) occurrences() (n int64) {
	for _, s := range w.spellings {
		n += s.count
	}
	return n
}

// merge adds the words of other, and returns their numbers in v.
func (v *vocabulary) merge(other *vocabulary) []int32 {
	if v.ids == nil {
		v.ids = make(map[string]int32, len(other.words))
	}
	ids := make([]int32, len(other.words))
	for i, from := range other.words {
		id, ok := v.ids[from.key]
		if !ok {
			id = int32(len(v.words))
			v.ids[from.key], v.words = id, append(v.words, word{key: from.key})
		}
		ids[i] = id
		to := &v.words[id]
		to.freq += from.freq
		for _, s := range from.spellings {
			if k := slices.IndexFunc(to.spellings, func(t spelling) bool { return t.text == s.text }); k >= 0 {
				to.spellings[k].count += s.count
			} else {
				to.spellings = append(to.spellings, s)
			}
		}
	}
	return ids
}

func newCounts(kind countKind, b *corpus.Bitext) *Counts {
	return &Counts{
		kind: kind, pairs: int64(b.Len()),
		src: newVocabulary(b.Src()), tgt: newVocabulary(b.Tgt()),
		rows: make([][]cell, b.Src().NumWords()),
	}
}

// CountCooccurrences counts, for each source word and target word, the pairs of
// b that hold both. It takes 24 bytes for each two words that meet; to get a
// lexicon from one corpus, [Association.Extract] needs none of that.
func CountCooccurrences(ctx context.Context, b *corpus.Bitext) (*Counts, error) {
	src, tgt, err := wordSets(b)
	if err != nil {
		return nil, err
	}
	c := margins(b, src, tgt)
	err = cooc.Rows(ctx, src, tgt, 1, func(_ int, s int32, row []cooc.Cell) {
		c.rows[s] = make([]cell, len(row))
		for i, from := range cooc.Sorted(row) {
			c.rows[s][i] = cell{tgt: from.Item, count: int64(from.Count)}
		}
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// margins returns the counts of co-occurrences in b, with empty rows.
func margins(b *corpus.Bitext, src, tgt *cooc.Sets) *Counts {
	c := newCounts(cooccurrenceCounts, b)
	c.total = c.pairs
	c.src.setFreqs(src)
	c.tgt.setFreqs(tgt)
	return c
}

func (v *vocabulary) setFreqs(sets *cooc.Sets) {
	for i := range v.words {
		v.words[i].freq = int64(sets.Freq(int32(i)))
	}
}

// MaxTokens is the most tokens that a side of a pair may have for its
// co-occurrences to be counted, since their number grows with the product of the
// lengths. It is far above a paragraph: align whole documents by sentence first.
const MaxTokens = 20_000

// wordSets indexes the words of both sides.
func wordSets(b *corpus.Bitext) (src, tgt *cooc.Sets, err error) {
	if err := checkLengths(b); err != nil {
		return nil, nil, err
	}
	par.Both(func() { src = cooc.Words(b.Src()) }, func() { tgt = cooc.Words(b.Tgt()) })
	return src, tgt, nil
}

func checkLengths(b *corpus.Bitext) error {
	for i := range b.Len() {
		if n := max(len(b.Src().Words(i)), len(b.Tgt().Words(i))); n > MaxTokens {
			return fmt.Errorf("extract: %w: pair %d has %d tokens on a side, and the limit is %d; align it by sentence first",
				corpus.ErrTooLarge, i+1, n, MaxTokens)
		}
	}
	return nil
}

// CountLinks counts the links between each source word and target word of b.
// links holds a list for each pair, as a word aligner returns them.
//
// Where segment.Words has cut Chinese, Japanese or Thai into characters, it
// counts words: neighbours that are linked to one token join, and take in the
// unlinked characters that usually stand beside them. That is learnt from b, so
// the words of a shard may differ a little from those of the whole.
func CountLinks(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link) (*Counts, error) {
	if err := checkLinks(b, links); err != nil {
		return nil, err
	}
	b, links, err := joinCharacters(ctx, b, links, newCharacters(b.Src()), newCharacters(b.Tgt()))
	if err != nil {
		return nil, err
	}
	c := newCounts(linkCounts, b)
	bySrc := c.groupLinks(ctx, b, links)
	err = par.For(ctx, par.Workers(), len(bySrc), 16, func(_, lo, hi int) {
		for s := lo; s < hi; s++ {
			c.rows[s] = sumLinks(bySrc[s])
		}
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

func checkLinks(b *corpus.Bitext, links [][]corpus.Link) error {
	if len(links) != b.Len() {
		return fmt.Errorf("extract: %d lists of links for %d pairs", len(links), b.Len())
	}
	for i, pair := range links {
		src, tgt := len(b.Src().Words(i)), len(b.Tgt().Words(i))
		for _, l := range pair {
			if l.Src < 0 || l.Src >= src || l.Tgt < 0 || l.Tgt >= tgt {
				return fmt.Errorf("extract: pair %d has %d and %d tokens, so it cannot have the link %d-%d", i+1, src, tgt, l.Src, l.Tgt)
			}
		}
	}
	return nil
}

// groupLinks fills in the margins, and returns the links of each source word,
// each as its target word in the high half and its share in the low.
func (c *Counts) groupLinks(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link) [][]uint64 {
	bySrc := make([][]uint64, len(c.src.words))
	var srcLinks, tgtLinks []int32 // of each token
	for i := 0; i < len(links) && ctx.Err() == nil; i++ {
		pair, src, tgt := links[i], b.Src().Words(i), b.Tgt().Words(i)
		srcLinks = append(srcLinks[:0], make([]int32, len(src))...)
		tgtLinks = append(tgtLinks[:0], make([]int32, len(tgt))...)
		for _, l := range pair {
			srcLinks[l.Src]++
			tgtLinks[l.Tgt]++
		}
		for _, l := range pair {
			s, t := src[l.Src], tgt[l.Tgt]
			c.src.words[s].freq++
			c.tgt.words[t].freq++
			bySrc[s] = append(bySrc[s], uint64(t)<<32|uint64(wholeShare/max(srcLinks[l.Src], tgtLinks[l.Tgt])))
		}
		c.total += int64(len(pair))
	}
	return bySrc
}

func sumLinks(links []uint64) []cell {
	slices.Sort(links)
	var row []cell
	for _, l := range links {
		if t := int32(l >> 32); len(row) == 0 || row[len(row)-1].tgt != t {
			row = append(row, cell{tgt: t})
		}
		row[len(row)-1].count++
		row[len(row)-1].share += int64(uint32(l))
	}
	return row
}

// Pairs returns the number of pairs that were counted.
func (c *Counts) Pairs() int64 { return c.pairs }

// Contingency returns the table of two words, given in any letter case. For
// counts of links, the things counted are links and not pairs.
func (c *Counts) Contingency(src, tgt string) Contingency {
	var both, srcFreq, tgtFreq int64
	s, srcKnown := c.src.ids[cognate.FoldCase(src)]
	if srcKnown {
		srcFreq = c.src.words[s].freq
	}
	t, tgtKnown := c.tgt.ids[cognate.FoldCase(tgt)]
	if tgtKnown {
		tgtFreq = c.tgt.words[t].freq
	}
	if srcKnown && tgtKnown {
		if k, ok := slices.BinarySearchFunc(c.rows[s], cell{tgt: t}, byTarget); ok {
			both = c.rows[s][k].count
		}
	}
	return c.table(both, srcFreq, tgtFreq)
}

func (c *Counts) table(both, src, tgt int64) Contingency {
	return Contingency{float64(both), float64(src - both), float64(tgt - both), float64(c.total - src - tgt + both)}
}

func byTarget(a, b cell) int { return cmp.Compare(a.tgt, b.tgt) }

// Merge adds other to c, and leaves other as it is. The two may have different
// words, but must be of one kind. Its time depends mostly on the size of other.
func (c *Counts) Merge(other *Counts) error {
	if other.kind == noCounts {
		return nil
	}
	if c.kind != noCounts && c.kind != other.kind {
		return errors.New("extract: counts of links and counts of co-occurrences cannot be merged")
	}
	c.kind = other.kind
	c.pairs += other.pairs
	c.total += other.total
	srcIDs, tgtIDs := c.src.merge(&other.src), c.tgt.merge(&other.tgt)
	c.rows = append(c.rows, make([][]cell, len(c.src.words)-len(c.rows))...)
	var fresh []cell
	for i, s := range srcIDs {
		fresh = fresh[:0]
		for _, from := range other.rows[i] {
			from.tgt = tgtIDs[from.tgt]
			if k, ok := slices.BinarySearchFunc(c.rows[s], from, byTarget); ok {
				c.rows[s][k].count += from.count
				c.rows[s][k].share += from.share
			} else {
				fresh = append(fresh, from)
			}
		}
		c.rows[s] = insertCells(c.rows[s], fresh)
	}
	return nil
}

// insertCells adds cells with new targets to a row, keeping it in order.
func insertCells(row, fresh []cell) []cell {
	slices.SortFunc(fresh, byTarget)
	end := len(row)
	row = append(row, fresh...)
	for n := len(fresh); n > 0; n-- {
		at, _ := slices.BinarySearchFunc(row[:end], fresh[n-1], byTarget)
		copy(row[at+n:], row[at:end])
		row[at+n-1], end = fresh[n-1], at
	}
	return row
}
