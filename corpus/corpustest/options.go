package corpustest

import (
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
)

// Equate lets go-cmp compare the values of package corpus: language tags are
// compared by their text, and a nil slice equals an empty one.
func Equate() cmp.Option {
	return cmp.Options{
		cmp.Transformer("tag", language.Tag.String),
		cmpopts.EquateEmpty(),
	}
}

// IgnoreConfidence makes go-cmp pass over the confidence of beads and pairs.
func IgnoreConfidence() cmp.Option {
	return cmp.Options{
		cmpopts.IgnoreFields(corpus.Bead{}, "Confidence"),
		cmpopts.IgnoreFields(corpus.Pair{}, "Confidence"),
	}
}
