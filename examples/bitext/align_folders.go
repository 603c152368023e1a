package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/docpair"
	"github.com/bitext/bitext/corpus"
)

// runFolders pairs the documents of one or two folders and aligns them as a batch.
func (c *alignCommand) runFolders(ctx context.Context, folders []string) error {
	out := c.outputTo(c.output, "tmx")
	separate := isFolder(c.output) || c.output != "" && os.IsPathSeparator(c.output[len(c.output)-1])
	err := checkMergedOutput(out)
	if separate {
		out.format = formatOf(c.format, "", "tmx")
		err = checkAlignOutput(out, c.minConfidence)
	}
	if err != nil {
		return err
	}
	tasks, err := newTaskList()
	if err != nil {
		return err
	}
	defer tasks.close()
	unreadable, err := c.addFolders(ctx, &c.alignerFlags, folders, func(src, tgt string) error {
		if !separate {
			return tasks.add(src, tgt, "")
		}
		// The source's own extension stays, as a.html and a.txt may both be there.
		name, err := filepath.Rel(folders[0], src)
		if err != nil {
			return err
		}
		return tasks.add(src, tgt, filepath.Join(c.output, strings.TrimSuffix(name+"."+out.format, ".moses")))
	})
	if err != nil {
		return err
	}
	if separate {
		c.format = out.format
		return cmp.Or(c.runFiles(ctx, tasks), unreadableError(unreadable))
	}
	err = c.withCheckpoint(ctx, tasks, c.output, func(ctx context.Context, b *batch) error {
		return c.writePairs(out, b.merged(ctx))
	})
	return cmp.Or(err, unreadableError(unreadable))
}

// addFolders calls add for each document pair of one or two folders, except
// where the target is a mere copy. It returns how many files could not be read.
func (a *app) addFolders(ctx context.Context, f *alignerFlags, folders []string, add func(src, tgt string) error) (unreadable int, err error) {
	result, err := a.pairFolders(ctx, docpair.Finder{SrcLang: f.src.tag, TgtLang: f.tgt.tag}, &f.docs, folders)
	if err != nil {
		return 0, err
	}
	var copies []string
	for _, p := range result.Pairs {
		if p.Copied == 1 {
			copies = append(copies, p.Tgt)
		} else if err := add(p.Src, p.Tgt); err != nil {
			return 0, err
		}
	}
	if len(copies) > 0 {
		a.notef("Left out %s with no translated paragraph: %s", plural(len(copies), "document"), someOf(copies))
	}
	if len(copies) == len(result.Pairs) {
		return 0, errors.New("no document has a translation; to name the pairs yourself, use --batch")
	}
	return len(result.Unreadable), nil
}

// merged returns the pairs of all tasks, in order. A pair's ID starts with the
// number of its document.
func (b *batch) merged(ctx context.Context) pairStream {
	var outcomes iter.Seq[outcome]
	pairsOf := keptPairs
	if b.checkpoint == nil {
		outcomes = b.tally(inOrder(ctx, b.tasks, func(ctx context.Context, t task) outcome { return b.alignTask(ctx, t, "") }))
	} else {
		// Each document's pairs go to the checkpoint first, for a later run to take up.
		part := func(t task) pairOutput {
			return pairOutput{name: b.checkpoint.path(fmt.Sprint(t.Index)), format: "jsonl"}
		}
		outcomes = b.fill(ctx, part)
		pairsOf = func(o outcome) pairStream { return b.readPart(ctx, part(o.task).name) }
	}
	return joinPairs(ctx, outcomes, func(o outcome) pairStream {
		return func(yield func(corpus.Pair, error) bool) {
			for p, err := range pairsOf(o) {
				if p.ID = fmt.Sprintf("%d.%s", o.Index+1, p.ID); !yield(p, err) {
					return
				}
			}
		}
	})
}

func (b *batch) readPart(ctx context.Context, name string) pairStream {
	return func(yield func(corpus.Pair, error) bool) {
		err := b.read(ctx, name, func(r io.Reader) error {
			corpus.ReadJSONL(r, language.Und, language.Und)(yield)
			return nil
		})
		if err != nil {
			yield(corpus.Pair{}, err)
		}
	}
}
