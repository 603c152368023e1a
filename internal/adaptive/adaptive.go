// Package adaptive is the engine of the default sentence aligner.
package adaptive

import (
	"bufio"
	"context"
	"io"
	"math"
	"slices"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/envelope"
)

// Options are the settings of align.Adaptive.
type Options struct {
	Lexicon  extract.Lexicon
	Evidence []func(corpus.Bead) float64
	MaxShape corpus.Shape
	Monotone bool
	Progress func(done, total int)
}

// A Model is what training has learnt. The length pass needs nothing.
type Model struct{}

// A Sample is the documents to train on.
type Sample struct{}

// Add offers a pair of documents to the sample.
func (*Sample) Add(_, _ *corpus.Document) {}

// Train learns a model from a sample.
func Train(ctx context.Context, _ Options, _ *Sample) (*Model, error) { return &Model{}, ctx.Err() }

var format = envelope.Format{Name: "sentence model", Magic: "BTXSENTM", Version: 1}

// Write saves m.
func Write(w io.Writer, _ *Model) (int64, error) { return format.Write(w, func(*bufio.Writer) {}) }

// Decode reads what Write wrote.
func Decode(data []byte) (*Model, error) {
	_, _, err := format.Open(data)
	return &Model{}, err
}

// Align aligns by sentence length in a band around the diagonal.
func Align(ctx context.Context, _ *Model, opt Options, src, tgt *corpus.Document) (corpus.Alignment, error) {
	n, m := len(src.Sentences), len(tgt.Sentences)
	ratio := float64(len(tgt.Text)+1) / float64(len(src.Text)+1)
	size := func(s []corpus.Span) float64 { return float64(s[len(s)-1].End - s[0].Start + 1) }
	type cell struct {
		cost float64
		step corpus.Shape
	}
	rows, first := make([][]cell, n+1), make([]int, n+1)
	for i := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		slope := float64(m) / float64(n+1)
		first[i] = max(0, int(float64(i)*slope)-100)
		rows[i] = make([]cell, min(m, int(float64(i+1)*slope)+100)+1-first[i])
		for k := range rows[i] {
			j, best := first[i]+k, cell{cost: math.Inf(1)}
			for _, s := range []corpus.Shape{{Src: 1, Tgt: 1}, {Src: 1}, {Tgt: 1}, {Src: 2, Tgt: 1}, {Src: 1, Tgt: 2}} {
				pi, pj := i-s.Src, j-s.Tgt
				if pi < 0 || pj < first[pi] || pj >= first[pi]+len(rows[pi]) ||
					opt.MaxShape.Src == 1 && s.Src > 1 || opt.MaxShape.Tgt == 1 && s.Tgt > 1 {
					continue
				}
				cost := 6.0
				if s.Paired() {
					x, y := ratio*size(src.Sentences[pi:i]), size(tgt.Sentences[pj:j])
					cost = (x-y)*(x-y)/(6.8*(x+y)) + 2.3*float64(s.Src+s.Tgt-2)
				}
				if cost += rows[pi][pj-first[pi]].cost; cost < best.cost {
					best = cell{cost, s}
				}
			}
			if i+j > 0 {
				rows[i][k] = best
			}
		}
	}
	var beads corpus.Alignment
	for i, j := n, m; i+j > 0; {
		s := rows[i][j-first[i]].step
		i, j = i-s.Src, j-s.Tgt
		var b corpus.Bead
		for k := range s.Src {
			b.Src = append(b.Src, i+k)
		}
		for k := range s.Tgt {
			b.Tgt = append(b.Tgt, j+k)
		}
		beads = append(beads, b)
	}
	slices.Reverse(beads)
	return beads, nil
}
