package main

import (
	"cmp"
	"hash/fnv"
	"io"
	"slices"
	"strings"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"
)

// sampleBytes is about how much of the input is trained on.
const sampleBytes = 16 << 20

func init() { register.Combiner3[sample, string, []string](&sampleFn{}) }

// A sampleFn keeps the records with the lowest hashes, until they fill Bytes.
// The result is the same however a runner divides and orders the input.
type sampleFn struct{ Bytes int64 }

type sample struct {
	Records []hashed
	Bytes   int64
}

type hashed struct {
	Hash uint64
	Line string
}

func hash(s string) uint64 {
	h := fnv.New64a()
	_, _ = io.WriteString(h, s) // A hash never fails.
	return h.Sum64()
}

func (f *sampleFn) AddInput(s sample, line string) sample {
	return f.MergeAccumulators(s, sample{[]hashed{{hash(line), line}}, int64(len(line))})
}

func (f *sampleFn) MergeAccumulators(a, b sample) sample {
	a = sample{append(a.Records, b.Records...), a.Bytes + b.Bytes}
	if a.Bytes > 2*f.Bytes {
		return f.trim(a)
	}
	return a
}

func (f *sampleFn) ExtractOutput(s sample) []string {
	var lines []string
	for _, r := range f.trim(s).Records {
		lines = append(lines, r.Line)
	}
	return lines
}

func (f *sampleFn) trim(s sample) (kept sample) {
	slices.SortFunc(s.Records, func(a, b hashed) int { return cmp.Or(cmp.Compare(a.Hash, b.Hash), strings.Compare(a.Line, b.Line)) })
	for _, r := range slices.Compact(s.Records) {
		if kept.Bytes >= f.Bytes {
			break
		}
		kept = sample{append(kept.Records, r), kept.Bytes + int64(len(r.Line))}
	}
	return kept
}
