package term

import (
	"io"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrasekey"
	"github.com/bitext/bitext/internal/table"
)

// ReadList reads terms or stop words, one a line. From a table it reads the
// source column, or else the first; but a comma parts columns only under a header,
// as a term may hold one. Empty lines and repeats are left out.
func ReadList(r io.Reader) ([]string, error) {
	rows := table.NewReader(r, '\t')
	column := max(0, table.Find(rows.Header(), table.Source))
	var list []string
	seen := map[string]bool{}
	for rows.Scan() {
		cells := rows.Cells()
		if rows.Separator() == ',' && rows.Header() == nil {
			cells = []string{strings.TrimRight(strings.Join(cells, ","), ", ")}
		}
		if column >= len(cells) {
			continue
		}
		if text := corpus.Collapse(cells[column]); text != "" && !seen[phrasekey.Of(text)] {
			seen[phrasekey.Of(text)], list = true, append(list, text)
		}
	}
	if err := rows.Err(); err != nil {
		return nil, &corpus.ParseError{Line: rows.Line(), Column: rows.Column(), Err: err}
	}
	return list, nil
}
