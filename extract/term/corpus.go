package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// ErrNoLinks reports that a method needs word links and the [Corpus] has none.
var ErrNoLinks = errors.New("term: the method needs word links; align the words and pass the links to NewCorpus")

// maxPairTokens is the length of the longest side of a pair in which
// translations are sought.
const maxPairTokens = 2000

// A Corpus is a bitext made ready for translating terms: an [Index] of each side
// and, if given, the word links. It never changes, and is safe for concurrent
// use. Pairs with more than 2,000 tokens on a side give no translations.
type Corpus struct {
	bitext   *corpus.Bitext
	src, tgt *Index
	links    [][]corpus.Link
	stems    *linkTable // nil without links
	ratio    float64    // of target to source length

	// choose, if not nil, drops the ranked translations that a Glossary will not
	// keep, before the work of counting and spelling them.
	choose func(term []corpus.WordID, ranked []candidate) []candidate
}

// NewCorpus indexes b. links holds the word links of each pair, as a word
// aligner gives them. It may be nil for the methods that use none. Links also
// sharpen the guess at function words, which tend to translate each other.
func NewCorpus(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link) (*Corpus, error) {
	if err := checkLinks(b, links); err != nil {
		return nil, err
	}
	c := &Corpus{bitext: b, links: links}
	err := c.eachSide(func(x **Index, side *corpus.Side) (err error) {
		*x, err = unboundIndex(ctx, side)
		return err
	})
	if err != nil {
		return nil, err
	}
	if links != nil {
		if c.stems, err = countLinks(ctx, c); err != nil {
			return nil, err
		}
		c.compareFunctionWords()
	}
	c.ratio = (c.tgt.totalLength() + 1) / (c.src.totalLength() + 1)
	if err := c.eachSide(func(x **Index, _ *corpus.Side) error { return (*x).bind(ctx) }); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Corpus) eachSide(f func(**Index, *corpus.Side) error) error {
	var srcErr, tgtErr error
	par.Both(func() { srcErr = f(&c.src, c.bitext.Src()) }, func() { tgtErr = f(&c.tgt, c.bitext.Tgt()) })
	return cmp.Or(srcErr, tgtErr)
}

func checkLinks(b *corpus.Bitext, links [][]corpus.Link) error {
	if links != nil && len(links) != b.Len() {
		return fmt.Errorf("term: links for %d pairs, but the corpus has %d", len(links), b.Len())
	}
	for i, pair := range links {
		src, tgt := len(b.Src().Words(i)), len(b.Tgt().Words(i))
		for _, l := range pair {
			if l.Src < 0 || l.Src >= src || l.Tgt < 0 || l.Tgt >= tgt {
				return fmt.Errorf("term: pair %d: link %d-%d is outside its %d and %d tokens", i+1, l.Src, l.Tgt, src, tgt)
			}
		}
	}
	return nil
}

// WithStopWords returns the corpus with the given function words, as
// [Index.WithStopWords] does. A nil list leaves its side as it is.
func (c *Corpus) WithStopWords(ctx context.Context, src, tgt []string) (_ *Corpus, err error) {
	d := *c
	if src != nil {
		if d.src, err = c.src.WithStopWords(ctx, src); err != nil {
			return nil, err
		}
	}
	if tgt != nil {
		if d.tgt, err = c.tgt.WithStopWords(ctx, tgt); err != nil {
			return nil, err
		}
	}
	return &d, nil
}

// Bitext returns the pairs.
func (c *Corpus) Bitext() *corpus.Bitext { return c.bitext }

// Src returns the index of the source side.
func (c *Corpus) Src() *Index { return c.src }

// Tgt returns the index of the target side.
func (c *Corpus) Tgt() *Index { return c.tgt }

// usable reports whether translations are sought in a pair.
func (c *Corpus) usable(pair int) bool {
	src, tgt := len(c.src.side.Words(pair)), len(c.tgt.side.Words(pair))
	return min(src, tgt) > 0 && max(src, tgt) <= maxPairTokens
}

func (x *Index) totalLength() float64 {
	sum := 0.0
	for w, info := range x.words {
		if x.words[w].kind <= digits {
			sum += float64(info.length) * float64(x.side.Count(corpus.WordID(w)))
		}
	}
	return sum
}
