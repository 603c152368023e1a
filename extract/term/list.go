package term

import (
	"io"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/internal/phrasekey"
	"github.com/bitext/bitext/internal/table"
)

// ReadList reads terms or stop words, one a line. From a table it reads the
// source column, or else the first; but a comma parts columns only under a header,
// as a term may hold one. Empty lines, repeats, comments that start with "# " and a
// first line such as "Terms" or "Source term" are left out.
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
		text := corpus.Collapse(unquoted(strings.TrimSpace(cells[column])))
		key := phrasekey.Of(text)
		heading := list == nil && rows.Header() == nil && slices.Contains([]string{"term", "terms", "source term", "source terms"}, key)
		if text != "" && !seen[key] && !heading && !strings.HasPrefix(text, "# ") {
			seen[key], list = true, append(list, text)
		}
	}
	if err := rows.Err(); err != nil {
		return nil, &corpus.ParseError{Line: rows.Line(), Column: rows.Column(), Err: err}
	}
	return list, nil
}

// unquoted removes the quotes that a spreadsheet puts around a cell. In a table
// of one column, nothing else shows that it is CSV.
func unquoted(cell string) string {
	if len(cell) > 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
		if inside := cell[1 : len(cell)-1]; !strings.Contains(strings.ReplaceAll(inside, `""`, ""), `"`) {
			return strings.ReplaceAll(inside, `""`, `"`)
		}
	}
	return cell
}
