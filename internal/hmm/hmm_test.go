package hmm

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/cognate"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/seeded"
	"github.com/bitext/bitext/segment"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func bitextOf(tb rapid.TB, pairs ...corpus.Pair) *corpus.Bitext {
	b, err := segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields())
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

// enumerate returns the posterior of each cell of c by summing over every path.
func enumerate(c *chain, j *jumps, n int) []float64 {
	posts, total := make([]float64, len(c.cells)), 0.0
	var walk func(t, pos int, weight float64, used []int)
	walk = func(t, pos int, weight float64, used []int) {
		if t == len(c.tokens) {
			weight /= float64(n - pos)
			total += weight
			for _, k := range used {
				posts[k] += weight
			}
			return
		}
		jump := func(to int) float64 {
			s := spans()[MaxTokens+to-pos]
			return float64(s.share * j.to[c.tokens[t].class][s.bucket] * j.from[c.classBefore(t)][s.bucket])
		}
		all := 0.0
		for to := range n {
			all += jump(to)
		}
		walk(t+1, pos, weight*float64(c.tokens[t].null), used)
		for k := int(c.starts[t]); k < int(c.starts[t+1]); k++ {
			to := int(c.cells[k].pos)
			walk(t+1, to, weight*float64(c.cells[k].weight)*jump(to)/all, append(used, k))
		}
	}
	walk(0, -1, 1, nil)
	for k := range posts {
		posts[k] /= total
	}
	return posts
}

func TestChainAgainstEveryPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 9).Draw(t, "positions")
		weight := rapid.Float32Range(0.5, 2)
		var j jumps
		for _, class := range []int{0, 1, start} {
			for b := range buckets {
				j.to[class][b], j.from[class][b] = weight.Draw(t, "to"), weight.Draw(t, "from")
			}
		}
		c := chain{starts: []int32{0}}
		for range rapid.IntRange(1, 4).Draw(t, "tokens") {
			c.tokens = append(c.tokens, token{class: rapid.Int32Range(0, 1).Draw(t, "class"), null: weight.Draw(t, "null") / 4})
			for pos := range int32(n) {
				if rapid.Bool().Draw(t, "live") {
					c.cells = append(c.cells, cell{pos: pos, weight: weight.Draw(t, "weight")})
				}
			}
			c.starts = append(c.starts, int32(len(c.cells)))
		}
		var counts jumpCounts
		c.run(&j, n, &counts)
		links, jumped := 0.0, 0.0
		for k, want := range enumerate(&c, &j, n) {
			// The beam drops a little.
			if got := float64(c.cells[k].post); math.Abs(got-want) > 0.03 {
				t.Fatalf("cell %d has posterior %v, want %v", k, got, want)
			}
			links += want
		}
		for _, byBucket := range counts.to {
			for _, count := range byBucket {
				jumped += float64(count) / jumpUnit
			}
		}
		if math.Abs(links-jumped) > 0.05 {
			t.Fatalf("counted %v jumps for %v links", jumped, links)
		}
	})
}

func TestLikenessShortcutChangesNothing(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("aabcd1ñ語")), 1, 9, -1)
	rapid.Check(t, func(t *rapid.T) {
		a, b := spell(word.Draw(t, "a")), spell(word.Draw(t, "b"))
		want, shared := 0.0, cognate.LCS(a.latin, b.latin)
		if x := (2*float64(shared)/float64(a.length+b.length+1) - chanceLikeness) / (1 - chanceLikeness); shared >= 3 && x > 0 {
			want = x * x
		}
		if a.latin == b.latin {
			want = 1
		}
		if got := likeness(&a, &b); math.Abs(float64(got)-want) > 1e-5 {
			t.Fatalf("likeness(%q, %q) = %v, want %v", a.latin, b.latin, got, want)
		}
	})
}

func TestRowHoldsItsCounts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sum, want := tally{counts: make([]float64, 50)}, make([]float32, 50)
		for _, key := range rapid.SliceOf(rapid.Int32Range(1, 49)).Draw(t, "keys") {
			sum.add(key, 0.5)
			want[key] += 0.5
		}
		r, _ := sum.flush(nil)
		for key, count := range want {
			if got := r.get(int32(key)); got != count {
				t.Fatalf("key %d has %v, want %v", key, got, count)
			}
		}
	})
}

func TestFirstCopies(t *testing.T) {
	side := rapid.SampledFrom([]string{"", "a", "A", "b", "a b", "b a"})
	rapid.Check(t, func(t *rapid.T) {
		pairs := rapid.SliceOf(rapid.Custom(func(t *rapid.T) corpus.Pair {
			return corpus.Pair{Src: side.Draw(t, "src"), Tgt: side.Draw(t, "tgt")}
		})).Draw(t, "pairs")
		want := make([]int32, len(pairs))
		for k, p := range pairs {
			want[k] = int32(slices.IndexFunc(pairs, func(q corpus.Pair) bool {
				return strings.EqualFold(p.Src, q.Src) && strings.EqualFold(p.Tgt, q.Tgt)
			}))
		}
		if diff := cmp.Diff(want, FirstCopies(bitextOf(t, pairs...))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestMoreStemsThanNumbers(t *testing.T) {
	var pairs []corpus.Pair
	var all []int32
	for k := range maxStems/4 + 500 {
		words := make([]string, 4)
		for i := range 4 {
			n := 4*k + i
			words[i] = string([]rune{0x3B1 + rune(n%17), 'a' + rune(n/17%26), 'a' + rune(n/442%26), 'a' + rune(n/11492)})
		}
		text := strings.Join(words, " ")
		pairs, all = append(pairs, corpus.Pair{Src: text, Tgt: text}), append(all, int32(k))
	}
	var last []corpus.Link
	_, err := Train(t.Context(), Job{Corpus: bitextOf(t, pairs...), Pairs: all, Each: func(pair int, r *Result) {
		if pair == len(pairs)-1 {
			last = slices.Clone(r.Links)
		}
	}})
	want := []corpus.Link{{}, {Src: 1, Tgt: 1}, {Src: 2, Tgt: 2}, {Src: 3, Tgt: 3}}
	if err != nil || !slices.Equal(last, want) {
		t.Errorf("the last pair has links %v, %v; want %v", last, err, want)
	}
}

// FuzzPayload goes behind the checksum, which would stop every change.
func FuzzPayload(f *testing.F) {
	m, err := Train(f.Context(), Job{Corpus: bitextOf(f, corpus.Pair{Src: "a b", Tgt: "x b"}, corpus.Pair{Src: "a", Tgt: "x"}), Pairs: []int32{0, 1}})
	if err != nil {
		f.Fatal(err)
	}
	for _, m := range []*Model{m, Empty()} {
		var file bytes.Buffer
		if _, err := m.WriteTo(&file); err != nil {
			f.Fatal(err)
		}
		payload, _, err := format.Open(file.Bytes())
		if err != nil || decodePayload(payload) == nil {
			f.Fatalf("a model does not load: %v", err)
		}
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		if m := decodePayload(payload); m != nil {
			var r Result
			m.AlignPair(strings.Fields("a b c a b a a c b a"), strings.Fields("x b y x x b y x b x"), &r)
			if !(r.Score >= 0 && r.Score <= 1) {
				t.Errorf("score %v", r.Score)
			}
		}
	})
}
