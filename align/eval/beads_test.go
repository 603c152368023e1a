package eval_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/bitext/bitext/align/eval"
	"github.com/bitext/bitext/align/galechurch"
	"github.com/bitext/bitext/corpus"
	"github.com/bitext/bitext/corpus/corpustest"
	"github.com/bitext/bitext/internal/gold"
	"github.com/bitext/bitext/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func parseBeads(text string) corpus.Alignment {
	a, err := corpus.ReadBeads(strings.NewReader(strings.ReplaceAll(text, " ", "\n")))
	if err != nil {
		panic(err)
	}
	return a
}

func ExampleBeads() {
	gold := corpus.Alignment{{Src: []int{0}, Tgt: []int{0}}, {Src: []int{1}, Tgt: []int{1, 2}}}
	got := corpus.Alignment{{Src: []int{0}, Tgt: []int{0}}, {Tgt: []int{1}}, {Src: []int{1}, Tgt: []int{2}}}
	scores := eval.Beads(gold, got)
	fmt.Println("strict", scores.Strict)
	fmt.Println("lax   ", scores.Lax)
	fmt.Printf("%+v\n", eval.Correction(gold, got))
	// Output:
	// strict P=0.3333 R=0.5000 F1=0.4000
	// lax    P=0.6667 R=1.0000 F1=0.8000
	// {Edits:1 Runs:1}
}

func TestArcade(t *testing.T) {
	ofLengths := func(lengths ...int) *corpus.Document {
		var sentences []string
		for _, n := range lengths {
			sentences = append(sentences, strings.Repeat("é", n))
		}
		return corpus.NewDocument(language.Und, sentences)
	}
	reference, proposed := parseBeads("[0]:[0] [1]:[1,2]"), parseBeads("[0]:[0] []:[1] [1]:[2]")
	got, err := eval.Arcade(ofLengths(10, 20), ofLengths(12, 8, 14), reference, proposed)
	want := eval.ArcadeScores{
		Bead:     eval.Score{Proposed: 3, Correct: 1, Gold: 2, Found: 1},
		Sentence: eval.Score{Proposed: 2, Correct: 2, Gold: 3, Found: 2},
		Char:     eval.Score{Proposed: 400, Correct: 400, Gold: 560, Found: 400},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, scores (-want +got):\n%s", err, diff)
	}
	if _, err := eval.Arcade(ofLengths(10), ofLengths(12, 8, 14), reference, proposed); err == nil {
		t.Error("beads outside the source gave no error")
	}
}

func TestCorrection(t *testing.T) {
	for _, c := range []struct {
		name, gold, got string
		want            eval.Effort
	}{
		{"order of unpaired beads", "[0]:[] []:[0] [1]:[1]", "[]:[0] [0]:[] [1]:[1]", eval.Effort{}},
		{"one shift", "[0]:[0] [1]:[1] [2]:[2] [3]:[3]", "[0,1]:[0] [2]:[1] [3]:[2,3]", eval.Effort{Edits: 5, Runs: 1}},
		{"two merges", "[0]:[0] [1]:[1] [2]:[2] [3]:[3]", "[0,1]:[0,1] [2,3]:[2,3]", eval.Effort{Edits: 2, Runs: 2}},
	} {
		if got := eval.Correction(parseBeads(c.gold), parseBeads(c.got)); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestSentenceLevelMatchesBruteForce(t *testing.T) {
	translations := corpustest.Translation{Beads: 12, Merge: 0.4, Omit: 0.2}.Generator()
	cells := func(a corpus.Alignment) map[[2]int]bool {
		set := map[[2]int]bool{}
		for _, b := range a {
			for _, i := range b.Src {
				for _, j := range b.Tgt {
					set[[2]int{i, j}] = true
				}
			}
		}
		return set
	}
	rapid.Check(t, func(t *rapid.T) {
		a, b := translations.Draw(t, "gold").Truth, translations.Draw(t, "got").Truth
		inA, inB, shared := cells(a), cells(b), 0.0
		for cell := range inA {
			if inB[cell] {
				shared++
			}
		}
		got, err := eval.Arcade(nil, nil, a, b)
		want := eval.Score{Proposed: float64(len(inB)), Correct: shared, Gold: float64(len(inA)), Found: shared}
		if err != nil || got.Sentence != want {
			t.Fatalf("got %#v, %v; want %#v", got.Sentence, err, want)
		}
	})
}

// The evaluation data comes with a script that defines the strict and lax scores.
func TestBeadsAgreesWithReferenceScorer(t *testing.T) {
	script := gold.Path(t, "..", "score", "beads.py")
	if _, err := os.Stat(script); err != nil {
		t.Skip("the reference scorer is not beside the evaluation data")
	}
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not on PATH")
	}
	for _, set := range []string{"textberg-dev", "mac-dev", "baf-verne"} {
		dir := t.TempDir()
		var scores eval.BeadScores
		for _, text := range gold.Sentences(t, set) {
			beads, err := galechurch.Aligner{}.Align(t.Context(), text.Src, text.Tgt)
			if err != nil {
				t.Fatal(err)
			}
			scores = scores.Add(eval.Beads(text.Gold, beads))
			var file strings.Builder
			if err := corpus.WriteBeads(&file, beads); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, text.Name+".beads"), []byte(file.String()), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		want, err := exec.Command("python3", script, gold.Path(t, "sentence", set), dir).Output()
		if got := fmt.Sprintf("strict %v\nlax    %v\n", scores.Strict, scores.Lax); err != nil || got != string(want) {
			t.Errorf("%s: got\n%swant\n%serror %v", set, got, want, err)
		}
	}
}
