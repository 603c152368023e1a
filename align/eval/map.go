package eval

import (
	"math"
	"slices"

	"github.com/bitext/bitext/align"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chars"
)

// MapErrors are the distances of true points from a bitext map, in characters.
// Append those of several documents to score them as one set.
type MapErrors []float64

// Map returns the distance from each point of gold, but for its two ends, to the
// line of got. As in Melamed, "Bitext Maps and Alignment via Pattern
// Recognition" (1999), it is measured at right angles to the diagonal between
// the ends of the texts. [align.MapOf] makes a gold map from a gold alignment.
func Map(src, tgt *corpus.Document, gold, got align.Map) MapErrors {
	truth, line := rotate(gold, src, tgt), rotate(got, src, tgt)
	var errs MapErrors
	k := 1
	for i := 1; i+1 < len(truth); i++ {
		for k+1 < len(line) && line[k].along < truth[i].along {
			k++
		}
		p, q := line[k-1], line[k]
		across := p.across
		if q.along > p.along {
			across += (q.across - p.across) * (truth[i].along - p.along) / (q.along - p.along)
		}
		errs = append(errs, math.Abs(truth[i].across-across))
	}
	return errs
}

// A turned point is given by its distances along the diagonal and across it.
type turned struct{ along, across float64 }

func rotate(m align.Map, src, tgt *corpus.Document) []turned {
	sin, cos := math.Sincos(math.Atan2(float64(chars.Count(tgt.Text)), float64(chars.Count(src.Text))))
	xs, ys := chars.NewCursor(src.Text), chars.NewCursor(tgt.Text)
	var out []turned
	for _, p := range align.NewMap(src, tgt, m) {
		x, y := float64(xs.Pos(p.Src)), float64(ys.Pos(p.Tgt))
		out = append(out, turned{x*cos + y*sin, y*cos - x*sin})
	}
	return out
}

// RMS returns the root mean square of the errors, or 0 if there are none.
func (e MapErrors) RMS() float64 {
	var sum float64
	for _, d := range e {
		sum += d * d
	}
	return math.Sqrt(share(sum, float64(len(e))))
}

// Quantile returns the least error that a share q of the errors do not exceed,
// or 0 if there are none. Quantile(0.5) is the median.
func (e MapErrors) Quantile(q float64) float64 {
	if len(e) == 0 {
		return 0
	}
	rank := int(math.Ceil(min(max(q, 0), 1) * float64(len(e))))
	return slices.Sorted(slices.Values(e))[min(max(rank, 1), len(e))-1]
}
