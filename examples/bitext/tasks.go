package main

import (
	"bufio"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"hash"
	"io"
	"iter"
	"math"
	"os"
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
