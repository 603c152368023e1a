package cooc_test

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bitext/bitext/internal/cooc"
)

func TestCountAgainstScan(t *testing.T) {
	const items = 40
	rapid.Check(t, func(t *rapid.T) {
		n, minCount := rapid.IntRange(0, 12).Draw(t, "segments"), rapid.IntRange(0, 2).Draw(t, "minCount")
		side := rapid.SliceOfN(rapid.SliceOf(rapid.Int32Range(-1, items-1)), n, n)
		src, tgt := side.Draw(t, "src"), side.Draw(t, "tgt")
		srcSets := cooc.NewSets(n, items, func(i int) []int32 { return src[i] })
		tgtSets := cooc.NewSets(n, items, func(i int) []int32 { return tgt[i] })
		m, err := cooc.Count(context.Background(), srcSets, tgtSets, minCount, func(s, t int32, _ int) bool { return s != t })
		if err != nil {
			t.Fatal(err)
		}
		var tally cooc.Tally
		for s := range int32(items) {
			var want []cooc.Cell
			for item := range int32(items) {
				cell := cooc.Cell{Item: item}
				for i := range n {
					if slices.Contains(src[i], s) && slices.Contains(tgt[i], item) {
						cell.Count++
					}
				}
				if cell.Count > 0 {
					want = append(want, cell)
				}
				k, kept := m.Index(s, item), int(cell.Count) >= max(1, minCount) && s != item
				if kept != (k >= 0) || kept && m.Cells[k] != cell {
					t.Fatalf("row %d is %v, but the count is %v", s, m.Row(s), cell)
				}
			}
			got := tally.CountFunc(items, srcSets.Segments(s), func(items []int32, i int32) []int32 {
				return append(append(items, tgtSets.Items(int(i))...), tgtSets.Items(int(i))...)
			})
			if !slices.Equal(cooc.Sorted(got), want) {
				t.Fatalf("CountFunc gave %v, want %v", got, want)
			}
		}
	})
}
