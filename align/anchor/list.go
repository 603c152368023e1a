package anchor

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/internal/textio"
)

// maxAlternatives bounds the pairs that one line stands for.
const maxAlternatives = 100

// ReadList reads an anchor list in the form of the Translation Corpus Aligner.
// A line has source words, a slash and target words, and any of the one side
// matches any of the other. Commas or semicolons part up to 100 alternatives, and
// an asterisk ends a stem:
//
//	# English / Norwegian
//	billion* / milliard*
//	is, am, are / er
//
// Empty lines, and comments that start with #, are ignored. Any other line that
// is not of this form is a [*corpus.ParseError]. [extract.ReadTable] reads lists
// that are tables, which may have stems too.
func ReadList(r io.Reader) (*extract.Table, error) {
	var entries []extract.Entry
	lines := textio.NewScanner(r)
	for lines.Scan() {
		line := strings.TrimSpace(lines.Text())
		if line == "" || line[0] == '#' {
			continue
		}
		left, right, _ := strings.Cut(line, "/")
		sources, targets := alternatives(left), alternatives(right)
		if len(sources) == 0 || len(targets) == 0 || strings.Contains(right, "/") {
			return nil, &corpus.ParseError{Line: lines.Line(), Err: errors.New(`want source words, one slash and target words, as in "is, are / er"`)}
		}
		if max(len(sources), len(targets)) > maxAlternatives {
			return nil, &corpus.ParseError{Line: lines.Line(), Err: fmt.Errorf("a side has over %d alternatives", maxAlternatives)}
		}
		for _, src := range sources {
			for _, tgt := range targets {
				entries = append(entries, extract.Entry{Src: src, Tgt: tgt})
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, &corpus.ParseError{Line: lines.Line(), Column: lines.Column(), Err: err}
	}
	return extract.NewTable(entries), nil
}

func alternatives(side string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(side, func(r rune) bool { return r == ',' || r == ';' }) {
		if word = strings.Join(strings.Fields(word), " "); word != "" {
			words = append(words, word)
		}
	}
	return words
}
