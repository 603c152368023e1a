package main

import (
	"path/filepath"
	"testing"
)

func TestSplit(t *testing.T) {
	abbreviations := tempFile(t, "list.txt", "\ufeff# ranks\r\nHarbm.\r\n\r\n")
	for _, c := range []struct {
		stdin string
		args  []string
		want  string
	}{
		{"Am 3. Mai kam er. Dann ging er.\n", []string{"--lang", "de", "-"}, "Am 3. Mai kam er.\nDann ging er.\n"},
		{"", []string{"-"}, ""},
		{"# Title\nOne. Two.", []string{"--input-format", "Markdown", "--blocks", "-"}, "Title\n\nOne.\nTwo.\n"},
		{"Ask Harbm. Jones.", []string{"--abbreviations", abbreviations, "-"}, "Ask Harbm. Jones.\n"},
		{"One. Two.\n\nThree\n", []string{"--lines", "-"}, "One. Two.\n\nThree\n"},
		{"B\xfcro", []string{"--encoding", "latin1", "-"}, "Büro\n"},
		{"Title\n=====\n", []string{"--verbatim=false", "-"}, "Title\n"},
		{"", []string{tempFile(t, "a.html", "<h1>One</h1>Two &amp; three.")}, "One\nTwo & three.\n"},
	} {
		if got := succeed(t, c.stdin, append([]string{"split"}, c.args...)...).stdout; got != c.want {
			t.Errorf("split %q: got %q, want %q", c.args, got, c.want)
		}
	}
}

func TestSplitRefuses(t *testing.T) {
	fail(t, 1, "none.txt", "split", filepath.Join(t.TempDir(), "none.txt"))
	fail(t, 1, "line 2, column 2", "split", tempFile(t, "a.txt", "ok\nB\xfcro"))
	fail(t, 1, "--encoding", "split", tempFile(t, "a.bin", "\x7fELF\x00\x00"))
	fail(t, 1, "unknown encoding", "split", "--encoding", "martian", millEN)
	fail(t, 2, "one FILE", "split")
	fail(t, 2, "language tag", "split", "--lang", "not a tag", millEN)
}
