package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
)

// A testBatch is documents in the folders en and de of dir.
type testBatch struct {
	dir   string
	texts []corpustest.Parallel
}

func newTestBatch(t *testing.T, n int) testBatch {
	b := testBatch{dir: t.TempDir()}
	for i := range n {
		p := corpustest.Translation{Beads: 25, Merge: 0.1}.Make(uint64(i))
		b.texts = append(b.texts, p)
		for lang, d := range map[string]*corpus.Document{"en": p.Src, "de": p.Tgt} {
			if err := errors.Join(os.MkdirAll(filepath.Join(b.dir, lang), 0o777), os.WriteFile(b.path(lang, i), []byte(d.Text), 0o666)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return b
}

func (b testBatch) path(lang string, i int) string {
	return filepath.Join(b.dir, lang, fmt.Sprintf("%03d.txt", i))
}

// list returns a batch list whose outputs lie in out.
func (b testBatch) list(out, format string) string {
	var rows strings.Builder
	for i := range b.texts {
		fmt.Fprintf(&rows, "%s\t%s\t%s\n", b.path("en", i), b.path("de", i), filepath.Join(out, fmt.Sprint(i, ".", format)))
	}
	return rows.String()
}

// tree returns every file under dir, hidden ones too, with its content.
func tree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[name] = contents(t, filepath.Join(dir, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestBatchGoesOnPastABadDocument(t *testing.T) {
	b, out := newTestBatch(t, 12), filepath.Join(t.TempDir(), "new")
	if err := os.Remove(b.path("de", 0)); err != nil {
		t.Fatal(err)
	}
	r := bitext(t, b.list(out, "beads"), "align", "--batch", "-")
	if r.status != 1 || !strings.Contains(r.stderr, b.path("de", 0)) || !strings.Contains(r.stderr, "1 of 12") {
		t.Errorf("status %d, messages:\n%s", r.status, r.stderr)
	}
	files := tree(t, out)
	var score eval.Score
	for i, p := range b.texts[1:] {
		score = score.Add(eval.Beads(p.Truth, parsedBeads(t, files[fmt.Sprint(i+1, ".beads")])).Strict)
	}
	if len(files) != 11 || score.F1() < 0.95 {
		t.Errorf("%d files, strict %v", len(files), score)
	}
}

func TestBatchListAsSaved(t *testing.T) {
	b, want, out := newTestBatch(t, 2), t.TempDir(), t.TempDir()
	succeed(t, b.list(want, "tsv"), "align", "--batch", "-")
	saved := "\ufeffMy batch\t\t\r\nSRC\tTGT\tOUT\r\n\t\t\r\n" + strings.NewReplacer("\t", "\"\t\"", "\n", "\"\t\r\n\"").Replace(`"`+b.list(out, "tsv"))
	succeed(t, strings.TrimSuffix(saved, `"`), "align", "--batch", "-")
	if diff := cmp.Diff(tree(t, want), tree(t, out)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for want, list := range map[string]string{
		"line 1: a row needs":           "a.txt b.txt c.tsv\n",
		"line 2: an earlier row writes": "a.txt\tb.txt\tc.tsv\nd.txt\te.txt\t./c.tsv\n",
		"third column":                  "a.txt\tb.txt\n",
		"no rows":                       "\n",
	} {
		fail(t, 1, want, "align", "--batch", tempFile(t, "list", list))
	}
}

func TestBatchListHeaderOrdersTheColumns(t *testing.T) {
	b, out := newTestBatch(t, 1), filepath.Join(t.TempDir(), "out.tsv")
	succeed(t, fmt.Sprintf("Output\tNote\tTarget\tSource\n%s\tnew\t%s\t%s\n", out, b.path("de", 0), b.path("en", 0)), "align", "--lines", "--batch", "-")
	if got, want := contents(t, out), b.texts[0].Src.Sentence(0); !strings.HasPrefix(got, want) {
		t.Errorf("the output starts %.80q, want %q", got, want)
	}
}

func TestBatchOfBadDocumentsOnly(t *testing.T) {
	list := tempFile(t, "list", "none.txt\tnil.txt\t"+filepath.Join(t.TempDir(), "out.tsv")+"\n")
	fail(t, 1, "1 of 1", "align", "--batch", list)
}

func FuzzReadList(f *testing.F) {
	f.Add("SRC\tTGT\tOUT\r\n\"a.txt\"\tb.txt\tc.tmx\n")
	f.Fuzz(func(t *testing.T, list string) {
		rows := 0
		err := (&app{stdin: strings.NewReader(list)}).readList(t.Context(), "-", func(src, tgt, _ string) error {
			if rows++; src == "" || tgt == "" {
				t.Errorf("a row names %q and %q", src, tgt)
			}
			return nil
		})
		if err == nil && rows == 0 {
			t.Error("no rows and no error")
		}
	})
}

func TestAlignFolders(t *testing.T) {
	b, out := newTestBatch(t, 6), t.TempDir()
	args := []string{"align", "--src", "en", "--tgt", "de", filepath.Join(b.dir, "en"), filepath.Join(b.dir, "de")}
	streamed := succeed(t, "", args...).stdout
	succeed(t, "", append(args, "-o", filepath.Join(out, "all.tmx"))...)
	succeed(t, "", append(args, "--format", "beads", "-o", out)...)
	files := tree(t, out)
	if files["all.tmx"] != streamed || len(files) != 7 || files["005.txt.beads"] == "" {
		t.Errorf("%d files; the memory is the same as the streamed one: %v", len(files), files["all.tmx"] == streamed)
	}
	var documents []string
	for _, p := range memoryPairs(t, streamed, language.German) {
		documents = append(documents, p.Doc)
	}
	if documents = slices.Compact(documents); len(documents) != 6 || !slices.IsSorted(documents) {
		t.Errorf("the pairs come from %q", documents)
	}
}

const childArgs = "BITEXT_TEST_ARGS"

// TestChildProcess is the command, for tests that have to kill it.
func TestChildProcess(t *testing.T) {
	args, ok := os.LookupEnv(childArgs)
	if !ok {
		t.Skip("runs only as a child of another test")
	}
	succeed(t, "", strings.Split(args, "\n")...)
}

// runWithKills kills the command at random points until it finishes, and returns
// the number of kills.
func runWithKills(t *testing.T, usual time.Duration, args []string) int {
	random := rand.New(rand.NewPCG(1, 2))
	for kills := 0; ; kills++ {
		child := exec.Command(os.Args[0], "-test.run=^TestChildProcess$")
		child.Env = append(os.Environ(), childArgs+"="+strings.Join(args, "\n"))
		if err := child.Start(); err != nil {
			t.Skipf("cannot start a process: %v", err)
		}
		timer := time.AfterFunc(time.Duration(random.Float64()*float64(usual)*float64(kills+1)/8), func() { _ = child.Process.Kill() })
		err := child.Wait()
		if killed := !timer.Stop(); err == nil {
			return kills
		} else if !killed {
			t.Fatal(err)
		}
	}
}

func TestKilledBatchResumes(t *testing.T) {
	b := newTestBatch(t, 150)
	for name, args := range map[string]func(out string) []string{
		"list": func(out string) []string { return []string{"--batch", tempFile(t, "list", b.list(out, "tmx"))} },
		"folders": func(out string) []string {
			return []string{filepath.Join(b.dir, "en"), filepath.Join(b.dir, "de"), "-o", filepath.Join(out, "all.tmx")}
		},
	} {
		want, got, command := t.TempDir(), t.TempDir(), []string{"align", "--src", "en", "--tgt", "de"}
		start := time.Now()
		succeed(t, "", append(command, args(want)...)...)
		kills := runWithKills(t, time.Since(start), append(command, args(got)...))
		if diff := cmp.Diff(tree(t, want), tree(t, got)); diff != "" {
			t.Errorf("%s, after %d kills (-want +got):\n%.2000s", name, kills, diff)
		}
	}
}

// interrupter ends a run when it reports a bad document.
type interrupter func()

func (stop interrupter) Write(p []byte) (int, error) { stop(); return len(p), nil }

func TestResumeRedoesOnlyWhatHasToBe(t *testing.T) {
	b, out := newTestBatch(t, 10), t.TempDir()
	args := []string{"align", "--batch", tempFile(t, "list", b.list(out, "tsv")+"missing.txt\tmissing.txt\t"+filepath.Join(out, "last.tsv"))}
	interrupt := func() {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		run(ctx, args, nil, nil, interrupter(cancel))
	}
	interrupt()
	if err := os.Remove(filepath.Join(out, "3.tsv")); err != nil {
		t.Fatal(err)
	}
	fail(t, 1, "had finished 9 document pairs.\nAligned 1 document pair", args...)
	interrupt()
	fail(t, 1, "Aligned 10 document pairs", append(args, "--monotone")...)
	if files := tree(t, out); len(files) != 10 {
		t.Errorf("the folder holds %d files", len(files))
	}
}

func TestAlignAsAMapper(t *testing.T) {
	var records []string
	for i := range 8 {
		p := corpustest.Translation{Beads: 25, Merge: 0.1}.Make(uint64(i))
		line, err := json.Marshal(map[string]any{"id": i, "src": p.Src.Text, "tgt": strings.Split(strings.TrimSpace(sentenceLines(p.Tgt)), "\n")})
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, string(line)+"\n")
	}
	model, all := filepath.Join(t.TempDir(), "model"), strings.Join(records, "")
	succeed(t, all, "train", "-o", model, "-")
	whole := succeed(t, all, "align", "--model", model).stdout
	parts := succeed(t, records[0], "align", "--model", model, "-").stdout
	r := bitext(t, "{\"id\":\"x\",\"src\":\"One.\"}\n\nnot json\n"+strings.Join(records[1:], ""), "align", "--model", model, "-")
	if parts += r.stdout; parts != whole || strings.Count(whole, "\n") < 190 {
		t.Errorf("the parts give\n%.300s\nand the whole\n%.300s", parts, whole)
	}
	if r.status != 1 || !strings.Contains(r.stderr, `line 1: document "x": field "tgt"`) || !strings.Contains(r.stderr, "line 3: not a JSON") {
		t.Errorf("status %d, messages:\n%s", r.status, r.stderr)
	}
	fail(t, 1, "no documents", "train", "-o", model, "-")
	fail(t, 1, "not a bitext", "align", "--model", millEN, millEN, millDE)
}
