package main

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// A checkpoint is a hidden folder that lets an interrupted batch go on. It holds
// the model, and one byte for each task that says how far the task has got. It
// is scratch data: a run with other documents or settings starts afresh, and a
// run that reaches its end removes it.
type checkpoint struct {
	dir     string
	marks   *os.File
	resumed bool // an earlier run made it
}

const (
	markWriting = 'w'
	markDone    = 'd'
)

// openCheckpoint opens the checkpoint beside an output. key stands for all that
// the results depend on.
func openCheckpoint(output, key string) (*checkpoint, error) {
	dir := filepath.Join(filepath.Dir(output), "."+filepath.Base(output)+".resume")
	marks := filepath.Join(dir, key)
	_, err := os.Stat(marks)
	resumed := err == nil
	if !resumed {
		err = errors.Join(os.RemoveAll(dir), os.MkdirAll(filepath.Dir(dir), 0o777), os.Mkdir(dir, 0o700))
	}
	if err != nil {
		// One output that cannot be written must not stop the others.
		if dir, err = os.MkdirTemp("", "bitext-batch"); err != nil {
			return nil, err
		}
		marks = filepath.Join(dir, key)
	}
	f, err := os.OpenFile(marks, os.O_RDWR|os.O_CREATE, 0o600)
	return &checkpoint{dir, f, resumed}, err
}

func (c *checkpoint) path(name string) string { return filepath.Join(c.dir, name) }

func (c *checkpoint) mark(t task, mark byte) error {
	_, err := c.marks.WriteAt([]byte{mark}, int64(t.Index))
	return err
}

func (c *checkpoint) markOf(t task) byte {
	var mark [1]byte
	if _, err := c.marks.ReadAt(mark[:], int64(t.Index)); err != nil {
		return 0
	}
	return mark[0]
}

// tidy removes the half-written files of a run that was killed.
func (c *checkpoint) tidy(output string, tasks iter.Seq[task]) {
	if !c.resumed {
		return
	}
	removeTemporaries(output)
	for t := range tasks {
		if t.Out != "" && c.markOf(t) == markWriting {
			removeTemporaries(t.Out)
		}
	}
}

// finished reports whether an earlier run wrote the output of t, and it is still there.
func (c *checkpoint) finished(t task, out pairOutput) bool {
	if !c.resumed || c.markOf(t) != markDone {
		return false
	}
	name := out.name
	if stem, gz := cutGzip(name); out.format == "moses" {
		name = stem + "." + out.src.String() + gz
	}
	_, err := os.Stat(name)
	return !errors.Is(err, fs.ErrNotExist)
}

// close keeps the checkpoint for a later run, or removes it if the batch is complete.
func (c *checkpoint) close(complete bool) {
	c.marks.Close()
	if complete {
		os.RemoveAll(c.dir)
	}
}

// removeTemporaries removes what corpus.WriteFile leaves of an output, and of the
// files that go with it, when the process is killed.
func removeTemporaries(output string) {
	stem, _ := cutGzip(filepath.Base(output))
	prefix := fmt.Sprintf(".%.50s", strings.TrimSuffix(stem, filepath.Ext(stem))+".")
	entries, _ := os.ReadDir(filepath.Dir(output))
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), prefix) && temporaryName().MatchString(e.Name()) {
			os.Remove(filepath.Join(filepath.Dir(output), e.Name()))
		}
	}
}

var temporaryName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.[A-Z2-7]{26,}\.tmp$`) })
