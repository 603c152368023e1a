package plot

import (
	"cmp"
	"image"
	"math"
	"slices"
	"unicode"

	"github.com/bitext/bitext/internal/chars"
	"github.com/bitext/bitext/internal/par"
)

const (
	// maxFrequency is Church's limit: commoner 4-grams say nothing about position.
	maxFrequency = 100
	// maxCells is the most cells a side in which dots are gathered.
	maxCells = 1000
	// maxGrams is about the most 4-grams of one text that are kept. Beyond it,
	// the same share of 4-grams, chosen by hash, is kept from both texts.
	maxGrams = 2 << 20
)

// A gram is one occurrence of four characters.
type gram struct {
	hash uint64
	cell int32
}

// dotplot returns the density of dots as a grey square of p.side pixels.
func dotplot(src, tgt string, p plane) *image.Gray {
	// A short text gets cells of several pixels, so that its dots can be seen.
	cells := min(p.side, maxCells, max(p.side/4, int(math.Sqrt(float64(len(src)+len(tgt))))))
	limit := math.MaxUint64 / uint64(1+max(p.x.Len(), p.y.Len())/maxGrams)
	var xs, ys []gram
	par.Both(func() { xs = grams(src, p.x, cells, limit) }, func() { ys = grams(tgt, p.y, cells, limit) })

	weights := make([]float64, cells*cells)
	for len(xs) > 0 && len(ys) > 0 {
		hash := min(xs[0].hash, ys[0].hash)
		n, m := leading(xs, hash), leading(ys, hash)
		if n+m <= maxFrequency {
			for _, x := range xs[:n] {
				for _, y := range ys[:m] {
					weights[int(y.cell)*cells+int(x.cell)] += 1 / float64(n+m)
				}
			}
		}
		xs, ys = xs[n:], ys[m:]
	}

	// On a diagonal, about one cell a column stands out: those cells are black.
	black := max(slices.Sorted(slices.Values(weights))[len(weights)-cells], 0.5)
	img := image.NewGray(image.Rect(0, 0, p.side, p.side))
	for y := range p.side {
		row := weights[(p.side-1-y)*cells/p.side*cells:]
		for x := range p.side {
			ink := math.Pow(min(1, row[x*cells/p.side]/black), 1.5)
			img.Pix[y*img.Stride+x] = 255 - 16*uint8(ink*12) // Few greys compress well.
		}
	}
	return img
}

// grams returns the 4-grams of letters and digits, in lower case, whose hash is
// at most limit, ordered by hash.
func grams(text string, axis *chars.Axis, cells int, limit uint64) []gram {
	var (
		all    []gram
		window uint64 // 16 bits for each of the last four characters
		run    int
	)
	for offset, r := range text {
		if chars.Combines(r) {
			continue
		}
		if run++; !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			run = 0
		}
		window = window<<16 | uint64(uint16(unicode.ToLower(r)))
		if hash := window * 0x9e3779b97f4a7c15; run >= 4 && hash <= limit {
			all = append(all, gram{hash, int32(int64(axis.Pos(offset)) * int64(cells) / int64(axis.Len()))})
		}
	}
	slices.SortFunc(all, func(a, b gram) int { return cmp.Compare(a.hash, b.hash) })
	return all
}

// leading returns the number of grams at the start that have the given hash.
func leading(grams []gram, hash uint64) int {
	n := 0
	for n < len(grams) && grams[n].hash == hash {
		n++
	}
	return n
}
