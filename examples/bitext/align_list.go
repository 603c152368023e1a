package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
)

// readList calls add with the columns of each row of a batch list, which are
// SRC, TGT and, if it is there, OUT, unless a header gives another order.
func (a *app) readList(ctx context.Context, name string, add func(src, tgt, out string) error) error {
	return a.read(ctx, name, func(r io.Reader) error {
		lines := bufio.NewScanner(textLines(r))
		rows, line := 0, 1
		var order []int
		for ; lines.Scan(); line++ {
			for row := range strings.SplitSeq(lines.Text(), "\r") {
				cells := listCells(row)
				if len(cells) == 0 {
					continue
				}
				if rows == 0 && isListHeading(cells) {
					order = listOrder(cells)
					continue
				}
				cells = pickCells(cells, order)
				err := errors.New("a row needs SRC, TGT and OUT, separated by tabs")
				if (len(cells) == 2 || len(cells) == 3) && !slices.Contains(cells, "") && !slices.Contains(cells, "-") {
					err = add(cells[0], cells[1], strings.Join(cells[2:], ""))
				}
				if err != nil {
					return &corpus.ParseError{Line: line, Err: err}
				}
				rows++
			}
		}
		if err := lines.Err(); err != nil {
			return &corpus.ParseError{Line: line, Err: err}
		}
		if rows == 0 {
			return errors.New("the list has no rows of SRC, TGT and OUT, separated by tabs")
		}
		return nil
	})
}

// listCells returns the cells of a row without the spaces, quotes and empty
// cells that a spreadsheet puts around them. A comment has none.
func listCells(row string) []string {
	row = strings.TrimSpace(row)
	if row == "" || strings.HasPrefix(row, "# ") {
		return nil
	}
	cells := strings.Split(row, "\t")
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); len(cells[i]) > 1 && cells[i][0] == '"' && strings.HasSuffix(cells[i], `"`) {
			cells[i] = strings.ReplaceAll(cells[i][1:len(cells[i])-1], `""`, `"`)
		}
	}
	return cells
}

// isListHeading reports whether a row above the first task is a title or a
// header. It names no file, and nothing that looks like one.
func isListHeading(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		_, err := os.Stat(cell)
		return err == nil || strings.ContainsAny(strings.TrimSuffix(cell, "."), `./\`)
	})
}

// listOrder returns the columns that a header names as SRC, TGT and OUT, or nil
// if it does not name all three.
func listOrder(header []string) []int {
	var order []int
	for _, names := range [][]string{{"src", "source"}, {"tgt", "target"}, {"out", "output"}} {
		i := slices.IndexFunc(header, func(cell string) bool { return slices.Contains(names, strings.ToLower(cell)) })
		if i < 0 {
			return nil
		}
		order = append(order, i)
	}
	return order
}

func pickCells(cells []string, order []int) []string {
	if order == nil {
		return cells
	}
	if slices.Max(order) >= len(cells) {
		return nil
	}
	return []string{cells[order[0]], cells[order[1]], cells[order[2]]}
}
