package corpus

import "iter"

// A Pair is one aligned segment as plain text. Either side may be empty.
// Streams of pairs have the type iter.Seq2[Pair, error].
type Pair struct {
	ID         string // a label, such as a TMX unit's tuid; may be empty
	Src, Tgt   string
	Confidence float64 // in [0, 1]; 0 is unknown
	Shape      Shape   // of the bead that the pair came from; zero if unknown
	Doc        string  // the document that the pair came from; may be empty
}

// Stream returns the pairs as a stream.
func Stream(pairs []Pair) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		for _, p := range pairs {
			if !yield(p, nil) {
				return
			}
		}
	}
}

// Collect reads a stream to its end, or to its first error, which it returns
// with the pairs before it.
func Collect(pairs iter.Seq2[Pair, error]) ([]Pair, error) {
	var all []Pair
	for p, err := range pairs {
		if err != nil {
			return all, err
		}
		all = append(all, p)
	}
	return all, nil
}
