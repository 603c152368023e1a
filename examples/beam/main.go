// Beam aligns a crawl on Apache Beam. It reads JSON Lines of document pairs,
// learns from a sample, aligns and cleans every document, removes duplicates and
// counts a lexicon. In its own folder, it runs on the in-process Prism runner with
//
//	go run . --src en --tgt de --input 'crawl/*.jsonl.gz' --output out
//
// and takes Beam's usual flags, such as --runner, for a cluster. It writes
//
//	pairs-00000-of-00016.jsonl …     the pairs that pass, each once
//	dropped-00000-of-00016.jsonl …   the pairs that a filter dropped, and why
//	failed-00000-of-00001.jsonl      the records that could not be aligned, and why
//	lexicon.tsv                      the words' translations
//	sentences.model                  the model, as "bitext align --model" reads it
//
// A shard that would be empty is not written. The exit status is 1 if any record failed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/x/beamx"
	"golang.org/x/text/language"
)

func main() {
	var job job
	flag.TextVar(&job.src, "src", language.Und, "source language, as a BCP 47 `tag`")
	flag.TextVar(&job.tgt, "tgt", language.Und, "target language, as a BCP 47 `tag`")
	flag.StringVar(&job.input, "input", "", "`glob` of the JSON Lines files, which may be compressed")
	flag.StringVar(&job.output, "output", "", "`folder` for the results")
	flag.StringVar(&job.model, "model", "", "align with the sentence model in this `file` instead of training one")
	flag.IntVar(&job.shards, "shards", 16, "`number` of output files")
	flag.Parse()
	beam.Init()
	if err := job.run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

// A job is one run of the pipeline.
type job struct {
	src, tgt             language.Tag
	input, output, model string
	shards               int
}

func (j job) run(ctx context.Context) error {
	if err := j.check(ctx); err != nil {
		return err
	}
	p, s := beam.NewPipelineWithRoot()
	j.build(s)
	result, err := beamx.RunWithMetrics(ctx, p)
	if err != nil || result == nil { // An asynchronous job has no result yet.
		return err
	}
	counts := map[string]int64{}
	for _, c := range result.Metrics().AllMetrics().Counters() {
		if c.Namespace() == namespace {
			counts[c.Name()] += c.Result()
		}
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		log.Printf("%s: %d", name, counts[name])
	}
	if n := counts[failedCount]; n > 0 {
		return fmt.Errorf("%d records failed; see %s/failed-*", n, j.output)
	}
	return nil
}

// check finds mistakes before a cluster is started.
func (j job) check(ctx context.Context) error {
	if j.src == language.Und || j.tgt == language.Und || j.input == "" || j.output == "" || j.shards < 1 {
		return errors.New("give --src, --tgt, --input and --output, and at least 1 for --shards")
	}
	for _, glob := range []string{j.input, j.model} {
		if glob == "" {
			continue
		}
		if names, err := list(ctx, glob); err != nil || len(names) == 0 {
			return errors.Join(fmt.Errorf("no file matches %s", glob), err)
		}
	}
	earlier, err := list(ctx, j.output+"/*-of-*.jsonl")
	if len(earlier) > 0 {
		return fmt.Errorf("%s is from an earlier run; remove its shards or choose another --output", earlier[0])
	}
	return err
}
