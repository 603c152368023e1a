package concord_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bitext/bitext/align/word"
	"github.com/bitext/bitext/concord"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/segment"
)

// A spotScore counts the target tokens of spotted translations.
type spotScore struct {
	marked, possible int // those marked, and how many of them the gold allows
	sure, found      int // those that the gold demands, and how many are marked
	phrases, right   int
}

// add scores the translation of source tokens from start up to end. It is right
// if it has every sure token and only possible ones.
func (s *spotScore) add(g word.Graded, start, end int, marked []int) {
	targets := func(links []corpus.Link) map[int]bool {
		set := map[int]bool{}
		for _, l := range links {
			if l.Src >= start && l.Src < end {
				set[l.Tgt] = true
			}
		}
		return set
	}
	sure, possible := targets(g.Sure), targets(g.All())
	if len(sure) == 0 {
		return
	}
	allowed, found := 0, 0
	for _, k := range marked {
		if possible[k] {
			allowed++
		}
		if sure[k] {
			found++
		}
	}
	if allowed == len(marked) && found == len(sure) {
		s.right++
	}
	s.marked, s.possible, s.sure, s.found, s.phrases = s.marked+len(marked), s.possible+allowed, s.sure+len(sure), s.found+found, s.phrases+1
}

// scoreSpotting searches for each run of n tokens in the gold pairs.
func scoreSpotting(t *testing.T, ix *concord.Index, b *corpus.Bitext, graded []word.Graded, n int) (s spotScore) {
	hits := map[string][]concord.Hit{} // of each phrase, in the gold pairs
	for i, g := range graded {
		src, tgt := b.Src().Spans(i), b.Tgt().Spans(i)
		for start := 0; start+n <= len(src); start++ {
			span := corpus.Span{Start: src[start].Start, End: src[start+n-1].End}
			phrase := strings.ToLower(span.Of(b.Src().Text(i)))
			if hits[phrase] == nil {
				for hit, err := range search(t, ix, concord.Query{Text: concord.Quote(phrase), Guess: true}).Hits(t.Context(), concord.ByPair) {
					if check(t, err); hit.Number >= len(graded) {
						break
					}
					hits[phrase] = append(hits[phrase], hit)
				}
			}
			var marked []int
			if at := slices.IndexFunc(hits[phrase], func(h concord.Hit) bool { return h.Number == i && h.Span == span }); at >= 0 {
				for k, token := range tgt {
					if slices.ContainsFunc(hits[phrase][at].Translation, func(s corpus.Span) bool { return s.Start <= token.Start && token.End <= s.End }) {
						marked = append(marked, k)
					}
				}
			}
			s.add(g, start, start+n, marked)
		}
	}
	return s
}

func TestSpottingAgreesWithGoldLinks(t *testing.T) {
	b, err := segment.Bitext(dataPairs(t, "word/enfr-10k", "text.src", "text.tgt"), segment.Fields(), segment.Fields())
	check(t, err)
	r, err := corpus.Open(gold.Path(t, "word", "enfr-10k", "gold.txt"))
	check(t, err)
	defer r.Close()
	var graded []word.Graded
	for g, err := range word.ReadPharaoh(r) {
		check(t, err)
		graded = append(graded, g)
	}
	links, err := word.HMM{}.Align(t.Context(), b)
	check(t, err)
	for _, c := range []struct {
		name              string
		links             [][]corpus.Link
		pairs, tokens     int
		precision, recall float64
	}{
		{"links", links, len(graded), 3, 94, 92},
		{"guesses", nil, 100, 2, 60, 30},
	} {
		ix, err := concord.Indexer{}.Index(t.Context(), b, c.links)
		check(t, err)
		for n := 1; n <= c.tokens; n++ {
			s := scoreSpotting(t, ix, b, graded[:c.pairs], n)
			precision, recall := 100*float64(s.possible)/float64(s.marked), 100*float64(s.found)/float64(s.sure)
			t.Logf("%s, %d phrases of %d tokens: precision %.1f, recall %.1f, wholly right %.1f",
				c.name, s.phrases, n, precision, recall, 100*float64(s.right)/float64(s.phrases))
			if !(precision >= c.precision && recall >= c.recall) {
				t.Errorf("want a precision of %.0f and a recall of %.0f", c.precision, c.recall)
			}
		}
	}
}
