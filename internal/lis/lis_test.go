package lis

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/bitext/bitext/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func TestFindMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.IntRange(0, 9), 0, 20).Draw(t, "values")
		longest, ending := 0, make([]int, len(values))
		for i, v := range values {
			ending[i] = 1
			for j, w := range values[:i] {
				if w < v {
					ending[i] = max(ending[i], ending[j]+1)
				}
			}
			longest = max(longest, ending[i])
		}
		got := Find(values)
		if len(got) != longest {
			t.Fatalf("found %v, want %d indices", got, longest)
		}
		for k := 1; k < len(got); k++ {
			if got[k-1] >= got[k] || values[got[k-1]] >= values[got[k]] {
				t.Fatalf("%v does not increase", got)
			}
		}
	})
}
