package cognate

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxUnit is the most letters that a weighted unit has.
const maxUnit = 3

// Weights give partial credit to letters that often correspond in the cognates
// of two languages, as Swedish k does to English c. They are safe for concurrent
// use. The zero value gives none.
type Weights struct{ bySrc map[string][]weight }

type weight struct {
	tgt     string
	letters int // in tgt
	value   float64
}

// NewWeights returns the given weights of a source unit against a target unit.
// A unit has one to three letters; pairs with others are ignored. A weight is
// at most 1, which counts as much as equal letters do.
func NewWeights(weights map[[2]string]float64) *Weights {
	w := &Weights{map[string][]weight{}}
	for units, value := range weights {
		n, m := utf8.RuneCountInString(units[0]), utf8.RuneCountInString(units[1])
		if min(n, m) > 0 && max(n, m) <= maxUnit && value > 0 {
			w.bySrc[units[0]] = append(w.bySrc[units[0]], weight{units[1], m, min(value, 1)})
		}
	}
	return w
}

// Map returns the weights in the form that [NewWeights] takes.
func (w *Weights) Map() map[[2]string]float64 {
	out := map[[2]string]float64{}
	for src, list := range w.bySrc {
		for _, x := range list {
			out[[2]string{src, x.tgt}] = x.value
		}
	}
	return out
}

// Similarity is [LCSR] with partial credit: a pair of units counts as its weight
// times the length of the longer. The result is between LCSR and 1. It takes time
// in proportion to the product of the lengths, and allocates nothing for words
// of up to 63 letters.
func (w *Weights) Similarity(src, tgt string) float64 {
	const depth = maxUnit + 1
	m := utf8.RuneCountInString(tgt)
	var small [depth * 64]float64
	table := small[:]
	if m >= 64 {
		table = make([]float64, depth*(m+1))
	}
	row := func(i int) []float64 { return table[i%depth*(m+1):][:m+1] }
	var starts [depth]int // of the last letters of the source
	i := 0
	for at, a := range src {
		i++
		starts[i%depth] = at
		_, size := utf8.DecodeRuneInString(src[at:])
		var lists [maxUnit][]weight // for the units that end here
		for n := range min(i, maxUnit) {
			lists[n] = w.bySrc[src[starts[(i-n)%depth]:at+size]]
		}
		here, above, j := row(i), row(i-1), 0
		for end := 0; end < len(tgt); {
			b, size := utf8.DecodeRuneInString(tgt[end:])
			end, j = end+size, j+1
			if here[j] = max(here[j-1], above[j]); a == b {
				here[j] = max(here[j], above[j-1]+1)
			}
			for n, list := range lists {
				for _, x := range list {
					if x.letters <= j && strings.HasSuffix(tgt[:end], x.tgt) {
						here[j] = max(here[j], row(i - n - 1)[j-x.letters]+x.value*float64(max(n+1, x.letters)))
					}
				}
			}
		}
	}
	return min(ratio(row(i)[m], max(i, m)), 1)
}

// Units says which parts of known cognates a [Learner] pairs.
type Units uint8

// The three ways of Tiedemann (1999).
const (
	// Mismatches pairs what lies between the letters of a longest common
	// subsequence. A weight is a pair's share of its source's occurrences.
	Mismatches Units = iota
	// Letters pairs vowels with vowels and consonants with consonants at about
	// the same place. A weight is the Dice coefficient of the counts.
	Letters
	// Runs is like Letters for runs of vowels and of consonants.
	Runs
)

// A Learner learns [Weights] from known cognates. Its zero value works.
type Learner struct {
	Units    Units
	MinCount int // the fewest times that two units must correspond; 0 means 2
}

// Learn returns the weights that pairs of a source and a target word suggest.
// Fold the words as you will fold those to be compared. Words of over 64 letters
// are ignored.
func (l Learner) Learn(cognates [][2]string) *Weights {
	both, src, tgt := map[[2]string]float64{}, map[string]float64{}, map[string]float64{}
	for _, c := range cognates {
		a, b := []rune(c[0]), []rune(c[1])
		if max(len(a), len(b)) > 64 {
			continue
		}
		if l.Units == Mismatches {
			countUnits(src, a)
			for _, p := range mismatches(a, b) {
				both[p]++
			}
			continue
		}
		for _, p := range samePlaces(l.split(a), l.split(b)) {
			both[p]++
			src[p[0]]++
			tgt[p[1]]++
		}
	}
	maps.DeleteFunc(both, func(p [2]string, n float64) bool { return p[0] == p[1] || n < float64(cmp.Or(l.MinCount, 2)) })
	for p, n := range both {
		if l.Units == Mismatches {
			both[p] = n / src[p[0]]
		} else {
			both[p] = 2 * n / (src[p[0]] + tgt[p[1]])
		}
	}
	return NewWeights(both)
}

func countUnits(counts map[string]float64, word []rune) {
	for i := range word {
		for end := i + 1; end <= min(i+maxUnit, len(word)); end++ {
			counts[string(word[i:end])]++
		}
	}
}

// mismatches returns the stretches between the letters of a longest common
// subsequence. Either side of one may be empty.
func mismatches(a, b []rune) [][2]string {
	rest := func(i, j int) int { return LCS(string(a[i:]), string(b[j:])) }
	var out [][2]string
	i, j, fromA, fromB := 0, 0, 0, 0
	for i < len(a) && j < len(b) {
		switch {
		case a[i] == b[j]:
			out = append(out, [2]string{string(a[fromA:i]), string(b[fromB:j])})
			i, j, fromA, fromB = i+1, j+1, i+1, j+1
		case rest(i+1, j+1) == rest(i, j):
			i, j = i+1, j+1
		case rest(i+1, j) >= rest(i, j+1):
			i++
		default:
			j++
		}
	}
	return append(out, [2]string{string(a[fromA:]), string(b[fromB:])})
}

// split cuts a word into letters or runs.
func (l Learner) split(word []rune) [][]rune {
	var units [][]rune
	start := 0
	for i := range word {
		if l.Units == Letters || i+1 == len(word) || isVowel(word[i]) != isVowel(word[i+1]) {
			units, start = append(units, word[start:i+1]), i+1
		}
	}
	return units
}

// samePlaces pairs each unit of a with the unit of its kind at the same relative
// place in b, or next to it.
func samePlaces(a, b [][]rune) [][2]string {
	var out [][2]string
	for i, unit := range a {
		at := (2*i + 1) * len(b) / (2 * len(a))
		near := []int{at, at + 1, at - 1}
		k := slices.IndexFunc(near, func(j int) bool { return j >= 0 && j < len(b) && isVowel(b[j][0]) == isVowel(unit[0]) })
		if k >= 0 {
			out = append(out, [2]string{string(unit), string(b[near[k]])})
		}
	}
	return out
}

func isVowel(r rune) bool {
	s := Latin(string(r))
	return s != "" && strings.Trim(s, "aeiouy") == ""
}
