package docpair

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/internal/par"
)

// A candidate is a possible pair.
type candidate struct {
	link link
	odds float64 // the log of the odds that it is right
}

func (c *candidate) score() float64 { return 1 / (1 + math.Exp(-c.odds)) }

// The weights of the evidence, in log odds. They are rounded from a logistic
// regression on news, encyclopaedia articles, manuals and novels in many scripts.
const (
	priorOdds    = 5.8
	cosineWeight = 3.0  // of the cosine of the two vectors
	marginWeight = 1.0  // of the log of its ratio to that of their other neighbours, times the crowd
	orderWeight  = 1.2  // of how far their rare terms are in the same places
	layoutWeight = 1.5  // of the layouts' log-likelihood ratio, over the root of their extent
	sizeWeight   = -3.5 // of how far the log of their ratio of lengths is from the usual
	extentWeight = -2.5 // of the log of their sentences: long documents have to show more
	crowdWeight  = -0.6 // of the log of the number of documents
	strandWeight = 1.0  // of passing STRAND's test

	sureOdds = 2.5 // from which a pair is learnt from
	// A trusted name or link adds hintOdds to odds of at least hintFloor, so it is
	// enough by itself: an abridged translation is still one.
	hintOdds, hintFloor = 6.0, -5.5
)

// candidates returns the weighed candidates of all documents, in order. Those
// that are in none of the seeds also get the documents of about their length.
func (m *matcher) candidates(ctx context.Context, translation []int32, hints []link, seeds []*candidate) ([]*candidate, error) {
	x, err := m.buildIndexes(ctx, translation)
	if err != nil {
		return nil, err
	}
	var neighbours [2][][]entry
	proposed := make([][]entry, len(m.docs[source])) // the targets of each source
	propose := func(l link) { proposed[l[source]] = append(proposed[l[source]], entry{id: l[target]}) }
	for side := range x {
		neighbours[side] = make([][]entry, len(m.docs[side]))
		err := par.For(ctx, len(m.workers), len(m.docs[side]), 32, func(worker, lo, hi int) {
			for i := lo; i < hi; i++ {
				neighbours[side][i] = m.workers[worker].nearest(x[1-side], x[side].vectors[i])
			}
		})
		if err != nil {
			return nil, err
		}
		for i, near := range neighbours[side] {
			for _, e := range near {
				if e.weight >= 0.7*near[0].weight {
					var l link
					l[side], l[1-side] = int32(i), e.id
					propose(l)
				}
			}
		}
	}
	for _, l := range slices.Concat(hints, m.alikeInLength(seeds)) {
		propose(l)
	}

	found := make([][]*candidate, len(proposed))
	err = par.For(ctx, len(m.workers), len(proposed), 4, func(worker, lo, hi int) {
		w := &m.workers[worker]
		for i := lo; i < hi; i++ {
			slices.SortFunc(proposed[i], heavierFirst)
			targets := slices.Compact(proposed[i])
			w.compare(x[target], x[source].vectors[i], targets, func(k int, cosine, order float64) {
				if j := targets[k].id; len(m.docs[source][i].own) > 0 && len(m.docs[target][j].own) > 0 {
					rivals := (rivalry(neighbours[source][i], j) + rivalry(neighbours[target][j], int32(i))) / 2
					found[i] = append(found[i], m.weigh(w, link{int32(i), j}, cosine, rivals, order))
				}
			})
		}
	})
	return slices.Concat(found...), err
}

// rivalry returns the mean cosine of the nearest neighbours other than the partner.
func rivalry(near []entry, partner int32) float64 {
	const most = 3
	sum, n := 0.0, 0
	for _, e := range near {
		if e.id != partner && n < most {
			sum, n = sum+float64(e.weight), n+1
		}
	}
	// Where there are too few documents to tell, assume what chance gives in a small collection.
	return (sum + 0.15*float64(most-n)) / most
}

func (m *matcher) weigh(w *worker, l link, cosine, rivals, order float64) *candidate {
	const floor = 0.05 // Lower cosines differ by chance.
	src, tgt := &m.layouts[source][l[source]], &m.layouts[target][l[target]]
	extent := float64(len(src.single) + len(tgt.single))
	crowd := math.Log(float64(max(len(m.docs[source]), len(m.docs[target]))))
	// A bad layout proves little: one side may have another preface, or come from a PDF.
	layout := max(-1, w.align(src, tgt, m.shift)/math.Sqrt(extent))
	odds := priorOdds + cosineWeight*cosine + marginWeight*crowd*math.Log((cosine+floor)/(rivals+floor)) +
		orderWeight*order + layoutWeight*layout + sizeWeight*math.Abs(m.logRatio(l)-float64(m.shift)) +
		extentWeight*math.Log(max(12, min(extent, 64))) + crowdWeight*crowd
	a, b := m.docs[source][l[source]].markup, m.docs[target][l[target]].markup
	// The test cannot pass if one page has a quarter more tokens than the other.
	if odds > -sureOdds && 4*max(len(a), len(b)) < 5*min(len(a), len(b)) && compareMarkup(a, b).Parallel() {
		odds += strandWeight
	}
	return &candidate{l, odds}
}

// alikeInLength proposes pairs for documents that may share no term: for each
// source that is in none of the seeds, as many such targets of about its length
// as a fixed amount of work allows.
func (m *matcher) alikeInLength(seeds []*candidate) []link {
	const budget = 20e6 // cells of alignment tables
	var open [2][]int32
	cells := 1
	for side := range open {
		paired := make([]bool, len(m.docs[side]))
		for _, c := range seeds {
			paired[c.link[side]] = true
		}
		for i, l := range m.layouts[side] {
			if !paired[i] {
				open[side] = append(open[side], int32(i))
				cells += (len(l.single) + 16) * (len(l.single) + 16) / 2
			}
		}
	}
	targets, each := open[target], budget/cells
	slices.SortStableFunc(targets, func(a, b int32) int { return cmp.Compare(m.layouts[target][a].total, m.layouts[target][b].total) })
	var links []link
	for _, i := range open[source] {
		excess := func(j int32) float64 { return m.logRatio(link{i, j}) - float64(m.shift) }
		at, _ := slices.BinarySearchFunc(targets, 0.0, func(j int32, zero float64) int { return cmp.Compare(excess(j), zero) })
		for _, j := range targets[max(0, at-each/2):min(len(targets), at+each/2)] {
			if math.Abs(excess(j)) < 0.35 {
				links = append(links, link{i, j})
			}
		}
	}
	return links
}
