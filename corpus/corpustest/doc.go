// Package corpustest helps to test code that works on the values of package
// corpus. It has generators for pgregory.net/rapid, options for
// github.com/google/go-cmp, and a conformance check for segmenters. Package
// align/aligntest has the check for aligners.
//
// [Text], [Pair] and [Document] make awkward input. [Translation] makes a text
// in an invented language and a noisy translation of it whose true alignment is
// known.
package corpustest
