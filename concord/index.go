package concord

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/concord/internal/store"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/saved"
	"github.com/bitext/bitext/segment"
)

// A Side is the source or the target half of the pairs.
type Side uint8

// The sides.
const (
	Src Side = iota
	Tgt
)

// Other returns the opposite side.
func (s Side) Other() Side { return s ^ 1 }

// Of returns the text that p has on side s.
func (s Side) Of(p corpus.Pair) string {
	if s == Src {
		return p.Src
	}
	return p.Tgt
}

// An Index holds pairs, numbered from 0, and finds words on either side of them.
// It is safe for concurrent use, also while pairs are added. The zero value is
// an empty index that cuts text with segment.Words for no particular language.
// An Index must not be copied.
//
// It holds about 500 million tokens a side, and 128 MiB in one pair.
type Index store.Store

func (ix *Index) store() *store.Store { return (*store.Store)(ix) }

// An Indexer builds an [Index].
type Indexer struct {
	// SrcLang and TgtLang are the languages, if known. They choose the rules of
	// segment.Words, and are saved with the index.
	SrcLang, TgtLang language.Tag
	// Tokenized says that the text, and so every query, is cut at white space only.
	Tokenized bool
	// Progress, if set, is told the number of pairs done. Its calls never
	// overlap. A total of 0 is unknown.
	Progress func(done, total int)
}

// Index indexes b with its tokens and analyses. The links, which may be nil, are
// those of a word aligner; they let a search mark translations.
//
// Queries must be cut into tokens as b was. Index finds out whether that was
// with segment.Words or segment.Fields, and the index remembers it. For any
// other tokeniser, see [Index.SetSegmenters].
func (x Indexer) Index(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link) (*Index, error) {
	t := x.tokenizers()
	par.Both(func() { t[Src] = identify(ctx, b.Src(), t[Src]) }, func() { t[Tgt] = identify(ctx, b.Tgt(), t[Tgt]) })
	return opened(store.FromBitext(ctx, b, links, t, x.progress(b.Len())))
}

// IndexPairs tokenises and indexes a stream of pairs, without word links. It is
// faster than making a corpus.Bitext first, and takes a fraction of the memory.
func (x Indexer) IndexPairs(ctx context.Context, pairs iter.Seq2[corpus.Pair, error]) (*Index, error) {
	return opened(store.FromPairs(ctx, pairs, x.tokenizers(), x.progress(0)))
}

func opened(s *store.Store, err error) (*Index, error) {
	if err != nil {
		return nil, err
	}
	s.Warm()
	return (*Index)(s), nil
}

func (x Indexer) tokenizers() [2]store.Tokenizer {
	method := store.Words
	if x.Tokenized {
		method = store.Fields
	}
	return [2]store.Tokenizer{{Method: method, Lang: x.SrcLang}, {Method: method, Lang: x.TgtLang}}
}

func (x Indexer) progress(total int) func(int) {
	return func(done int) {
		if x.Progress != nil {
			x.Progress(done, total)
		}
	}
}

// identify returns the first method, from t's on, that gives the tokens of side.
func identify(ctx context.Context, side *corpus.Side, t store.Tokenizer) store.Tokenizer {
	for ; t.Method < store.Other; t.Method++ {
		segmenter := t.Segmenter()
		var spans []corpus.Span
		i := 0
		for ; i < side.Len() && ctx.Err() == nil; i++ {
			spans = slices.AppendSeq(spans[:0], segmenter.Segment(side.Text(i)))
			if !slices.Equal(spans, slices.Compact(side.Spans(i))) {
				break
			}
		}
		if i == side.Len() {
			break
		}
	}
	return t
}

// SetSegmenters tells an index the caller's own tokenisers, with which its
// corpus was cut. They are not saved, so call it after [LoadIndex] too. Nil restores
// the default.
//
// Without them, such an index still finds phrases, since it then matches their
// characters wherever its tokens happen to end. But added pairs and fuzzy queries
// are cut into the longest tokens that it knows, which is only an approximation.
func (ix *Index) SetSegmenters(src, tgt segment.Segmenter) {
	ix.store().SetTokenizers(func(side int, t *store.Tokenizer) { t.Custom = [2]segment.Segmenter{src, tgt}[side] })
}

