package extract

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/table"
)

// WriteTSV writes a row for each entry, with no header and no quoting: source,
// target, score, probability and count. Numbers have six significant digits,
// and white space is collapsed. For spreadsheets, use [WriteCSV].
func WriteTSV(w io.Writer, t *Table) error {
	bw := bufio.NewWriterSize(w, 64<<10)
	for e := range t.All() {
		row := append(append(bw.AvailableBuffer(), corpus.Collapse(e.Src)...), '\t')
		row = append(append(row, corpus.Collapse(e.Tgt)...), '\t')
		row = append(strconv.AppendFloat(row, e.Score, 'g', table.Digits, 64), '\t')
		row = append(strconv.AppendFloat(row, e.Prob, 'g', table.Digits, 64), '\t')
		row = append(strconv.AppendInt(row, int64(e.Count), 10), '\n')
		if _, err := bw.Write(row); err != nil {
			return err
		}
	}
	return bw.Flush()
}

// WriteCSV writes the columns of [WriteTSV] for a spreadsheet, under a header.
// A cell that would run as a formula gets an apostrophe before it, which
// [ReadTable] removes.
func WriteCSV(w io.Writer, t *Table) error {
	tw := table.NewWriter(w)
	if err := tw.Write("source", "target", "score", "probability", "count"); err != nil {
		return err
	}
	for e := range t.All() {
		if err := tw.Write(e.Src, e.Tgt, table.Number(e.Score), table.Number(e.Prob), e.Count); err != nil {
			return err
		}
	}
	return tw.Flush()
}

// WriteHunalign writes a dictionary for hunalign, "target @ source" on each
// line. The format has no numbers and no quoting, so an entry in which "@"
// stands alone is an error.
func WriteHunalign(w io.Writer, t *Table) error {
	bw := bufio.NewWriterSize(w, 64<<10)
	for e := range t.All() {
		src, tgt := corpus.Collapse(e.Src), corpus.Collapse(e.Tgt)
		if slices.Contains(strings.Fields(src+" "+tgt), "@") {
			return fmt.Errorf(`extract: hunalign's format cannot hold the "@" of %q and %q; leave the entry out, or write TSV`, src, tgt)
		}
		if _, err := bw.WriteString(tgt + " @ " + src + "\n"); err != nil {
			return err
		}
	}
	return bw.Flush()
}
