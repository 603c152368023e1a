package main

import (
	"bufio"
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/bitext/bitext/corpus"
)

// read calls use on the named file, or on standard input for "-". It
// decompresses ".gz" files, stops when ctx ends, and names the file in errors.
func (a *app) read(ctx context.Context, name string, use func(io.Reader) error) error {
	r, err := a.open(ctx, name)
	if err != nil {
		return err
	}
	defer r.Close()
	return corpus.InFile(displayName(name), use(r))
}

// open is read for callers that need the file beyond one call.
func (a *app) open(ctx context.Context, name string) (io.ReadCloser, error) {
	if name == "-" {
		// A terminal or pipe can block for ever, so it is read on the side.
		r, w := io.Pipe()
		go func() {
			_, err := io.Copy(w, a.stdin)
			w.CloseWithError(err)
		}()
		context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
		return r, nil
	}
	f, err := corpus.Open(name)
	if err != nil {
		return nil, err
	}
	return interruptible{ctx, f}, nil
}

type interruptible struct {
	ctx context.Context
	io.ReadCloser
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.ReadCloser.Read(p)
}

// write calls fill on the named file, or on standard output for "" and "-". A
// failure leaves an existing file as it was. The writer is buffered and keeps
// its first error, so fill need not check each write.
func (a *app) write(name string, fill func(io.Writer) error) error {
	if !isStdout(name) {
		return corpus.WriteFile(name, fill)
	}
	out := a.stdout
	if isTerminal(out) {
		out = &terminalWriter{w: out}
	}
	w := bufio.NewWriterSize(out, 64<<10)
	err := fill(w)
	if flushErr := w.Flush(); err == nil {
		err = flushErr
	}
	return err
}

func isStdout(name string) bool { return name == "" || name == "-" || name == "/dev/stdout" }

func displayName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}

// extension returns the extension of a file name in lower case, without its
// dot and ignoring ".gz".
func extension(name string) string {
	return strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")), ".")
}
