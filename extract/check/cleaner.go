package check

import (
	"iter"
	"slices"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

// A Fault is what is wrong with a pair.
type Fault struct {
	// Kind names the filter, in one word. Those of this package are "empty",
	// "confidence", "untranslated", "script", "length", "tags", "numbers",
	// "glossary" and "duplicate".
	Kind   string
	Detail string // for people
}

// A Filter finds one kind of fault. It is safe for concurrent use.
type Filter interface {
	// Check returns the fault of p, or nil if it has none.
	Check(p corpus.Pair) *Fault
}

// A FilterFunc is a function that serves as a [Filter].
type FilterFunc func(p corpus.Pair) *Fault

// Check calls f.
func (f FilterFunc) Check(p corpus.Pair) *Fault { return f(p) }

// Defaults returns [Empty], [Confidence], [Untranslated], [Script], [Length],
// [Tags] and [Numbers] with their default settings. A language may be
// language.Und. Between two varieties of one language, equal sides are no fault.
func Defaults(src, tgt language.Tag) []Filter {
	filters := []Filter{Empty{}, Confidence{}, Untranslated{}, Script{src, tgt}, Length{}, Tags{}, Numbers{}}
	srcBase, _, _ := src.Raw()
	if tgtBase, _, _ := tgt.Raw(); srcBase == tgtBase && srcBase != (language.Base{}) {
		return slices.Delete(filters, 2, 3)
	}
	return filters
}

// A Cleaner drops the pairs that have a fault. Its zero value works.
type Cleaner struct {
	// Filters are tried in order, and the first fault counts. Nil means
	// [Defaults] for unknown languages.
	Filters []Filter
	// KeepUnpaired lets a pair with an empty side pass the filters. Leaving out
	// [Empty] is not enough for that, as such a pair has the wrong length too.
	KeepUnpaired bool
	// KeepDuplicates lets a pair pass though an earlier one has the same [Key].
	// Finding duplicates takes about 40 bytes for each pair that passes; without
	// that, memory is constant.
	KeepDuplicates bool
	// Dropped, if not nil, is called for each pair that [Cleaner.Clean] drops,
	// in its turn among those that pass. n is its place in the input, from 1.
	Dropped func(n int, p corpus.Pair, f Fault)
}

func (c Cleaner) filters() []Filter {
	if c.Filters == nil {
		return Defaults(language.Und, language.Und)
	}
	return c.Filters
}

// Check returns the first fault that the filters find in p, or nil. It keeps no
// state, so it finds no duplicates; for those, group pairs by their [Key].
func (c Cleaner) Check(p corpus.Pair) *Fault {
	if c.KeepUnpaired && (Empty{}).Check(p) != nil {
		return nil
	}
	for _, filter := range c.filters() {
		if f := filter.Check(p); f != nil {
			return f
		}
	}
	return nil
}

// minSample is the fewest pairs from which anything is learnt.
const minSample = 20

// Learn returns c with what its filters leave open taken from a sample of the
// corpus: the ratio of a [Length], and the scripts of a [Script]. Fewer than 20
// pairs teach nothing.
func (c Cleaner) Learn(sample []corpus.Pair) Cleaner {
	sample = slices.DeleteFunc(slices.Clone(sample), func(p corpus.Pair) bool {
		return Empty{}.Check(p) != nil || Untranslated{}.Check(p) != nil
	})
	c.Filters = slices.Clone(c.filters())
	for i, filter := range c.Filters {
		if l, ok := filter.(interface{ learn([]corpus.Pair) Filter }); ok && len(sample) >= minSample {
			c.Filters[i] = l.learn(sample)
		}
	}
	return c
}

// A Tally counts what a [Cleaner] has done.
type Tally struct {
	Read, Kept int
	Dropped    map[string]int // by the kind of fault
}

// Clean returns the pairs that pass, in order, and a tally that is complete once
// they have been read. It learns from the first thousand pairs, as by
// [Cleaner.Learn]. Errors in the stream are passed on in their place.
func (c Cleaner) Clean(pairs iter.Seq2[corpus.Pair, error]) (iter.Seq2[corpus.Pair, error], *Tally) {
	tally := &Tally{Dropped: map[string]int{}}
	return func(yield func(corpus.Pair, error) bool) {
		*tally = Tally{Dropped: map[string]int{}}
		learnt, seen := c, map[[16]byte]int{}
		for p, err := range sampled(pairs, func(sample []corpus.Pair) { learnt = c.Learn(sample) }) {
			if err == nil {
				tally.Read++
				f := learnt.Check(p)
				if f == nil && !c.KeepDuplicates {
					f = duplicate(seen, p, tally.Read)
				}
				if f != nil {
					if tally.Dropped[f.Kind]++; c.Dropped != nil {
						c.Dropped(tally.Read, p, *f)
					}
					continue
				}
				tally.Kept++
			}
			if !yield(p, err) {
				return
			}
		}
	}, tally
}

// sampled returns pairs, after it has shown the first of them to learn.
func sampled(pairs iter.Seq2[corpus.Pair, error], learn func([]corpus.Pair)) iter.Seq2[corpus.Pair, error] {
	const enoughPairs, mostBytes = 1000, 4 << 20
	return func(yield func(corpus.Pair, error) bool) {
		var sample []corpus.Pair
		size, released := 0, false
		release := func() bool {
			learn(sample)
			released = true
			return !slices.ContainsFunc(sample, func(p corpus.Pair) bool { return !yield(p, nil) })
		}
		for p, err := range pairs {
			if !released && err == nil && len(sample) < enoughPairs && size < mostBytes {
				sample, size = append(sample, p), size+len(p.Src)+len(p.Tgt)
			} else if !released && !release() || !yield(p, err) {
				return
			}
		}
		if !released {
			release()
		}
	}
}