// Add adds a pair and returns its number. It takes microseconds, and searches
// that start later find it. The links, which may be nil, count the tokens that
// [Index.Segmenter] gives. Added pairs have no analyses.
func (ix *Index) Add(p corpus.Pair, links []corpus.Link) (int, error) {
	return ix.store().Add(p, links)
}

// Segmenter returns the tokeniser that the index applies to new text of a side.
func (ix *Index) Segmenter(side Side) segment.Segmenter { return &ix.store().View().Sides[side] }

// Lang returns the language of a side, or language.Und.
func (ix *Index) Lang(side Side) language.Tag { return ix.store().View().Sides[side].Tokenizer.Lang }

// Analyzed reports whether a side has the lemmas or tags that lexical masks and
// [Query.Inflect] need.
func (ix *Index) Analyzed(side Side) bool { return len(ix.store().View().Sides[side].Readings) > 0 }

// Linked reports whether any pair has word links.
func (ix *Index) Linked() bool { return ix.store().View().Linked() }

// Len returns the number of pairs.
func (ix *Index) Len() int { return ix.store().View().Len() }

// Pair returns pair i exactly as it was given. It panics if i is out of range.
func (ix *Index) Pair(i int) corpus.Pair {
	v := ix.store().View()
	if i < 0 || i >= v.Len() {
		panic(fmt.Sprintf("concord: no pair %d in an index of %d", i, v.Len()))
	}
	return v.Pair(i)
}

// Context returns up to n pairs before pair i and up to n after it, in order.
// It stops where the document changes, and gives none if i is out of range.
func (ix *Index) Context(i, n int) (before, after []corpus.Pair) {
	v := ix.store().View()
	if i < 0 || i >= v.Len() {
		return nil, nil
	}
	doc := v.Label(i).Doc
	walk := func(step int) (pairs []corpus.Pair) {
		for k := i + step; len(pairs) < n && k >= 0 && k < v.Len() && v.Label(k).Doc == doc; k += step {
			pairs = append(pairs, v.Pair(k))
		}
		return pairs
	}
	before = walk(-1)
	slices.Reverse(before)
	return before, walk(1)
}

// WriteTo writes the index in a format that every later release reads.
func (ix *Index) WriteTo(w io.Writer) (int64, error) { return ix.store().WriteTo(w) }

// MarshalBinary returns what [Index.WriteTo] writes.
func (ix *Index) MarshalBinary() ([]byte, error) { return saved.Bytes(ix) }

// UnmarshalBinary replaces the index, which nothing else may be using, with
// what [Index.WriteTo] wrote. Faults in the data wrap corpus.ErrDamaged or
// corpus.ErrVersion.
func (ix *Index) UnmarshalBinary(data []byte) error {
	*ix = Index{}
	return ix.decode(bytes.Clone(data))
}

func (ix *Index) decode(data []byte) error {
	err := ix.store().Decode(data)
	if err == nil {
		ix.store().Warm()
	}
	return err
}

// Save writes the index to the named file. If it fails or is interrupted, an
// existing file stays as it was.
func (ix *Index) Save(name string) error { return saved.Save(name, ix) }

// LoadIndex reads a saved index into memory. Faults in the file wrap
// corpus.ErrDamaged or corpus.ErrVersion.
func LoadIndex(name string) (*Index, error) {
	data, err := readFile(name)
	if err != nil {
		return nil, err
	}
	ix := new(Index)
	if err := ix.decode(data); err != nil {
		return nil, corpus.InFile(name, err)
	}
	return ix, nil
}

func readFile(name string) ([]byte, error) {
	if !strings.HasSuffix(strings.ToLower(name), ".gz") {
		return os.ReadFile(name) // which allocates once
	}
	r, err := corpus.Open(name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, corpus.InFile(name, fmt.Errorf("%w: %w", corpus.ErrDamaged, err))
	}
	return data, nil
}
