package dkvec

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/tokens"
)

// A vector is the recency vector of a word. That of a word too rare or too
// common to use is empty.
type vector struct {
	tokens  []int32
	gaps    []float32 // before each occurrence, and after the last; their sum is 1
	profile profile
}

// A profile sums up a vector, so that most pairs need no closer look.
type profile struct {
	mean, deviation float32    // of the gaps, as logarithms
	places          [5]float32 // of the first and last occurrence and three between
}

// vectors returns that of each word, given each token's place between 0 and 1.
// Only the commonest thousand or so get one, but for those that are everywhere.
func vectors(t *tokens.Text, places []float32, minCount int) []vector {
	vectors := make([]vector, len(t.Words))
	most := max(min(max(len(t.IDs)/200, 100), 1000), 2*minCount)
	lists := t.Occurrences()
	var ids []int
	for id, list := range lists {
		if len(list) >= minCount && len(list) <= most && t.Words[id].IsLexical() {
			ids = append(ids, id)
		}
	}
	slices.SortStableFunc(ids, func(a, b int) int { return len(lists[b]) - len(lists[a]) })
	for _, id := range ids[:min(len(ids), 1000+int(math.Sqrt(float64(len(t.IDs)))))] {
		vectors[id] = newVector(lists[id], places)
	}
	return vectors
}

func newVector(list []int32, places []float32) vector {
	v := vector{tokens: list, gaps: make([]float32, 0, len(list)+1)}
	last := float32(0)
	for _, token := range list {
		v.gaps, last = append(v.gaps, places[token]-last), places[token]
	}
	v.gaps = append(v.gaps, 1-last)
	var squares float64
	for _, gap := range v.gaps {
		squares += float64(gap * gap)
	}
	n := float64(len(v.gaps))
	v.profile.mean, v.profile.deviation = float32(-math.Log(n)), float32(math.Log(max(squares/n-1/(n*n), 1e-18))/2)
	for k := range v.profile.places {
		v.profile.places[k] = places[list[k*(len(list)-1)/(len(v.profile.places)-1)]]
	}
	return v
}

func (p *profile) distance(q *profile) float32 {
	d := abs(p.mean-q.mean) + abs(p.deviation-q.deviation)
	for k, place := range p.places {
		d += 2 * abs(place-q.places[k])
	}
	return d
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// shortlist is the number of target words that each source word is compared with.
const shortlist = 8

// A candidate is a target word, with its distance from some source word's profile.
type candidate struct {
	id       int32
	distance float32
	profile  profile
}

// pair returns the nearest partner of each source word that has one near enough.
func (a Aligner) pair(ctx context.Context, src, tgt []vector) ([]tokens.Link, error) {
	var pool []candidate
	for id, v := range tgt {
		if v.gaps != nil {
			pool = append(pool, candidate{id: int32(id), profile: v.profile})
		}
	}
	sort.SliceStable(pool, func(i, j int) bool { return pool[i].profile.places[2] < pool[j].profile.places[2] })
	links := make([]tokens.Link, len(src))
	warpers := slices.Repeat([]warper{{edits: a.EditDistance}}, par.Workers())
	err := par.For(ctx, len(warpers), len(src), 16, func(worker, lo, hi int) {
		for id := lo; id < hi; id++ {
			if src[id].gaps != nil {
				links[id] = warpers[worker].nearest(src[id], similar(&src[id].profile, pool), tgt)
				links[id].Src = int32(id)
			}
		}
	})
	return slices.DeleteFunc(links, func(l tokens.Link) bool { return l.Count == 0 }), err
}

// similar returns the candidates whose profiles are nearest to p, nearest first.
// None has under half or over twice the frequency, or starts half a text away.
// The pool is ordered by middle occurrence; of a large one, only the part around
// p's is searched.
func similar(p *profile, pool []candidate) []candidate {
	const reach = 1500
	at := sort.Search(len(pool), func(k int) bool { return pool[k].profile.places[2] >= p.places[2] })
	best := make([]candidate, 0, shortlist+1)
	for k := max(at-reach, 0); k < min(at+reach, len(pool)); k++ {
		q := &pool[k].profile
		if abs(p.mean-q.mean) > math.Ln2 || abs(p.places[0]-q.places[0]) > 0.5 {
			continue
		}
		if d := p.distance(q); len(best) < shortlist || d < best[shortlist-1].distance {
			rank := sort.Search(len(best), func(n int) bool { return best[n].distance > d })
			best = slices.Insert(best, rank, candidate{id: pool[k].id, distance: d})
			best = best[:min(len(best), shortlist)]
		}
	}
	return best
}

// The greatest distance of a pair, by time warping and by edit distance.
const maxWarp, maxEdits float32 = 0.22, 0.6

// nearest returns the link to the candidate whose vector is nearest to u. Its
// Count is 0 if none is near enough.
func (w *warper) nearest(u vector, candidates []candidate, tgt []vector) tokens.Link {
	var best tokens.Link
	limit := maxWarp
	if w.edits {
		limit = maxEdits
	}
	for _, c := range candidates {
		v := tgt[c.id]
		scale := float32(2) // the sum of both vectors
		if w.edits {
			scale = float32(max(len(u.gaps), len(v.gaps)))
		}
		if d := w.distance(u.gaps, v.gaps, limit*scale) / scale; d < limit {
			limit, best = d, tokens.Link{Tgt: c.id, Score: 1 - float64(d), Count: min(len(u.tokens), len(v.tokens))}
		}
	}
	return best
}
