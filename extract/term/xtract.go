package term

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/phrase"
)

// Xtract is the [Finder] of Smadja (1993), for large corpora. Its first stage
// finds pairs of content words that meet often and at favoured distances of up
// to five tokens. Its second stage grows each pair into the phrase that usually
// surrounds it, which may have gaps. The third stage, which needs a parser, is
// left out.
type Xtract struct {
	// MinStrength is how many standard deviations more often than the word's
	// average collocate a collocate must occur. The default is 1.
	MinStrength float64
	// MinSpread is the least variance of a collocate's counts at the ten
	// distances. The default is 10.
	MinSpread float64
	// MinShare is the share of a pair's occurrences that a word must exceed at
	// one position to join the phrase. The default is 0.75.
	MinShare float64
	// Measure ranks the results of Find, as for [Recurrent].
	Measure extract.AssocMeasure
}

// A Collocation is a pair of words from Xtract's first stage.
type Collocation struct {
	Word, Collocate string
	Count           int     // of the collocate within five tokens of the word
	Strength        float64 // the z-score of Count among the word's collocates
	Spread          float64 // the variance of the counts at the ten distances
	// Offsets are the favoured positions of the collocate, counted from the
	// word, in order. A pair with several is flexible.
	Offsets []int
	// Phrases holds for each offset the result of the second stage. One with no
	// Gap is a rigid phrase, and one with gaps a template.
	Phrases []Phrase
}

const window = 5

// A histogram counts a collocate at the offsets -5 to -1 and 1 to 5.
type histogram [2 * window]int32

func offsetOf(slot int) int { return slot - window + slot/window }

// peaks returns the variance of h and the offsets that stand out by at least one
// standard deviation.
func (h *histogram) peaks() (spread float64, offsets []int) {
	mean := 0.0
	for _, n := range h {
		mean += float64(n) / float64(len(h))
	}
	for _, n := range h {
		spread += (float64(n) - mean) * (float64(n) - mean) / float64(len(h))
	}
	for slot, n := range h {
		if spread > 0 && float64(n) >= mean+math.Sqrt(spread) {
			offsets = append(offsets, offsetOf(slot))
		}
	}
	return spread, offsets
}

// Collocations returns the pairs of x, the most frequent first. A pair comes
// twice if each word is a collocate of the other.
func (f Xtract) Collocations(ctx context.Context, x *Index) ([]Collocation, error) {
	f.MinStrength, f.MinSpread, f.MinShare = cmp.Or(f.MinStrength, 1), cmp.Or(f.MinSpread, 10), cmp.Or(f.MinShare, 0.75)
	type scratch struct {
		totals     tally
		histograms []histogram
		found      []Collocation
	}
	workers := make([]scratch, par.Workers())
	err := par.For(ctx, len(workers), len(x.words), 1, func(worker, w, _ int) {
		s, word := &workers[worker], corpus.WordID(w)
		if !x.isContent(word) {
			return
		}
		if s.histograms == nil {
			s.histograms = make([]histogram, len(x.words))
		}
		x.countCollocates(word, &s.totals, s.histograms)
		s.found = f.appendPairs(s.found, x, word, &s.totals, s.histograms)
	})
	if err != nil {
		return nil, err
	}
	var all []Collocation
	for _, s := range workers {
		all = append(all, s.found...)
	}
	slices.SortFunc(all, func(a, b Collocation) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Word, b.Word), cmp.Compare(a.Collocate, b.Collocate))
	})
	return all, nil
}

func (x *Index) countCollocates(word corpus.WordID, totals *tally, histograms []histogram) {
	for _, w := range totals.items {
		histograms[w] = histogram{}
	}
	totals.reset(len(x.words))
	for _, p := range x.phrases.Word(word) {
		for slot, w := range x.around(p) {
			if x.isContent(w) {
				totals.add(int32(w))
				histograms[w][slot]++
			}
		}
	}
}

