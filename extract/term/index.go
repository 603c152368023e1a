package term

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrase"
)

// MaxWords is the length in tokens of the longest phrase that a [Finder] of
// this package returns. Longer terms can be looked up and translated.
const MaxWords = phrase.Depth - 1

// Gap stands for any one token inside a [Phrase].
const Gap corpus.WordID = -2

// A Phrase is one or more words of one side of a corpus.
type Phrase struct {
	Text  string          // as it is most often written; "…" stands for a Gap
	Words []corpus.WordID // nil if the phrase does not occur
	Count int             // its occurrences
	Score float64         // ranks the results of one Finder; higher is better
}

// A Finder lists the phrases of a text that may be terms, best first.
type Finder interface {
	Find(ctx context.Context, x *Index) ([]Phrase, error)
}

// An Index counts the phrases of one side of a corpus and knows its function
// words. All the methods of this package share it. It takes about 20 bytes a
// token, never changes, and is safe for concurrent use.
type Index struct {
	side    *corpus.Side
	phrases *phrase.Index
	words   []wordInfo
	attach  []bool  // for each token, whether it is a mark that joins two words into one
	classes []class // for each token; nil without tags
	long    map[int][]corpus.Span

	usualBurst float64 // of common words; near 0 if the segments are shuffled

	postings func() [][]int32 // for each word, the segments that hold it
	forms    func() map[string]corpus.WordID

	// These depend on the function words.
	roles []role
	bonds []float32
}

// NewIndex indexes a side. Function words are told by their parts of speech if
// the side has them, and otherwise by being frequent, short and evenly spread.
func NewIndex(ctx context.Context, side *corpus.Side) (*Index, error) {
	x, err := unboundIndex(ctx, side)
	if err == nil {
		err = x.bind(ctx)
	}
	if err != nil {
		return nil, err
	}
	return x, nil
}

// unboundIndex returns an Index that lacks only its roles and bonds.
func unboundIndex(ctx context.Context, side *corpus.Side) (*Index, error) {
	phrases, err := phrase.New(ctx, side)
	if err != nil {
		return nil, fmt.Errorf("term: %w", err)
	}
	x := &Index{side: side, phrases: phrases}
	x.postings, x.forms = sync.OnceValue(x.listPostings), sync.OnceValue(x.listForms)
	x.describeWords()
	if err := x.readTokens(ctx); err != nil {
		return nil, err
	}
	return x, x.guessFunctionWords(ctx)
}

// WithStopWords returns an Index of the same side whose function words are the
// given ones, in any letter case, and no others.
func (x *Index) WithStopWords(ctx context.Context, stop []string) (*Index, error) {
	y := *x
	y.words = slices.Clone(x.words)
	for w := range y.words {
		y.words[w].function = 0
	}
	for _, s := range stop {
		// A list may have "l" or "l'" where the corpus has the other.
		s = strings.TrimRight(strings.TrimSpace(s), "'’")
		for _, form := range []string{s, s + "'"} {
			if w, ok := x.word(form); ok {
				y.words[w].function = 1
			}
		}
	}
	if err := y.bind(ctx); err != nil {
		return nil, err
	}
	return &y, nil
}

// StopWords returns the function words, the most frequent first. Review them
// and pass them to [Index.WithStopWords] to correct the guess.
func (x *Index) StopWords() []string {
	var ids []corpus.WordID
	for w, info := range x.words {
		if info.kind == letters && info.stop() {
			ids = append(ids, corpus.WordID(w))
		}
	}
	slices.SortStableFunc(ids, func(a, b corpus.WordID) int { return x.side.Count(b) - x.side.Count(a) })
	stop := make([]string, len(ids))
	for i, w := range ids {
		stop[i] = x.side.Word(w)
	}
	return stop
}

// Side returns the side that x indexes.
func (x *Index) Side() *corpus.Side { return x.side }

// An Occurrence is the place where a phrase starts. Both numbers count from 0.
type Occurrence struct{ Segment, Token int }

// Occurrences returns the places of a sequence of words, in order.
func (x *Index) Occurrences(words []corpus.WordID) []Occurrence {
	at := x.sorted(words)
	all := make([]Occurrence, len(at))
	for i, p := range at {
		all[i].Segment, all[i].Token = x.phrases.Locate(p)
	}
	return all
}

// find returns the places of a phrase, which may have gaps. The caller must not
// change them.
func (x *Index) find(words []corpus.WordID) []phrase.Pos {
	if !slices.Contains(words, Gap) {
		return x.phrases.Find(words)
	}
	// The search starts from the rarest run of words.
	var rarest []phrase.Pos
	offset := -1
	for k := 0; k < len(words); {
		n := slices.Index(words[k:], Gap)
		if n < 0 {
			n = len(words) - k
		}
		if at := x.phrases.Find(words[k : k+n]); n > 0 && (offset < 0 || len(at) < len(rarest)) {
			rarest, offset = at, k
		}
		k += n + 1
	}
	var found []phrase.Pos
	for _, p := range rarest {
		segment, token := x.phrases.Locate(p)
		if all, first := x.side.Words(segment), token-offset; first >= 0 && startsWith(all[first:], words) {
			found = append(found, p-phrase.Pos(offset))
		}
	}
	return found
}

// startsWith reports whether in starts with a phrase, which may have gaps.
func startsWith(in, words []corpus.WordID) bool {
	fits := func(got, want corpus.WordID) bool { return got == want || want == Gap }
	return len(in) >= len(words) && slices.EqualFunc(in[:len(words)], words, fits)
}

// sorted returns a copy of the places of a phrase, in the order of the text.
func (x *Index) sorted(words []corpus.WordID) []phrase.Pos {
	at := slices.Clone(x.find(words))
	slices.Sort(at)
	return at
}

// segments returns the distinct segments of places that are in order.
func (x *Index) segments(at []phrase.Pos) []int32 {
	all := make([]int32, len(at))
	for i, p := range at {
		all[i] = int32(x.phrases.Segment(p))
	}
	return slices.Compact(all)
}

func (x *Index) listPostings() [][]int32 {
	lists, space := make([][]int32, x.side.NumWords()), make([]int32, x.side.NumTokens())
	for w := range lists {
		n := x.side.Count(corpus.WordID(w))
		lists[w], space = space[:0:n], space[n:]
	}
	for i := range x.side.Len() {
		for _, w := range x.side.Words(i) {
			if list := lists[w]; len(list) == 0 || list[len(list)-1] != int32(i) {
				lists[w] = append(list, int32(i))
			}
		}
	}
	return lists
}

// sample returns at most n items, evenly spaced.
func sample[T any](all []T, n int) []T {
	if len(all) <= n {
		return all
	}
	some := make([]T, n)
	for i := range some {
		some[i] = all[int64(2*i+1)*int64(len(all))/int64(2*n)]
	}
	return some
}

// rankPhrases sorts phrases by falling score, then by count and by their words.
func rankPhrases(phrases []Phrase) {
	slices.SortFunc(phrases, func(a, b Phrase) int {
		if c := cmp.Or(cmp.Compare(b.Score, a.Score), b.Count-a.Count); c != 0 {
			return c
		}
		return slices.Compare(a.Words, b.Words)
	})
}
