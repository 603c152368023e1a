package adaptive

import (
	"cmp"
	"container/heap"
	"slices"
	"sort"
	"strings"

	"github.com/bitext/bitext/corpus"
)

// sampleBytes is the most text, of both sides, that a Sample holds.
const sampleBytes = 16 << 20

// A Sample is the documents to train on: an even choice from those offered,
// which depends only on their order and sizes. The zero value is empty.
type Sample struct {
	kept    byRank
	offered int
	bytes   int
	// Once a pair has been dropped, none with its rank or a higher one is kept.
	full  bool
	limit uint64
}

type sampled struct {
	docs  [2]*corpus.Document
	index int
	rank  uint64
}

// weight is about the memory that training on the pair takes, in bytes of text.
func (s sampled) weight() (n int) {
	for _, d := range s.docs {
		n += len(d.Text) + 8*len(d.Sentences) + 64
	}
	return n
}

// byRank is a heap with the highest rank on top.
type byRank []sampled

func (h byRank) Len() int           { return len(h) }
func (h byRank) Less(a, b int) bool { return h[a].rank > h[b].rank }
func (h byRank) Swap(a, b int)      { h[a], h[b] = h[b], h[a] }
func (h *byRank) Push(x any)        { *h = append(*h, x.(sampled)) }
func (h *byRank) Pop() any {
	last := len(*h) - 1
	x := (*h)[last]
	(*h)[last], *h = sampled{}, (*h)[:last]
	return x
}

// Add offers a pair of documents to the sample, which copies what it keeps. Of
// a very large pair it takes the start.
func (s *Sample) Add(source, target *corpus.Document) {
	s.offered++
	next := sampled{[2]*corpus.Document{source, target}, s.offered, mix(mix(uint64(s.offered)))}
	if len(source.Sentences) == 0 || len(target.Sentences) == 0 || s.full && next.rank >= s.limit {
		return
	}
	share := min(1, sampleBytes/2/float64(next.weight()))
	next.docs = [2]*corpus.Document{head(source, share), head(target, share)}
	heap.Push(&s.kept, next)
	for s.bytes += next.weight(); s.bytes > sampleBytes && len(s.kept) > 1; {
		dropped := heap.Pop(&s.kept).(sampled)
		s.bytes -= dropped.weight()
		s.full, s.limit = true, dropped.rank
	}
}

// head returns a copy of the sentences in the first share of d.
func head(d *corpus.Document, share float64) *corpus.Document {
	end := int(share * float64(len(d.Text)))
	n := sort.Search(len(d.Sentences), func(i int) bool { return d.Sentences[i].End > end })
	blocks := sort.Search(len(d.Blocks), func(i int) bool { return d.Blocks[i].Start > end })
	return &corpus.Document{Text: strings.Clone(d.Text[:end]), Sentences: slices.Clone(d.Sentences[:n]), Blocks: slices.Clone(d.Blocks[:blocks])}
}

// documents returns those of each side, in the order in which they were offered.
func (s *Sample) documents() (docs [2][]*corpus.Document) {
	for _, p := range slices.SortedFunc(slices.Values(s.kept), func(a, b sampled) int { return cmp.Compare(a.index, b.index) }) {
		docs[src], docs[tgt] = append(docs[src], p.docs[src]), append(docs[tgt], p.docs[tgt])
	}
	return docs
}
