package corpus

import (
	"bufio"
	"compress/gzip"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

func gzipped(name string) bool { return strings.EqualFold(filepath.Ext(name), ".gz") }

// Open opens a file for reading, and decompresses it if its name ends in ".gz".
func Open(name string) (io.ReadCloser, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	if !gzipped(name) {
		return f, nil
	}
	z, err := gzip.NewReader(bufio.NewReaderSize(f, 64<<10))
	if err != nil {
		f.Close()
		return nil, InFile(name, fmt.Errorf("not a gzip file: %w", err))
	}
	return struct {
		io.Reader
		io.Closer
	}{z, f}, nil
}

// WriteFile fills the named file with what write produces, compressed if the
// name ends in ".gz". It writes under a temporary name and renames, so an error
// or a crash leaves an existing file as it was. An existing file keeps its
// permissions, a symbolic link is followed, and a device or pipe is written directly.
//
// The temporary file lies beside the file. Its name is a dot, up to 50
// characters of the file's name, a random part and ".tmp"; only a process that
// is killed leaves it behind.
func WriteFile(name string, write func(io.Writer) error) error {
	target := name
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		target = resolved
	}
	old, err := os.Stat(target)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		f, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fill(f, gzipped(name), write), f.Close())
	}
	temp := filepath.Join(filepath.Dir(target), fmt.Sprintf(".%.50s.%s.tmp", filepath.Base(target), rand.Text()))
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return renamed(err, temp, name)
	}
	defer os.Remove(temp)
	defer f.Close()
	if exists {
		err = f.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = fill(f, gzipped(name), write)
	}
	if err == nil && exists { // Only a file that replaces another can lose data.
		err = f.Sync()
	}
	if err == nil {
		err = f.Close()
	}
	if err == nil {
		err = os.Rename(temp, target)
	}
	return renamed(err, temp, name)
}

// renamed makes an error about the temporary file name the caller's file.
func renamed(err error, temp, name string) error {
	if pe, ok := errors.AsType[*fs.PathError](err); ok && pe.Path == temp {
		return &fs.PathError{Op: "write", Path: name, Err: pe.Err}
	}
	return err
}

// writeBuffers spares a batch of small files one large buffer each.
var writeBuffers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 64<<10) }}

func fill(f io.Writer, compress bool, write func(io.Writer) error) error {
	buffered := writeBuffers.Get().(*bufio.Writer)
	buffered.Reset(f)
	defer writeBuffers.Put(buffered)
	defer buffered.Reset(nil)
	if compress {
		z := gzip.NewWriter(buffered)
		if err := write(z); err != nil {
			return err
		}
		if err := z.Close(); err != nil {
			return err
		}
	} else if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}
