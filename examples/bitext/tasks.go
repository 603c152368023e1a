package main

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"hash"
	"io"
	"iter"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/bitext/bitext/corpus"
)

// A task is one document pair of a batch.
type task struct {
	Index         int // from 0
	Src, Tgt, Out string
}

// A taskList holds the tasks of a batch in a temporary file, so that memory
// stays flat however many there are.
type taskList struct {
	n      int
	bytes  int64     // the size of all the documents
	digest hash.Hash // of the names of all files, and the state of the documents
	first  task

	file    *os.File
	buffer  *bufio.Writer
	encoder *gob.Encoder
}

func newTaskList() (*taskList, error) {
	f, err := os.CreateTemp("", "bitext-batch")
	if err != nil {
		return nil, err
	}
	os.Remove(f.Name()) // Where the system allows this, not even a kill leaves the file.
	l := &taskList{digest: sha256.New(), file: f, buffer: bufio.NewWriter(f)}
	l.encoder = gob.NewEncoder(l.buffer)
	return l, nil
}

func (l *taskList) close() {
	l.file.Close()
	os.Remove(l.file.Name())
}

func (l *taskList) add(src, tgt, out string) error {
	t := task{l.n, src, tgt, out}
	if l.n++; l.n == 1 {
		l.first = t
	}
	l.bytes += describeFile(l.digest, src) + describeFile(l.digest, tgt)
	fmt.Fprintf(l.digest, "%q", out)
	return l.encoder.Encode(t)
}

// describeFile writes what shows that a file has changed, and returns its size.
func describeFile(w io.Writer, name string) int64 {
	fmt.Fprintf(w, "%q", name)
	info, err := os.Stat(name)
	if err != nil {
		return 0
	}
	fmt.Fprintln(w, info.Size(), info.ModTime().UnixNano())
	return info.Size()
}

// all returns the tasks, which can be read many times. If the temporary file
// fails, it calls fail and ends.
func (l *taskList) all(fail func(error)) iter.Seq[task] {
	flushErr := l.buffer.Flush()
	return func(yield func(task) bool) {
		decoder := gob.NewDecoder(io.NewSectionReader(l.file, 0, math.MaxInt64))
		for range l.n {
			var t task
			if err := errors.Join(flushErr, decoder.Decode(&t)); err != nil {
				fail(err)
				return
			}
			if !yield(t) {
				return
			}
		}
	}
}

// readList calls add with the columns of each row of a batch list, which are
// SRC, TGT and, if it is there, OUT.
func (a *app) readList(ctx context.Context, name string, add func(src, tgt, out string) error) error {
	return a.read(ctx, name, func(r io.Reader) error {
		lines := bufio.NewScanner(textLines(r))
		rows, line := 0, 1
		for ; lines.Scan(); line++ {
			for row := range strings.SplitSeq(lines.Text(), "\r") {
				cells := listCells(row)
				if len(cells) == 0 || rows == 0 && isListHeading(cells) {
					continue
				}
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
