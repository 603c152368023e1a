package docpair

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bitext/bitext/internal/par"
)

// A link is the indices of a source and a target document.
type link [2]int32

// A matcher pairs documents by their content, in rounds. Each round learns from
// the sure pairs of the one before.
type matcher struct {
	docs     [2][]document
	layouts  [2][]layout
	terms    int    // how many there are
	inSource []bool // by term
	shift    float32
	workers  []worker
}

type document struct {
	*profile
	own []sentence // those that are not on many other pages too
}

type worker struct {
	layoutAligner
	searcher
}

const maxRounds = 4

func newMatcher(ctx context.Context, sides [2][]*profile) (*matcher, error) {
	m := &matcher{workers: make([]worker, par.Workers())}
	numbers := map[term]term{}
	var meanLog [2]float64
	for side, profiles := range sides {
		pages, sentences := countPages(profiles), 0
		for _, p := range profiles {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for i, t := range p.terms {
				n, ok := numbers[t]
				if !ok {
					n = term(len(numbers))
					numbers[t], m.inSource = n, append(m.inSource, side == source)
				}
				p.terms[i] = n
			}
			own := slices.DeleteFunc(slices.Clone(p.sentences), func(s sentence) bool { return int(pages[s.hash].count) > max(3, len(profiles)/5) })
			if len(own) == 0 {
				own = p.sentences
			}
			l := newLayout(own)
			m.docs[side], m.layouts[side] = append(m.docs[side], document{p, own}), append(m.layouts[side], l)
			for _, length := range l.single {
				meanLog[side], sentences = meanLog[side]+float64(length), sentences+1
			}
		}
		meanLog[side] /= float64(max(1, sentences))
	}
	// In a small collection, the mean tells more about the documents than the languages.
	weight := float64(min(len(sides[source]), len(sides[target])))
	m.terms, m.shift = len(numbers), float32(max(-0.4, min(0.4, meanLog[target]-meanLog[source]))*weight/(weight+2))
	for i := range m.workers {
		m.workers[i].searcher = searcher{scores: make([]float32, max(len(sides[source]), len(sides[target]))), dense: make([]component, m.terms)}
	}
	return m, nil
}

type pageCount struct{ count, last int32 }

// countPages returns in how many documents each sentence is, judged by a sample.
func countPages(profiles []*profile) map[term]pageCount {
	pages, stride := map[term]pageCount{}, 1+len(profiles)/500
	for i := 0; i < len(profiles); i += stride {
		for _, s := range profiles[i].sentences {
			if c := pages[s.hash]; c.last != int32(i+1) {
				pages[s.hash] = pageCount{c.count + int32(stride), int32(i + 1)}
			}
		}
	}
	return pages
}

// run returns the match of each source document, or nil. It calls finished after each round.
func (m *matcher) run(ctx context.Context, hints [][]link, finished func(round int)) ([]*candidate, error) {
	var matches, seeds []*candidate
	var translation []int32
	for round := 1; ; round++ {
		candidates, err := m.candidates(ctx, translation, slices.Concat(hints...), seeds)
		if err != nil {
			return nil, err
		}
		matches = m.choose(candidates)
		if m.adjustPrior(candidates, matches); trust(candidates, matches, hints) {
			matches = m.choose(candidates)
		}
		before := len(seeds)
		seeds = slices.DeleteFunc(slices.Clone(matches), func(c *candidate) bool { return c == nil || c.odds < sureOdds })
		// Another round is worth its time only while some are left and the last one gained.
		left := min(len(m.docs[source]), len(m.docs[target])) - len(seeds)
		if round == maxRounds || len(seeds) < 2 || left == 0 || round > 1 && 50*(len(seeds)-before) <= len(seeds) {
			return matches, nil
		}
		finished(round)
		m.shift = m.medianShift(seeds)
		if translation, err = m.learn(ctx, seeds); err != nil {
			return nil, err
		}
	}
}

func (m *matcher) logRatio(l link) float64 {
	return math.Log((m.layouts[target][l[target]].total + 10) / (m.layouts[source][l[source]].total + 10))
}

func (m *matcher) medianShift(seeds []*candidate) float32 {
	ratios := make([]float64, len(seeds))
	for i, c := range seeds {
		ratios[i] = m.logRatio(c.link)
	}
	slices.Sort(ratios)
	return float32(ratios[len(ratios)/2])
}

// choose links the likeliest candidates first, each document once (Melamed's
// competitive linking), and returns the match of each source.
func (m *matcher) choose(candidates []*candidate) []*candidate {
	candidates = slices.Clone(candidates)
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.odds, a.odds) })
	matches, taken := make([]*candidate, len(m.docs[source])), make([]bool, len(m.docs[target]))
	for _, c := range candidates {
		if matches[c.link[source]] == nil && !taken[c.link[target]] {
			matches[c.link[source]], taken[c.link[target]] = c, true
		}
	}
	return matches
}

// adjustPrior raises all odds where nearly every document has a partner, and
// lowers them where few have.
func (m *matcher) adjustPrior(candidates, matches []*candidate) {
	const usual = 5.0 // documents with a partner for each without, as the weights assume
	paired := 0.0
	for _, c := range matches {
		if c != nil {
			paired += c.score()
		}
	}
	single := float64(len(m.docs[source])+len(m.docs[target]))/2 - paired
	change := max(-2, min(3, math.Log((paired+usual)/(single+1)/usual)))
	for _, c := range candidates {
		c.odds += change
	}
}

// trust raises the odds of the hints of each kind, unless the sure matches go
// against that kind about as often as they bear it out. It reports whether it raised any.
func trust(candidates, matches []*candidate, hints [][]link) bool {
	taken := [2]map[int32]bool{{}, {}}
	for _, c := range matches {
		if c != nil && c.odds >= sureOdds {
			taken[source][c.link[source]], taken[target][c.link[target]] = true, true
		}
	}
	// Among near copies, a hint that is sure in itself is not refuted by a surer rival.
	sure, trusted := map[link]bool{}, map[link]bool{}
	for _, c := range candidates {
		if c.odds >= sureOdds {
			sure[c.link] = true
		}
	}
	for _, kind := range hints {
		var sound []link
		agree := 0
		for _, l := range kind {
			if sure[l] {
				agree++
			} else if taken[source][l[source]] || taken[target][l[target]] {
				continue
			}
			sound = append(sound, l)
		}
		if 2*(len(kind)-len(sound)) <= agree {
			for _, l := range sound {
				trusted[l] = true
			}
		}
	}
	for _, c := range candidates {
		if trusted[c.link] {
			c.odds = max(c.odds, hintFloor) + hintOdds
		}
	}
	return len(trusted) > 0
}
