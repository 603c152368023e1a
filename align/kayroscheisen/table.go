package kayroscheisen

import (
	"context"
	"iter"
	"math"
	"slices"
	"sort"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/par"
	"github.com/bitext/bitext/internal/tokens"
)

// A side is one text by sentence.
type side struct {
	*tokens.Text
	starts    []int32   // the position of each sentence, and then of the end
	tokens    [][]int32 // of each word that is frequent enough
	sentences [][]int32 // of each of those tokens
}

func newSide(t *tokens.Text, d *corpus.Document, minCount int) *side {
	s := &side{Text: t, starts: t.SentenceStarts(d), tokens: t.Occurrences(), sentences: t.Occurrences()}
	of := t.Sentences(s.starts)
	for id, list := range s.sentences {
		if len(list) < minCount || !t.Words[id].IsLexical() {
			s.tokens[id], s.sentences[id] = nil, nil
		}
		for k, token := range s.sentences[id] {
			list[k] = of[token]
		}
	}
	return s
}

func (s *side) len() int { return len(s.starts) - 1 }

// sentence returns the one at a position.
func (s *side) sentence(pos int32) int32 {
	return int32(sort.Search(s.len()-1, func(i int) bool { return s.starts[i+1] > pos }))
}

// A table is the alignable sentence table: source sentence i may align with the
// target sentences from lo[i] to hi[i]. Neither ever falls.
type table struct {
	src, tgt *side
	lo, hi   []int32
}

// A band says how far the table reaches on each side at d sentences from the
// nearer anchor: root·√d + linear·d. The paper has only the first term, but the
// ratio of lengths wanders in a long text.
type band struct{ root, linear float64 }

// newTable returns the table between anchors, the ends of the texts included.
func newTable(src, tgt *side, anchors []chain.Dot, b band) *table {
	t := &table{src, tgt, make([]int32, src.len()), make([]int32, src.len())}
	k := 1
	for i := range t.lo {
		middle := (src.starts[i] + src.starts[i+1]) / 2
		for k+1 < len(anchors) && anchors[k].X <= middle {
			k++
		}
		from, to := anchors[k-1], anchors[k]
		j := tgt.sentence(from.Y + int32(int64(to.Y-from.Y)*int64(middle-from.X)/int64(max(to.X-from.X, 1))))
		nearest := float64(max(min(int32(i)-src.sentence(from.X), src.sentence(to.X)-int32(i)), 0))
		width := int32(1 + b.root*math.Sqrt(nearest) + b.linear*nearest)
		t.lo[i], t.hi[i] = max(j-width, 0), min(j+width, int32(tgt.len()-1))
	}
	for i := 1; i < len(t.lo); i++ {
		back := len(t.lo) - i
		t.hi[i], t.lo[back-1] = max(t.hi[i], t.hi[i-1]), min(t.lo[back-1], t.lo[back])
	}
	return t
}

// matched returns the size of the largest set of alignable pairs of occurrences
// that uses none twice, given their sentences.
func (t *table) matched(src, tgt []int32) int {
	n, j := 0, 0
	for _, i := range src {
		for j < len(tgt) && tgt[j] < t.lo[i] {
			j++
		}
		if j < len(tgt) && tgt[j] <= t.hi[i] {
			n, j = n+1, j+1
		}
	}
	return n
}

func (t *table) dice(src, tgt []int32) (float64, int) {
	k := t.matched(src, tgt)
	return 2 * float64(k) / float64(len(src)+len(tgt)), k
}

