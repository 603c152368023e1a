package align

import (
	"cmp"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chars"
)

// An Omission is a stretch of one document that the other lacks.
type Omission struct {
	// Inserted is false for source text that was not translated, and true for
	// target text that has no source.
	Inserted bool
	// Span and Text are the stretch in the document that has it, Text with its
	// white space collapsed.
	Span corpus.Span
	Text string
	// Sentences lists the sentences of that document in the stretch.
	Sentences []int
	// At is the byte offset in the other document where the text is missing.
	At int
	// Chars is the number of characters that have no counterpart.
	Chars int
}

// strayCost is how many unpaired characters, on each side of a paired one, make
// it likelier a stray match inside one omission than the border between two.
const strayCost = 4

// Omissions returns the runs of unpaired sentences in an alignment, longest
// first. Two runs count as one if both are over four times as long as the paired
// text between them. For aligners that hide omissions in beads of several
// sentences, as those that compare only lengths do, use [ADOMIT] on [MapOf].
func Omissions(src, tgt *corpus.Document, a corpus.Alignment) []Omission {
	swapped := make(corpus.Alignment, len(a))
	for k, b := range a {
		swapped[k] = corpus.Bead{Src: b.Tgt, Tgt: b.Src}
	}
	return longestFirst(unpaired(a, src, tgt), unpaired(swapped, tgt, src))
}

// unpaired returns the omissions of source text.
func unpaired(a corpus.Alignment, src, tgt *corpus.Document) []Omission {
	pairedUpTo := make([]int, len(src.Sentences)) // 0 for an unpaired sentence
	for _, b := range a {
		if t := extent(tgt, b.Tgt); t.Len() > 0 {
			for _, i := range b.Src {
				if i >= 0 && i < len(pairedUpTo) {
					pairedUpTo[i] = t.End
				}
			}
		}
	}
	gains := make([]float64, len(pairedUpTo))
	for i, n := range chars.Sentences(src) {
		if gains[i] = float64(n); pairedUpTo[i] > 0 {
			gains[i] *= -strayCost
		}
	}
	var found []Omission
	at, next := 0, 0
	for _, r := range gainfulRuns(gains) {
		for ; next < r.lo; next++ {
			at = cmp.Or(pairedUpTo[next], at)
		}
		o := Omission{Span: corpus.Span{Start: src.Sentences[r.lo].Start, End: src.Sentences[r.hi-1].End}, At: at}
		for i := r.lo; i < r.hi; i++ {
			o.Sentences, o.Chars = append(o.Sentences, i), o.Chars+int(max(gains[i], 0))
		}
		if o.Text = corpus.Collapse(o.Span.Of(src.Text)); o.Text != "" {
			found = append(found, o)
		}
	}
	return found
}

func longestFirst(omitted, inserted []Omission) []Omission {
	for _, o := range inserted {
		o.Inserted = true
		omitted = append(omitted, o)
	}
	slices.SortStableFunc(omitted, func(a, b Omission) int { return cmp.Compare(b.Chars, a.Chars) })
	return omitted
}

// A gainfulRun is the range lo to hi of a list of gains, with the sums of the
// gains before its start and its end.
type gainfulRun struct {
	lo, hi        int
	before, after float64
	lower         int // the nearest earlier run that starts from a lower sum, or -1
}

// gainfulRuns returns the maximal runs of which every prefix and suffix has a
// positive sum, in linear time (Ruzzo and Tompa 1999).
func gainfulRuns(gains []float64) []gainfulRun {
	var runs []gainfulRun
	sum := 0.0
	for k, gain := range gains {
		r := gainfulRun{lo: k, hi: k + 1, before: sum, after: sum + gain}
		if sum += gain; gain <= 0 {
			continue
		}
		for r.lower = len(runs) - 1; r.lower >= 0; {
			prev := runs[r.lower]
			if prev.before < r.before {
				if prev.after >= r.after {
					break
				}
				r.lo, r.before, runs = prev.lo, prev.before, runs[:r.lower]
			}
			r.lower = prev.lower
		}
		runs = append(runs, r)
	}
	return runs
}
