package term

import (
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrase"
)

// What the tests of package term_test need of the inside.

type Features = features

var StretchWeights = &stretchWeights

// A Stretch is tokens First to Last of a pair's target side.
type Stretch struct {
	First, Last int
	Features    Features
}

// Stretches returns a function that gives what Linked weighs at each occurrence
// of a phrase that votes.
func Stretches(c *Corpus) func([]corpus.WordID) map[Occurrence][]Stretch {
	v := &voter{Corpus: c, exhaustive: true}
	return func(words []corpus.WordID) map[Occurrence][]Stretch {
		v.propose(c.query(0, Phrase{Words: words}), 60)
		all, start := map[Occurrence][]Stretch{}, 0
		for i, p := range v.voters {
			var o Occurrence
			o.Segment, o.Token = c.src.phrases.Locate(p)
			for _, s := range v.stretches[start:v.ends[i]] {
				_, first := c.tgt.phrases.Locate(s.at)
				all[o] = append(all[o], Stretch{first, first + s.n - 1, s.features})
			}
			start = v.ends[i]
		}
		return all
	}
}

// Links returns the word links.
func (c *Corpus) Links() [][]corpus.Link { return c.links }

// Weight returns the chance that a word is a content word, and 0 for punctuation.
func (x *Index) Weight(w corpus.WordID) float32 { return x.weight(w) }

// Shaped reports whether n tokens of a segment have the shape of a term.
func (x *Index) Shaped(o Occurrence, n int) bool {
	p := x.phrases.Start(o.Segment) + phrase.Pos(o.Token)
	return x.shaped(p, n) && x.bonds[p] != wordBond && x.bonds[int(p)+n] != wordBond
}

// Peaks is the test of Xtract's first stage.
func Peaks(counts [10]int32) (spread float64, offsets []int) { return (*histogram)(&counts).peaks() }
