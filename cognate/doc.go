// Package cognate compares the spellings of words across languages.
package cognate
