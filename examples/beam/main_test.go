package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/extract"
	"github.com/bitext/bitext/extract/check"
	"github.com/bitext/bitext/internal/seeded"
)

func TestMain(m *testing.M) {
	beam.Init()
	seeded.Main(m)
}

func sentences(d *corpus.Document) (all []string) {
	for i := range d.Sentences {
		all = append(all, d.Sentence(i))
	}
	return all
}

// writeCrawl writes three files of records. One document comes twice, and one record is bad.
func writeCrawl(t *testing.T, dir string) (good string) {
	var files [3]bytes.Buffer
	for i := range 30 {
		p := corpustest.Translation{Beads: 30, Merge: 0.1}.Make(uint64(i % 29))
		line, err := json.Marshal(map[string]any{"id": fmt.Sprintf("page-%02d", i), "src": sentences(p.Src), "tgt": sentences(p.Tgt)})
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&files[i%3], "%s\r\n\r\n", line)
		good += string(line) + "\n"
	}
	files[1].WriteString(`{"id": "half", "src": "No translation."}`)
	for i := range files {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".jsonl")), files[i].Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return good
}

// read returns the joined contents of the files that match a glob.
func read(t *testing.T, glob string) string {
	names, err := filepath.Glob(glob)
	var all []byte
	for _, name := range names {
		var data []byte
		if data, err = os.ReadFile(name); err != nil {
			break
		}
		all = append(all, data...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(all)
}

func pairsIn(jsonl string) iter.Seq2[corpus.Pair, error] {
	return corpus.ReadJSONL(strings.NewReader(jsonl), language.Und, language.Und)
}

func collect(t *testing.T, pairs iter.Seq2[corpus.Pair, error]) []corpus.Pair {
	all, err := corpus.Collect(pairs)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestPrismGivesThePairsOfALocalRun(t *testing.T) {
	in, out := t.TempDir(), t.TempDir()
	records := writeCrawl(t, in)
	j := job{src: language.English, tgt: language.German, input: in + "/*.jsonl", output: out, shards: 4}
	if err := j.run(t.Context()); err == nil || !strings.Contains(err.Error(), "1 records failed") {
		t.Fatalf("got %v, want one failed record", err)
	}
	if failed := read(t, out+"/failed-*"); strings.Count(failed, "\n") != 1 || !strings.Contains(failed, "No translation.") {
		t.Errorf("failed records: %s", failed)
	}

	local := exec.Command("go", "-C", "../..", "run", "./examples/bitext", "align", "--src", "en", "--tgt", "de", "--model", out+"/sentences.model", "-")
	local.Stdin, local.Stderr = strings.NewReader(records), t.Output()
	aligned, err := local.Output()
	if err != nil {
		t.Fatal(err)
	}
	clean, tally := check.Cleaner{Filters: check.Defaults(j.src, j.tgt)}.Clean(pairsIn(string(aligned)))
	want, got := collect(t, clean), collect(t, pairsIn(read(t, out+"/pairs-*-of-00004.jsonl")))
	inOrder := cmpopts.SortSlices(func(a, b corpus.Pair) int { return strings.Compare(a.Doc+" "+a.ID, b.Doc+" "+b.ID) })
	if diff := cmp.Diff(want, got, inOrder); diff != "" || len(want) < 700 || tally.Dropped["duplicate"] == 0 {
		t.Errorf("%+v; pairs (-local +Beam):\n%s", tally, diff)
	}
	if got, want := strings.Count(read(t, out+"/dropped-*"), "\n"), tally.Read-tally.Kept-tally.Dropped["duplicate"]; got != want {
		t.Errorf("%d pairs are listed as dropped, want %d", got, want)
	}
	lexicon := read(t, out+"/lexicon.tsv")
	if table, _, err := extract.ReadTable(strings.NewReader(lexicon), j.src, j.tgt); err != nil || table.Len() < 100 {
		t.Errorf("the lexicon has %d entries: %v", table.Len(), err)
	}

	if err := j.run(t.Context()); err == nil || !strings.Contains(err.Error(), "earlier run") {
		t.Errorf("a second run into the same folder: %v", err)
	}
	j.model, j.output, j.shards = out+"/sentences.model", t.TempDir(), 1
	if err := j.run(t.Context()); err == nil {
		t.Error("the bad record passed")
	}
	if diff := cmp.Diff(got, collect(t, pairsIn(read(t, j.output+"/pairs-*"))), inOrder); diff != "" {
		t.Errorf("pairs with the saved model in one shard (-first +second):\n%s", diff)
	}
	if diff := cmp.Diff(lexicon, read(t, j.output+"/lexicon.tsv")); diff != "" {
		t.Errorf("the lexicon depends on the shards:\n%s", diff)
	}
}

func TestMissingInput(t *testing.T) {
	j := job{src: language.English, tgt: language.German, input: t.TempDir() + "/*.jsonl", output: t.TempDir(), shards: 1}
	if err := j.run(t.Context()); err == nil || !strings.Contains(err.Error(), "no file matches") {
		t.Errorf("got %v", err)
	}
}

func TestSampleIsTheSameHoweverTheInputIsDivided(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := &sampleFn{Bytes: 20}
		lines := rapid.SliceOf(rapid.StringMatching(`[ab]{0,9}`)).Draw(t, "lines")
		var whole sample
		for _, line := range lines {
			whole.Records = append(whole.Records, hashed{hash(line), line})
		}
		var parts [3]sample
		for _, line := range rapid.Permutation(lines).Draw(t, "order") {
			part := &parts[rapid.IntRange(0, 2).Draw(t, "part")]
			*part = f.AddInput(*part, line)
		}
		got := f.ExtractOutput(f.MergeAccumulators(parts[2], f.MergeAccumulators(parts[0], parts[1])))
		if want := f.ExtractOutput(whole); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
