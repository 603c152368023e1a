package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/bitext/bitext/internal/textio"
)

// ErrLineCounts reports line-aligned files of unequal length.
var ErrLineCounts = errors.New("line-aligned files must have the same number of lines")

// ReadLines reads line-aligned files, as Moses uses: line i of src and line i
// of tgt are pair i, even if they are empty. Files of unequal length end the
// stream with an [ErrLineCounts] that gives both, unless the extra lines are blank.
// Errors use the name of a reader that has a Name method, as *os.File does.
func ReadLines(src, tgt io.Reader) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		srcName, tgtName := readerName(src, "the source"), readerName(tgt, "the target")
		s, t := textio.NewScanner(src), textio.NewScanner(tgt)
		moreSrc, moreTgt := s.Scan(), t.Scan()
		for ; moreSrc && moreTgt; moreSrc, moreTgt = s.Scan(), t.Scan() {
			if !yield(Pair{Src: s.Text(), Tgt: t.Text()}, nil) {
				return
			}
		}
		unequal := cmp.Or(s.Err(), t.Err()) == nil && (moreSrc && textRemains(s) || moreTgt && textRemains(t))
		err := cmp.Or(InFile(srcName, scanError(s)), InFile(tgtName, scanError(t)))
		if err == nil && unequal {
			err = fmt.Errorf("%w, but %s has %d and %s has %d", ErrLineCounts, srcName, s.Line(), tgtName, t.Line())
		}
		if err != nil {
			yield(Pair{}, err)
		}
	}
}

func readerName(r io.Reader, fallback string) string {
	if named, ok := r.(interface{ Name() string }); ok {
		return named.Name()
	}
	return fallback
}

// textRemains reads s to its end, and reports whether the current line or a
// later one is not blank.
func textRemains(s *textio.Scanner) bool {
	found := false
	for more := true; more; more = s.Scan() {
		found = found || strings.TrimSpace(s.Text()) != ""
	}
	return found
}

// WriteLines writes pairs in the format of [ReadLines]. Each tab or line break
// inside a segment becomes a space, so that the sides stay in step.
func WriteLines(src, tgt io.Writer, pairs iter.Seq2[Pair, error]) error {
	tw, first := bufio.NewWriterSize(tgt, 64<<10), true
	err := writeRows(src, pairs, func(row []byte, p Pair) ([]byte, error) {
		line := append(appendFlat(tw.AvailableBuffer(), p.Tgt), '\n')
		if first {
			line, first = keepLeadingMark(line), false
		}
		_, err := tw.Write(line)
		return appendFlat(row, p.Src), err
	})
	return cmp.Or(err, tw.Flush())
}

// writeRows writes the line that format appends for each pair. The pairs before
// an error are written.
func writeRows(w io.Writer, pairs iter.Seq2[Pair, error], format func([]byte, Pair) ([]byte, error)) error {
	bw := bufio.NewWriterSize(w, 64<<10)
	var row []byte
	first := true
	for p, err := range pairs {
		if err == nil {
			row, err = format(row[:0], p)
		}
		if err == nil {
			if first {
				row, first = keepLeadingMark(row), false
			}
			row = append(row, '\n')
			_, err = bw.Write(row)
		}
		if err != nil {
			return cmp.Or(err, bw.Flush())
		}
	}
	return bw.Flush()
}

// keepLeadingMark sets a byte order mark before the first row of a file if the
// row starts with that character, which would otherwise be read as the mark.
func keepLeadingMark(row []byte) []byte {
	const mark = "\uFEFF"
	if bytes.HasPrefix(row, []byte(mark)) {
		return append([]byte(mark), row...)
	}
	return row
}

// appendFlat appends s with a space for each tab, NUL, and line break that some
// tool ends a line at.
func appendFlat(row []byte, s string) []byte {
	copied := 0
	for i := 0; i < len(s); i++ {
		if c := s[i]; c >= ' ' && c != 0xC2 && c != 0xE2 {
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		switch r {
		case 0, '\t', '\n', '\v', '\f', '\r', 0x1C, 0x1D, 0x1E, 0x85, 0x2028, 0x2029:
			if strings.HasPrefix(s[i:], "\r\n") {
				size++
			}
			row = append(append(row, s[copied:i]...), ' ')
			copied = i + size
		}
		i += size - 1
	}
	return append(row, s[copied:]...)
}

// readRows reads a pair from each line of r that is not blank.
func readRows(r io.Reader, parse func(row string) (Pair, error)) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		stopped := errors.New("stopped")
		err := eachRow(r, func(row string) error {
			p, err := parse(row)
			if err == nil && !yield(p, nil) {
				return stopped
			}
			return err
		})
		if err != nil && !errors.Is(err, stopped) {
			yield(Pair{}, err)
		}
	}
}

const bars = "|||"

// ReadFastAlign reads the input format of fast_align: one pair a line, as
// "source ||| target". The spaces around the bars are optional, segments are
// trimmed, and blank lines are skipped. "&#124;&#124;&#124;" stands for bars
// inside a segment.
func ReadFastAlign(r io.Reader) iter.Seq2[Pair, error] {
	return readRows(r, func(row string) (Pair, error) {
		src, tgt, ok := strings.Cut(" "+row+" ", " "+bars+" ")
		if !ok {
			src, tgt, ok = strings.Cut(row, bars)
		}
		switch {
		case !ok:
			return Pair{}, fmt.Errorf("%.40q has no ||| between source and target", row)
		case strings.Contains(src, bars) || strings.Contains(tgt, bars):
			return Pair{}, fmt.Errorf("%.40q has more than one |||; inside a segment, write %s", row, escapedBars)
		}
		unescape := func(s string) string { return strings.ReplaceAll(strings.TrimSpace(s), escapedBars, bars) }
		return Pair{Src: unescape(src), Tgt: unescape(tgt)}, nil
	})
}

// escapedBars is bars in the escaping of Moses.
const escapedBars = "&#124;&#124;&#124;"

// WriteFastAlign writes pairs in the format of [ReadFastAlign]. Each tab or line
// break inside a segment becomes a space.
func WriteFastAlign(w io.Writer, pairs iter.Seq2[Pair, error]) error {
	return writeRows(w, pairs, func(row []byte, p Pair) ([]byte, error) {
		row = append(appendFlat(row, strings.ReplaceAll(p.Src, bars, escapedBars)), " "+bars+" "...)
		return appendFlat(row, strings.ReplaceAll(p.Tgt, bars, escapedBars)), nil
	})
}
