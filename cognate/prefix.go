package cognate

import (
	"slices"
	"strings"
	"unicode"
)

// Prefix returns the key by which Simard, Foster and Isabelle match tokens: the
// first four letters of a word, or all of a punctuation mark or a token with a
// digit, folded by [Latin]. Two tokens are cognates if their keys are equal and
// not empty. The key of a word of under four letters is empty.
func Prefix(token string) string {
	token = Latin(token)
	if strings.ContainsFunc(token, unicode.IsDigit) || !strings.ContainsFunc(token, unicode.IsLetter) {
		return token
	}
	n := 0
	for i := range token {
		if n == 4 {
			return token[:i]
		}
		n++
	}
	if n < 4 {
		return ""
	}
	return token
}

// Cognateness returns the size of the largest one-to-one matching of the tokens
// of two sentences by [Prefix], divided by their mean number of tokens. It is
// about 0.3 for translations between French and English, and 0.09 for unrelated
// sentences.
func Cognateness(src, tgt []string) float64 {
	return ratio(2*float64(intersection(prefixes(src), prefixes(tgt))), len(src)+len(tgt))
}

func prefixes(tokens []string) []string {
	keys := make([]string, len(tokens))
	for i, t := range tokens {
		keys[i] = Prefix(t)
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}
