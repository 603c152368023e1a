package main

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/maphash"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/bitext/bitext/align"
)

// runList aligns the rows of --batch.
func (c *alignCommand) runList(ctx context.Context) error {
	if c.output != "" {
		return usagef("with --batch, the list names the outputs; leave out -o")
	}
	tasks, err := newTaskList()
	if err != nil {
		return err
	}
	defer tasks.close()
	seed, outputs := maphash.MakeSeed(), map[uint64]struct{}{}
	err = c.readList(ctx, c.batch, func(src, tgt, out string) error {
		key := maphash.String(seed, filepath.Clean(out))
		if _, repeated := outputs[key]; repeated {
			return fmt.Errorf("an earlier row writes %s too; give each row its own OUT", out)
		}
		if outputs[key] = struct{}{}; out == "" {
			return errors.New("the row lacks its third column, OUT")
		}
		if err := cmp.Or(c.outputTo(out, "tmx").spares(src, tgt, c.batch), checkAlignOutput(c.outputTo(out, "tmx"), c.minConfidence)); err != nil {
			return err
		}
		return tasks.add(src, tgt, out)
	})
	if err != nil {
		return err
	}
	return c.runFiles(ctx, tasks)
}

// runFiles aligns each task into its own output.
func (c *alignCommand) runFiles(ctx context.Context, tasks *taskList) error {
	return c.withCheckpoint(ctx, tasks, tasks.first.Out, func(ctx context.Context, b *batch) error {
		for range b.fill(ctx, func(t task) pairOutput { return c.outputTo(t.Out, "tmx") }) {
		}
		return nil
	})
}

// A batch is a run over many document pairs.
type batch struct {
	*alignCommand
	tasks      iter.Seq[task]
	total      int // 0 if unknown
	checkpoint *checkpoint

	aligned, resumed, failed int
}

// withCheckpoint trains on the tasks, or takes up the model of an interrupted
// run, and calls run. The checkpoint lies beside the given output, if that is a file.
func (c *alignCommand) withCheckpoint(ctx context.Context, tasks *taskList, output string, run func(context.Context, *batch) error) (err error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	b := &batch{alignCommand: c, tasks: tasks.all(fail), total: tasks.n}
	complete := false
	if !isStdout(output) {
		if b.checkpoint, err = openCheckpoint(output, c.fingerprint(tasks)); err != nil {
			return err
		}
		defer func() { b.checkpoint.close(complete) }()
		b.checkpoint.tidy(output, b.tasks)
	}
	if c.aligner.learns() {
		err = b.train(ctx, tasks)
	}
	if err == nil {
		err = run(ctx, b)
	}
	if err = cmp.Or(context.Cause(ctx), err); errors.Is(err, context.Canceled) && b.checkpoint != nil {
		c.notef("Run the same command again to resume.")
	}
	if complete = err == nil; !complete {
		return err
	}
	return b.conclude()
}

// fingerprint stands for the documents, outputs and settings of a batch.
func (c *alignCommand) fingerprint(tasks *taskList) string {
	d, src, tgt := &c.docs, &c.morph.src, &c.morph.tgt
	fmt.Fprintf(tasks.digest, "%q %v", []string{c.src.String(), c.tgt.String(), c.method, c.format, d.encoding, d.format},
		[]any{c.monotone, c.maxShape, c.minConfidence, d.lines, d.verbatim})
	for _, name := range slices.Concat([]string{c.dict, c.model, d.abbreviationFile, src.tagger, tgt.tagger}, src.delaf, []string{""}, tgt.delaf) {
		describeFile(tasks.digest, name)
	}
	return hex.EncodeToString(tasks.digest.Sum(nil))
}

func (b *batch) train(ctx context.Context, tasks *taskList) (err error) {
	if b.checkpoint != nil {
		if b.aligner.model, err = align.LoadModel(b.checkpoint.path("model")); err == nil {
			return nil
		}
	}
	// A bad document is reported when its turn comes.
	b.aligner.model, err = b.trainOnTasks(ctx, &b.alignerFlags, b.aligner, tasks, func(error) {})
	if err != nil || b.aligner.model == nil || b.checkpoint == nil {
		return err
	}
	return b.aligner.model.Save(b.checkpoint.path("model"))
}

// An outcome is what became of one document pair.
type outcome struct {
	task
	all, kept alignResult // before and after --min-confidence
	resumed   bool
	err       error
}

func (b *batch) alignRecord(ctx context.Context, r record, format string) (o outcome) {
	docs, err := r()
	if o.err = err; err == nil {
		o.all, o.err = b.aligner.align(ctx, docs, format)
		o.kept = o.all.confident(b.minConfidence)
	}
	return o
}

func (b *batch) alignTask(ctx context.Context, t task, format string) outcome {
	o := b.alignRecord(ctx, func() (align.DocumentPair, error) { return b.load(ctx, b.app, t.Src, t.Tgt) }, format)
	o.task = t
	return o
}

// fill aligns each task that is not finished yet and writes its output. It
// yields the tasks that have an output, in order.
func (b *batch) fill(ctx context.Context, outputOf func(task) pairOutput) iter.Seq[outcome] {
	return b.tally(inOrder(ctx, b.tasks, func(ctx context.Context, t task) outcome {
		out := outputOf(t)
		if b.checkpoint.finished(t, out) {
			return outcome{task: t, resumed: true}
		}
		o := b.alignTask(ctx, t, out.format)
		if o.err == nil {
			o.err = b.writeTask(t, out, o.kept)
		}
		return o
	}))
}

func (b *batch) writeTask(t task, out pairOutput, r alignResult) error {
	if err := cmp.Or(os.MkdirAll(filepath.Dir(out.name), 0o777), b.checkpoint.mark(t, markWriting)); err != nil {
		return err
	}
	if err := b.writeAlignment(out, r); err != nil {
		return err
	}
	return b.checkpoint.mark(t, markDone)
}

// tally counts the outcomes, reports those that failed, and yields the others.
func (b *batch) tally(outcomes iter.Seq[outcome]) iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		report, finish := b.progress("Aligning documents")
		defer finish()
		for o := range outcomes {
			switch {
			case o.err != nil:
				b.failed++
				finish()
				b.notef("bitext: %v", o.err)
			case o.resumed:
				b.resumed++
			default:
				b.aligned++
				b.summary.add(o.all.beads, len(o.kept.beads))
				if w := o.all.warning(); w != "" {
					finish()
					b.notef("Warning: %s: %s.", o.all.Src.ID, w)
				}
			}
			report(b.aligned+b.resumed+b.failed, b.total)
			if o.err == nil && !yield(o) {
				return
			}
		}
	}
}

// conclude prints the summary, and fails if any document did.
func (b *batch) conclude() error {
	if b.resumed > 0 {
		b.notef("An earlier run had finished %s.", plural(b.resumed, "document pair"))
	}
	b.notef("Aligned %s: %v", plural(b.aligned, "document pair"), &b.summary)
	if b.failed > 0 {
		return fmt.Errorf("%d of %s failed; see above", b.failed, plural(b.aligned+b.resumed+b.failed, "document pair"))
	}
	return nil
}
