package length

import (
	"context"
	"math"

	"github.com/bitext/bitext/internal/lattice"
	"github.com/bitext/bitext/internal/lis"
)

// How far from its guide a search starts, in sentences: at a landmark, and far from any.
const narrowest, widest = 6, 48

// Search returns the cheapest path between two nodes for a model that has only
// lengths to go by.
func (l Lengths) Search(ctx context.Context, m lattice.Model, from, to lattice.Node) (lattice.Path, error) {
	marks := l.landmarks(ctx, from, to)
	widths := make([]int, to.Src-from.Src+1)
	for k, q := range marks[1:] {
		p := marks[k]
		for i := p.Src; i <= q.Src; i++ {
			if widths[i-from.Src] = widest; len(marks) > 2 {
				widths[i-from.Src] = min(narrowest+min(i-p.Src, q.Src-i)/4, widest)
			}
		}
	}
	return m.SearchWithin(ctx, l.Diagonal(marks...), widths)
}

const (
	run     = 12   // the sentences whose lengths make a landmark
	spacing = 32   // between the source sentences tried
	reach   = 1000 // how far from the expected target sentence a run is sought
)

// landmarks returns two nodes, and between them rising nodes where runs of
// sentences have such similar lengths that the cheapest path must pass close by.
func (l Lengths) landmarks(ctx context.Context, from, to lattice.Node) lattice.Path {
	if min(to.Src-from.Src, to.Tgt-from.Tgt) < 4*spacing {
		return lattice.Path{from, to}
	}
	src, tgt := roots(l.Src[from.Src:to.Src+1]), roots(l.Tgt[from.Tgt:to.Tgt+1])
	var xs, ys []int
	var last, sure lattice.Node // the last match, and the last that another bore out
	for i := spacing; i+run < len(src) && ctx.Err() == nil; i += spacing {
		centre := sure.Tgt + int(int64(i-sure.Src)*int64(len(tgt)-sure.Tgt)/int64(len(src)-sure.Src))
		lo := max(centre-reach, 1)
		j, ok := match((*[run]int32)(src[i:]), tgt[lo:min(centre+reach+run, len(tgt))])
		if !ok {
			continue
		}
		j += lo
		if drift := (j - last.Tgt) - (i - last.Src); max(drift, -drift) <= 4+(i-last.Src)/8 {
			xs, ys, sure = append(xs, i), append(ys, j), lattice.Node{Src: i, Tgt: j}
		}
		last = lattice.Node{Src: i, Tgt: j}
	}
	marks := lattice.Path{from}
	for _, k := range lis.Find(ys) {
		marks = append(marks, lattice.Node{Src: from.Src + xs[k], Tgt: from.Tgt + ys[k]})
	}
	return append(marks, to)
}

// roots returns the square roots of sentence lengths, in which a translation's
// variance is even, scaled so that their mean is the same for all texts.
func roots(before []int) []int32 {
	out := make([]int32, len(before)-1)
	scale := 1e6 * float64(len(out)) / float64(before[len(out)]-before[0]+1)
	for i := range out {
		out[i] = int32(math.Sqrt(scale * float64(before[i+1]-before[i])))
	}
	return out
}

// match returns where in tgt the run is that is most like src, and whether it
// stands out from all others.
func match(src *[run]int32, tgt []int32) (at int, ok bool) {
	best, second := int32(math.MaxInt32), int32(math.MaxInt32)
	for j := 0; j+run <= len(tgt); j++ {
		t, sum := (*[run]int32)(tgt[j:]), int32(0)
		for k := 0; k < run && sum < second; k += 4 {
			sum += apart(src[k], t[k]) + apart(src[k+1], t[k+1]) + apart(src[k+2], t[k+2]) + apart(src[k+3], t[k+3])
		}
		if sum < best {
			at, best, second = j, sum, best
		} else if sum < second {
			second = sum
		}
	}
	return at, best < second-second/4
}

func apart(a, b int32) int32 {
	d := a - b
	return (d ^ d>>31) - d>>31
}

// Diagonal returns a guide through the given nodes that, between each two,
// consumes both texts at an even rate.
func (l Lengths) Diagonal(through ...lattice.Node) lattice.Path {
	path := append(make(lattice.Path, 0, through[len(through)-1].Src-through[0].Src+len(through)), through[0])
	for k, to := range through[1:] {
		from := through[k]
		rate := float64(l.Tgt[to.Tgt]-l.Tgt[from.Tgt]) / (float64(l.Src[to.Src]-l.Src[from.Src]) + 1e-9)
		for i, j := from.Src+1, from.Tgt; i < to.Src; i++ {
			at := float64(l.Tgt[from.Tgt]) + float64(l.Src[i]-l.Src[from.Src])*rate
			for j < to.Tgt && float64(l.Tgt[j])+float64(l.Tgt[j+1]) < 2*at {
				j++
			}
			path = append(path, lattice.Node{Src: i, Tgt: j})
		}
		path = append(path, to)
	}
	return path
}
