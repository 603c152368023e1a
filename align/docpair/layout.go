package docpair

import "math"

// Only so many sentences from the start of a document are aligned.
const longestLayout = 256

// A layout is the logarithms of the lengths of a document's sentences.
type layout struct {
	single, double []float32 // of each sentence, and of it with the one before
	tolerance      []float32 // 1/(2σ²) for a match with each sentence
	gain           []float32 // what an exact match with it is worth
	cut            bool      // the document goes on
	total          float64   // the length of the whole
}

// Scores of the steps of an alignment, as log-likelihood ratios against chance.
const (
	mergeCost   = 2.2
	skipCost    = 1.6
	mismatchCap = 3
	// spread is the standard deviation that the log of the ratio of two unrelated sentences has.
	spread = 0.75
)

func newLayout(sentences []sentence) layout {
	const padding = 4 // Very short sentences vary most.
	n := min(len(sentences), longestLayout)
	all := make([]float32, 4*n)
	l := layout{single: all[:n], double: all[n : 2*n], tolerance: all[2*n : 3*n], gain: all[3*n:], cut: n < len(sentences)}
	for i, s := range sentences {
		if l.total += float64(s.length); i >= n {
			continue
		}
		length := float64(s.length) + padding
		variance := 0.018 + 1.1/length
		l.single[i] = float32(math.Log(length))
		l.double[i] = float32(math.Log(length + float64(sentences[max(0, i-1)].length)))
		l.tolerance[i], l.gain[i] = float32(0.5/variance), float32(math.Log(spread*spread/variance)/2)
	}
	return l
}

// A layoutAligner aligns sentences by their lengths. It keeps its table between calls.
type layoutAligner struct {
	table      []float32
	width      int
	endI, endJ int
}

// align returns the log-likelihood ratio of the best alignment. Shift is the log
// of the usual ratio of target to source length.
func (t *layoutAligner) align(a, b *layout, shift float32) float64 {
	const impossible = -1e9
	n, m := len(a.single), len(b.single)
	t.width, t.endI, t.endJ = m+1, n, m
	if size := (n + 1) * t.width; cap(t.table) < size {
		t.table = make([]float32, size)
	}
	row := func(i int) []float32 { return t.table[max(0, i)*t.width:][:t.width] }
	for j := range t.width {
		t.table[j] = -skipCost * float32(j)
	}
	band := 6 + max(n, m)/8 + max(n-m, m-n)/2
	for i := 1; i <= n; i++ {
		here, above, twoAbove := row(i), row(i-1), row(i-2)
		for j := range here {
			here[j] = impossible
		}
		here[0] = -skipCost * float32(i)
		single, double, tolerance, gain := a.single[i-1]+shift, a.double[i-1]+shift, a.tolerance[i-1], a.gain[i-1]
		for j := max(1, i*m/n-band); j <= min(m, i*m/n+band); j++ {
			d := single - b.single[j-1]
			best := above[j-1] + gain - mismatch(d, tolerance)
			if s := above[j] - skipCost; s > best {
				best = s
			}
			if s := here[j-1] - skipCost; s > best {
				best = s
			}
			if j > 1 {
				if s := above[j-2] + gain - mergeCost - mismatch(single-b.double[j-1], tolerance); s > best {
					best = s
				}
			}
			if i > 1 {
				if s := twoAbove[j-1] + gain - mergeCost - mismatch(double-b.single[j-1], tolerance); s > best {
					best = s
				}
			}
			here[j] = best
		}
	}
	// Where a document was cut, the other need not end at the same place.
	for j := m / 2; j < m && a.cut; j++ {
		if row(n)[j] > row(t.endI)[t.endJ] {
			t.endI, t.endJ = n, j
		}
	}
	for i := n / 2; i < n && b.cut; i++ {
		if row(i)[m] > row(t.endI)[t.endJ] {
			t.endI, t.endJ = i, m
		}
	}
	return float64(row(t.endI)[t.endJ])
}

func mismatch(d, tolerance float32) float32 {
	if cost := float32(d * d * tolerance); cost < mismatchCap {
		return cost
	}
	return mismatchCap
}

// oneToOne aligns a and b, and calls match for each sentence that has one partner.
func (t *layoutAligner) oneToOne(a, b *layout, shift float32, match func(i, j int)) {
	t.align(a, b, shift)
	at := func(i, j int) float32 { return t.table[i*t.width+j] }
	for i, j := t.endI, t.endJ; i > 0 && j > 0; {
		reaches := func(score float32) bool { return score > at(i, j)-1e-3 }
		gain, tolerance := a.gain[i-1], a.tolerance[i-1]
		switch {
		case reaches(at(i-1, j-1) + gain - mismatch(a.single[i-1]+shift-b.single[j-1], tolerance)):
			i, j = i-1, j-1
			match(i, j)
		case reaches(at(i-1, j) - skipCost):
			i--
		case reaches(at(i, j-1) - skipCost):
			j--
		case j > 1 && reaches(at(i-1, j-2)+gain-mergeCost-mismatch(a.single[i-1]+shift-b.double[j-1], tolerance)):
			i, j = i-1, j-2
		default:
			i, j = i-2, j-1
		}
	}
}
