package word

import (
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/textio"
)

// Graded is the links of one pair as a gold standard marks them. Both lists are
// sorted, and no link is in both.
type Graded struct {
	Sure     []corpus.Link
	Possible []corpus.Link // acceptable, but not required
}

// All returns the sure and the possible links, sorted.
func (g Graded) All() []corpus.Link { return Union(g.Sure, g.Possible) }

func (g Graded) tidy() Graded {
	sure := tidy(g.Sure)
	var possible []corpus.Link
	for _, l := range tidy(g.Possible) {
		if !has(sure, l) {
			possible = append(possible, l)
		}
	}
	return Graded{sure, possible}
}

// ReadPharaoh reads the format of Pharaoh, Moses and fast_align: a line for each
// pair, with links such as "0-0 1-2" that count tokens from 0, source first.
// "1?2" and "1p2" are possible links. An empty line is a pair with no link.
// A tab and a score such as 0.75 at the end of a line are ignored. Faults are
// [*corpus.ParseError].
func ReadPharaoh(r io.Reader) iter.Seq2[Graded, error] {
	return func(yield func(Graded, error) bool) {
		s := textio.NewScanner(r)
		for s.Scan() {
			g, err := parsePharaoh(s.Text())
			if err != nil {
				yield(Graded{}, &corpus.ParseError{Line: s.Line(), Err: err})
				return
			}
			if !yield(g, nil) {
				return
			}
		}
		if s.Err() != nil {
			yield(Graded{}, &corpus.ParseError{Line: s.Line(), Column: s.Column(), Err: s.Err()})
		}
	}
}

func parsePharaoh(line string) (Graded, error) {
	var g Graded
	if at := strings.LastIndexByte(line, '\t'); at >= 0 && strings.Contains(line[at:], ".") {
		if _, err := strconv.ParseFloat(strings.TrimSpace(line[at:]), 64); err == nil {
			line = line[:at]
		}
	}
	for field := range strings.FieldsSeq(line) {
		at := strings.IndexAny(field, "-?pP")
		src, okSrc := parsePosition(field[:max(at, 0)])
		tgt, okTgt := parsePosition(field[at+1:])
		switch {
		case !okSrc || !okTgt:
			return g, fmt.Errorf("%.40q is not a link; write links such as 0-0 1-2, with spaces between them", field)
		case field[at] == '-':
			g.Sure = append(g.Sure, corpus.Link{Src: src, Tgt: tgt})
		default:
			g.Possible = append(g.Possible, corpus.Link{Src: src, Tgt: tgt})
		}
	}
	return g.tidy(), nil
}

func parsePosition(s string) (int, bool) {
	n, err := strconv.ParseUint(s, 10, 31)
	return int(n), err == nil
}

// WritePharaoh writes a line of links for each pair, as [ReadPharaoh] reads them.
func WritePharaoh(w io.Writer, links [][]corpus.Link) error {
	var buf []byte
	for p, pair := range links {
		if buf = append(AppendPharaoh(buf, pair), '\n'); len(buf) >= 32<<10 || p == len(links)-1 {
			if _, err := w.Write(buf); err != nil {
				return err
			}
			buf = buf[:0]
		}
	}
	return nil
}

// AppendPharaoh appends the links of one pair to buf, as in "0-0 1-2".
func AppendPharaoh(buf []byte, links []corpus.Link) []byte {
	for k, l := range links {
		if k > 0 {
			buf = append(buf, ' ')
		}
		buf = append(strconv.AppendInt(buf, int64(l.Src), 10), '-')
		buf = strconv.AppendInt(buf, int64(l.Tgt), 10)
	}
	return buf
}
