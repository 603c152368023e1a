// Package partition keeps disjoint sets of the integers below a bound.
package partition

// A Partition names each set by its smallest member.
type Partition []int

// New returns the partition of [0, n) in which each integer is alone.
func New(n int) Partition {
	p := make(Partition, n)
	for i := range p {
		p[i] = i
	}
	return p
}

// First returns the smallest member of the set of i.
func (p Partition) First(i int) int {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

// Join merges the sets of i and j.
func (p Partition) Join(i, j int) {
	i, j = p.First(i), p.First(j)
	p[max(i, j)] = min(i, j)
}
