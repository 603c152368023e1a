package kvec

import (
	"context"
	"math"

	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/chain"
	"github.com/bitext/bitext/internal/tokens"
)

// bentPieces is the number of pieces by which bent lines are judged.
const bentPieces = 64

// bend returns the smooth line near the diagonal along which the vectors of
// words agree best. In a long text whose ratio of lengths wanders, even coarse
// pieces cut along the diagonal may not correspond.
func (a Aligner) bend(ctx context.Context, p tokens.Pair) ([]chain.Dot, error) {
	space := p.Space()
	var waves [3]float64 // the heights of one, two and three half sine waves, as shares of the target
	var best []chain.Dot
	most := -1.0
	for n, heights := range [][]float64{{0, 0.02, -0.02, 0.04, -0.04, 0.06, -0.06}, {0.012, -0.012, 0.025, -0.025}, {0.01, -0.01}} {
		tried := waves
		for _, tried[n] = range heights {
			line := wavy(space, tried)
			links, err := a.round(ctx, p, space, line, bentPieces, extract.LogLikelihood)
			if err != nil {
				return nil, err
			}
			sum := 0.0
			for _, l := range links {
				sum += l.Score
			}
			if sum > most {
				most, best, waves = sum, line, tried
			}
		}
	}
	return best, nil
}

func wavy(s chain.Space, waves [3]float64) []chain.Dot {
	line := make([]chain.Dot, bentPieces-1)
	for k := range line {
		x := float64(k+1) / bentPieces
		y := x
		for n, height := range waves {
			y += height * math.Sin(float64(n+1)*math.Pi*x)
		}
		line[k] = chain.Dot{X: int32(x * float64(s.Width)), Y: int32(y * float64(s.Height))}
	}
	return line
}
