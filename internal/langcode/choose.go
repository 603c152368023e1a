package langcode

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
)

// Choose returns the positions in codes of the source and the target.
// A language that is not given is the other of two.
func Choose(codes []string, src, tgt language.Tag) (s, t int, err error) {
	s, t = Pick(len(codes), func(i int) (s, t Fit) {
		return Match(codes[i], src), Match(codes[i], tgt)
	})
	have := strings.Join(codes, ", ")
	switch {
	case s < 0 && src != language.Und:
		err = fmt.Errorf("there is no text in %v; the languages are %s", src, have)
	case t < 0 && tgt != language.Und:
		err = fmt.Errorf("there is no text in %v; the languages are %s", tgt, have)
	case s >= 0 && t >= 0:
	case len(codes) != 2:
		err = fmt.Errorf("name the source and the target language; the languages are %s", have)
	case s == 1 || t == 0:
		s, t = 1, 0
	default:
		s, t = 0, 1
	}
	return s, t, err
}
