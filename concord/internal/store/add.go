package store

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/par"
)

// These limits keep every offset and count within 32 bits.
const (
	maxPairBytes = 128 << 20
	maxPartBytes = 1 << 30 // of a side's segments, the links or the labels
)

// admit reports an error if the pair is too large, or the store is full.
func admit(i int, p corpus.Pair, parts ...*records) error {
	if len(p.Src)+len(p.Tgt)+len(p.ID)+len(p.Doc) > maxPairBytes {
		return fmt.Errorf("concord: pair %d: %w: a pair holds up to %d MiB", i+1, corpus.ErrTooLarge, maxPairBytes>>20)
	}
	for _, part := range parts {
		if len(part.data) > maxPartBytes || i == math.MaxInt32 {
			return fmt.Errorf("concord: pair %d: %w: an index holds about 500 million tokens a side; split the corpus", i+1, corpus.ErrTooLarge)
		}
	}
	return nil
}

func checkLinks(i int, links []corpus.Link, src, tgt int) error {
	for _, l := range links {
		if l.Src < 0 || l.Src >= src || l.Tgt < 0 || l.Tgt >= tgt {
			return fmt.Errorf("concord: pair %d: link %d-%d is outside its %d and %d tokens", i+1, l.Src, l.Tgt, src, tgt)
		}
	}
	return nil
}

// Add adds a pair and returns its number.
func (s *Store) Add(p corpus.Pair, links []corpus.Link) (int, error) {
	v, texts := s.View(), [2]string{p.Src, p.Tgt}
	if err := admit(v.Len(), p); err != nil {
		return 0, err
	}
	var spans [2][]corpus.Span
	for k, text := range texts {
		spans[k] = slices.Collect(v.Sides[k].Segment(text))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	i := s.sides[0].Len()
	if err := admit(i, p, &s.sides[0].segments, &s.sides[1].segments, &s.links, &s.labels); err != nil {
		return 0, err
	}
	if err := checkLinks(i, links, len(spans[0]), len(spans[1])); err != nil {
		return 0, err
	}
	for k, text := range texts {
		s.sides[k].addPlain(text, spans[k])
	}
	s.addLinks(i, links)
	s.addLabel(i, p)
	return i, nil
}

// FromPairs returns a store of a stream of pairs. Each tokenizer must name a Segmenter.
func FromPairs(ctx context.Context, pairs iter.Seq2[corpus.Pair, error], tokenizers [2]Tokenizer, progress func(done int)) (*Store, error) {
	const batchPairs, batchBytes = 1024, 1 << 20
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	s := new(Store)
	var wg sync.WaitGroup
	var queues [2]chan []string
	for k := range queues {
		queues[k], s.sides[k].Tokenizer = make(chan []string, 8), tokenizers[k]
		wg.Go(func() {
			for batch := range queues[k] {
				if ctx.Err() != nil {
					continue
				}
				if err := s.sides[k].addBatch(batch); err != nil {
					fail(err)
				}
			}
		})
	}
	var src, tgt []string
	n, size := 0, 0
	flush := func() {
		queues[0] <- src
		queues[1] <- tgt
		src, tgt, size = make([]string, 0, len(src)), make([]string, 0, len(src)), 0
		progress(n)
	}
	for p, err := range pairs {
		if err == nil {
			err = admit(n, p, &s.labels)
		}
		if err != nil {
			fail(err)
		}
		if ctx.Err() != nil {
			break
		}
		s.addLabel(n, p)
		src, tgt, n, size = append(src, p.Src), append(tgt, p.Tgt), n+1, size+len(p.Src)+len(p.Tgt)
		if len(src) == batchPairs || size > batchBytes {
			flush()
		}
	}
	flush()
	close(queues[0])
	close(queues[1])
	wg.Wait()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return s, nil
}

func (s *side) addBatch(texts []string) error {
	var spans []corpus.Span
	segmenter, add := s.Tokenizer.Segmenter(), func(span corpus.Span) bool {
		spans = append(spans, span)
		return true
	}
	for _, text := range texts {
		if err := admit(s.Len(), corpus.Pair{}, &s.segments); err != nil {
			return err
		}
		spans = spans[:0]
		segmenter.Segment(text)(add)
		s.addPlain(text, spans)
	}
	return nil
}

// FromBitext returns a store of b, with its tokens and analyses. links may be nil.
func FromBitext(ctx context.Context, b *corpus.Bitext, links [][]corpus.Link, tokenizers [2]Tokenizer, progress func(done int)) (*Store, error) {
	const batchPairs = 2048
	if links != nil && len(links) != b.Len() {
		return nil, fmt.Errorf("concord: links for %d pairs, but the corpus has %d", len(links), b.Len())
	}
	s := new(Store)
	s.sides[0].Tokenizer, s.sides[1].Tokenizer = tokenizers[0], tokenizers[1]
	var places [2][batchPairs][]int
	for lo := 0; lo < b.Len(); lo += batchPairs {
		hi := min(lo+batchPairs, b.Len())
		add := func(k int, side *corpus.Side) func() {
			return func() {
				for i := lo; i < hi && ctx.Err() == nil; i++ {
					places[k][i-lo] = s.sides[k].addAnalyzed(side.Text(i), side.Tokens(i), places[k][i-lo])
				}
			}
		}
		par.Both(add(0, b.Src()), add(1, b.Tgt()))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for i := lo; i < hi; i++ {
			p := b.Pair(i)
			if err := admit(i, p, &s.sides[0].segments, &s.sides[1].segments, &s.links, &s.labels); err != nil {
				return nil, err
			}
			s.addLabel(i, p)
			if links == nil {
				continue
			}
			if err := s.addMovedLinks(i, links[i], places[0][i-lo], places[1][i-lo]); err != nil {
				return nil, err
			}
		}
		progress(hi)
	}
	return s, nil
}

// addMovedLinks adds links between tokens that have the given new positions.
func (s *Store) addMovedLinks(i int, links []corpus.Link, src, tgt []int) error {
	if err := checkLinks(i, links, len(src), len(tgt)); err != nil {
		return err
	}
	moved := make([]corpus.Link, 0, 64)
	for _, l := range links {
		if src[l.Src] >= 0 && tgt[l.Tgt] >= 0 {
			moved = append(moved, corpus.Link{Src: src[l.Src], Tgt: tgt[l.Tgt]})
		}
	}
	s.addLinks(i, moved)
	return nil
}
