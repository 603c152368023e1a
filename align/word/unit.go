package word

import (
	"slices"

	"github.com/bitext/bitext/corpus"
)

// A Unit is tokens of one pair that translate each other as a whole, such as
// "compression spring" and "tryckfjäder". Positions are in increasing order. In
// a gold standard, a unit with an empty side marks words with no translation.
type Unit struct{ Src, Tgt []int }

// Units groups the links of one pair: links that share a token are in the same
// unit. The units are in order of their first source token.
func Units(links []corpus.Link) []Unit {
	links = tidy(slices.Clone(links))
	parent := make([]int, len(links))
	root := func(k int) int {
		for parent[k] != k {
			parent[k], k = parent[parent[k]], parent[k]
		}
		return k
	}
	join := func(a, b int) {
		a, b = root(a), root(b)
		parent[max(a, b)] = min(a, b)
	}
	byTgt := map[int]int{}
	for k, l := range links {
		parent[k] = k
		if k > 0 && links[k-1].Src == l.Src {
			join(k-1, k)
		}
		if other, ok := byTgt[l.Tgt]; ok {
			join(other, k)
		}
		byTgt[l.Tgt] = k
	}
	var units []Unit
	unitOf := make([]int, len(links))
	for k, l := range links {
		if root(k) == k {
			unitOf[k], units = len(units), append(units, Unit{})
		}
		u := &units[unitOf[root(k)]]
		u.Src, u.Tgt = append(u.Src, l.Src), append(u.Tgt, l.Tgt)
	}
	for k, u := range units {
		slices.Sort(u.Tgt)
		units[k] = Unit{slices.Compact(u.Src), slices.Compact(u.Tgt)}
	}
	return units
}
