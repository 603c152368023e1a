package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bitext/bitext/align/docpair"
)

func TestPair(t *testing.T) {
	b := newTestBatch(t, 4)
	en, de := filepath.Join(b.dir, "en"), filepath.Join(b.dir, "de")
	err := errors.Join(
		os.Rename(b.path("de", 0), b.path("de", 9)),
		os.WriteFile(b.path("de", 1), []byte(b.texts[1].Src.Text), 0o666),
		os.Remove(b.path("de", 2)),
	)
	if err != nil {
		t.Fatal(err)
	}
	want := b.path("en", 0) + "\t" + b.path("de", 9) + "\t1.000\n" +
		b.path("en", 1) + "\t" + b.path("de", 1) + "\t1.000\tuntranslated\n" +
		b.path("en", 3) + "\t" + b.path("de", 3) + "\t1.000\n"
	for _, args := range [][]string{{en, de}, {"--content-only", en, de}, {"--src", "en", "--tgt", "de", b.dir}} {
		if r := succeed(t, "", append([]string{"pair"}, args...)...); r.stdout != want || !strings.Contains(r.stderr, "1 source document: "+b.path("en", 2)) {
			t.Errorf("pair %q prints\n%s\nand says\n%s", args, r.stdout, r.stderr)
		}
	}
	if r := succeed(t, "", "align", "--src", "en", "--tgt", "de", en, de); !strings.Contains(r.stderr, "Left out 1 document") || !strings.Contains(r.stderr, "Aligned 2") {
		t.Errorf("align says\n%s", r.stderr)
	}

	if err := os.WriteFile(b.path("de", 2), []byte("B\xfcro"), 0o666); err != nil {
		t.Fatal(err)
	}
	if r := bitext(t, "", "pair", en, de); r.status != 1 || r.stdout != want || !strings.Contains(r.stderr, b.path("de", 2)+": line 1") {
		t.Errorf("with a bad file: status %d, rows\n%s\nand messages\n%s", r.status, r.stdout, r.stderr)
	}
	if r := bitext(t, "", "align", "--src", "en", "--tgt", "de", en, de); r.status != 1 || !strings.Contains(r.stdout, "</tmx>") {
		t.Errorf("align with a bad file: status %d, messages\n%s", r.status, r.stderr)
	}
}

func TestPairRefuses(t *testing.T) {
	en, de := filepath.Dir(tempFile(t, "a.txt", contents(t, millEN))), filepath.Dir(tempFile(t, "b.txt", contents(t, millDE)))
	fail(t, 1, "swap", "pair", "--src", "en", "--tgt", "de", de, en)
	fail(t, 1, "no target documents", "pair", en, t.TempDir())
	fail(t, 1, "none", "pair", en, filepath.Join(de, "none"))
	fail(t, 2, "is a file", "pair", millEN, millDE)
	fail(t, 2, "--src and --tgt", "pair", en)
	fail(t, 2, "--min-score", "pair", "--min-score", "50", en, de)
}

func TestPairNamesStayText(t *testing.T) {
	var b strings.Builder
	if err := pairWrite(&b, []docpair.Pair{{Src: "=1+1.txt", Tgt: "a\tb.txt"}}); err != nil {
		t.Fatal(err)
	}
	if want := filepath.FromSlash("./=1+1.txt\t\"a\tb.txt\"\t0.000\n"); b.String() != want {
		t.Errorf("got %q, want %q", b.String(), want)
	}
}
