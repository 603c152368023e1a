// Package lis finds longest increasing subsequences by patience sorting.
package lis

import "sort"

// Find returns the indices of a longest strictly increasing subsequence of
// values, in O(n log n) time.
func Find[T int | int32](values []T) []int {
	var tails []int // tails[n] ends the best subsequence of length n+1
	previous := make([]int, len(values))
	for i, v := range values {
		n := sort.Search(len(tails), func(n int) bool { return values[tails[n]] >= v })
		if n > 0 {
			previous[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	for n := len(tails) - 1; n > 0; n-- {
		tails[n-1] = previous[tails[n]]
	}
	return tails
}
