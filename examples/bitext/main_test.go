package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A result is what one run of the command gave.
type result struct {
	status         int
	stdout, stderr string
}

// bitext runs the command in this process.
func bitext(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

// succeed runs the command and stops the test if it fails.
func succeed(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	r := bitext(t, stdin, args...)
	if r.status != 0 {
		t.Fatalf("bitext %s: status %d\n%s", strings.Join(args, " "), r.status, r.stderr)
	}
	return r
}

// fail runs the command and checks its status and that its message holds want.
func fail(t *testing.T, status int, want string, args ...string) {
	t.Helper()
	if r := bitext(t, "", args...); r.status != status || !strings.Contains(r.stderr, want) {
		t.Errorf("bitext %s: status %d, message %q; want %d and %q", strings.Join(args, " "), r.status, r.stderr, status, want)
	}
}

// tempFile writes a file in a new folder and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// contents returns the text of a file.
func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestWrongUsage(t *testing.T) {
	fail(t, 2, "unknown flag", "--no-such-flag")
}
