package em

// maxLength is the longest sequence with a distortion table of its own. Longer
// ones are too rare to fill one, and are scaled to this length.
const maxLength = 64

// unit is the value of one in fixed point. Sums of integers do not depend on
// the order in which workers add them.
const unit = 1 << 30

// A distortion is Model 2's table a(i | j, l, m).
type distortion struct {
	starts [maxLength + 1][maxLength + 1]int // by l and m: one more than the start in probs, or 0
	probs  []float64                         // for each j, l positions and NULL
}

func newDistortion[W ~int32](c Corpus[W]) *distortion {
	d := &distortion{}
	for p := range c.Len {
		l, m := min(len(c.Src(p)), maxLength), min(len(c.Tgt(p)), maxLength)
		if d.starts[l][m] == 0 {
			d.starts[l][m] = len(d.probs) + 1
			for range m * (l + 1) {
				d.probs = append(d.probs, 1/float64(l+1))
			}
		}
	}
	return d
}

// A row is the part of the table for one target position.
type row struct{ start, length int }

func (d *distortion) row(j, l, m int) row {
	if m > maxLength {
		j, m = j*maxLength/m, maxLength
	}
	short := min(l, maxLength)
	return row{d.starts[short][m] - 1 + j*(short+1), l}
}

func (r row) index(i int) int {
	if r.length > maxLength {
		i = i * maxLength / r.length
	}
	return r.start + i
}

func (r row) prob(probs []float64, i int) float64 {
	if r.length > maxLength && i < r.length {
		return probs[r.index(i)] * maxLength / float64(r.length)
	}
	return probs[r.index(i)]
}

// apply multiplies the weights for target position j of m by the table, and
// returns their sum.
func (d *distortion) apply(weights []float64, j, m int) (sum float64) {
	r := d.row(j, len(weights)-1, m)
	for i := range weights {
		weights[i] *= r.prob(d.probs, i)
		sum += weights[i]
	}
	return sum
}

func (d *distortion) count(counts []int64, weights []float64, scale float64, j, m int) {
	r := d.row(j, len(weights)-1, m)
	for i, w := range weights {
		counts[r.index(i)] += int64(w * scale * unit)
	}
}

func (d *distortion) maximize(work []scratch) {
	for k := range d.probs {
		count := int64(1) // No position becomes impossible.
		for _, s := range work {
			count += s.counts[k]
			s.counts[k] = 0
		}
		d.probs[k] = float64(count)
	}
	for l := range d.starts {
		for m, start := range d.starts[l] {
			for j := 0; j < m && start > 0; j++ {
				normalize(d.probs[d.row(j, l, m).start:][:l+1])
			}
		}
	}
}

func normalize(p []float64) {
	sum := 0.0
	for _, x := range p {
		sum += x
	}
	for i := range p {
		p[i] /= sum
	}
}
