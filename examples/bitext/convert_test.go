package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const threeLanguages = `<tmx version="1.1"><header srclang="EN-GB"><note>kept</note></header><body>
<tu tuid="a" changeid="ada"><prop type="x-client">Mill</prop>
<tuv lang="FR_fr"><seg>Ouvrez</seg></tuv><tuv lang="DE-01"><seg>Öffnen</seg></tuv><tuv lang="EN-GB"><seg>Open<ut>\b</ut></seg></tuv></tu>
<tu><tuv lang="EN-GB"><seg>=Two&#10;lines</seg></tuv><tuv lang="DE-01"><seg>Zwei	Zeilen</seg></tuv></tu>
</body></tmx>`

func TestConvertBetweenAnyTwoFormats(t *testing.T) {
	const want = "Say \"<a>\" & go, now\t=Sag; 水 😀\t0\nAlone\t\t0\n\tAllein\t0\n"
	convert := func(args ...string) string {
		return succeed(t, want, append([]string{"convert", "--src", "en", "--tgt", "de"}, args...)...).stdout
	}
	for from := range pairWriters() {
		for to := range pairWriters() {
			a, b := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b.gz")
			convert("--format", from, "-", a)
			convert("--format", to, a, b)
			if diff := cmp.Diff(want, convert(b, "-")); diff != "" {
				t.Errorf("%s to %s: %s", from, to, diff)
			}
		}
	}
}

func TestConvertTMX(t *testing.T) {
	holdsAll(t, succeed(t, threeLanguages, "convert", "--format", "tmx", "-", "-").stdout,
		`<note>kept</note>`, `<tu tuid="a" changeid="ada">`, `<prop type="x-client">Mill</prop>`, `"FR_fr"><seg>Ouvrez`, `Open<ut>\b</ut>`)

	r := succeed(t, threeLanguages, "convert", "--src", "de", "--tgt", "en", "--format", "tmx", "-", "-")
	if holdsAll(t, r.stdout, `srclang="de"`, `Open<ut>\b</ut>`); strings.Contains(r.stdout, "Ouvrez") {
		t.Errorf("French is still in %s", r.stdout)
	}
	r = succeed(t, threeLanguages, "convert", "--src", "de", "--tgt", "en", "-", "-")
	if want := "Öffnen\tOpen\t0\nZwei Zeilen\t=Two lines\t0\n"; r.stdout != want {
		t.Errorf("got %q, want %q", r.stdout, want)
	}
	holdsAll(t, r.stderr, "left out 1 segment", "line breaks in 1 pair")
}

func TestConvertDamagedInput(t *testing.T) {
	in, out := tempFile(t, "cut.tmx", threeLanguages[:strings.Index(threeLanguages, "Zeilen")]), tempFile(t, "out.tmx", "old")
	fail(t, 1, "cut.tmx: line 4, column 82: unit 2: the file is cut off", "convert", in, out)
	if got := contents(t, out); got != "old" {
		t.Errorf("a failed run left %q", got)
	}
	holdsAll(t, succeed(t, "", "convert", "--salvage", in, out).stderr, "warning", "Wrote 1 unit.")
	holdsAll(t, contents(t, out), "Ouvrez", "</tmx>")
}

func TestConvertRefuses(t *testing.T) {
	memory, table := tempFile(t, "in.tmx", threeLanguages), tempFile(t, "in.tsv", "Yes\tJa\n")
	out := filepath.Join(t.TempDir(), "out")
	fail(t, 1, "its languages are FR_fr, DE-01, EN-GB", "convert", "--src", "en", "--tgt", "it", memory, "-")
	fail(t, 1, "choose two with --src and --tgt", "convert", memory, "-")
	fail(t, 2, "needs the languages", "convert", table, out+".tmx")
	fail(t, 2, "does not tell the format", "convert", table, out+".txt")
	fail(t, 2, "needs an output name", "convert", "--src", "en", "--tgt", "de", "--format", "moses", table, "-")
	fail(t, 2, "give it alone", "convert", memory, table, "-")
	fail(t, 2, "cannot tell the format", "convert", tempFile(t, "image", "\x89PNG\r\n\x1a\n\x00"), "-")
	fail(t, 1, "not valid UTF-8", "convert", tempFile(t, "image.csv", "\x89PNG\r\n\x1a\n\x00"), "-")
	fail(t, 1, "empty or is not XML", "convert", tempFile(t, "empty.tmx", ""), "-")
	fail(t, 1, "the file is empty", "convert", tempFile(t, "empty.xml", ""), "-")
	fail(t, 1, "missing.tsv", "convert", "missing.tsv", "-")
	fail(t, 1, "has 1 and", "convert", tempFile(t, "a.en", "Yes\n"), tempFile(t, "a.de", "Ja\nNein\n"), out+".tmx")
	fail(t, 2, "is an input", "convert", "--src", "en", "--tgt", "de", memory, memory)
	if left, _ := os.ReadDir(filepath.Dir(out)); len(left) > 0 {
		t.Errorf("failed runs left %v", left)
	}
}

func TestAlignWritesStandOffFiles(t *testing.T) {
	documents := []string{"align", "--src", "en", "--tgt", "de", "sample/mill.en.txt", "sample/mill.de.txt"}
	want := succeed(t, "", append(documents, "--format", "tsv")...).stdout
	for _, format := range []string{"xces", "intertext"} {
		dir := t.TempDir()
		links := filepath.Join(dir, "mill.xml")
		succeed(t, "", append(documents, "--format", format, "-o", links)...)
		sentences := succeed(t, "", "split", "--lang", "de", "sample/mill.de.txt").stdout
		if got, want := strings.Count(contents(t, filepath.Join(dir, "mill.de.xml")), "<s "), strings.Count(sentences, "\n"); got != want {
			t.Errorf("%s: %d sentences, want %d", format, got, want)
		}
		if diff := cmp.Diff(want, succeed(t, "", "convert", links, "-").stdout); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
		swapped := succeed(t, "", "convert", "--src", "de", "--tgt", "en", links, "-").stdout
		if first := strings.Split(want, "\t"); !strings.HasPrefix(swapped, first[1]+"\t"+first[0]) {
			t.Errorf("%s from de to en starts with %.80q", format, swapped)
		}
	}
}

func TestNoFileOfAnOutputOverwritesAnInput(t *testing.T) {
	stem := filepath.Join(t.TempDir(), "book")
	languages := []string{"--src", "en", "--tgt", "de"}
	for format, inputs := range map[string][]string{"moses": {stem + ".en", stem + ".de"}, "xces": {stem + ".en.de.xml"}} {
		succeed(t, "Yes.\tJa.\n", append([]string{"convert", "--format", format, "-", strings.TrimSuffix(inputs[0], ".en")}, languages...)...)
		fail(t, 2, "is an input", slices.Concat([]string{"convert", "--format", format}, languages, inputs, []string{stem})...)
		fail(t, 2, "is an input", slices.Concat([]string{"check", "--format", format, "-o", stem}, languages, inputs)...)
	}
	fail(t, 2, "is an input", "align", "--format", "xces", "-o", stem+".xml", stem+".en.xml", stem+".de.xml", "--src", "en", "--tgt", "de")
	fail(t, 1, "give the file of links", "convert", stem+".en.xml", "-")
}
