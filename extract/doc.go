// Package extract counts co-occurrences in a parallel corpus and builds
// bilingual lexicons from them.
package extract
