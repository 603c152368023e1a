package cognate

import (
	"unicode/utf8"
)

// Dice returns twice the number of bigrams that a and b share, divided by the
// number that they have in all. A repeated bigram counts as often as both have
// it. Strings too short for a bigram score 1 if they are equal and not empty.
// It allocates nothing for strings of up to 64 code points.
func Dice(a, b string) float64 {
	na, nb := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	switch {
	case a == b && a != "":
		return 1
	case na < 2 || nb < 2:
		return 0
	case na > nb:
		a, b = b, a
	}
	var p pattern
	if p.load(a) != "" {
		return ratio(2*float64(intersection(bigrams(a), bigrams(b))), na+nb-2)
	}
	shared := 0
	var before, used uint64
	for _, r := range b {
		here := p.places(r)
		if free := here & (before << 1) &^ used; free != 0 {
			used |= free & -free
			shared++
		}
		before = here
	}
	return ratio(2*float64(shared), na+nb-2)
}

func bigrams(s string) [][2]rune {
	var out [][2]rune
	for runes := []rune(s); len(runes) > 1; runes = runes[1:] {
		out = append(out, [2]rune(runes))
	}
	return out
}

// intersection returns the size of the intersection of two multisets.
func intersection[T comparable](a, b []T) int {
	counts := make(map[T]int, len(a))
	for _, x := range a {
		counts[x]++
	}
	n := 0
	for _, x := range b {
		if counts[x] > 0 {
			counts[x]--
			n++
		}
	}
	return n
}
