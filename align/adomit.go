package align

import (
	"cmp"
	"math"
	"sort"
	"strings"
	"unicode"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/chars"
)

// ADOMIT finds omissions in a bitext map, as in Melamed, "Automatic Detection of
// Omissions in Translations" (1996). Where the translator skipped text, the map
// runs nearly level, and where text was added, nearly upright. It needs no
// sentences; given an alignment, [Omissions] has sharper edges. The zero value
// is ready to use.
//
// Stray points cut an omission into several level segments. These are joined
// while the line from either end of the whole to any point within stays level.
type ADOMIT struct {
	// MaxAngle is the steepest that an omission may rise, in radians, on a scale
	// on which translated text rises at 45°. 0 means 37°.
	MaxAngle float64
	// MinChars is the least [Omission.Chars] that is reported. 0 means 50; maps
	// are seldom more exact than that.
	MinChars int
}

// Omissions returns what each document has and the other lacks, longest first.
// In a document with sentences, an omission is widened or narrowed to those that
// lie mostly within it, if any do.
func (a ADOMIT) Omissions(src, tgt *corpus.Document, m Map) []Omission {
	m = NewMap(src, tgt, m)
	space, line := measure(m, src, tgt)
	slope := space.Along(line).Slope
	omitted := a.level(m, line, slope, src)
	for k, d := range line {
		line[k] = chain.Dot{X: d.Y, Y: d.X}
	}
	return longestFirst(omitted, a.level(m.Swap(), line, 1/slope, tgt))
}

// level returns the omissions of source text, given the map in characters too.
func (a ADOMIT) level(m Map, line []chain.Dot, slope float64, src *corpus.Document) []Omission {
	limit := slope * math.Tan(cmp.Or(a.MaxAngle, 37*math.Pi/180))
	gains := make([]float64, len(line)-1)
	for k, d := range line[1:] {
		gains[k] = limit*float64(d.X-line[k].X) - float64(d.Y-line[k].Y)
	}
	var found []Omission
	for _, r := range gainfulRuns(gains) {
		from, to := line[r.lo], line[r.hi]
		o := Omission{At: m[r.lo].Tgt, Chars: int(float64(to.X-from.X) - float64(to.Y-from.Y)/slope)}
		if o.Chars < cmp.Or(a.MinChars, 50) {
			continue
		}
		o.Span, o.Sentences = snap(src, corpus.Span{Start: m[r.lo].Src, End: m[r.hi].Src})
		if o.Text = corpus.Collapse(o.Span.Of(src.Text)); o.Text != "" {
			o.Chars = min(o.Chars, chars.Count(o.Text))
			found = append(found, o)
		}
	}
	return found
}

// snap returns the sentences whose middle lies in s and their extent or, if there
// are none, s without white space at its ends.
func snap(d *corpus.Document, s corpus.Span) (corpus.Span, []int) {
	first := func(offset int) int {
		return sort.Search(len(d.Sentences), func(i int) bool { return d.Sentences[i].Start+d.Sentences[i].Len()/2 >= offset })
	}
	var sentences []int
	for i, end := first(s.Start), first(s.End); i < end; i++ {
		sentences = append(sentences, i)
	}
	if sentences != nil {
		return extent(d, sentences), sentences
	}
	s.Start = s.End - len(strings.TrimLeftFunc(s.Of(d.Text), unicode.IsSpace))
	s.End = s.Start + len(strings.TrimRightFunc(s.Of(d.Text), unicode.IsSpace))
	return s, nil
}
