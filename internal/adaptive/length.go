package adaptive

import "math"

// A gamma is the distribution of the lengths of a side's sentences. It tells how
// surprising it is that two lengths agree.
type gamma struct {
	mean, shape, scale float64
	constant           [maxSide + 1]float64 // of the density of the sum of so many lengths
}

func fitGamma(s *side) gamma {
	const priorSentences, priorShape = 5, 2
	n := float64(s.sentences())
	g := gamma{mean: max(1, s.length(0, s.sentences())/max(n, 1))}
	spread := priorSentences * (1.0 / priorShape)
	for i := range s.sentences() {
		d := min(s.length(i, i+1)/g.mean-1, 6)
		spread += d * d
	}
	g.shape = clamp((n+priorSentences)/spread, 1, 12)
	g.scale = g.mean / g.shape
	for k := 1; k <= maxSide; k++ {
		lg, _ := math.Lgamma(float64(k) * g.shape)
		g.constant[k] = -lg - float64(k)*g.shape*math.Log(g.scale)
	}
	return g
}

// logDensity returns the log density of the total length x of k sentences. Its
// tail is kept heavy, as real texts have some very long sentences.
func (g *gamma) logDensity(k int, x float64) float64 {
	tail := 0.0
	if far := float64(k+4) * g.mean; x > far {
		x, tail = far, -4*ln(x/far)
	}
	return (float64(k)*g.shape-1)*ln(x) - x/g.scale + g.constant[k] + tail
}

// A proportion relates the lengths of a text to those of its translation.
type proportion struct {
	ratio     float64 // target length for each unit of source length
	variance  float64 // of the difference, for each unit of length
	markShare float64 // the source's share of the punctuation; set when a search starts
}

// scales returns the factors that bring both sides to a common unit.
func (p proportion) scales() [2]float64 {
	root := math.Sqrt(p.ratio)
	return [2]float64{root, 1 / root}
}

// spread returns the variance of the difference of two lengths in the common unit.
func spread(variance, x, y float64) float64 {
	mean := (x + y) / 2
	return variance * mean * (1 + lengthGrowth*mean)
}

// lengthFit returns the log density of the difference of two lengths under
// Student's t with five degrees of freedom, and how far out it lies.
func lengthFit(variance, x, y float64) (logDensity, outlier float64) {
	const logConstant = -0.9686
	v := spread(variance, x, y)
	outlier = ln(1 + (x-y)*(x-y)/(5*v))
	return logConstant - 0.5*ln(v) - 3*outlier, outlier
}

// fitProportion estimates the proportion from the paired beads of a path.
func (j *job) fitProportion(path []bead, old proportion) proportion {
	const priorLength, priorBeads = 300, 10
	x, y := float64(priorLength), priorLength*old.ratio
	for _, b := range path {
		if b.paired() {
			x += float64(b.p) * j.lengthOf(b, src)
			y += float64(b.p) * j.lengthOf(b, tgt)
		}
	}
	p := proportion{ratio: y / x}
	scale := p.scales()
	sum, n := priorBeads*j.usual.variance, float64(priorBeads)
	for _, b := range path {
		if b.paired() {
			x, y := scale[src]*j.lengthOf(b, src), scale[tgt]*j.lengthOf(b, tgt)
			d := (x - y) * (x - y) / spread(1, x, y)
			sum += float64(b.p) * d * 6 / (5 + d/old.variance) // a step of EM for Student's t
			n += float64(b.p)
		}
	}
	p.variance = max(sum/n, leastVariance)
	return p
}
