// Package comparable finds translations in two texts that treat the same
// subject but do not translate each other. Use it when there is no parallel text
// for a field, and a general dictionary lacks its words. Parallel text gives far
// better results, through package extract.
//
// A word and its translation keep similar company. A dictionary of known words
// makes the company comparable across languages (Fung and Yee 1998, "An IR
// Approach for Translating New Words from Nonparallel, Comparable Texts").
//
// The package's name hides Go's constraint of the same name; a file that needs
// both can import it under another.
package comparable
