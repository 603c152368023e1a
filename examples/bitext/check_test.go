package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const faultyCorpus = "Open the file.\tDatei öffnen.\n" +
	"Open the file.\tDatei öffnen.\n" +
	"Open the file.\tDokument öffnen.\n" +
	"Mind the step.\tMind the step.\n" +
	"Built in 1842.\tErbaut 1824.\n" +
	"<b>Stop</b>\tHalt\n" +
	"Alone\t\n" +
	"Perhaps\tVielleicht\t0.2\n" +
	"Close the lid.\tЗакройте крышку.\n" +
	"Yes.\tDie alte Mühle am Fluss dreht sich heute sehr langsam.\n"

// holdsAll checks that text has each of the parts.
func holdsAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
}

func TestCheckReport(t *testing.T) {
	r := succeed(t, faultyCorpus, "check", "--src", "en", "--tgt", "de", "-")
	holdsAll(t, r.stdout,
		"2 of 10 pairs passed. Faults: 1 empty, 1 confidence, 1 untranslated, 1 script, 1 length, 1 tags, 1 numbers, 1 duplicate.",
		"  pair 5: the source has 1842, and the target 1824\n    < Built in 1842.\n    > Erbaut 1824.\n",
		"Sources with several translations: 1\n  Open the file.\n    2 × Datei öffnen. (at 1 2)\n    1 × Dokument öffnen. (at 3)\n",
		"Translations of several sources: 0", "  3 × Open the file.\n")
	holdsAll(t, succeed(t, "", "check", "-").stdout, "0 of 0 pairs passed")
	if out := succeed(t, "a \x1b[2J b\ta \x1b[2J b\n", "check", "-").stdout; strings.Contains(out, "\x1b") {
		t.Errorf("the report passes on a control character: %q", out)
	}
}

func TestCheckCleans(t *testing.T) {
	out := filepath.Join(t.TempDir(), "clean")
	r := succeed(t, faultyCorpus, "check", "--src", "en", "--tgt", "de", "--skip", "Duplicates,number", "--format", "moses", "-o", out, "-")
	holdsAll(t, r.stderr, "4 of 10 pairs passed")
	if got, want := contents(t, out+".de"), "Datei öffnen.\nDatei öffnen.\nDokument öffnen.\nErbaut 1824.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCheckGlossary(t *testing.T) {
	terms := tempFile(t, "terms.csv", "German;English\nDatei;file\n")
	r := succeed(t, faultyCorpus, "check", "--src", "en", "--tgt", "de", "--glossary", terms, "--only", "glossary", "--format", "faults", "-")
	want := "pair\tfault\tdetail\tsource\ttarget\n3\tglossary\t\"file\" should be \"Datei\"\tOpen the file.\tDokument öffnen.\n"
	if diff := cmp.Diff(want, r.stdout); diff != "" {
		t.Error(diff)
	}
}

func TestCheckKeepsWhatUnitsHold(t *testing.T) {
	tuv := func(lang, seg string) string { return fmt.Sprintf(`<tuv xml:lang="%s"><seg>%s</seg></tuv>`, lang, seg) }
	in := tempFile(t, "in.tmx", `<tmx version="1.4"><header srclang="en"/><body><tu>`+tuv("fr", "Seul")+
		`</tu><tu><note>good</note>`+tuv("en", "Go<ph>x</ph>")+tuv("de", "Los<ph>y</ph>")+
		`</tu><tu>`+tuv("fr", "Encore")+
		`</tu><tu>`+tuv("en", "Stop<ph>x</ph>")+tuv("de", "Halt")+
		`</tu><tu>`+tuv("en", "In 1842")+tuv("de", "Anno 1824")+tuv("fr", "En 1842")+`</tu></body></tmx>`)
	r := succeed(t, "", "check", "--src", "en", "--tgt", "de", "--format", "tmx", in)
	holdsAll(t, r.stderr, "1 of 3 pairs passed. Faults: 1 tags, 1 numbers.")
	_, body, _ := strings.Cut(strings.NewReplacer("\n  ", "", "\n", "").Replace(r.stdout), "<body>")
	want := "<tu>" + tuv("fr", "Seul") + "</tu><tu><note>good</note>" + tuv("en", "Go<ph>x</ph>") + tuv("de", "Los<ph>y</ph>") +
		"</tu><tu>" + tuv("fr", "Encore") + "</tu><tu>" + tuv("en", "In 1842") + tuv("fr", "En 1842") + "</tu></body></tmx>"
	if diff := cmp.Diff(want, body); diff != "" {
		t.Error(diff)
	}
}

func TestCheckOmissions(t *testing.T) {
	var src, tgt strings.Builder
	for i := range 60 {
		filler := strings.Repeat(" on", 1+i*7%11)
		fmt.Fprintf(&src, "Wheel %d turns%s.\n", 100+i, filler)
		if i < 30 || i > 35 {
			fmt.Fprintf(&tgt, "Rad %d dreht%s.\n", 100+i, strings.ReplaceAll(filler, "on", "um"))
		}
	}
	files := []string{tempFile(t, "a.en.txt", src.String()), tempFile(t, "a.de.txt", tgt.String())}
	fail(t, 1, "add --omissions", "check", files[0], files[1])
	r := succeed(t, "", "check", "--omissions", "--lines", files[0], files[1])
	holdsAll(t, r.stdout, "not translated: source sentences 31-36", "Rad 129 dreht", "    Wheel 130 turns", "Faults: none")
}

func TestCheckRefuses(t *testing.T) {
	in, out := tempFile(t, "in.tsv", faultyCorpus), tempFile(t, "out.tsv", "old")
	fail(t, 2, "not one of the checks", "check", "--skip", "typos", in)
	fail(t, 2, "needs --glossary", "check", "--only", "glossary", in)
	fail(t, 2, "above 1", "check", "--max-ratio", "0.5", in)
	fail(t, 2, "document and its translation", "check", "--omissions", in)
	fail(t, 2, "is an input", "check", in, "-o", in)
	fail(t, 2, "not one of", "check", "--format", "beads", in)
	fail(t, 1, "missing.tmx", "check", "missing.tmx")
	for _, format := range []string{"report", "faults", "tsv"} {
		fail(t, 1, "bad.tsv: line 2", "check", "--format", format, "-o", out, tempFile(t, "bad.tsv", "Yes\tJa\n\x00\xFF\n"))
	}
	if got := contents(t, out); got != "old" {
		t.Errorf("a failed run left %q", got)
	}
}
