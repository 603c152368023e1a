package word

import (
	"cmp"
	"slices"

	"github.com/bitext/bitext/corpus"
)

func compareLinks(a, b corpus.Link) int {
	if a.Src != b.Src {
		return cmp.Compare(a.Src, b.Src)
	}
	return cmp.Compare(a.Tgt, b.Tgt)
}

// tidy sorts links in place and removes repeats.
func tidy(links []corpus.Link) []corpus.Link {
	slices.SortFunc(links, compareLinks)
	return slices.Compact(links)
}

// Union returns the links of one pair that are in either list, sorted. It
// favours recall.
func Union(forward, reverse []corpus.Link) []corpus.Link {
	return tidy(slices.Concat(forward, reverse))
}

// Intersection returns the links of one pair that are in both lists, sorted. It
// favours precision.
func Intersection(forward, reverse []corpus.Link) []corpus.Link {
	reverse = tidy(slices.Clone(reverse))
	return slices.DeleteFunc(tidy(slices.Clone(forward)), func(l corpus.Link) bool { return !has(reverse, l) })
}

func has(sorted []corpus.Link, l corpus.Link) bool {
	_, ok := slices.BinarySearchFunc(sorted, l, compareLinks)
	return ok
}

// GrowDiagFinalAnd returns the [Intersection] of the links of one pair, grown
// by links of the [Union] that touch it, diagonally too, and reach an unlinked
// token; and last by those that join two unlinked tokens (Koehn et al. 2005,
// "Edinburgh System Description for the 2005 IWSLT Speech Translation
// Evaluation"). The result is sorted.
func GrowDiagFinalAnd(forward, reverse []corpus.Link) []corpus.Link {
	union := Union(forward, reverse)
	g := newGrid(union)
	queue := Intersection(forward, reverse)
	for _, l := range queue {
		g.take(l)
	}
	// A link that is refused has both its tokens linked, and they stay so: one
	// look at the neighbours of each taken link is enough.
	for k := 0; k < len(queue); k++ {
		for _, step := range [...][2]int{{-1, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			l := corpus.Link{Src: queue[k].Src + step[0], Tgt: queue[k].Tgt + step[1]}
			if has(union, l) && g.free(l) > 0 {
				g.take(l)
				queue = append(queue, l)
			}
		}
	}
	for _, l := range slices.Concat(tidy(slices.Clone(forward)), tidy(slices.Clone(reverse))) {
		if g.free(l) == 2 {
			g.take(l)
			queue = append(queue, l)
		}
	}
	return tidy(queue)
}

// A grid records which tokens of a set of links are taken. It works by rank, so
// positions read from a file cost no memory.
type grid struct {
	positions [2][]int
	taken     [2][]bool
}

func newGrid(links []corpus.Link) *grid {
	g := &grid{positions: [2][]int{make([]int, len(links)), make([]int, len(links))}}
	for k, l := range links {
		g.positions[0][k], g.positions[1][k] = l.Src, l.Tgt
	}
	for side, positions := range g.positions {
		slices.Sort(positions)
		g.taken[side] = make([]bool, len(links))
	}
	return g
}

func (g *grid) at(side, position int) *bool {
	k, _ := slices.BinarySearch(g.positions[side], position)
	return &g.taken[side][k]
}

func (g *grid) take(l corpus.Link) { *g.at(0, l.Src), *g.at(1, l.Tgt) = true, true }

// free returns how many of the two tokens of l are not taken.
func (g *grid) free(l corpus.Link) (n int) {
	for side, position := range [2]int{l.Src, l.Tgt} {
		if !*g.at(side, position) {
			n++
		}
	}
	return n
}
