package word

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/seeded"
	"github.com/bitext/bitext/segment"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func bitextOf(pairs []corpus.Pair) *corpus.Bitext {
	return must(segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields()))
}

// lines makes a corpus of lines such as "the house | das Haus".
func lines(texts ...string) *corpus.Bitext {
	pairs := make([]corpus.Pair, len(texts))
	for k, text := range texts {
		pairs[k].Src, pairs[k].Tgt, _ = strings.Cut(text, "|")
	}
	return bitextOf(pairs)
}

func parse(links string) []corpus.Link { return must(parsePharaoh(links)).Sure }

func show(links []corpus.Link) string { return string(AppendPharaoh(nil, links)) }

// invented returns pairs in two invented languages with no spelling in common,
// and their true links. The translation swaps some neighbours and adds particles.
func invented(seed uint64, n int) (pairs []corpus.Pair, truth [][]corpus.Link) {
	r := rand.New(rand.NewPCG(seed, 0))
	spell := func(id int, letters string) (s string) {
		for x := id*7919%10007 + 1; x > 0; x /= len(letters) {
			s += letters[x%len(letters):][:1]
		}
		return s
	}
	for range n {
		ids := make([]int, 4+r.IntN(10))
		var src, tgt []string
		var links []corpus.Link
		for i := range ids {
			ids[i] = int(10 * math.Pow(40, r.Float64()))
			src = append(src, spell(ids[i], "abcdefghijkl"))
		}
		add := func(i int) {
			links, tgt = append(links, corpus.Link{Src: i, Tgt: len(tgt)}), append(tgt, spell(ids[i], "mnopqrstuvwx"))
		}
		for i := 0; i < len(ids); i++ {
			switch {
			case ids[i]%5 == 0 && i+1 < len(ids):
				add(i + 1)
				add(i)
				i++
			case r.IntN(12) == 0:
				tgt = append(tgt, "zy")
				fallthrough
			default:
				add(i)
			}
		}
		pairs, truth = append(pairs, corpus.Pair{Src: strings.Join(src, " "), Tgt: strings.Join(tgt, " ")}), append(truth, tidy(links))
	}
	return pairs, truth
}

// errorRate is the AER of links that are all sure.
func errorRate(truth, got [][]corpus.Link) float64 {
	shared, all := 0, 0
	for p := range truth {
		shared, all = shared+len(Intersection(truth[p], got[p])), all+len(truth[p])+len(got[p])
	}
	return 1 - 2*float64(shared)/float64(all)
}

func someLinks() *rapid.Generator[[]corpus.Link] {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) corpus.Link {
		return corpus.Link{Src: rapid.IntRange(0, 6).Draw(t, "src"), Tgt: rapid.IntRange(0, 6).Draw(t, "tgt")}
	}), 0, 12)
}
