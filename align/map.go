package align

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/lis"
)

// A Point joins a place in the source to the place in the target that
// translates it. Both are byte offsets in the documents' Text.
type Point struct{ Src, Tgt int }

// A Map is a bitext map: a line through corresponding points that never moves
// back in either text. It runs from (0, 0) to the ends of both texts. Unlike an
// alignment it needs no sentences. Make one with a [Mapper], [NewMap] or [MapOf].
type Map []Point

// A Mapper finds the map of a document and its translation. It reads only their
// text and language, so it works where sentence marks are missing or wrong. It
// never changes its inputs and is safe for concurrent use.
type Mapper interface {
	Map(ctx context.Context, src, tgt *corpus.Document) (Map, error)
}

// ErrNoEvidence reports that a method found too little of what it looks for,
// such as cognates or recurring words, to place the texts against each other.
var ErrNoEvidence = errors.New("too little evidence to align the texts")

// NewMap returns the map through the given points, which may be in any order.
// It adds the two ends, moves each point to the start of its character or the
// edge of the text, and replaces each run of points that cross, as word order
// makes them do, by two corners of the rectangle around it (Melamed 1999).
func NewMap(src, tgt *corpus.Document, points []Point) Map {
	end := Point{len(src.Text), len(tgt.Text)}
	sorted := make([]Point, len(points))
	for k, p := range points {
		sorted[k] = Point{charStart(src.Text, p.Src), charStart(tgt.Text, p.Tgt)}
	}
	slices.SortFunc(sorted, func(p, q Point) int { return cmp.Or(cmp.Compare(p.Src, q.Src), cmp.Compare(p.Tgt, q.Tgt)) })
	lowest := make([]int, len(sorted)+1) // the least target offset from each point on
	lowest[len(sorted)] = end.Tgt
	for k, p := range slices.Backward(sorted) {
		lowest[k] = min(lowest[k+1], p.Tgt)
	}
	m := append(make(Map, 0, len(sorted)+2), Point{})
	first, highest := 0, 0
	for k, p := range sorted {
		if highest = max(highest, p.Tgt); highest <= lowest[k+1] {
			if first < k {
				m = append(m, Point{sorted[first].Src, lowest[first]})
			}
			m, first = append(m, Point{p.Src, highest}), k+1
		}
	}
	return slices.Compact(append(m, end))
}

func charStart(text string, offset int) int {
	offset = min(max(offset, 0), len(text))
	for n := 1; n < utf8.UTFMax && offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]); n++ {
		offset--
	}
	return offset
}

// MapOf returns the map of an alignment: it joins the first characters and the
// last characters of each bead that has text on both sides. Unpaired sentences
// make it level or upright, and so does text that was moved further than a few
// beads, which no map can follow. Sentences that the documents lack are ignored.
func MapOf(src, tgt *corpus.Document, a corpus.Alignment) Map {
	var beads [][2]Point
	for _, b := range a {
		if s, t := extent(src, b.Src), extent(tgt, b.Tgt); s.Len() > 0 && t.Len() > 0 {
			beads = append(beads, [2]Point{{s.Start, t.Start}, {lastChar(src.Text, s), lastChar(tgt.Text, t)}})
		}
	}
	slices.SortStableFunc(beads, func(a, b [2]Point) int { return cmp.Compare(a[0].Src, b[0].Src) })
	starts := make([]int, len(beads))
	for k, b := range beads {
		starts[k] = b[0].Tgt
	}
	const near = 5
	points, inOrder, n := make([]Point, 0, 2*len(beads)), lis.Find(starts), 0
	for k, b := range beads {
		if n < len(inOrder) && inOrder[n] < k {
			n++
		}
		if (n < near || starts[k] >= starts[inOrder[n-near]]) && (n+near >= len(inOrder) || starts[k] <= starts[inOrder[n+near]]) {
			points = append(points, b[:]...)
		}
	}
	return NewMap(src, tgt, points)
}

// extent returns the span from the first to the last of the given sentences.
func extent(d *corpus.Document, sentences []int) corpus.Span {
	var all corpus.Span
	for _, i := range sentences {
		switch {
		case i < 0 || i >= len(d.Sentences):
		case all.Len() == 0:
			all = d.Sentences[i]
		case d.Sentences[i].Len() > 0:
			all = corpus.Span{Start: min(all.Start, d.Sentences[i].Start), End: max(all.End, d.Sentences[i].End)}
		}
	}
	return all
}

func lastChar(text string, s corpus.Span) int {
	_, size := utf8.DecodeLastRuneInString(s.Of(text))
	return s.End - size
}

// At returns the target offset for a source offset, on the straight line
// between the nearest points. It may fall inside a character. Where the map is
// upright, At returns the highest offset.
func (m Map) At(src int) int {
	k := sort.Search(len(m), func(k int) bool { return m[k].Src > src })
	switch {
	case len(m) == 0:
		return 0
	case k == 0:
		return m[0].Tgt
	case k == len(m):
		return m[k-1].Tgt
	}
	p, q := m[k-1], m[k]
	return p.Tgt + int(int64(q.Tgt-p.Tgt)*int64(src-p.Src)/int64(q.Src-p.Src))
}

// Swap returns the map from the target to the source.
func (m Map) Swap() Map {
	out := make(Map, len(m))
	for k, p := range m {
		out[k] = Point{p.Tgt, p.Src}
	}
	return out
}
