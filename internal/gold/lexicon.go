package gold

import (
	"io"
	"slices"
	"strings"
)

// A Dictionary is the accepted translations of each word, in lower case.
type Dictionary map[string][]string

// ReadDictionary reads rows of a source, a tab and a target.
func ReadDictionary(r io.Reader) (Dictionary, error) {
	data, err := io.ReadAll(r)
	d := Dictionary{}
	for row := range strings.Lines(strings.ToLower(string(data))) {
		if cells := strings.Split(strings.TrimSuffix(row, "\n"), "\t"); len(cells) >= 2 {
			d[cells[0]] = append(d[cells[0]], cells[1])
		}
	}
	return d, err
}

// Reverse returns the dictionary of the other direction.
func (d Dictionary) Reverse() Dictionary {
	reversed := Dictionary{}
	for src, targets := range d {
		for _, tgt := range targets {
			reversed[tgt] = append(reversed[tgt], src)
		}
	}
	return reversed
}

// FirstRight returns the percentage of the words of d whose first translation d
// accepts, for those that are among the tokens five times or more and for those
// that are one to four times. first returns "" for a word that it lacks, which
// counts as wrong.
func (d Dictionary) FirstRight(tokens []string, first func(word string) string) (frequent, rare float64) {
	counts := map[string]int{}
	for _, token := range tokens {
		counts[strings.ToLower(token)]++
	}
	var right, all [2]float64
	for word, count := range counts {
		if accepted := d[word]; accepted != nil {
			band := min(count/5, 1)
			if all[band]++; slices.Contains(accepted, strings.ToLower(first(word))) {
				right[band]++
			}
		}
	}
	return 100 * right[1] / max(1, all[1]), 100 * right[0] / max(1, all[0])
}
