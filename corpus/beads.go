package corpus

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/internal/textio"
)

// ReadSentences reads a file with one sentence a line. Empty lines are empty
// sentences, so sentence i is always line i+1.
func ReadSentences(r io.Reader, lang language.Tag) (*Document, error) {
	var lines []string
	s := textio.NewScanner(r)
	for s.Scan() {
		lines = append(lines, s.Text())
	}
	if err := scanError(s); err != nil {
		return nil, err
	}
	return NewDocument(lang, lines), nil
}

// eachRow calls parse on each line of r that is not blank, trimmed.
func eachRow(r io.Reader, parse func(row string) error) error {
	s := textio.NewScanner(r)
	for s.Scan() {
		if row := strings.TrimSpace(s.Text()); row != "" {
			if err := parse(row); err != nil {
				return &ParseError{Line: s.Line(), Err: err}
			}
		}
	}
	return scanError(s)
}

// ReadBeads reads a bead file, the format of Vecalign and Bertalign: one bead a
// line, with sentences numbered from 0, as in "[0, 1]:[2]" or "[]:[3]". A number
// in [0, 1] after a second colon is the confidence; anything else there is ignored.
func ReadBeads(r io.Reader) (Alignment, error) {
	var a Alignment
	err := eachRow(r, func(row string) error {
		src, rest, _ := strings.Cut(row, ":")
		tgt, score, _ := strings.Cut(rest, ":")
		var b Bead
		var srcOK, tgtOK bool
		b.Src, srcOK = parseIndices(src)
		b.Tgt, tgtOK = parseIndices(tgt)
		if !srcOK || !tgtOK {
			return fmt.Errorf("%.40q is not a bead such as [0, 1]:[2]", row)
		}
		b.Confidence = parseConfidence(score)
		if len(b.Src)+len(b.Tgt) > 0 {
			a = append(a, b)
		}
		return nil
	})
	return a, err
}

func parseIndices(s string) (indices []int, ok bool) {
	s, opened := strings.CutPrefix(strings.TrimSpace(s), "[")
	s, closed := strings.CutSuffix(s, "]")
	if !opened || !closed || strings.TrimSpace(s) == "" {
		return nil, opened && closed
	}
	for field := range strings.SplitSeq(s, ",") {
		i, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil || i < 0 {
			return nil, false
		}
		indices = append(indices, i)
	}
	slices.Sort(indices)
	return indices, true
}

// parseConfidence returns the number in s, or 0 if it is no confidence.
func parseConfidence(s string) float64 {
	if c, err := strconv.ParseFloat(strings.TrimSpace(s), 64); err == nil && c > 0 && c <= 1 {
		return c
	}
	return 0
}

// WriteBeads writes a in the format of [ReadBeads], without confidences.
func WriteBeads(w io.Writer, a Alignment) error {
	bw := bufio.NewWriter(w)
	for _, b := range a {
		line := append(appendIndices(bw.AvailableBuffer(), b.Src), ':')
		if _, err := bw.Write(append(appendIndices(line, b.Tgt), '\n')); err != nil {
			return err
		}
	}
	return bw.Flush()
}

func appendIndices(line []byte, indices []int) []byte {
	line = append(line, '[')
	for k, i := range indices {
		if k > 0 {
			line = append(line, ", "...)
		}
		line = strconv.AppendInt(line, int64(i), 10)
	}
	return append(line, ']')
}

// ErrNotMonotone reports crossing or discontiguous beads where only beads in
// the order of both texts can be used.
var ErrNotMonotone = errors.New("the beads do not take both texts in order")

// maxRung is the largest sentence count in a ladder, which bounds the memory
// that a few bytes can ask for.
const maxRung = 20_000_000

// ReadLadder reads hunalign's ladder format. Each line is a rung: the numbers
// of source and target sentences so far, and an optional score for the bead that
// starts there, kept as its confidence if it lies in [0, 1]. A ladder covers up
// to 20 million sentences a side.
func ReadLadder(r io.Reader) (Alignment, error) {
	var (
		a          Alignment
		i, j       int
		confidence float64
	)
	err := eachRow(r, func(row string) error {
		fields := append(strings.Fields(row), "", "")
		nextI, errI := strconv.Atoi(fields[0])
		nextJ, errJ := strconv.Atoi(fields[1])
		switch {
		case errI != nil || errJ != nil:
			return fmt.Errorf("%.40q is not a rung of two sentence counts", row)
		case nextI < i || nextJ < j:
			return fmt.Errorf("rung %d %d lies before rung %d %d", nextI, nextJ, i, j)
		case max(nextI, nextJ) > maxRung:
			return fmt.Errorf("%w: a ladder covers at most %d sentences", ErrTooLarge, maxRung)
		case nextI > i || nextJ > j:
			a = append(a, Bead{Src: count(i, nextI), Tgt: count(j, nextJ), Confidence: confidence})
		}
		i, j, confidence = nextI, nextJ, parseConfidence(fields[2])
		return nil
	})
	return a, err
}

// count returns the integers in [from, to).
func count(from, to int) []int {
	indices := slices.Grow([]int(nil), to-from)
	for i := from; i < to; i++ {
		indices = append(indices, i)
	}
	return indices
}

// WriteLadder writes a in the format of [ReadLadder]. A ladder cannot hold
// beads that cross or skip a sentence: they give [ErrNotMonotone], and nothing
// is written.
func WriteLadder(w io.Writer, a Alignment) error {
	var text []byte
	i, j := 0, 0
	for k, b := range a {
		if !slices.Equal(b.Src, count(i, i+len(b.Src))) || !slices.Equal(b.Tgt, count(j, j+len(b.Tgt))) {
			return fmt.Errorf("corpus: cannot write bead %d to a ladder: %w", k, ErrNotMonotone)
		}
		text = fmt.Appendf(text, "%d\t%d\t%.4g\n", i, j, b.Confidence)
		i, j = i+len(b.Src), j+len(b.Tgt)
	}
	_, err := w.Write(fmt.Appendf(text, "%d\t%d\t0\n", i, j))
	return err
}
