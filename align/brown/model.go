package brown

import (
	"context"
	"math"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/lattice"
	"github.com/bitext/bitext/segment"
)

// longest is the most tokens that count in one sentence.
const longest = 400

// A side is the sentences of one text.
type side struct {
	before []int  // the tokens before each sentence, and then all
	opens  []bool // whether a paragraph break comes before each sentence
	most   int    // the tokens of the longest
}

func newSide(ctx context.Context, d *corpus.Document) side {
	s := side{before: make([]int, len(d.Sentences)+1), opens: make([]bool, len(d.Sentences)+1)}
	words, block := segment.Words(d.Lang), 0
	n := 0
	count := func(corpus.Span) bool { n++; return n < longest }
	for i, span := range d.Sentences {
		if n = 0; i%256 != 0 || ctx.Err() == nil {
			words.Segment(span.Of(d.Text))(count)
		} else {
			break
		}
		n = max(n, 1)
		s.before[i+1], s.most = s.before[i]+n, max(s.most, n)
		for ; block < len(d.Blocks) && d.Blocks[block].Start <= span.Start; block++ {
			s.opens[i] = i > 0
		}
	}
	return s
}

func (s side) tokens(end, n int) int { return s.before[end] - s.before[end-n] }

// The published parameters.
const variance = 0.043

func publishedSteps() ([]lattice.Step, []float64) {
	return []lattice.Step{{Src: 1, Tgt: 1}, {Src: 2, Tgt: 1}, {Src: 1, Tgt: 2}, {Src: 1}, {Tgt: 1}},
		[]float64{0.69, 0.02, 0.02, 0.007, 0.004}
}

// A model gives each bead its probability, divided by that of drawing its
// sentences from their texts' distributions. Every alignment shares that factor.
type model struct {
	src, tgt       side
	steps          []lattice.Step
	mean, variance float64      // of the logarithm of the ratio of lengths
	paragraph      float64      // the log odds ratio of two breaks being together
	logs           []float64    // of each length
	drawn          [2][]float64 // the log probability of a length, for one and two target sentences
}

func newModel(src, tgt side) *model {
	m := &model{src: src, tgt: tgt, variance: variance, paragraph: 3, logs: make([]float64, 2*max(src.most, tgt.most)+1)}
	m.mean = math.Log(float64(tgt.before[len(tgt.before)-1]+1) / float64(src.before[len(src.before)-1]+1))
	for n := 1; n < len(m.logs); n++ {
		m.logs[n] = math.Log(float64(n))
	}
	m.setPriors(nil)
	one := m.distribution()
	two := make([]float64, 2*len(one)-1)
	for a, p := range one {
		for b, q := range one {
			two[a+b] += p * q
		}
	}
	for k, list := range [][]float64{one, two} {
		for _, p := range list {
			m.drawn[k] = append(m.drawn[k], math.Log(p))
		}
	}
	return m
}

// distribution returns that of the target's lengths, smoothed by a geometric one
// that weighs as much as 50 sentences.
func (m *model) distribution() []float64 {
	const weight = 50
	sentences := len(m.tgt.before) - 1
	p := make([]float64, m.tgt.most+1)
	for j := range sentences {
		p[m.tgt.tokens(j+1, 1)]++
	}
	stop := float64(sentences+1) / float64(m.tgt.before[sentences]+20)
	for n := 1; n < len(p); n++ {
		p[n] = (p[n] + weight*stop*math.Pow(1-stop, float64(n-1)) + 1e-9) / float64(sentences+weight)
	}
	return p
}

// pseudoBeads is the number of beads that the published parameters count for.
const pseudoBeads = 50

func (m *model) setPriors(counts map[lattice.Node]float64) {
	steps, priors := publishedSteps()
	var published, seen float64
	for k, s := range steps {
		published, seen = published+priors[k], seen+counts[lattice.Node{Src: s.Src, Tgt: s.Tgt}]
	}
	for k, s := range steps {
		n := counts[lattice.Node{Src: s.Src, Tgt: s.Tgt}] + pseudoBeads*priors[k]/published
		steps[k] = lattice.NewStep(s.Src, s.Tgt, n/(seen+pseudoBeads))
	}
	m.steps = steps
}

// estimate sets the parameters to those of an alignment.
func (m *model) estimate(path lattice.Path) {
	shapes := map[lattice.Node]float64{}
	n, sum, squares := float64(pseudoBeads), 0.0, pseudoBeads*variance
	breaks := map[[2]bool]float64{{false, false}: 4.5, {true, true}: 4.5, {true, false}: 1, {false, true}: 1}
	for k, to := range path[1:] {
		from := path[k]
		shape := lattice.Node{Src: to.Src - from.Src, Tgt: to.Tgt - from.Tgt}
		if shapes[shape]++; shape.Src > 0 && shape.Tgt > 0 {
			r := m.logs[m.tgt.tokens(to.Tgt, shape.Tgt)] - m.logs[m.src.tokens(to.Src, shape.Src)] - m.mean
			n, sum, squares = n+1, sum+r, squares+r*r
			breaks[[2]bool{m.src.opens[from.Src], m.tgt.opens[from.Tgt]}]++
		}
	}
	m.setPriors(shapes)
	m.mean, m.variance = m.mean+sum/n, max(squares/n-sum*sum/(n*n), variance/4)
	odds := breaks[[2]bool{true, true}] * breaks[[2]bool{}] / (breaks[[2]bool{true, false}] * breaks[[2]bool{false, true}])
	m.paragraph = min(max(math.Log(odds), 0), 6)
}

func (m *model) lattice() lattice.Model {
	scale := 1 / (2 * m.variance)
	norms := make([]float64, 2*m.src.most+1) // make each source length's target lengths sum to 1
	norm := func(n int) float64 {
		if norms[n] == 0 {
			sum, centre := 1e-3, m.logs[n]+m.mean
			for t := 1.0; t <= min(4*math.Exp(centre)+2, 4*longest); t++ {
				sum += math.Exp(-scale * (math.Log(t) - centre) * (math.Log(t) - centre))
			}
			norms[n] = math.Log(sum)
		}
		return norms[n]
	}
	return lattice.Model{Steps: m.steps, Costs: func(s lattice.Step, i, j int, out []float64) {
		if s.Src == 0 || s.Tgt == 0 {
			clear(out)
			return
		}
		n := m.src.tokens(i, s.Src)
		centre, base, drawn, opens := m.logs[n]+m.mean, norm(n), m.drawn[s.Tgt-1], m.src.opens[i-s.Src]
		for k := range out {
			t := m.tgt.tokens(j+k, s.Tgt)
			r := m.logs[t] - centre
			if out[k] = base + scale*r*r + drawn[t]; opens && m.tgt.opens[j+k-s.Tgt] {
				out[k] -= m.paragraph
			}
		}
	}}
}
