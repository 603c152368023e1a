package main

import (
	"reflect"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/textio"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/examples/internal/docjson"
	"github.com/bitext/bitext/segment"
)

// The names of the counters.
const (
	namespace   = "bitext"
	failedCount = "documents failed"
)

func init() {
	beam.RegisterType(reflect.TypeFor[corpus.Pair]())
	register.Emitter1[string]()
	register.Emitter1[[]byte]()
	register.Emitter2[string, corpus.Pair]()
	register.Iter1[[]byte]()
	register.Iter1[string]()
	register.Iter1[corpus.Pair]()
}

func (j job) build(s beam.Scope) {
	langs := languages{j.src.String(), j.tgt.String()}
	records := textio.ReadWithFilename(s, j.input)

	sample := beam.Combine(s.Scope("Sample"), &sampleFn{Bytes: sampleBytes}, beam.DropKey(s, records))
	trained := beam.SideInput{Input: beam.ParDo(s.Scope("Train"), &trainFn{langs, j.model, j.output}, sample)}

	keyed, dropped, failed := beam.ParDo3(s.Scope("Align"), &alignFn{Langs: langs}, records, trained)
	pairs := beam.DropKey(s, beam.CombinePerKey(s.Scope("Deduplicate"), firstPair, keyed))

	batches := beam.GroupByKey(s, beam.ParDo(s, &batchFn{Batches: 16 * j.shards}, pairs))
	counts := beam.ParDo(s.Scope("Count links"), &countFn{Langs: langs}, batches, trained)
	beam.ParDo0(s.Scope("Write lexicon"), &lexiconFn{j.output + "/lexicon.tsv"}, beam.Combine(s, mergeCounts, counts))

	writeShards(s, j.output+"/pairs", j.shards, beam.ParDo(s, pairLine, pairs))
	writeShards(s, j.output+"/dropped", j.shards, dropped)
	writeShards(s, j.output+"/failed", 1, failed)
}

// languages are the two tags, in a form that travels to the workers.
type languages struct{ Src, Tgt string }

func (l languages) decoder() docjson.Decoder {
	return docjson.Decoder{Src: language.Make(l.Src), Tgt: language.Make(l.Tgt)}
}

func (l languages) bitext(pairs []corpus.Pair) (*corpus.Bitext, error) {
	return segment.Bitext(corpus.Stream(pairs), segment.Words(language.Make(l.Src)), segment.Words(language.Make(l.Tgt)))
}
