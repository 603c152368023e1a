package check

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrase"
)

// Repetition measures how much of a text recurs, which tells how much a
// translation memory would help with it. Its zero value works.
type Repetition struct {
	MinPhrase int // the fewest tokens of a recurring phrase, up to 16; 0 means 5
}

// Repetitiveness is what [Repetition] finds. Shares are of all tokens, from 0
// to 1, and letter case is ignored.
type Repetitiveness struct {
	Tokens int
	// Segments is the share in segments that occur more than once, and
	// Repeats the share in their occurrences after the first, which need no
	// translating.
	Segments, Repeats float64
	// Phrases is the share in phrases that occur more than once.
	Phrases float64
	// Recurring lists the segments that occur more than once, those whose
	// repeats hold the most tokens first.
	Recurring []Recurrence
}

// A Recurrence is a segment that occurs more than once.
type Recurrence struct {
	Text          string
	Count, Tokens int
}

// Measure returns the repetitiveness of one side of a corpus.
func (r Repetition) Measure(ctx context.Context, side *corpus.Side) (Repetitiveness, error) {
	minPhrase := cmp.Or(r.MinPhrase, 5)
	if minPhrase < 1 || minPhrase > phrase.Depth {
		return Repetitiveness{}, fmt.Errorf("check: MinPhrase is %d, but must be from 1 to %d", minPhrase, phrase.Depth)
	}
	recurring, err := recurringSegments(ctx, side)
	if err != nil {
		return Repetitiveness{}, err
	}
	index, err := phrase.New(ctx, side)
	if err != nil {
		return Repetitiveness{}, err
	}
	inPhrases, err := index.Covered(ctx, minPhrase, 2)
	if err != nil {
		return Repetitiveness{}, err
	}
	inSegments, inRepeats := 0, 0
	for _, s := range recurring {
		inSegments, inRepeats = inSegments+s.Count*s.Tokens, inRepeats+(s.Count-1)*s.Tokens
	}
	share := func(tokens int) float64 { return float64(tokens) / float64(max(1, side.NumTokens())) }
	return Repetitiveness{side.NumTokens(), share(inSegments), share(inRepeats), share(inPhrases), recurring}, nil
}

func recurringSegments(ctx context.Context, side *corpus.Side) ([]Recurrence, error) {
	first := make(map[[16]byte]int, side.Len())
	counts := make([]int, side.Len())
	var key []byte
	for i := range side.Len() {
		if i%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		key = key[:0]
		for _, w := range side.Words(i) {
			key = binary.AppendUvarint(key, uint64(w))
		}
		sum := digest(string(key), "")
		at, ok := first[sum]
		if !ok {
			at, first[sum] = i, i
		}
		counts[at]++
	}
	var found []Recurrence
	for i, n := range counts {
		if tokens := len(side.Words(i)); n > 1 && tokens > 0 {
			found = append(found, Recurrence{side.Text(i), n, tokens})
		}
	}
	slices.SortStableFunc(found, func(a, b Recurrence) int { return cmp.Compare((b.Count-1)*b.Tokens, (a.Count-1)*a.Tokens) })
	return found, nil
}