// pairWords returns the best partner of each source word, if it has just one and
// that reaches minScore.
func (t *table) pairWords(ctx context.Context, minScore float64) ([]tokens.Link, error) {
	var cells int64
	for i, lo := range t.lo {
		cells += int64(t.hi[i] - lo + 1)
	}
	// A word that chance puts in most rows of the band would match any other.
	most := max(int(0.7*float64(t.src.len())*float64(t.tgt.len())/float64(cells)), 6)
	x := newIndex(t.tgt, most)
	links := make([]tokens.Link, len(t.src.Words))
	seen := make([][]int32, par.Workers())
	err := par.For(ctx, len(seen), len(links), 32, func(worker, lo, hi int) {
		if seen[worker] == nil {
			seen[worker] = make([]int32, len(t.tgt.Words))
		}
		for id := lo; id < hi; id++ {
			if n := len(t.src.sentences[id]); n > 0 && n <= most {
				links[id] = t.partner(int32(id), t.candidates(int32(id), x, seen[worker], minScore), minScore)
			}
		}
	})
	return slices.DeleteFunc(links, func(l tokens.Link) bool { return l.Count == 0 }), err
}

// An index lists the words of each target sentence.
type index struct {
	starts  []int32
	entries []entry
}

type entry struct{ word, count int32 }

func newIndex(s *side, most int) index {
	x := index{starts: make([]int32, s.len()+1)}
	for k, i := range s.Sentences(s.starts) {
		if n := len(s.sentences[s.IDs[k]]); n > 0 && n <= most {
			x.entries = append(x.entries, entry{s.IDs[k], int32(n)})
			x.starts[i+1]++
		}
	}
	for i := range s.len() {
		x.starts[i+1] += x.starts[i]
	}
	return x
}

// probes is the most occurrences of a word at which partners are sought. A
// partner is at over a third of them, and all but surely at two of these.
const probes = 8

// candidates returns the target words, frequent enough and not too frequent to
// reach minScore, that could align with two of a source word's occurrences.
// seen is scratch space.
func (t *table) candidates(id int32, x index, seen []int32, minScore float64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		list := t.src.sentences[id]
		ratio := minScore / (2 - minScore)
		least, most := int32(math.Ceil(float64(len(list))*ratio-1e-9)), int32(min(float64(len(list))/ratio+1e-9, math.MaxInt32))
		n := min(len(list), probes)
		once, twice, done := 2*id+1, 2*id+2, int32(0)
		for k := range n {
			i := list[k*(len(list)/n)]
			from := max(x.starts[t.lo[i]], done)
			done = x.starts[t.hi[i]+1]
			for _, e := range x.entries[from:done] {
				switch {
				case uint32(e.count-least) > uint32(most-least) || seen[e.word] == twice:
				case seen[e.word] != once:
					seen[e.word] = once
				case yield(e.word):
					seen[e.word] = twice
				default:
					return
				}
			}
		}
	}
}

func (t *table) partner(id int32, candidates iter.Seq[int32], minScore float64) tokens.Link {
	best := tokens.Link{Src: id}
	for word := range candidates {
		switch score, k := t.dice(t.src.sentences[id], t.tgt.sentences[word]); {
		case score < minScore-1e-9:
		case score > best.Score:
			best.Tgt, best.Score, best.Count = word, score, k
		case score == best.Score:
			best.Count = 0
		}
	}
	return best
}

// dots returns the alignable occurrences of paired words. Where an occurrence
// has several, they weigh less.
func (t *table) dots(links []tokens.Link, s chain.Space) []chain.Dot {
	var dots []chain.Dot
	for _, l := range links {
		src, tgt := t.src.sentences[l.Src], t.tgt.sentences[l.Tgt]
		spacing := l.Score * float64(max(s.Width, s.Height)) / float64(max(len(src), len(tgt)))
		weight := chain.Weight(spacing, chain.Loose)
		lo, hi := 0, 0
		for k, i := range src {
			for lo < len(tgt) && tgt[lo] < t.lo[i] {
				lo++
			}
			for hi < len(tgt) && tgt[hi] <= t.hi[i] {
				hi++
			}
			for n := lo; n < hi && hi-lo <= 4 && weight > 0; n++ {
				x, y := t.src.Pos[t.src.tokens[l.Src][k]], t.tgt.Pos[t.tgt.tokens[l.Tgt][n]]
				dots = append(dots, chain.Dot{X: x, Y: y, Weight: weight / float32(hi-lo)})
			}
		}
	}
	chain.Sort(dots)
	return dots
}
