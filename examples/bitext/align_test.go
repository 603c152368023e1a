package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/tmx"
)

const millEN, millDE, millBeads = "sample/mill.en.txt", "sample/mill.de.txt", "testdata/mill.beads"

func parsedBeads(t *testing.T, text string) corpus.Alignment {
	t.Helper()
	beads, err := corpus.ReadBeads(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return beads
}

func memoryPairs(t *testing.T, memory string, tgt language.Tag) []corpus.Pair {
	t.Helper()
	pairs, err := corpus.Collect(tmx.ReadPairs(strings.NewReader(memory), language.English, tgt))
	if err != nil {
		t.Fatal(err)
	}
	return pairs
}

func withoutSpace(s string) string { return strings.Join(strings.Fields(s), "") }

func sentenceLines(d *corpus.Document) string {
	var lines strings.Builder
	for i := range d.Sentences {
		fmt.Fprintln(&lines, d.Sentence(i))
	}
	return lines.String()
}

func TestAlignLosesNoText(t *testing.T) {
	r := succeed(t, "", "align", "--src", "en", "--tgt", "de", millEN, millDE)
	var src, tgt string
	for _, p := range memoryPairs(t, r.stdout, language.German) {
		src, tgt = src+p.Src, tgt+p.Tgt
	}
	if withoutSpace(src) != withoutSpace(contents(t, millEN)) || withoutSpace(tgt) != withoutSpace(contents(t, millDE)) {
		t.Errorf("the memory does not hold both texts:\n%s", r.stdout)
	}
	for _, want := range []string{"× 1:1", "Unpaired:", "only in the source: “5. Visitors from abroad"} {
		if !strings.Contains(r.stderr, want) {
			t.Errorf("the summary lacks %q:\n%s", want, r.stderr)
		}
	}
}

func TestAlignSampleAccuracy(t *testing.T) {
	got := parsedBeads(t, succeed(t, contents(t, millEN), "align", "--src", "en", "--format", "beads", "-", millDE).stdout)
	if score := eval.Beads(parsedBeads(t, contents(t, millBeads)), got).Strict; score.F1() < 0.93 {
		t.Errorf("strict %v", score)
	}
}

func TestAlignFormatFollowsExtension(t *testing.T) {
	for name, want := range map[string]string{
		"a.TMX": "<tu ", "a.tsv": "2. Safety\t2. Sicherheit\t", "a.jsonl": `"2. Safety"`, "a.beads": "[0]:[0]\n",
		"a.ladder": "1\t1\t", "a.html": "Next doubtful", "a.csv": "2. Safety,2. Sicherheit", "a": "<tu ",
	} {
		out := filepath.Join(t.TempDir(), name)
		if succeed(t, "", "align", millEN, millDE, "-o", out); !strings.Contains(contents(t, out), want) {
			t.Errorf("%s lacks %q:\n%.300s", name, want, contents(t, out))
		}
	}
}

func TestAlignMinConfidence(t *testing.T) {
	r := succeed(t, "", "align", "--min-confidence", "0.8", millEN, millDE)
	for _, p := range memoryPairs(t, r.stdout, language.German) {
		if p.Src == "" || p.Tgt == "" || p.Confidence < 0.8 {
			t.Errorf("kept %+v", p)
		}
	}
	if !strings.Contains(r.stderr, "--min-confidence left out") {
		t.Errorf("the summary does not say what was left out:\n%s", r.stderr)
	}
}

func TestAlignMaxShape(t *testing.T) {
	for _, b := range parsedBeads(t, succeed(t, "", "align", "--max-shape", "1:n", "--format", "beads", millEN, millDE).stdout) {
		if len(b.Src) > 1 {
			t.Errorf("bead %v", b)
		}
	}
}

func TestAlignSeveralTargets(t *testing.T) {
	memory := succeed(t, "", "align", "--src", "en", "--tgt", "de,de-CH", millEN, millDE, millDE).stdout
	want := memoryPairs(t, succeed(t, "", "align", millEN, millDE).stdout, language.German)
	texts := func(pairs []corpus.Pair) (all []string) {
		for _, p := range pairs {
			if p.Src != "" {
				all = append(all, p.Src, p.Tgt)
			}
		}
		return all
	}
	for _, lang := range []string{"de", "de-CH"} {
		if diff := cmp.Diff(texts(want), texts(memoryPairs(t, memory, language.MustParse(lang)))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", lang, diff)
		}
	}
}

func TestAlignWarnsOfShuffledTarget(t *testing.T) {
	p := corpustest.Translation{Beads: 20}.Make(1)
	lines := strings.SplitAfter(sentenceLines(p.Tgt), "\n")[:20]
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	r := succeed(t, strings.Join(lines, ""), "align", "--lines", "--format", "beads", tempFile(t, "src", sentenceLines(p.Src)), "-")
	if err := parsedBeads(t, r.stdout).Validate(p.Src, p.Tgt); err != nil || !strings.Contains(r.stderr, "Warning") {
		t.Errorf("error %v, summary:\n%s", err, r.stderr)
	}
}

func TestAlignFailureKeepsTheOutput(t *testing.T) {
	out := tempFile(t, "out.tmx", "old")
	for want, tgt := range map[string]string{
		"empty.txt: the document is empty": tempFile(t, "empty.txt", " \n"),
		"missing.txt":                      filepath.Join(t.TempDir(), "missing.txt"),
		"--encoding":                       tempFile(t, "latin1.txt", "Gr\xfc\xdfe."),
	} {
		fail(t, 1, want, "align", "--src", "en", "--tgt", "de", millEN, tgt, "-o", out)
	}
	if files, _ := os.ReadDir(filepath.Dir(out)); contents(t, out) != "old" || len(files) != 1 {
		t.Errorf("the output holds %q, in a folder of %d files", contents(t, out), len(files))
	}
}

func TestAlignUsage(t *testing.T) {
	text := tempFile(t, "text", "One.")
	for want, args := range map[string][]string{
		"give --src and --tgt":      {text, text},
		"give a document":           {millEN},
		"is an input":               {millEN, text, "-o", text},
		"is not one of adaptive":    {"--method", "best", millEN, millDE},
		"is not one of beads":       {"--format", "pdf", millEN, millDE},
		"from 0 to 1":               {"--min-confidence", "90", millEN, millDE},
		"not a shape":               {"--max-shape", "1", millEN, millDE},
		"uses no dictionary":        {"--method", "galechurch", "--dict", text, millEN, millDE},
		"holds every sentence":      {"--format", "ladder", "--min-confidence", "0.5", millEN, millDE},
		"a language for each":       {"--src", "en", "--tgt", "de", millEN, millDE, millDE},
		"the list names the output": {"--batch", text, "-o", "out.tmx"},
	} {
		fail(t, 2, want, append([]string{"align"}, args...)...)
	}
}

func TestEval(t *testing.T) {
	gold, predicted := tempFile(t, "a.gold", "[0]:[0]\n[1]:[1, 2]\n"), tempFile(t, "a.ladder", "0 0\n1 1\n1 2\n2 3\n")
	const want = `strict     P=0.3333 R=0.5000 F1=0.4000
lax        P=0.6667 R=1.0000 F1=0.8000
bead       P=0.3333 R=0.5000 F1=0.4000
sentence   P=1.0000 R=0.6667 F1=0.8000
effort     1 edit in 1 place
`
	for _, args := range [][]string{{"eval", gold, predicted}, {"eval", filepath.Dir(gold), filepath.Dir(predicted)}} {
		if diff := cmp.Diff(want, succeed(t, "", args...).stdout); diff != "" {
			t.Errorf("%v (-want +got):\n%s", args, diff)
		}
	}
	src, tgt := tempFile(t, "src", "a\nbb\n"), tempFile(t, "tgt", "a\nb\nccc\n")
	if got := succeed(t, "", "eval", gold, predicted, src, tgt).stdout; !strings.Contains(got, "character  P=1.0000 R=0.7778") {
		t.Errorf("got\n%s", got)
	}
	fail(t, 1, "do not fit", "eval", gold, predicted, tgt, src)
	fail(t, 1, "holds no beads", "eval", gold, tempFile(t, "empty", ""))
}

func TestPlot(t *testing.T) {
	for name, want := range map[string]string{"a.png": "\x89PNG", "a.svg": "<svg", "a.html": "<!DOCTYPE"} {
		out := filepath.Join(t.TempDir(), name)
		if succeed(t, "", "plot", "--size", "200", "--beads", millBeads, millEN, millDE, "-o", out); !strings.HasPrefix(contents(t, out), want) {
			t.Errorf("%s starts with %.20q", name, contents(t, out))
		}
	}
	if svg := succeed(t, "", "plot", millEN, millDE).stdout; !strings.Contains(svg, "#008f68") {
		t.Error("the plot shows no paired bead")
	}
	fail(t, 2, "is not one of html", "plot", millEN, millDE, "-o", "a.jpg")
	fail(t, 1, "--lines", "plot", "--beads", tempFile(t, "beads", "[999]:[0]"), millEN, millDE)
}

func TestDemo(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	shown := succeed(t, "", "demo", "-o", dir).stdout
	for _, want := range []string{"2:1", "1:2", "1:0", "2. Sicherheit", "glossary", "Getreide"} {
		if !strings.Contains(shown, want) {
			t.Errorf("the demo does not show %q", want)
		}
	}
	if pairs := memoryPairs(t, contents(t, filepath.Join(dir, "mill.tmx")), language.German); len(pairs) < 55 {
		t.Errorf("the memory has %d pairs", len(pairs))
	}
	if files, err := os.ReadDir(dir); len(files) != 6 {
		t.Errorf("the demo wrote %v, error %v", files, err)
	}
}
