package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/bitext/bitext/align"
)

func (a *app) trainCommand() *cobra.Command {
	var (
		f             alignerFlags
		output, batch string
	)
	cmd := &cobra.Command{
		Use:   "train --src LANG --tgt LANG -o MODEL (SRC TGT | DIR [DIR] | --batch LIST | -)",
		Short: "Learn a sentence alignment model for many runs or machines",
		Long: `Train learns what the default sentence aligner needs to know about a pair of
languages, and saves it for "align --model". It takes documents as align does,
and learns from a sample of bounded size. A bad document is reported and left
out; the model is still saved, and the exit status is 1.`,
		Example: `  bitext train --src en --tgt de -o en-de.model pages.jsonl.gz
  bitext train --src en --tgt de -o en-de.model site/en site/de`,
		Args: wantArgs(0, 2, "at most two files or folders"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if isStdout(output) {
				return usagef("name the model's file with -o")
			}
			return a.train(cmd.Context(), &f, batch, output, args)
		},
	}
	f.languages.register(cmd)
	f.registerTraining(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "save the model in `FILE`")
	cmd.Flags().StringVar(&batch, "batch", "", "learn from the documents that `LIST` names")
	return cmd
}

func (a *app) train(ctx context.Context, f *alignerFlags, list, output string, args []string) error {
	kind, err := inputKindOf(list, args)
	if err != nil {
		return err
	}
	chosen, err := f.chosen(ctx, a)
	if err != nil {
		return err
	}
	var model *align.Model
	failed := 0
	skip := func(err error) {
		failed++
		a.notef("bitext: %v", err)
	}
	if kind == streamInput {
		err = f.readRecords(ctx, a, args, func(ctx context.Context, records iter.Seq[record]) (err error) {
			model, err = a.trainOnRecords(ctx, chosen, records, skip)
			return err
		})
	} else {
		var tasks *taskList
		if tasks, err = newTaskList(); err != nil {
			return err
		}
		defer tasks.close()
		if failed, err = a.addTrainingTasks(ctx, f, tasks, kind, list, args); err == nil {
			model, err = a.trainOnTasks(ctx, f, chosen, tasks, skip)
		}
	}
	if err == nil && model == nil {
		err = errors.New("there were no documents to learn from")
	}
	if err == nil {
		err = model.Save(output)
	}
	if err == nil && failed > 0 {
		err = fmt.Errorf("%s was saved without %s that failed; see above", output, plural(failed, "document pair"))
	}
	return err
}

func (a *app) addTrainingTasks(ctx context.Context, f *alignerFlags, tasks *taskList, kind inputKind, list string, args []string) (unreadable int, err error) {
	switch kind {
	case listInput:
		return 0, a.readList(ctx, list, tasks.add)
	case folderInput:
		return a.addFolders(ctx, f, args, func(src, tgt string) error { return tasks.add(src, tgt, "") })
	}
	return 0, tasks.add(args[0], args[1], "")
}

// trainingBytes is about the most that is read of a batch to train on it.
const trainingBytes = 16 << 20

// trainOnTasks learns from tasks that are evenly spread over the list.
func (a *app) trainOnTasks(ctx context.Context, f *alignerFlags, chosen chosenAligner, tasks *taskList, skip func(error)) (*align.Model, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	all, stride := tasks.all(fail), int(min(1+tasks.bytes/trainingBytes, int64(tasks.n+7)/8))
	model, err := a.trainOnRecords(ctx, chosen, func(yield func(record) bool) {
		for t := range all {
			if sampled(t.Index, stride) && !yield(func() (align.DocumentPair, error) { return f.load(ctx, a, t.Src, t.Tgt) }) {
				return
			}
		}
	}, skip)
	return model, cmp.Or(context.Cause(ctx), err)
}

// sampled chooses one of each stride tasks, at a place that varies, so that a
// list with a regular pattern is sampled fairly.
func sampled(index, stride int) bool {
	return index%stride == rand.New(rand.NewPCG(uint64(index/stride), 1)).IntN(stride)
}

// trainOnRecords loads documents on every core and learns from them. It passes
// the errors of bad documents to skip, and returns nil if there is no good one.
func (a *app) trainOnRecords(ctx context.Context, chosen chosenAligner, records iter.Seq[record], skip func(error)) (*align.Model, error) {
	type loaded struct {
		docs align.DocumentPair
		err  error
	}
	defer collectOften()()
	report, finish := a.progress("Learning")
	defer finish()
	chosen.settings.Progress = report
	good := 0
	model, err := chosen.settings.Train(ctx, func(yield func(align.DocumentPair, error) bool) {
		for l := range inOrder(ctx, records, func(_ context.Context, r record) (l loaded) {
			if l.docs, l.err = r(); l.err == nil {
				l.docs, l.err = chosen.lemmas(l.docs)
			}
			return l
		}) {
			if l.err != nil {
				skip(l.err)
			} else if good++; !yield(l.docs, nil) {
				return
			}
		}
	})
	if good == 0 {
		model = nil
	}
	return model, cmp.Or(ctx.Err(), err)
}
