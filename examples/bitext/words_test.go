package main

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// wordsCorpus returns line-aligned text in which every pair has the links wordsLinks.
func wordsCorpus() (en, fr string) {
	for _, animal := range [][2]string{{"cat", "chat"}, {"dog", "chien"}, {"horse", "cheval"}, {"wolf", "loup"}, {"fox", "renard"}} {
		for _, colour := range [][2]string{{"black", "noir"}, {"white", "blanc"}, {"red", "rouge"}, {"grey", "gris"}} {
			for _, verb := range [][2]string{{"sleeps", "dort"}, {"eats", "mange"}, {"runs", "court"}} {
				en += colour[0] + " " + animal[0] + " " + verb[0] + "\n"
				fr += animal[1] + " " + colour[1] + " " + verb[1] + "\n"
			}
		}
	}
	return en, fr
}

const wordsLinks = "0-1 1-0 2-2\n"

func wordsFiles(t *testing.T) (src, tgt string) {
	en, fr := wordsCorpus()
	return tempFile(t, "corpus.en", en), tempFile(t, "corpus.fr", fr)
}

func TestWordsMethods(t *testing.T) {
	src, tgt := wordsFiles(t)
	for method := range wordMethods() {
		if got := succeed(t, "", "words", "--method", strings.ToUpper(method), src, tgt).stdout; strings.Count(got, "\n") != 60 ||
			method != "dagan" && got != strings.Repeat(wordsLinks, 60) {
			t.Errorf("%s:\n%s", method, got)
		}
	}
}

func TestWordsGivesALineForEveryPair(t *testing.T) {
	en, fr := wordsCorpus()
	src := tempFile(t, "a", "\nalone\n"+strings.Repeat("a large elephant ", 500)+"\n"+strings.Repeat("cat ", 2001)+"\n"+en+"\n")
	tgt := tempFile(t, "b", "seul\n\n"+strings.Repeat("un grand éléphant ", 500)+"\nchat\n"+fr+"\n")
	r := succeed(t, "", "words", "--tokenized", src, tgt)
	lines := slices.Collect(strings.Lines(r.stdout))
	if len(lines) != 65 || lines[0]+lines[1]+lines[3]+lines[64] != "\n\n\n\n" || len(lines[2]) < 1000 || lines[4] != wordsLinks {
		t.Errorf("%d lines:\n%.300s", len(lines), r.stdout)
	}
	if !strings.Contains(r.stderr, "skipped 1 pair with over 2000 tokens on a side, first pair 4") || !strings.Contains(r.stderr, "3 pairs with an empty side") {
		t.Errorf("summary: %s", r.stderr)
	}
	if r := succeed(t, "open file||| ouvrir le fichier\nfile |||fichier\n", "words", "-"); strings.Count(r.stdout, "\n") != 2 || !strings.HasSuffix(r.stdout, "\n0-0\n") {
		t.Errorf("pairs with |||: %q", r.stdout)
	}
	if r := succeed(t, "", "words", os.DevNull, os.DevNull); r.stdout != "" {
		t.Errorf("no pairs: %q", r.stdout)
	}
}

func TestWordsFormats(t *testing.T) {
	src, tgt := wordsFiles(t)
	written := func(name string, flags ...string) string {
		name = filepath.Join(t.TempDir(), name)
		succeed(t, "", append([]string{"words", "-o", name, src, tgt}, flags...)...)
		return contents(t, name)
	}
	var record struct {
		Source, Target []string
		Links          [][2]int
		Posteriors     []float64
		Score          float64
	}
	if err := json.NewDecoder(strings.NewReader(written("links.jsonl"))).Decode(&record); err != nil ||
		!cmp.Equal(record.Target, []string{"chat", "noir", "dort"}) || !cmp.Equal(record.Links, [][2]int{{0, 1}, {1, 0}, {2, 2}}) ||
		len(record.Posteriors) != 3 || record.Score < 0.5 {
		t.Errorf("jsonl: %+v, %v", record, err)
	}
	if got := written("links.wa"); !strings.HasPrefix(got, "1 1 2 S\n") || !strings.HasSuffix(got, "\n60 3 3 S\n") {
		t.Errorf("naacl:\n%s", got)
	}
	if got := written("pair.svg", "--pair", "60"); !strings.Contains(got, ">renard<") || strings.Count(got, "<line") != 3 {
		t.Errorf("svg:\n%s", got)
	}
	if got := written("links", "--scores"); !strings.HasPrefix(got, "0-1 1-0 2-2\t") {
		t.Errorf("scores:\n%s", got)
	}
}