// around returns the words at the ten offsets from p, with End outside the segment.
func (x *Index) around(p phrase.Pos) (words [2 * window]corpus.WordID) {
	segment, token := x.phrases.Locate(p)
	all := x.side.Words(segment)
	for slot := range words {
		words[slot] = phrase.End
		if k := token + offsetOf(slot); k >= 0 && k < len(all) {
			words[slot] = all[k]
		}
	}
	return words
}

func (f Xtract) appendPairs(found []Collocation, x *Index, word corpus.WordID, totals *tally, histograms []histogram) []Collocation {
	var sum, squares float64
	for _, w := range totals.items {
		n := float64(totals.counts[w])
		sum, squares = sum+n, squares+n*n
	}
	mean := sum / float64(len(totals.items))
	deviation := math.Sqrt(squares/float64(len(totals.items)) - mean*mean)
	for _, w := range totals.items {
		collocate := corpus.WordID(w)
		c := Collocation{Word: x.side.Spelling(word), Collocate: x.side.Spelling(collocate), Count: int(totals.counts[w])}
		if deviation > 0 {
			c.Strength = (float64(c.Count) - mean) / deviation
		}
		if c.Strength < f.MinStrength {
			continue
		}
		if c.Spread, c.Offsets = histograms[w].peaks(); c.Spread < f.MinSpread || len(c.Offsets) == 0 {
			continue
		}
		for _, offset := range c.Offsets {
			c.Phrases = append(c.Phrases, f.grow(x, word, collocate, offset))
		}
		found = append(found, c)
	}
	return found
}

// grow is the second stage. A phrase goes beyond the pair only through words that
// are kept, and does not end in punctuation.
func (f Xtract) grow(x *Index, word, collocate corpus.WordID, offset int) Phrase {
	pair := slices.Repeat([]corpus.WordID{Gap}, max(offset, -offset)+1)
	pair[max(0, -offset)], pair[max(0, offset)] = word, collocate
	at := x.find(pair)
	var columns [2 * window][]corpus.WordID
	for _, p := range at {
		for slot, w := range x.around(p + phrase.Pos(max(0, -offset))) {
			columns[slot] = append(columns[slot], w)
		}
	}
	var line []corpus.WordID
	for _, column := range columns {
		line = append(line, dominant(column, f.MinShare))
	}
	line = slices.Insert(line, window, word)
	line[window+offset] = collocate
	lo, hi := window+min(0, offset), window+max(0, offset)
	for k := lo - 1; k >= 0 && line[k] != Gap; k-- {
		if x.words[line[k]].kind <= digits {
			lo = k
		}
	}
	for k := hi + 1; k < len(line) && line[k] != Gap; k++ {
		if x.words[line[k]].kind <= digits {
			hi = k
		}
	}
	words := line[lo : hi+1]
	if whole := x.find(words); len(whole) > 0 {
		pair, at = words, whole
	}
	return x.phraseAt(pair, at, x.score(f.Measure, pair, len(at)))
}

// dominant returns the commonest word if it has more than the given share, or Gap.
func dominant(words []corpus.WordID, share float64) corpus.WordID {
	slices.Sort(words)
	best, most := Gap, share*float64(len(words))
	for len(words) > 0 {
		n, _ := slices.BinarySearch(words, words[0]+1)
		if float64(n) > most && words[0] != phrase.End {
			best, most = words[0], float64(n)
		}
		words = words[n:]
	}
	return best
}

// Find implements [Finder]. It returns the distinct phrases of all collocations.
func (f Xtract) Find(ctx context.Context, x *Index) ([]Phrase, error) {
	collocations, err := f.Collocations(ctx, x)
	if err != nil {
		return nil, err
	}
	var all []Phrase
	for _, c := range collocations {
		all = append(all, c.Phrases...)
	}
	rankPhrases(all)
	return slices.CompactFunc(all, func(a, b Phrase) bool { return slices.Equal(a.Words, b.Words) }), nil
}
