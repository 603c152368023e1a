package adaptive

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestLatticeAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, columns := rapid.IntRange(1, 3).Draw(t, "rows"), rapid.IntRange(1, 3).Draw(t, "columns")
		nodes := (rows + 1) * (columns + 1)
		var l lattice
		l.start(nodes)
		for node := range nodes {
			for _, n := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, 2}, {2, 1}} {
				i, k := node/(columns+1)-n[src], node%(columns+1)-n[tgt]
				if i < 0 || k < 0 {
					continue
				}
				a := arc{from: int32(i*(columns+1) + k), to: int32(node), state: afterPair, score: rapid.Float64Range(-5, 5).Draw(t, "score")}
				if n[src] == 0 || n[tgt] == 0 {
					a.state, a.run = uint8(n[tgt]), rapid.Float32Range(0, 3).Draw(t, "run")
				}
				l.add(&a)
			}
		}
		l.prune(1000)
		l.weigh()

		through := make([]float64, len(l.arcs))
		var sum func(node int32, state uint8, weight float64) float64
		sum = func(node int32, state uint8, weight float64) (total float64) {
			if int(node) == nodes-1 {
				return weight
			}
			for k, a := range l.arcs {
				if a.from == node {
					paths := sum(a.to, a.state, weight*math.Exp(a.score+indicator(a.state == state)*float64(a.run)))
					through[k], total = through[k]+paths, total+paths
				}
			}
			return total
		}
		total := sum(0, afterPair, 1)
		for k, a := range l.arcs {
			if math.Abs(a.p-through[k]/total) > 1e-9 {
				t.Errorf("arc %d has probability %v, want %v", k, a.p, through[k]/total)
			}
		}
	})
}

func TestLn(t *testing.T) {
	for x := 1e-200; x < 1e200; x *= 1.37 {
		if math.Abs(ln(x)-math.Log(x)) > 2e-5 {
			t.Fatalf("ln(%v) = %v, want %v", x, ln(x), math.Log(x))
		}
	}
}