func TestWordsModel(t *testing.T) {
	src, tgt := wordsFiles(t)
	model := filepath.Join(t.TempDir(), "en-fr.words")
	want := succeed(t, "", "words", "--save-model", model, src, tgt).stdout
	if got := succeed(t, "", "words", "--model", model, src, tgt).stdout; got != want || want != strings.Repeat(wordsLinks, 60) {
		t.Errorf("training gives\n%s\nand the model\n%s", want, got)
	}
	if got := succeed(t, "", "lexicon", "--model", model, src, tgt).stdout; !strings.Contains(got, "wolf\tloup\t") {
		t.Errorf("lexicon:\n%s", got)
	}
	fail(t, 1, "the other way round", "words", "--model", model, tgt, src)
	fail(t, 1, "cut short or altered", "words", "--model", tempFile(t, "cut", contents(t, model)[:200]), src, tgt)
	fail(t, 1, "not a bitext word model", "words", "--model", src, src, tgt)

	// Another program can wait for the answer to each pair.
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	go func() {
		run(t.Context(), []string{"words", "--model", model, "--input-format", "fastalign", "-"}, stdin, stdout, io.Discard)
		stdout.Close()
	}()
	defer questions.Close()
	lines := bufio.NewReader(answers)
	for _, pair := range [][2]string{{"Red wolf ||| loup rouge\n", "0-1 1-0\n"}, {"runs ||| court\n", "0-0\n"}} {
		if _, err := io.WriteString(questions, pair[0]); err != nil {
			t.Fatal(err)
		}
		if got, err := lines.ReadString('\n'); got != pair[1] {
			t.Fatalf("%q gives %q, %v", pair[0], got, err)
		}
	}
}

func TestWordsLists(t *testing.T) {
	corpus := tempFile(t, "pairs.tsv", "change the compression spring\tbyt tryckfjädern\nclean the compression spring\trengör tryckfjädern\n"+
		"change the filter\tbyt filtret\nclean the filter\trengör filtret\nstop it\tstanna den\n")
	got := succeed(t, "", "words", "--method", "uppsala", corpus,
		"--phrases", tempFile(t, "phrases", "\uFEFFCompression  spring\r\n\r\n"),
		"--function-words", tempFile(t, "function", "the\tarticle\n"),
		"--dict", tempFile(t, "dict.tsv", "it\tden\n")).stdout
	if want := "0-0 2-1 3-1\n0-0 2-1 3-1\n0-0 2-1\n0-0 2-1\n0-0 1-1\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestWordsRefuses(t *testing.T) {
	src, tgt := wordsFiles(t)
	old := tempFile(t, "links", "old")
	fail(t, 2, "is not one of", "words", "--method", "giza", src, tgt)
	fail(t, 2, "no use for --symmetrize", "words", "--symmetrize", "union", src, tgt)
	fail(t, 2, "no use for --save-model", "words", "--method", "ibm1", "--save-model", old, src, tgt)
	fail(t, 2, "only --method hmm", "words", "--method", "ibm1", "--scores", src, tgt)
	fail(t, 2, "go together", "words", "--format", "svg", src, tgt)
	fail(t, 2, "takes SRC and TGT", "words")
	fail(t, 1, "no pair 61", "words", "--pair", "61", "-o", old, src, tgt)
	fail(t, 1, "list: line 3", "words", "--method", "uppsala", "--function-words", tempFile(t, "list", "the\n\na an of\n"), src, tgt)
	fail(t, 1, "missing", "words", src, "missing")
	fail(t, 1, "short", "words", "-o", old, src, tempFile(t, "short", "chat\n"))
	fail(t, 1, "binary", "words", src, tempFile(t, "binary", "\x89PNG\x00\x00\xff\n"))
	fail(t, 1, "no model to save", "words", "--save-model", old, os.DevNull, os.DevNull)
	if got := contents(t, old); got != "old" {
		t.Errorf("a failed run left %q", got)
	}
}

func TestEvalLinks(t *testing.T) {
	const want = "links  P=0.6667 R=0.5000 AER=0.4000\nunits  P=0.5000 R=0.5000 F1=0.5000\n"
	predicted := tempFile(t, "predicted", "\n0-0 1-2 2-2\n5-5\n")
	for _, gold := range []string{"\n0-0 1-1 2?2\n", "\uFEFF\r\n0-0 1-1 2p2\r\n\r\n", "2 1 1 S\n2 2 2\n2 3 3 P\n"} {
		if got := succeed(t, gold, "eval", "--links", "-", predicted).stdout; got != want {
			t.Errorf("gold %q gives\n%s", gold, got)
		}
	}
	fail(t, 1, "give the reference first", "eval", "--links", predicted, tempFile(t, "short", "0-0\n"))
	fail(t, 1, "holds no links", "eval", "--links", os.DevNull, predicted)
	fail(t, 1, "bad: line 2", "eval", "--links", predicted, tempFile(t, "bad", "0-0\nthe cat\n"))
}
