package extract

// A Lexicon gives the translations of words and phrases. It is safe for
// concurrent use.
type Lexicon interface {
	// Lookup returns the entries for src, best first. The caller passes src
	// folded by cognate.FoldCase, with its tokens joined by one space, and does
	// not change the result.
	Lookup(src string) []Entry
	// MaxWords returns the number of tokens in the longest source phrase.
	MaxWords() int
}

// An Entry is one translation of a word or phrase, in the user's spelling.
type Entry struct {
	Src, Tgt string
	Score    float64 // ranks the entries of one lexicon; higher is better
	Prob     float64 // the probability of Tgt given Src; 0 if unknown
	Count    int     // how often the two were seen together; 0 if unknown
}
