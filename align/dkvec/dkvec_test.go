package dkvec

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/bitext/bitext/align/aligntest"
	"github.com/bitext/bitext/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func TestConformance(t *testing.T) {
	aligntest.Check(t, Aligner{})
	aligntest.Check(t, Aligner{EditDistance: true})
}

func TestDistance(t *testing.T) {
	u, v := []float32{50, 250, 20, 480}, []float32{55, 265, 510}
	if got := new(warper).distance(u, v, far); got != 295 {
		t.Errorf("time warping gives %v, want 295", got)
	}
	if got := (&warper{edits: true}).distance(u, v, far); got != 1 {
		t.Errorf("edit distance is %v, want 1", got)
	}
}

func TestTimeWarpingMatchesItsRecurrence(t *testing.T) {
	var warp func(u, v []float32) float32
	warp = func(u, v []float32) float32 {
		i, j := len(u)-1, len(v)-1
		if i < 0 || j < 0 {
			return float32(min(len(u)+len(v), 1)) * far
		}
		return abs(u[i]-v[j]) + min(warp(u[:i], v[:j]), warp(u[:i], v), warp(u, v[:j]))
	}
	gaps := rapid.SliceOfN(rapid.Map(rapid.IntRange(0, 500), func(n int) float32 { return float32(n) }), 1, 6)
	rapid.Check(t, func(t *rapid.T) {
		u, v := gaps.Draw(t, "u"), gaps.Draw(t, "v")
		if got, want := new(warper).distance(u, v, far), warp(u, v); got != want {
			t.Fatalf("distance = %v, want %v", got, want)
		}
	})
}
