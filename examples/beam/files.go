package main

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"iter"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"
)

func init() {
	register.DoFn1x2[string, int, string](&shardFn{})
	register.DoFn3x1[context.Context, int, func(*string) bool, error](&writeFn{})
}

// writeShards writes lines to several files, which Beam's textio cannot.
func writeShards(s beam.Scope, prefix string, shards int, lines beam.PCollection) {
	s = s.Scope("Write shards")
	beam.ParDo0(s, &writeFn{prefix, shards}, beam.GroupByKey(s, beam.ParDo(s, &shardFn{shards}, lines)))
}

func shardOf(s string, shards int) int { return int(hash(s) >> 16 % uint64(shards)) }

type shardFn struct{ Shards int }

func (f *shardFn) ProcessElement(line string) (int, string) { return shardOf(line, f.Shards), line }

type writeFn struct {
	Prefix string
	Shards int
}

func (f *writeFn) ProcessElement(ctx context.Context, shard int, next func(*string) bool) error {
	return writeFile(ctx, fmt.Sprintf("%s-%05d-of-%05d.jsonl", f.Prefix, shard, f.Shards), func(w io.Writer) error {
		for line := range values(next) {
			if _, err := fmt.Fprintln(w, line); err != nil {
				return err
			}
		}
		return nil
	})
}

// values turns one of Beam's iterators into one of Go's.
func values[T any](next func(*T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for v := new(T); next(v) && yield(*v); {
		}
	}
}

// writeFile writes under a temporary name and renames, so that a bundle that
// fails or runs twice leaves no partial file under the real name.
func writeFile(ctx context.Context, name string, write func(io.Writer) error) error {
	fs, err := filesystem.New(ctx, name)
	if err != nil {
		return err
	}
	defer fs.Close()
	temporary := name + "." + rand.Text() + ".tmp"
	file, err := fs.OpenWrite(ctx, temporary)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 1<<20)
	if err := cmp.Or(write(w), w.Flush(), file.Close()); err != nil {
		return err
	}
	return filesystem.Rename(ctx, fs, temporary, name)
}

func readFile(ctx context.Context, name string) ([]byte, error) {
	fs, err := filesystem.New(ctx, name)
	if err != nil {
		return nil, err
	}
	defer fs.Close()
	return filesystem.Read(ctx, fs, name)
}

func list(ctx context.Context, glob string) ([]string, error) {
	fs, err := filesystem.New(ctx, glob)
	if err != nil {
		return nil, err
	}
	defer fs.Close()
	return fs.List(ctx, glob)
}
