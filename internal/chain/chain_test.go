package chain

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bitext/bitext/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func TestBestIsARisingChainOfTheDots(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := NewSpace(rapid.IntRange(0, 3000).Draw(t, "width"), rapid.IntRange(0, 3000).Draw(t, "height"))
		dots := rapid.SliceOf(rapid.Custom(func(t *rapid.T) Dot {
			return Dot{rapid.Int32Range(0, s.Width).Draw(t, "x"), rapid.Int32Range(0, s.Height).Draw(t, "y"), rapid.Float32Range(0, 7).Draw(t, "weight")}
		})).Draw(t, "dots")
		Sort(dots)
		line, err := s.Test(t.Context(), dots)
		if err != nil {
			t.Fatal(err)
		}
		for k, d := range line.Dots {
			if !slices.Contains(dots, d) || k > 0 && (d.X <= line.Dots[k-1].X || d.Y <= line.Dots[k-1].Y) {
				t.Fatalf("dot %d of %v is foreign or does not rise", k, line.Dots)
			}
		}
	})
}

func TestFindsALineInNoiseAndNoneInNoiseAlone(t *testing.T) {
	s, random := NewSpace(100_000, 160_000), rand.New(rand.NewPCG(1, 2))
	var noise, truth []Dot
	for range 20_000 {
		noise = append(noise, Dot{random.Int32N(s.Width), random.Int32N(s.Height), 3})
	}
	for x := int32(100); x < 80_000; x += 200 {
		truth = append(truth, Dot{x + 20_000*min(x/40_000, 1), 2*x + random.Int32N(30), 3}) // with an omission
	}
	Sort(noise)
	if line, err := s.Test(t.Context(), noise); err != nil || line.Significant {
		t.Errorf("noise scores %v, which is significant; error %v", line.Score, err)
	}
	dots := slices.Concat(noise, truth)
	Sort(dots)
	line, err := s.Test(t.Context(), dots)
	missed := slices.DeleteFunc(slices.Clone(truth), func(d Dot) bool { return slices.Contains(line.Dots, d) })
	if err != nil || !line.Significant || len(missed) > len(truth)/20 {
		t.Errorf("significant: %v; missed %d of %d dots; error %v", line.Significant, len(missed), len(truth), err)
	}
	if slope := s.Along(line.Dots).Slope; math.Abs(slope-2) > 0.02 {
		t.Errorf("slope = %v, want 2", slope)
	}
}
