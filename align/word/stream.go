package word

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/segment"
)

// defaultBytes is a size of text that [HMM] trains on in a few hundred
// megabytes, and beyond which it learns little more.
const defaultBytes = 32 << 20

// pairBytes returns the size of a pair's text, and an allowance for the rest.
func pairBytes(p corpus.Pair) int { return len(p.Src) + len(p.Tgt) + 32 }

// Parts cuts a stream of pairs into consecutive corpora of about size bytes, and
// tokenises each with src and tgt. Aligning them one after the other takes
// bounded memory however long the stream is. The last part has from half to one
// and a half times the size, so that none is too small to learn from, and an
// empty stream has no part. An error ends the stream, in place of the part that
// it falls in.
//
// A size of 0 means 32 MiB, which suits [HMM]. A [Model] gives the same links
// with any size; with size 1, each pair is passed on as soon as it is read.
func Parts(pairs iter.Seq2[corpus.Pair, error], src, tgt segment.Segmenter, size int) iter.Seq2[*corpus.Bitext, error] {
	size = positive(size, defaultBytes)
	return func(yield func(*corpus.Bitext, error) bool) {
		next, stop := iter.Pull2(pairs)
		defer stop()
		var ahead []corpus.Pair // read to see whether the stream goes on
		ended := false
		part := func(yield func(corpus.Pair, error) bool) {
			bytes := 0
			add := func(p corpus.Pair) bool {
				bytes += pairBytes(p)
				return yield(p, nil)
			}
			for _, p := range ahead {
				if !add(p) {
					return
				}
			}
			ahead = nil
			for extra := 0; bytes < size || extra < size/2; {
				p, err, ok := next()
				if ended = !ok; ended {
					break
				}
				switch {
				case err != nil:
					yield(p, err)
					return
				case bytes >= size:
					ahead, extra = append(ahead, p), extra+pairBytes(p)
				case !add(p):
					return
				}
			}
			for k := 0; ended && k < len(ahead) && add(ahead[k]); k++ {
			}
		}
		for !ended {
			b, err := segment.Bitext(part, src, tgt)
			if err != nil {
				yield(nil, err)
				return
			}
			if b.Len() > 0 && !yield(b, nil) {
				return
			}
		}
	}
}

// A Sample holds a random sample of bounded size of the pairs that are added to
// it, to train a [Model] on. The same pairs give the same sample. The zero Sample
// is ready to use; it is not safe for concurrent use.
type Sample struct {
	// MaxBytes bounds the text that is kept; 0 means 32 MiB.
	MaxBytes int

	random rand.PCG
	cut    float64 // the least priority of a pair that is kept
	kept   []sampled
	bytes  int
}

type sampled struct {
	src, tgt string
	priority float64
}

func (s sampled) pair() corpus.Pair { return corpus.Pair{Src: s.src, Tgt: s.tgt} }

// Add offers a pair. Only its text is kept.
func (s *Sample) Add(p corpus.Pair) {
	priority, limit := float64(s.random.Uint64()>>11)/(1<<53), positive(s.MaxBytes, defaultBytes)
	if priority < s.cut || pairBytes(p) > limit {
		return
	}
	s.kept, s.bytes = append(s.kept, sampled{strings.Clone(p.Src), strings.Clone(p.Tgt), priority}), s.bytes+pairBytes(p)
	for s.bytes > limit {
		s.cut += (1 - s.cut) / 16
		s.kept = slices.DeleteFunc(s.kept, func(k sampled) bool {
			if k.priority < s.cut {
				s.bytes -= pairBytes(k.pair())
			}
			return k.priority < s.cut
		})
	}
}

// Pairs returns the sample, in the order of adding.
func (s *Sample) Pairs() iter.Seq2[corpus.Pair, error] {
	return func(yield func(corpus.Pair, error) bool) {
		for _, k := range s.kept {
			if !yield(k.pair(), nil) {
				return
			}
		}
	}
}
