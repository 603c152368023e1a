package extract_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/segment"
)

var background = context.Background()

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// bitext makes a corpus of pairs written "source=target".
func bitext(rows ...string) *corpus.Bitext {
	var pairs []corpus.Pair
	for _, row := range rows {
		src, tgt, _ := strings.Cut(row, "=")
		pairs = append(pairs, corpus.Pair{Src: src, Tgt: tgt})
	}
	return must(segment.Bitext(corpus.Stream(pairs), segment.Fields(), segment.Fields()))
}

// diagonal links each token to the one at its position, and any surplus targets to the last source.
func diagonal(b *corpus.Bitext) [][]corpus.Link {
	links := make([][]corpus.Link, b.Len())
	for i := range links {
		for j := 0; j < len(b.Tgt().Words(i)) && len(b.Src().Words(i)) > 0; j++ {
			links[i] = append(links[i], corpus.Link{Src: min(j, len(b.Src().Words(i))-1), Tgt: j})
		}
	}
	return links
}

func rows() *rapid.Generator[[]string] {
	return rapid.SliceOfN(rapid.StringMatching(`([a-f] ){0,5}=([a-z.] ){0,20}`), 0, 30)
}

func countLinks(b *corpus.Bitext) *extract.Counts {
	return must(extract.CountLinks(background, b, diagonal(b)))
}

func countPairs(b *corpus.Bitext) *extract.Counts {
	return must(extract.CountCooccurrences(background, b))
}

func TestContingency(t *testing.T) {
	b := bitext("a a b=x x", "A=y", "b=x", "=z")
	for _, c := range []struct {
		got, want extract.Contingency
	}{
		{countPairs(b).Contingency("A", "X"), cells(1, 1, 1, 1)},
		{countPairs(b).Contingency("a", "z"), cells(0, 2, 1, 1)},
		{countPairs(b).Contingency("a", "unknown"), cells(0, 2, 0, 2)},
		{countLinks(b).Contingency("a", "x"), cells(2, 1, 1, 0)},
	} {
		if c.got != c.want {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestShardsMergeIntoTheWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all, size := rows().Draw(t, "rows"), rapid.IntRange(1, 10).Draw(t, "size")
		for _, count := range []func(*corpus.Bitext) *extract.Counts{countLinks, countPairs} {
			sum := count(bitext())
			for _, shard := range rapid.Permutation(slices.Collect(slices.Chunk(all, size))).Draw(t, "shards") {
				var sent extract.Counts
				if err := errors.Join(sent.UnmarshalBinary(must(count(bitext(shard...)).MarshalBinary())), sum.Merge(&sent)); err != nil {
					t.Fatal(err)
				}
			}
			whole := count(bitext(all...))
			if !bytes.Equal(must(sum.MarshalBinary()), must(whole.MarshalBinary())) || sum.Pairs() != int64(len(all)) {
				t.Fatal("the merged counts differ from those of the whole")
			}
			rank := func(c *extract.Counts) []extract.Entry {
				return slices.Collect(must(extract.Association{}.Rank(background, c)).All())
			}
			if diff := cmp.Diff(rank(whole), rank(sum)); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}

func TestMerge(t *testing.T) {
	var sum extract.Counts
	part := countLinks(bitext("Paris=Parigi", "Paris=Parigi"))
	if err := errors.Join(sum.Merge(countLinks(bitext("PARIS=parigi"))), sum.Merge(part), sum.Merge(&sum), sum.Merge(&extract.Counts{})); err != nil {
		t.Fatal(err)
	}
	if e := must(extract.Linked{}.Rank(background, &sum)).Lookup("paris")[0]; e.Src != "Paris" || e.Tgt != "Parigi" || e.Count != 6 {
		t.Errorf("got %+v, want the commonest spellings and 6 links", e)
	}
	if part.Contingency("paris", "parigi").Both != 2 {
		t.Error("merging changed its argument")
	}
	if sum.Merge(countPairs(bitext("a=b"))) == nil {
		t.Error("counts of two kinds were merged")
	}
	if _, err := (extract.Linked{}).Rank(background, countPairs(bitext("a=b"))); err == nil {
		t.Error("Linked ranked co-occurrences")
	}
}

func savedCounts() *extract.Counts {
	return countLinks(bitext("the House=das Haus", "the book=das Buch da"))
}

func TestSavedCounts(t *testing.T) {
	name := filepath.Join(t.TempDir(), "counts")
	if err := savedCounts().Save(name); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{name, "testdata/v1.counts"} {
		if got := list(must(extract.Linked{}.Rank(background, must(extract.LoadCounts(name))))); got != "the=das|book=Buch|book=da|House=Haus" {
			t.Errorf("%s gives %s", name, got)
		}
	}
	data := must(savedCounts().MarshalBinary())
	for n := range data {
		if err := new(extract.Counts).UnmarshalBinary(data[:n]); !errors.Is(err, corpus.ErrDamaged) {
			t.Fatalf("%d of %d bytes gave %v", n, len(data), err)
		}
	}
}

func FuzzUnmarshalCounts(f *testing.F) {
	data := must(savedCounts().MarshalBinary())
	f.Add(data[:len(data)-4])
	f.Fuzz(func(t *testing.T, data []byte) {
		var c, sum extract.Counts
		checksum := crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
		if c.UnmarshalBinary(binary.LittleEndian.AppendUint32(slices.Clone(data), checksum)) != nil {
			return
		}
		if err := errors.Join(sum.Merge(&c), c.UnmarshalBinary(must(sum.MarshalBinary()))); err != nil {
			t.Fatal(err)
		}
		must(extract.Association{}.Rank(background, &sum))
	})
}
