package corpus

import (
	"io"
	"iter"

	"github.com/bitext/bitext/internal/textio"
)

// ReadText streams the lines of one text file, empty ones too, without their
// endings. Each is given as soon as it has been read, so r may be a pipe that
// waits for an answer.
func ReadText(r io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		s := textio.NewScanner(r)
		for s.Scan() {
			if !yield(s.Text(), nil) {
				return
			}
		}
		if err := scanError(s); err != nil {
			yield("", err)
		}
	}
}
