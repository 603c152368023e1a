package word

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/textio"
)

// ReadNAACL reads the format of the 2003 and 2005 shared tasks on word alignment
// (Mihalcea and Pedersen 2003). Each line is one link, in any order: the number
// of a sentence, a source position, a target position, and optionally S for sure
// or P for possible, and a confidence. The file counts from 1.
//
// The result counts pairs and tokens from 0. Links to position 0, which is no
// word, and confidences are left out. Faults are [*corpus.ParseError].
func ReadNAACL(r io.Reader) (map[int]Graded, error) {
	pairs := map[int]Graded{}
	s := textio.NewScanner(r)
	for s.Scan() {
		fields := strings.Fields(s.Text())
		if len(fields) == 0 {
			continue
		}
		pair, l, sure, err := parseNAACL(fields)
		if err != nil {
			return nil, &corpus.ParseError{Line: s.Line(), Err: err}
		}
		g := pairs[pair]
		switch {
		case l.Src < 0 || l.Tgt < 0:
		case sure:
			g.Sure = append(g.Sure, l)
		default:
			g.Possible = append(g.Possible, l)
		}
		pairs[pair] = g
	}
	if s.Err() != nil {
		return nil, &corpus.ParseError{Line: s.Line(), Column: s.Column(), Err: s.Err()}
	}
	for pair, g := range pairs {
		pairs[pair] = g.tidy()
	}
	return pairs, nil
}

func parseNAACL(fields []string) (pair int, l corpus.Link, sure bool, err error) {
	var numbers [3]int
	ok, sure := len(fields) >= 3 && len(fields) <= 5, true
	for k, field := range fields {
		switch {
		case !ok:
		case k < 3:
			numbers[k], ok = parsePosition(field)
		case k == 3 && (strings.EqualFold(field, "S") || strings.EqualFold(field, "P")):
			sure = strings.EqualFold(field, "S")
		default:
			_, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64)
			ok = err == nil && k == len(fields)-1
		}
	}
	switch {
	case !ok:
		err = fmt.Errorf(`%.40q is not a link; write a sentence number and two positions, as in "18 2 3" or "18 2 3 P"`, strings.Join(fields, " "))
	case numbers[0] == 0:
		err = errors.New("there is no sentence 0; sentences count from 1")
	}
	return numbers[0] - 1, corpus.Link{Src: numbers[1] - 1, Tgt: numbers[2] - 1}, sure, err
}

// WriteNAACL writes sure links as [ReadNAACL] reads them. links gives the index
// and the links of each pair, as slices.All does.
func WriteNAACL(w io.Writer, links iter.Seq2[int, []corpus.Link]) error {
	bw := bufio.NewWriter(w)
	for pair, list := range links {
		for _, l := range list {
			if _, err := fmt.Fprintf(bw, "%d %d %d S\n", pair+1, l.Src+1, l.Tgt+1); err != nil {
				return err
			}
		}
	}
	return bw.Flush()
}
