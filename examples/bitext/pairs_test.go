package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestLanguagesFromFileNames(t *testing.T) {
	en, de := tempFile(t, "c.en", "Yes\n"), tempFile(t, "c.de", "Ja\n")
	if r := succeed(t, "", "convert", "--src", "en", "--format", "tmx", en, de, "-"); !strings.Contains(r.stdout, `"de"><seg>Ja`) {
		t.Errorf("the target's language is not taken from its name:\n%s", r.stdout)
	}
	fail(t, 2, "say the reverse", "convert", "--src", "de", "--tgt", "en", "--format", "tmx", en, de, "-")
}

func TestFilesOfAnotherKindAreNamed(t *testing.T) {
	pairs, index := tempFile(t, "c.tsv", "Yes\tJa\n"), filepath.Join(t.TempDir(), "c.idx")
	succeed(t, "", "index", "-o", index, pairs)
	fail(t, 1, "is an index", "terms", index)
	fail(t, 2, "before the query", "search", "Yes", index)
	fail(t, 2, "standard input", "match", index, pairs)
	fail(t, 1, "zcat", "check", tempFile(t, "c", "\x1f\x8b\x08\x00"))
	fail(t, 1, "CSV UTF-8", "check", tempFile(t, "c.xlsx", "PK\x03\x04"))
	fail(t, 1, "as TMX", "check", tempFile(t, "c.xlf", `<?xml version="1.0"?><xliff/>`))
}

func TestPlainRowsGoIntoNoSpreadsheet(t *testing.T) {
	pairs, dir := tempFile(t, "c.tsv", "=1+1\t=2\n"), t.TempDir()
	for name, commands := range map[string][][]string{
		"out.csv": {
			{"match", pairs}, {"split", pairs}, {"search", "--translations", pairs, "1"},
			{"check", "--format", "faults", pairs}, {"pair", "--src", "en", "--tgt", "de", dir},
		},
		"out.xlsx": {{"lexicon", pairs}, {"terms", pairs}, {"templates", pairs}, {"check", pairs}, {"search", pairs, "1"}},
	} {
		for _, args := range commands {
			fail(t, 2, "plain rows", append(args, "-o", filepath.Join(dir, name))...)
		}
	}
}
