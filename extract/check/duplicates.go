package check

import (
	"crypto/sha256"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"github.com/bitext/bitext/corpus"
)

// Key returns a digest that duplicates share: pairs whose sides differ at most
// in white space and Unicode composition. It is the same in every process.
func Key(p corpus.Pair) [16]byte {
	return digest(norm.NFC.String(corpus.Collapse(p.Src)), norm.NFC.String(corpus.Collapse(p.Tgt)))
}

// digest hashes two texts, of which the second has no line break.
func digest(a, b string) [16]byte {
	var buf [1 << 10]byte
	text := append(append(append(buf[:0], a...), '\n'), b...)
	sum := sha256.Sum256(text)
	return [16]byte(sum[:])
}

// duplicate returns a fault if seen has p, and otherwise adds it as pair n.
func duplicate(seen map[[16]byte]int, p corpus.Pair, n int) *Fault {
	key := Key(p)
	if first, ok := seen[key]; ok {
		return &Fault{"duplicate", "the same as pair " + strconv.Itoa(first)}
	}
	seen[key] = n
	return nil
}
